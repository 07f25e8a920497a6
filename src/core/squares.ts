import { sum } from "./arrays.ts";
import { measureColumns, weightedRows } from "./moments.ts";

/** True quantities and their predicted `values`. A row of weight 0 may have any prediction. */
interface Quantities {
  readonly truth: Float64Array;
  readonly values: Float64Array;
  readonly weights: Float64Array;
}

export function meanSquare({ truth, weights, values }: Quantities): number {
  let total = 0;
  for (let row = 0; row < truth.length; row++) {
    const miss = values[row] - truth[row];
    if (weights[row] > 0) total += weights[row] * miss * miss;
  }
  return total / sum(weights);
}

/** The weighted variance of the true quantities: exactly 0 if they are all equal. */
export function varianceOf({ truth, weights }: Omit<Quantities, "values">): number {
  return measureColumns(truth, 1, weightedRows(weights)).deviations[0] ** 2;
}

/** Where the truth never varies, a perfect fit scores 1 and any other 0. */
export function explainedShare(outcomes: Quantities): number {
  const error = meanSquare(outcomes);
  const variance = varianceOf(outcomes);
  return variance === 0 ? +(error === 0) : 1 - error / variance;
}

/** The sample variance; 0 for a single value. */
export function sampleVariance(values: Float64Array): number {
  const mean = sum(values) / values.length;
  return sum(values.map((value) => (value - mean) ** 2)) / Math.max(values.length - 1, 1);
}
