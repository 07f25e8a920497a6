import type { Scores } from "../../core/voting/answers.ts";
import { type Ballots, meanProbabilities } from "../../core/voting/ballots.ts";

/** The most that rounding can move a sum over the members, as a fraction of that sum. */
export function slackOf({ weights }: Ballots): number {
  return 4 * (weights.length + 8) * Number.EPSILON;
}

/** The tie rule: `score` beats `rival` only by more than rounding could explain. */
export function beats(score: number, rival: number, slack: number): boolean {
  return rival < score - slack * Math.abs(score);
}

/**
 * Each row's largest entry wins; the first, where several tie. Entries that only rounding keeps from
 * the largest are raised to it, in place, so that 0.1 + 0.2 ties with 0.3.
 */
export function electLargest(values: Float64Array, ballots: Ballots): Scores {
  const { rowCount, classCount } = ballots;
  const slack = slackOf(ballots);
  const votes = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const start = row * classCount;
    let top = values[start];
    for (let cell = start + 1; cell < start + classCount; cell++) {
      if (values[cell] > top) top = values[cell];
    }
    for (let label = classCount - 1; label >= 0; label--) {
      if (beats(top, values[start + label], slack)) continue;
      values[start + label] = top;
      votes[row] = label;
    }
  }
  return { values, votes };
}

/** The ballots of some rows alone, for a second look at the few that a rule left open. */
export function pickBallots(ballots: Ballots, rows: readonly number[]): Ballots {
  const memberCount = ballots.weights.length;
  const keys = new Int32Array(memberCount * rows.length);
  for (let member = 0, cell = 0; member < memberCount; member++) {
    const start = member * ballots.rowCount;
    for (let pick = 0; pick < rows.length; pick++) keys[cell++] = ballots.keys[start + rows[pick]];
  }
  return { ...ballots, rowCount: rows.length, keys, tally: undefined, inputs: undefined };
}

/** Tied rows × classes: which should win. `runoff` holds the ballots of the rows at `tied`. */
export type TieBreak = (runoff: Ballots, tied: readonly number[]) => Float64Array;

/** Each row's class with the largest tally. By default the average probability settles a tie. */
export function elect(
  tally: Float64Array,
  ballots: Ballots,
  meritsOf: TieBreak = meanProbabilities,
): Int32Array {
  const { rowCount, classCount } = ballots;
  const { votes } = electLargest(tally, ballots);
  const isLeader = (row: number, label: number): boolean =>
    tally[row * classCount + label] === tally[row * classCount + votes[row]];
  const tied: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    let rival = votes[row] + 1;
    while (rival < classCount && !isLeader(row, rival)) rival++;
    if (rival < classCount) tied.push(row);
  }
  if (tied.length === 0) return votes;

  const runoff = pickBallots(ballots, tied);
  const merits = meritsOf(runoff, tied);
  for (let pick = 0; pick < tied.length; pick++) {
    for (let label = 0; label < classCount; label++) {
      if (!isLeader(tied[pick], label)) merits[pick * classCount + label] = -1;
    }
  }
  const winners = electLargest(merits, runoff).votes;
  for (let pick = 0; pick < tied.length; pick++) votes[tied[pick]] = winners[pick];
  return votes;
}
