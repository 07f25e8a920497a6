import { NO_INDICES } from "../../core/voting/answers.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import { isLabel, type Label, renumber, sortedLabels } from "../../core/data/labels.ts";
import { isList, type Rules, satisfying } from "../../core/options.ts";
import {
  alignTruth,
  checkSameType,
  encodeList,
  labelRule,
  type Outcomes,
  positiveOf,
  type WeightOptions,
  weightRules,
} from "./outcomes.ts";

/** One row of probabilities for each row, or for two classes the positive class's alone. */
export type Probabilities = ArrayLike<number> | ArrayLike<ArrayLike<number>>;

export interface PositiveOptions extends WeightOptions {
  /** The class of interest. By default the later of two in sorted order, such as 1, `true` or `"yes"`. */
  readonly positive?: Label;
}

export interface ProbabilityOptions<T extends Label = Label> extends PositiveOptions {
  /** The class of each column: the model's `classes`. By default the true labels, sorted. */
  readonly classes?: readonly T[];
}

/** Probabilities printed to two places still pass. */
const SUM_TOLERANCE = 0.05;

export function positiveRules(): Rules<PositiveOptions> {
  return { positive: labelRule(), ...weightRules() };
}

export function probabilityRules(): Rules<ProbabilityOptions> {
  const isClassList = (value: unknown): boolean =>
    Array.isArray(value) &&
    value.length > 0 &&
    new Set(value.filter(isLabel)).size === value.length;
  return { classes: satisfying("an array of distinct labels", isClassList), ...positiveRules() };
}

export function labelOutcomes<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  { sampleWeight }: WeightOptions,
): Outcomes<T> {
  const actual = encodeList("truth", truth, "classification");
  const predicted = encodeList("predictions", predictions, "classification", truth.length);
  checkSameType(actual.classes, predicted.classes);
  const union = sortedLabels([...actual.classes, ...predicted.classes]);
  const votes = renumber(predicted.values, predicted.classes, union, new Int32Array(truth.length));
  return { ...alignTruth(actual, union, sampleWeight), votes, values: new Float64Array(0) };
}

export function quantityOutcomes(
  truth: ArrayLike<number>,
  predictions: ArrayLike<number>,
  { sampleWeight }: WeightOptions,
): Outcomes<number> {
  const actual = encodeList("truth", truth, "regression");
  const { values } = encodeList("predictions", predictions, "regression", truth.length);
  return { ...alignTruth(actual, [], sampleWeight), values, votes: NO_INDICES };
}

/** Checks `given` as probabilities, or where only their order matters, as any finite `"scores"`. */
export function scoreOutcomes<T extends Label>(
  truth: ArrayLike<T>,
  given: Probabilities,
  options: ProbabilityOptions<T>,
  name: "probabilities" | "scores",
): Outcomes<T> {
  const actual = encodeList("truth", truth, "classification");
  const aligned = alignTruth(actual, options.classes ?? actual.classes, options.sampleWeight);
  const { width, classes } = aligned;
  const refuse = (problem: string): never => {
    const known = showList(classes.slice(0, width));
    throw new TreemootError(
      `${name} must have one column for each of the classes (${known}), but ${problem}. ` +
        "If the model has other classes, set the classes option to them.",
    );
  };
  let values: Float64Array;
  if (isList(given?.[0])) {
    if (given.length !== truth.length) {
      throw new TreemootError(`${name} has ${given.length} rows, but truth has ${truth.length}.`);
    }
    values = new Float64Array(truth.length * width);
    for (let row = 0; row < truth.length; row++) {
      const cells = given[row] as ArrayLike<number>;
      if (!isList(cells) || cells.length !== width) refuse(`row ${row} is ${show(cells)}`);
      for (let label = 0; label < width; label++) {
        values[row * width + label] = typeof cells[label] === "number" ? cells[label] : NaN;
      }
    }
  } else {
    const column = encodeList(name, given as ArrayLike<number>, "regression", truth.length).values;
    const positive = positiveOf(aligned, options.positive);
    if (positive < 0 || (name === "probabilities" && classes.length !== 2)) {
      refuse("it has one number a row, which suits two classes");
    }
    values = new Float64Array(truth.length * width);
    for (let row = 0; row < truth.length; row++) {
      if (width === 2) values[2 * row + 1 - positive] = 1 - column[row];
      if (positive < width) values[row * width + positive] = column[row];
    }
  }
  checkScores(name, values, width);
  return { ...aligned, values, votes: NO_INDICES };
}

function checkScores(name: "probabilities" | "scores", values: Float64Array, width: number): void {
  for (let start = 0; start < values.length; start += width) {
    let total = 0;
    let least = 0;
    for (let cell = start; cell < start + width; cell++) {
      total += values[cell];
      least = Math.min(least, values[cell]);
    }
    const isDistribution = least === 0 && Math.abs(total - 1) <= SUM_TOLERANCE;
    if (name === "scores" ? Number.isFinite(total) : isDistribution) continue;
    const found = showList(Array.from(values.subarray(start, start + width)));
    const allowed = name === "scores" ? "finite numbers" : "numbers from 0 to 1 that sum to 1";
    throw new TreemootError(
      `${name} at row ${start / width} are ${found}, but must be ${allowed}.`,
    );
  }
}
