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

/** Both factors are divided by exp(say). The rescaling undoes that, and nothing overflows. */
export function reweight(weights: Float64Array, losses: Float64Array, say: number): Float64Array {
  const next = new Float64Array(weights.length);
  const rightAndWrong = Float64Array.of(Math.exp(-2 * say), 1);
  let total = 0;
  for (let row = 0; row < weights.length; row++) {
    const loss = losses[row];
    const factor = (loss | 0) === loss ? rightAndWrong[loss] : Math.exp(-2 * say * (1 - loss));
    total += next[row] = weights[row] * factor;
  }
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] > 0) next[row] = Math.max(next[row] / total || 0, LIGHTEST);
  }
  return next;
}
