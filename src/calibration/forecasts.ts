/** Rows × `width` probabilities that were predicted for unseen rows, and what came true. */
export interface Forecasts {
  readonly width: number;
  readonly values: Float64Array;
  /** Each row's class, by position. */
  readonly truth: Float64Array;
  /** Their mean is 1. */
  readonly weights: Float64Array;
}

/** The weighted sum of −ln(probability of the true class). */
export function totalLogLoss({ width, truth, weights }: Forecasts, values: Float64Array): number {
  return weights.reduce(
    (total, weight, row) => total - weight * Math.log(values[row * width + truth[row]]),
    0,
  );
}
