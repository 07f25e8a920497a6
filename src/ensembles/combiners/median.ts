import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { normalizeRows } from "../../core/arrays.ts";
import { ABSTAIN, type Ballots, tallyVotes } from "../../core/voting/ballots.ts";
import { areCertain, rescaleOrAverage } from "./rescale.ts";
import { surveyBackers } from "./extremes.ts";
import { slackOf } from "./ties.ts";
import { weightedMedian } from "./weighted-median.ts";

/**
 * The weighted median of the predictions, or of each class's probabilities. Where the weight divides
 * exactly in half it is the midpoint of the two middle values; AdaBoost.R2 takes the lower one.
 */
export function median(ballots: Ballots): Scores {
  if (ballots.classCount === 0) {
    const medianOf = selector(ballots);
    const values = new Float64Array(ballots.rowCount).map((_, row) => medianOf(row, 0));
    return { values, votes: NO_INDICES };
  }
  const medians = areCertain(ballots) ? medianVotes(ballots) : medianProbabilities(ballots);
  return rescaleOrAverage(medians, ballots);
}

/** The median of 0s and 1s is 1 where more than half of the weight says 1, and ½ at exactly half. */
function medianVotes(ballots: Ballots): Float64Array {
  const slack = slackOf(ballots);
  const shares = normalizeRows(tallyVotes(ballots), ballots.classCount);
  return shares.map((share) => (+(2 * share >= 1 - slack) + +(2 * share > 1 + slack)) / 2);
}

function medianProbabilities(ballots: Ballots): Float64Array {
  const { classCount } = ballots;
  const { voices, backing, lows, highs } = surveyBackers(ballots, ballots.weights);
  const slack = slackOf(ballots);
  const medianOf = selector(ballots);
  // The survey settles a class that has few backers, or whose backers agree. That is most of them.
  return backing.map((backers, cell) => {
    const row = (cell / classCount) | 0;
    const half = voices[row] / 2;
    if (half === 0 || backers < half * (1 - slack)) return 0;
    if (backers <= half * (1 + slack)) return lows[cell] / 2;
    return lows[cell] === highs[cell] ? lows[cell] : medianOf(row, cell % classCount);
  });
}

/** A function for the median on one row, of the predictions or of the probabilities of `label`. */
function selector(ballots: Ballots): (row: number, label: number) => number {
  const { rowCount, classCount, weights, keys, answers } = ballots;
  const pile = new Float64Array(weights.length);
  const pileWeights = new Float64Array(weights.length);
  return (row, label) => {
    let count = 0;
    let zeroWeight = 0;
    for (let member = 0; member < weights.length; member++) {
      let entry = keys[member * rowCount + row];
      if (entry === ABSTAIN || weights[member] === 0) continue;
      const { starts, classes, values } = answers[member];
      if (classCount > 0) {
        const end = starts[entry + 1];
        for (entry = starts[entry]; entry < end && classes[entry] !== label;) entry++;
        if (entry === end) {
          zeroWeight += weights[member];
          continue;
        }
      }
      pile[count] = values[entry];
      pileWeights[count++] = weights[member];
    }
    return weightedMedian(pile, pileWeights, count, zeroWeight, ballots);
  };
}
