import { sum } from "../../core/arrays.ts";

/** No row's weight shrinks below this, so an error of 0 always means that no row is wrong. */
const LIGHTEST = 1e-300;

/** The same ratios, summing to 1. */
export function normalized(weights: Float64Array): Float64Array {
  const total = sum(weights);
  const shares = new Float64Array(weights.length);
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] > 0) shares[row] = Math.max(weights[row] / total, LIGHTEST);
  }
  return shares;
}

export function weightedError(weights: Float64Array, losses: Float64Array): number {
  let error = 0;
  for (let row = 0; row < weights.length; row++) error += weights[row] * losses[row];
  return error;
}

/**
 * Writes the new weights to `next`. Both factors are divided by
 * exp(say). The rescaling undoes that, and nothing overflows.
 */
export function reweight(
  weights: Float64Array,
  losses: Float64Array,
  say: number,
  next: Float64Array,
): Float64Array {
  const right = Math.exp(-2 * say);
  let total = 0;
  for (let row = 0; row < weights.length; row++) {
    const loss = losses[row];
    // For a loss of 0 or 1, a choice between the two would be a branch that cannot be predicted.
    const factor =
      (loss | 0) === loss ? loss + (1 - loss) * right : Math.exp(-2 * say * (1 - loss));
    total += next[row] = weights[row] * factor;
  }
  for (let row = 0; row < weights.length; row++) {
    const share = next[row] / total;
    next[row] = share >= LIGHTEST ? share : weights[row] > 0 ? LIGHTEST : 0;
  }
  // A new view, since statistics are remembered by the identity of their weights.
  return next.subarray();
}
