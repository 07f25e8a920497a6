import { largest, positiveIndices, sum } from "../core/arrays.ts";
import type { Fold } from "../core/cut-folds.ts";

/** One booster's rows, renumbered: those that it learns from, and then those that it holds out. */
export interface BoostingRows {
  /** Each row's position in the table. */
  readonly positions: Int32Array;
  readonly count: number;
  readonly trainingCount: number;
  readonly targets: Float64Array;
  /** A typical training row's is 1, so that only their ratios matter. */
  readonly weights: Float64Array;
  /** Whether any weight is not 1. */
  readonly isWeighted: boolean;
  readonly trainingWeight: number;
  /** The targets of the whole fit, which a fold's rows may lack. */
  readonly allTargets: Float64Array;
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
  const targets = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let row = 0; row < count; row++) {
    targets[row] = allTargets[positions[row]];
    weights[row] = allWeights[positions[row]];
  }
  const isWeighted = weights.some((weight) => weight !== weights[0]);
  if (isWeighted) rescale(weights, training.length);
  else weights.fill(1);
  return {
    positions,
    count,
    trainingCount: training.length,
    targets,
    weights,
    isWeighted,
    trainingWeight: sum(weights.subarray(0, training.length)),
    allTargets: fold ? allTargets.filter((_, row) => allWeights[row] > 0) : targets,
  };
}

export function withNoneHeldOut(rows: BoostingRows): BoostingRows {
  return { ...rows, trainingCount: rows.count, trainingWeight: sum(rows.weights) };
}

/** Scales to a mean of 1 among the first `count`, in which no weight counts for over 100 typical ones. */
function rescale(weights: Float64Array, count: number): void {
  const training = weights.subarray(0, count);
  const heaviest = largest(training);
  // Lighter or heavier rows would leave the range of a double.
  weights.set(weights.map((weight) => Math.min(Math.max(weight / heaviest, 1e-30), 1e30)));
  const cap = 100 * Math.exp(sum(training.map(Math.log)) / count);
  const mean = sum(training.map((weight) => Math.min(weight, cap))) / count;
  weights.set(weights.map((weight) => weight / mean));
}

export function joined(first: Int32Array, second: Int32Array): Int32Array {
  const both = new Int32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
