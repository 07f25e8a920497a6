/*
 * A combiner is the rule that merges a committee's ballots into one score a class, and a winner.
 *
 * Users give it as a name, as plain settings or as their own function, and `resolveCombiner` turns
 * any of those into a `Combine`. The three main rules are in majority.ts, average.ts and
 * sum-threshold.ts. All of them settle ties through ties.ts.
 */
import type { Label } from "../../core/data/labels.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import {
  checkValue,
  either,
  functionRule,
  isRecord,
  oneOf,
  type Rule,
  satisfying,
} from "../../core/options.ts";
import type { Combine } from "../../core/voting/ballots.ts";
import {
  type ClassThresholds,
  classThresholdsFrom,
  resolveClassThresholds,
} from "./class-thresholds.ts";
import { type CombinerFunction, resolveFunction } from "./custom.ts";
import { majority, type Majority, type MajorityOptions, resolveMajority } from "./majority.ts";
import { NAMED, type NamedCombiner } from "./named.ts";
import {
  resolveSumThreshold,
  sumThreshold,
  type SumThreshold,
  type SumThresholdOptions,
} from "./sum-threshold.ts";

/** How a committee merges its members' answers. All but a function can be stored. */
export type Combiner = NamedCombiner | Majority | SumThreshold | ClassThresholds | CombinerFunction;

const KINDS: readonly unknown[] = ["majority", "sumThreshold", "classThresholds"];
const FOR_REGRESSION: readonly Combiner[] = ["average", "mean", "median", "min", "max"];

export function combinerRule(): Rule {
  const hasKind = (value: unknown): boolean => isRecord(value) && KINDS.includes(value.kind);
  return either(
    oneOf(Object.keys(NAMED)),
    satisfying("the result of majority(), sumThreshold() or classThresholds()", hasKind),
    functionRule(),
  );
}

/** Checks that `combiner` suits `classes` (none for regression), and prepares it. */
export function resolveCombiner(given: Combiner, classes: readonly Label[]): Combine {
  const combiner = checkCombiner(given);
  if (typeof combiner === "function") return resolveFunction(combiner, classes);
  if (classes.length === 0 && !FOR_REGRESSION.includes(combiner)) {
    throw new TreemootError(
      `The combiner ${show(combinerName(combiner))} needs classes. ` +
        `For regression, use one of ${showList(FOR_REGRESSION)}, or a function.`,
    );
  }
  if (typeof combiner === "string") return NAMED[combiner];
  switch (combiner.kind) {
    case "majority":
      return resolveMajority(combiner);
    case "sumThreshold":
      return resolveSumThreshold(combiner, classes);
    case "classThresholds":
      return resolveClassThresholds(combiner, classes);
  }
}

/** Settings may come from a file or be written by hand, so they are checked, and given back frozen. */
export function checkCombiner(combiner: Combiner): Combiner {
  checkValue("The combiner", combiner, combinerRule());
  if (typeof combiner !== "object") return combiner;
  const { kind, ...settings } = combiner;
  if (kind === "majority") return majority(settings as MajorityOptions);
  if (kind === "sumThreshold") return sumThreshold(settings as SumThresholdOptions);
  return classThresholdsFrom(settings);
}

/** Whether `combiner` only decides on probabilities, and leaves them as they are. */
export function movesThresholds(combiner: Combiner): boolean {
  if (typeof combiner !== "object") return false;
  return (
    combiner?.kind === "classThresholds" ||
    (combiner?.kind === "sumThreshold" && combiner.of === "probabilities")
  );
}

/** A short name for a table's heading, such as `product` or `votes for spam > 0.3`. */
export function combinerName(combiner: Combiner): string {
  if (typeof combiner === "string") return combiner;
  if (typeof combiner === "function") return combiner.name || "custom";
  const rounded = (threshold: number): number => Number(threshold.toPrecision(4));
  switch (combiner.kind) {
    case "majority":
      return combiner.ties === "random" ? "majority, random ties" : "majority";
    case "sumThreshold":
      return `${combiner.of} for ${combiner.positive} > ${rounded(combiner.threshold)}`;
    case "classThresholds":
      return `thresholds ${showList(combiner.thresholds.map(rounded))}`;
  }
}
