import type { Answers, Scores } from "./answers.ts";
import { normalizeRows, quickSum } from "../arrays.ts";
import type { Rows } from "../data/rows.ts";
import type { Schema } from "../data/schema.ts";

/** The key of a member that has no voice on a row: out of bag, one that trained on it. No other is negative. */
export const ABSTAIN = -1;

/**
 * What every member of a committee says about one block of rows. Combiners and disagreement
 * measures are functions of this alone, so many of them can share one pass through the members.
 */
export interface Ballots {
  readonly rowCount: number;
  /** 0 for regression. */
  readonly classCount: number;
  /** One for each member. A member of weight 0 counts for nothing. */
  readonly weights: Float64Array;
  /** Where the weights are more than shares of the vote, what their sums mean. */
  readonly link?: Link;
  /** `keys[member * rowCount + row]` is a key into `answers[member]`, or `ABSTAIN`. */
  readonly keys: Int32Array;
  /** Their classes are numbered as the committee's. */
  readonly answers: readonly Answers[];
  /** `tallyVotes`, taken once for several combiners. Set only where every member is certain. */
  readonly tally?: Float64Array;
  /** The rows that were asked about, and the committee's columns; absent for a raw table. */
  readonly inputs?: { readonly rows: Rows; readonly schema: Schema | undefined };
}

/** Turns the members' summed weights into an output. Without one, only their ratios matter. */
export interface Link {
  /** Probabilities from a tally of rows × classes, in place. */
  probabilities(tally: Float64Array): Float64Array;
  /** The median, where the weight divides exactly in half between two predictions. */
  median(lower: number, upper: number): number;
}

/** A combiner, ready to run. A row on which every member abstains may get any score. */
export type Combine = (ballots: Ballots) => Scores;

/** Rows × classes: the total weight of the members that vote for each class. */
export function tallyVotes(ballots: Ballots): Float64Array {
  if (ballots.tally) return ballots.tally.slice();
  const tally = new Float64Array(ballots.rowCount * ballots.classCount);
  for (let member = 0; member < ballots.weights.length; member++) addVotes(ballots, member, tally);
  return tally;
}

function addVotes(ballots: Ballots, member: number, tally: Float64Array): void {
  const { rowCount, classCount, keys } = ballots;
  const { votes } = ballots.answers[member];
  const weight = ballots.weights[member];
  for (let at = member * rowCount, end = at + rowCount, start = 0; at < end; at++) {
    // Out of bag, a branch on `ABSTAIN` could not be predicted.
    const speaks = ~keys[at] >>> 31;
    tally[(start + votes[keys[at] & (0 - speaks)]) | 0] += weight * speaks;
    start = (start + classCount) | 0;
  }
}

/** Rows × classes: the weighted mean of the members' probabilities. All 0 where all abstain. */
export function meanProbabilities(ballots: Ballots): Float64Array {
  const { rowCount, classCount, weights, keys, answers } = ballots;
  if (ballots.tally) return normalizeRows(tallyVotes(ballots), classCount);
  const totals = new Float64Array(rowCount * classCount);
  for (let member = 0; member < weights.length; member++) {
    const { starts, classes, values, isCertain } = answers[member];
    if (isCertain) {
      addVotes(ballots, member, totals);
      continue;
    }
    const weight = weights[member];
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key < 0) continue;
      for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) {
        totals[row * classCount + classes[entry]] += weight * values[entry];
      }
    }
  }
  return normalizeRows(totals, classCount);
}

/** The weighted mean of the regressors' predictions for each row. NaN where all abstain. */
export function meanPredictions({ rowCount, weights, keys, answers }: Ballots): Float64Array {
  const totals = new Float64Array(rowCount);
  const voices = new Float64Array(rowCount);
  // Weights that total at most 1 cannot overflow the sums, and a power of two changes no rounding.
  const shrink = 2 ** -Math.ceil(Math.log2(quickSum(weights, 0, weights.length)));
  for (let member = 0; member < weights.length; member++) {
    const { values } = answers[member];
    const weight = weights[member] * shrink;
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key < 0) continue;
      totals[row] += weight * values[key];
      voices[row] += weight;
    }
  }
  for (let row = 0; row < rowCount; row++) totals[row] /= voices[row];
  return totals;
}
