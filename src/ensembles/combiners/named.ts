import type { Combine } from "../../core/voting/ballots.ts";
import { average } from "./average.ts";
import { maximum, minimum } from "./extremes.ts";
import { majorityVote } from "./majority.ts";
import { median } from "./median.ts";
import { product } from "./product.ts";

/** `"mean"` is another name for `"average"`. `"majority"` and `"product"` need classes. */
export type NamedCombiner = "majority" | "average" | "mean" | "product" | "min" | "max" | "median";

export const NAMED: Readonly<Record<NamedCombiner, Combine>> = {
  majority: majorityVote,
  average,
  mean: average,
  product,
  min: minimum,
  max: maximum,
  median,
};
