import { positiveIndices } from "../core/arrays.ts";
import type { Fold } from "../core/cut-folds.ts";

/** One booster's rows, renumbered: those that it learns from, and then those that it holds out. */
export interface BoostingRows {
  /** Each row's position in the table. */
  readonly positions: Int32Array;
  readonly count: number;
  readonly trainingCount: number;
  readonly targets: Float64Array;
  /** The training rows' have a mean of 1, so that only their ratios matter. */
  readonly weights: Float64Array;
}

/** Without a `fold`, it learns from every row of positive weight. */
export function boostingRows(
  allTargets: Float64Array,
  allWeights: Float64Array,
  fold?: Fold,
): BoostingRows {
  const training = fold?.train ?? positiveIndices(allWeights);
  const positions = fold ? joined(training, fold.test) : training;
  const count = positions.length;
  // Over the first, so that equal weights become exactly 1.
  const unit = allWeights[training[0]];
  const mean = training.reduce((total, row) => total + allWeights[row] / unit, 0) / training.length;
  const targets = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    targets[row] = allTargets[positions[row]];
    weights[row] = allWeights[positions[row]] / unit / mean;
  }
  return { positions, count, trainingCount: training.length, targets, weights };
}

export function joined(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
