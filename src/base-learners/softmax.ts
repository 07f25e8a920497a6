import type { Scores } from "../core/voting/answers.ts";
import { argmaxRows, softmaxRows } from "../core/arrays.ts";

/** Turns rows of log scores into probabilities, in place. */
export function toProbabilities(values: Float64Array, width: number): Scores {
  return { votes: argmaxRows(values, width), values: softmaxRows(values, width) };
}
