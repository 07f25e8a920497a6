import { sum } from "../../core/arrays.ts";
import type { Outcomes } from "./outcomes.ts";

/** A probability of 0 for the true class costs −ln of this, about 36, rather than infinity. */
const LEAST_PROBABILITY = Number.EPSILON;

export function meanLogLoss({ truth, weights, values, width }: Outcomes): number {
  let total = 0;
  for (let row = 0; row < truth.length; row++) {
    if (weights[row] === 0) continue;
    const probability = truth[row] < width ? values[row * width + truth[row]] : 0;
    total -= weights[row] * Math.log(Math.max(probability, LEAST_PROBABILITY));
  }
  return total / sum(weights);
}

export function meanBrier({ truth, weights, values, width }: Outcomes): number {
  let total = 0;
  for (let row = 0; row < truth.length; row++) {
    if (weights[row] === 0) continue;
    let squares = +(truth[row] >= width);
    for (let label = 0; label < width; label++) {
      const miss = values[row * width + label] - +(label === truth[row]);
      squares += miss * miss;
    }
    total += weights[row] * squares;
  }
  // Two classes miss by the same amount, and Brier's score is by custom that of one.
  return total / sum(weights) / (width === 2 ? 2 : 1);
}

export function meanAbsolute({ truth, weights, values }: Outcomes): number {
  let total = 0;
  for (let row = 0; row < truth.length; row++) {
    if (weights[row] > 0) total += weights[row] * Math.abs(values[row] - truth[row]);
  }
  return total / sum(weights);
}
