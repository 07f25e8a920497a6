import type { Scores } from "../../core/answers.ts";
import type { Ballots } from "../../core/ballots.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import type { Label } from "../../core/data/labels.ts";
import {
  checkValue,
  either,
  functionRule,
  isRecord,
  oneOf,
  type Rule,
  satisfying,
} from "../../core/options.ts";
import { average } from "./average.ts";
import type { ClassThresholds } from "./class-thresholds.ts";
import { type CombinerFunction, resolveFunction } from "./custom.ts";
import { maximum, minimum } from "./extremes.ts";
import { type Majority, majorityVote } from "./majority.ts";
import { median } from "./median.ts";
import { product } from "./product.ts";
import type { SumThreshold } from "./sum-threshold.ts";

/** `"mean"` is another name for `"average"`. `"majority"` and `"product"` need classes. */
export type NamedCombiner = "majority" | "average" | "mean" | "product" | "min" | "max" | "median";

/** How a committee merges its members' answers. All but a function can be stored. */
export type Combiner = NamedCombiner | Majority | SumThreshold | ClassThresholds | CombinerFunction;

/** A combiner, ready to run. A row on which every member abstains may get any score. */
export type Combine = (ballots: Ballots) => Scores;

export const NAMED: Readonly<Record<NamedCombiner, Combine>> = {
  majority: majorityVote,
  average,
  mean: average,
  product,
  min: minimum,
  max: maximum,
  median,
};
const FOR_REGRESSION: readonly Combiner[] = ["average", "mean", "median", "min", "max"];

export function combinerRule(): Rule {
  const isMade = (value: unknown): boolean =>
    isRecord(value) && typeof value.resolve === "function";
  return either(
    oneOf(Object.keys(NAMED)),
    satisfying("the result of majority(), sumThreshold() or classThresholds()", isMade),
    functionRule(),
  );
}

/** Checks that `combiner` suits `classes` (none for regression), and prepares it. */
export function resolveCombiner(combiner: Combiner, classes: readonly Label[]): Combine {
  if (typeof combiner === "function") return resolveFunction(combiner, classes);
  checkValue("The combiner", combiner, combinerRule());
  if (classes.length === 0 && !FOR_REGRESSION.includes(combiner)) {
    throw new TreemootError(
      `The combiner ${show(combinerName(combiner))} needs classes. ` +
        `For regression, use one of ${showList(FOR_REGRESSION)}, or a function.`,
    );
  }
  return typeof combiner === "string" ? NAMED[combiner] : combiner.resolve(classes);
}

/** A short name for a table's heading, such as `product` or `votes for spam > 0.3`. */
export function combinerName(combiner: Combiner): string {
  if (typeof combiner === "string") return combiner;
  return typeof combiner === "function" ? combiner.name || "custom" : combiner.title;
}
