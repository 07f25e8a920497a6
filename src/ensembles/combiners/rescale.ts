import { normalizeRows } from "../../core/arrays.ts";
import type { Scores } from "../../core/voting/answers.ts";
import { type Ballots, meanProbabilities } from "../../core/voting/ballots.ts";
import { elect, pickBallots } from "./ties.ts";

/**
 * Whether every member is certain of one class, as full-grown trees are. Every rule is then a
 * function of the vote tally, which is quick to take.
 */
export function areCertain({ answers }: Ballots): boolean {
  return answers.every(({ isCertain }) => isCertain);
}

/** Rescales class scores to probabilities. A row that vetoes every class gets the average. */
export function rescaleOrAverage(table: Float64Array, ballots: Ballots): Scores {
  const { rowCount, classCount } = ballots;
  const vetoed: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    let label = 0;
    while (label < classCount && table[row * classCount + label] === 0) label++;
    if (label === classCount) vetoed.push(row);
  }
  normalizeRows(table, classCount);
  if (vetoed.length > 0) {
    const means = meanProbabilities(pickBallots(ballots, vetoed));
    for (let pick = 0, cell = 0; pick < vetoed.length; pick++) {
      const start = vetoed[pick] * classCount;
      for (let label = 0; label < classCount; label++) table[start + label] = means[cell++];
    }
  }
  // Ties are common: under "max", full-grown trees give 1 to every class that any of them names.
  return { values: table, votes: elect(table, ballots) };
}
