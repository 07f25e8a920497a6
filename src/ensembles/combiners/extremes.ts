import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { ABSTAIN, type Ballots, tallyVotes } from "../../core/voting/ballots.ts";
import { average } from "./average.ts";
import { areCertain, rescaleOrAverage } from "./rescale.ts";

/** The smallest probability that any member gives each class, or the smallest prediction. */
export function minimum(ballots: Ballots): Scores {
  const { rowCount, classCount } = ballots;
  if (classCount === 0) return extremePrediction(ballots, -1);
  // Certain members either all agree or veto every class, and both give the average.
  if (areCertain(ballots)) return average(ballots);
  const { voices, backing, lows } = surveyBackers(ballots, ballots.weights.map(Math.sign));
  for (let row = 0; row < rowCount; row++) {
    for (let cell = row * classCount; cell < (row + 1) * classCount; cell++) {
      if (backing[cell] < voices[row] || voices[row] === 0) lows[cell] = 0;
    }
  }
  return rescaleOrAverage(lows, ballots);
}

/** The largest probability that any member gives each class, or the largest prediction. */
export function maximum(ballots: Ballots): Scores {
  if (ballots.classCount === 0) return extremePrediction(ballots, 1);
  const highs = areCertain(ballots)
    ? tallyVotes(ballots).map(Math.sign)
    : surveyBackers(ballots, ballots.weights).highs;
  return rescaleOrAverage(highs, ballots);
}

/** A class's backers are the members whose answer lists it. All the others give it 0. */
export interface Survey {
  /** For each row, the total weight of the members that answer. */
  readonly voices: Float64Array;
  /** Rows × classes: the backers' total weight, and their least and greatest probability. */
  readonly backing: Float64Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

export function surveyBackers(ballots: Ballots, weights: Float64Array): Survey {
  const { rowCount, classCount, keys, answers } = ballots;
  const voices = new Float64Array(rowCount);
  const backing = new Float64Array(rowCount * classCount);
  const lows = new Float64Array(rowCount * classCount).fill(Infinity);
  const highs = new Float64Array(rowCount * classCount);
  for (let member = 0; member < weights.length; member++) {
    const weight = weights[member];
    if (weight === 0) continue;
    const { starts, classes, values } = answers[member];
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key === ABSTAIN) continue;
      voices[row] += weight;
      for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) {
        const cell = row * classCount + classes[entry];
        const value = values[entry];
        backing[cell] += weight;
        if (value < lows[cell]) lows[cell] = value;
        if (value > highs[cell]) highs[cell] = value;
      }
    }
  }
  return { voices, backing, lows, highs };
}

function extremePrediction({ rowCount, weights, keys, answers }: Ballots, sign: 1 | -1): Scores {
  const extremes = new Float64Array(rowCount).fill(-sign * Infinity);
  for (let member = 0; member < weights.length; member++) {
    if (weights[member] === 0) continue;
    const { values } = answers[member];
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key !== ABSTAIN && sign * values[key] > sign * extremes[row]) extremes[row] = values[key];
    }
  }
  return { values: extremes, votes: NO_INDICES };
}
