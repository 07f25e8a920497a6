import { range } from "../core/arrays.ts";
import { groupRows } from "../core/cut-folds.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import {
  type Columns,
  type AnyFeatures,
  type Features,
  type Matrix,
} from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { anySeed, checkOptions, flag, numberWhere } from "../core/options.ts";
import { deriveSeed, Random, shuffleItems } from "../core/random.ts";
import { type WeightOptions, weightRules } from "./metrics/outcomes.ts";
import { guessTask } from "./task.ts";

export interface TrainTestSplitOptions extends WeightOptions {
  /** The share of the rows to test on. Default 0.25. */
  readonly testFraction?: number;
  /** Whether both parts keep the classes' shares. By default, if `y` looks like classes. */
  readonly stratify?: boolean;
  /** Default true. If false, the last rows (of each class, if `stratify` is set) are the test part. */
  readonly shuffle?: boolean;
  /** Default 0. */
  readonly seed?: number;
}

/** One side of a split. Its rows keep their order. */
export interface Part<Inputs extends AnyFeatures = Features, T extends Label = Label> {
  /** In the form that was passed, but a dataframe gives an object of columns. */
  readonly X: Inputs extends readonly (infer Row)[]
    ? Row[]
    : Inputs extends Matrix
      ? Matrix
      : Columns;
  readonly y: T[];
  /** Present if weights were passed. */
  readonly sampleWeight?: number[];
  /** Where each row was in the whole. */
  readonly rows: number[];
}

/** Keeps the shuffle apart from folds and learners that have the same seed. */
const SPLIT_STREAM = 0.5;
const FEW_CLASSES = 20;

/**
 * Parts the rows at random. Neither part is empty, and where the sizes allow, every class keeps a
 * row to train on.
 *
 * @example
 * const { train, test } = trainTestSplit(X, y, { testFraction: 0.2 });
 * accuracy(test.y, learner.fit(train.X, train.y).predict(test.X));
 */
export function trainTestSplit<Inputs extends AnyFeatures, T extends Label>(
  X: Inputs,
  y: ArrayLike<T>,
  options: TrainTestSplitOptions = {},
): { train: Part<Inputs, T>; test: Part<Inputs, T> } {
  const checked = checkOptions("trainTestSplit", options, {
    testFraction: numberWhere("a fraction above 0 and below 1", (value) => value > 0 && value < 1),
    stratify: flag(),
    shuffle: flag(),
    seed: anySeed(),
    ...weightRules(),
  });
  const { testFraction = 0.25, shuffle = true, seed = 0, sampleWeight } = checked;
  const { rows } = Dataset.from(X, y, typeof y?.[0] === "number" ? "regression" : "classification");
  if (rows.count < 2) throw new TreemootError("trainTestSplit needs at least 2 rows; X has 1.");
  const weights = sampleWeight && checkWeights("sampleWeight", sampleWeight, rows.count);

  const { stratify = shuffle && looksLikeClasses(y) } = checked;
  const all = range(rows.count);
  const random = new Random(deriveSeed(seed, SPLIT_STREAM));
  // Shuffling first also orders the classes at random, which settles ties for a last test row.
  const order = shuffle ? shuffleItems(all.slice(), random) : all;
  const strata = stratify ? groupRows(order, (row) => y[row]) : [order];
  const testCount = Math.min(Math.max(Math.round(testFraction * rows.count), 1), rows.count - 1);
  const isTest = new Uint8Array(rows.count);
  shareOut(testCount, strata, rows.count).forEach((count, stratum) => {
    for (const row of strata[stratum].subarray(strata[stratum].length - count)) isTest[row] = 1;
  });

  const part = (side: number): Part<Inputs, T> => {
    const picked = all.filter((row) => isTest[row] === side);
    return {
      X: rows.source.cut(picked) as Part<Inputs, T>["X"],
      y: Array.from(picked, (row) => y[row]),
      ...(weights && { sampleWeight: Array.from(picked, (row) => weights[row]) }),
      rows: Array.from(picked),
    };
  };
  return { train: part(0), test: part(1) };
}

/**
 * Whole numbers are taken as quantities, such as prices or counts, if there are many and some occur
 * once. Stratifying those would keep every rare value, and so the hardest rows, out of the test part.
 */
function looksLikeClasses(y: ArrayLike<Label>): boolean {
  if (typeof y[0] !== "number") return true;
  if (guessTask(y) === "regression") return false;
  const groups = groupRows(range(y.length), (row) => y[row]);
  return groups.length <= FEW_CLASSES || groups.every(({ length }) => length > 1);
}

/** Shares `testCount` among the strata by largest remainder, emptying a stratum only as a last resort. */
function shareOut(testCount: number, strata: readonly Int32Array[], rowCount: number): number[] {
  const exact = strata.map(({ length }) => (length * testCount) / rowCount);
  const counts = exact.map(Math.floor);
  const claim = (stratum: number): number =>
    exact[stratum] - counts[stratum] - +(counts[stratum] + 1 === strata[stratum].length);
  const left = counts.reduce((rest, count) => rest - count, testCount);
  const favoured = Array.from(strata.keys()).sort((a, b) => claim(b) - claim(a));
  for (const stratum of favoured.slice(0, left)) counts[stratum]++;
  return counts;
}
