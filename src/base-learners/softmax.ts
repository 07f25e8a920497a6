import { argmaxRows } from "../core/arrays.ts";
import type { Scores } from "../core/voting/answers.ts";

const STEPS_PER_UNIT = 32;
const TABLE_REACH = 64;
const DECAYS = /* @__PURE__ */ Float64Array.from(
  { length: STEPS_PER_UNIT * TABLE_REACH + 1 },
  (_, step) => Math.exp(-step / STEPS_PER_UNIT),
);

/** exp(−gap) for a gap of at least 0, to 14 digits, in a fraction of the time of `Math.exp`. */
export function decay(gap: number): number {
  if (!(gap < TABLE_REACH)) return Math.exp(-gap);
  const step = (gap * STEPS_PER_UNIT + 0.5) | 0;
  const rest = step / STEPS_PER_UNIT - gap;
  const square = rest * rest;
  const tail = 1 / 2 + rest * (1 / 6) + square * (1 / 24 + rest * (1 / 120));
  return DECAYS[step] * (1 + rest + square * tail);
}

/** Turns rows of log scores, each with a finite largest entry, into probabilities in place. */
export function toProbabilities(values: Float64Array, width: number): Scores {
  const votes = argmaxRows(values, width);
  for (let row = 0; row < votes.length; row++) {
    const start = row * width;
    const top = values[start + votes[row]];
    let total = 0;
    for (let cell = start; cell < start + width; cell++) {
      total += values[cell] = decay(top - values[cell]);
    }
    const share = 1 / total;
    for (let cell = start; cell < start + width; cell++) values[cell] *= share;
  }
  return { values, votes };
}
