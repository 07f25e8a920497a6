import {
  type Ballots,
  type Combine,
  meanProbabilities,
  tallyVotes,
} from "../../core/voting/ballots.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import { isLabel, type Label, positionsOf } from "../../core/data/labels.ts";
import {
  checkOptions,
  checkValue,
  isList,
  isRecord,
  listOf,
  oneOf,
  positiveNumber,
  type Rule,
  satisfying,
} from "../../core/options.ts";
import { NAMED, type NamedCombiner } from "./named.ts";
import { electLargest } from "./ties.ts";

export interface ClassThresholdsOptions {
  /** A number above 0 for every class: by label, or as an array in the order of `classes`. */
  readonly thresholds:
    ArrayLike<number> | Readonly<Record<string, number>> | ReadonlyMap<Label, number>;
  /** The rule that merges the members' probabilities. By default their average, or boosting's softmax. */
  readonly of?: NamedCombiner;
}

export interface ClassThresholds {
  readonly kind: "classThresholds";
  /** The class of each threshold; `null` where they follow the order of the model's `classes`. */
  readonly labels: readonly Label[] | null;
  readonly thresholds: readonly number[];
  readonly of?: NamedCombiner;
}

type Settings = Pick<ClassThresholds, "labels" | "thresholds" | "of">;

/**
 * Threshold moving for any number of classes: the largest probability ÷ threshold wins. Lowering a
 * class's threshold makes it win more often. The probabilities themselves stay as they are.
 *
 * @example
 * forest.withCombiner(classThresholds({ thresholds: { common: 0.6, rare: 0.1, other: 0.3 } }));
 */
export function classThresholds(options: ClassThresholdsOptions): ClassThresholds {
  const table = satisfying(
    "an array of numbers, or a record or map from labels to numbers",
    (value) => isList(value) || isRecord(value),
  );
  const rules = { thresholds: table, of: sourceRule() };
  const { thresholds: given, ...rest } = checkOptions("classThresholds", options, rules, [
    "thresholds",
  ]);
  const entries: [Label, number][] = given instanceof Map ? [...given] : Object.entries(given);
  for (const [label, threshold] of entries) {
    checkValue("classThresholds: each key of thresholds", label, satisfying("a label", isLabel));
    checkValue(`classThresholds: the threshold for ${show(label)}`, threshold, positiveNumber());
  }
  return classThresholdsFrom({
    labels: isList(given) ? null : entries.map(([label]) => label),
    thresholds: entries.map(([, threshold]) => threshold),
    ...rest,
  });
}

/** The combiner from its own settings, as a file holds them. */
export function classThresholdsFrom(given: object): ClassThresholds {
  const areLabels = (value: unknown): boolean => Array.isArray(value) && value.every(isLabel);
  const rules = {
    labels: satisfying("class labels", (value) => value === null || areLabels(value)),
    thresholds: listOf(positiveNumber()),
    of: sourceRule(),
  };
  const settings = checkOptions("classThresholds", given as Settings, rules, [
    "labels",
    "thresholds",
  ]);
  return Object.freeze({ kind: "classThresholds", ...settings });
}

function sourceRule(): Rule {
  return oneOf(Object.keys(NAMED));
}

/** Rows × classes: what `classThresholds` divides. */
export function probabilitiesOf(ballots: Ballots, of: NamedCombiner | undefined): Float64Array {
  const { link, weights } = ballots;
  // A lone model has nothing to merge, and keeps its own probabilities.
  if (of && (link || weights.length > 1)) return NAMED[of](ballots).values;
  return link ? link.probabilities(tallyVotes(ballots)) : meanProbabilities(ballots);
}

export function resolveClassThresholds(rule: Settings, classes: readonly Label[]): Combine {
  const divisors = inClassOrder(rule, classes);
  return (ballots) => {
    const values = probabilitiesOf(ballots, rule.of);
    const ratios = new Float64Array(values.length);
    for (let start = 0; start < values.length; start += divisors.length) {
      for (let label = 0; label < divisors.length; label++) {
        ratios[start + label] = values[start + label] / divisors[label];
      }
    }
    return { values, votes: electLargest(ratios, ballots).votes };
  };
}

function inClassOrder({ labels, thresholds }: Settings, classes: readonly Label[]): Float64Array {
  // A record's keys are text, whatever the type of the labels.
  const positions = positionsOf((labels ?? classes).map(String));
  const divisors = Float64Array.from(
    classes,
    (label) => thresholds[positions.get(String(label)) ?? -1],
  );
  if (thresholds.length === classes.length && !divisors.includes(NaN)) {
    // Only the ratios matter. With the largest at 1, and a floor, no quotient can overflow.
    const largest = divisors.reduce((top, divisor) => Math.max(top, divisor));
    return divisors.map((divisor) => Math.max(divisor / largest, 1e-300));
  }
  const found = labels ? `names ${showList(labels)}` : `has ${thresholds.length} numbers`;
  throw new TreemootError(
    `classThresholds: thresholds ${found}, but it needs one for each of the classes ${showList(classes)}.`,
  );
}
