import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { moderate } from "../../core/arrays.ts";
import { checkWeights } from "../../core/data/dataset.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import {
  compareLabels,
  encodeTargets,
  isLabel,
  type Label,
  positionsOf,
  renumber,
  sortedLabels,
  type Targets,
  type Task,
} from "../../core/data/labels.ts";
import { isList, type Rule, type Rules, satisfying } from "../../core/options.ts";

/** The right answers for some rows, and how much each row counts. */
export interface Truth<T extends Label = Label> {
  /** The model's classes, then any that only the truth has. Empty for regression. */
  readonly classes: readonly T[];
  /** How many of `classes` the model knows: the width of its probabilities. */
  readonly width: number;
  /** Each row's position in `classes`, or its quantity. */
  readonly truth: Float64Array;
  /** A row of weight 0 may have any scores, NaN included. */
  readonly weights: Float64Array;
}

/** A model's scores beside the truth: all that a metric reads. */
export interface Outcomes<T extends Label = Label> extends Truth<T>, Scores {}

export interface WeightOptions {
  /** How much each row counts. By default they count alike. */
  readonly sampleWeight?: ArrayLike<number>;
}

export function weightRules(): Rules<WeightOptions> {
  return { sampleWeight: satisfying("an array of numbers", isList) };
}

export function labelRule(): Rule {
  return satisfying("a class label", isLabel);
}

/** Checks and encodes a list of targets that errors call `name`. */
export function encodeList<T extends Label>(
  name: string,
  list: ArrayLike<T>,
  task: Task,
  rowCount: number = list?.length,
): Targets<T> {
  if (!isList(list) || list.length === 0 || list.length !== rowCount) {
    const count = rowCount > 0 ? `${rowCount} values, one a row` : "at least one value";
    const found = isList(list) ? list.length : show(list);
    throw new TreemootError(`${name} must be an array of ${count}; got ${found}.`);
  }
  try {
    return encodeTargets(list, task, rowCount);
  } catch (cause) {
    if (cause instanceof TreemootError) cause.message = cause.message.replace(/^y\b/, name);
    throw cause;
  }
}

/** Renumbers `targets` by a model's `known` classes (none for regression). */
export function alignTruth<T extends Label>(
  { classes: given, values }: Targets<T>,
  known: readonly T[],
  sampleWeight: ArrayLike<number> | undefined,
): Truth<T> {
  const weights = moderate(checkWeights("sampleWeight", sampleWeight, values.length));
  if (known.length === 0) return { classes: known, width: 1, truth: values, weights };
  checkSameType(given, known);
  const classes = [...new Set([...known, ...given])];
  const truth = renumber(values, given, classes, new Float64Array(values.length));
  return { classes, width: known.length, truth, weights };
}

export function checkSameType(actual: readonly Label[], predicted: readonly Label[]): void {
  if (typeof actual[0] === typeof predicted[0]) return;
  throw new TreemootError(
    `The true labels (${showList(actual)}) must be of the same type as the predicted ones ` +
      `(${showList(predicted)}).`,
  );
}

/** The position of the class `positive`; by default the later of two, sorted. −1 stands for none. */
export function positiveOf(
  { classes, width }: Pick<Truth, "classes" | "width">,
  positive: Label | undefined,
): number {
  if (positive === undefined)
    return width === 2 ? +(compareLabels(classes[1], classes[0]) > 0) : -1;
  if (classes.includes(positive)) return classes.indexOf(positive);
  const known = classes.length > 0 ? `the classes are ${showList(classes)}` : "this is regression";
  throw new TreemootError(`positive is ${show(positive)}, but ${known}.`);
}

/** Empty scores for `rowCount` rows, to be filled block by block. */
export function blankScores({ classes, width, truth }: Truth): Scores {
  const votes = classes.length > 0 ? new Int32Array(truth.length) : NO_INDICES;
  return { values: new Float64Array(truth.length * width), votes };
}

/** Copies the scores of a block that begins at row `start` into `all`. */
export function placeScores(all: Scores, block: Scores, start: number): void {
  if (all.votes.length === 0) return all.values.set(block.values, start);
  all.values.set(block.values, start * (all.values.length / all.votes.length));
  all.votes.set(block.votes, start);
}

/** The rows of all `parts`, one after another. Their models may know different classes. */
export function joinOutcomes<T extends Label>(parts: readonly Outcomes<T>[]): Outcomes<T> {
  if (parts.length === 1) return parts[0];
  const classes = sortedLabels(parts.flatMap((part) => part.classes));
  const positions = positionsOf(classes);
  const width = classes.length || 1;
  const rowCount = parts.reduce((count, { truth }) => count + truth.length, 0);
  const [truth, weights] = [new Float64Array(rowCount), new Float64Array(rowCount)];
  const { values, votes } = blankScores({ classes, width, truth, weights });
  let row = 0;
  for (const part of parts) {
    const places = part.classes.map((label) => positions.get(label) as number);
    weights.set(part.weights, row);
    if (classes.length === 0) {
      truth.set(part.truth, row);
      values.set(part.values, row);
      row += part.truth.length;
      continue;
    }
    for (let own = 0; own < part.truth.length; own++, row++) {
      truth[row] = places[part.truth[own]];
      votes[row] = places[part.votes[own]];
      for (let label = 0; label < part.width; label++) {
        values[row * width + places[label]] = part.values[own * part.width + label];
      }
    }
  }
  return { classes, width, truth, weights, values, votes };
}

/** The truth of the rows at `rows`. */
export function pickTruth<T extends Label>(all: Truth<T>, rows: Int32Array): Truth<T> {
  const truth = new Float64Array(rows.length);
  const weights = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    truth[index] = all.truth[rows[index]];
    weights[index] = all.weights[rows[index]];
  }
  return { classes: all.classes, width: all.width, truth, weights };
}
