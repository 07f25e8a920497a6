/*
 * KL(p ‖ q) = Σ p·(−ln q) − H(p), for a member's probabilities p and the consensus q. The surprise
 * −ln q depends on the row alone and the entropy H(p) on the answer alone, so neither costs a
 * logarithm for each row and member.
 */
import type { Answers } from "../core/voting/answers.ts";
import { sum } from "../core/arrays.ts";
import { type Ballots, meanProbabilities } from "../core/voting/ballots.ts";
import { termsOf } from "./answer-terms.ts";
import { entropies } from "./formulas.ts";

/** Members that agree leave up to about this much rounding, which must not rank rows. */
const ROUNDING = 1e-13;

function dropRounding(divergences: Float64Array): Float64Array {
  for (let cell = 0; cell < divergences.length; cell++) {
    if (divergences[cell] < ROUNDING) divergences[cell] = 0;
  }
  return divergences;
}

/** Rows × classes: −ln q. Where q is 0, no member that counts has a probability to weigh it by. */
function surprisesOf(ballots: Ballots): Float64Array {
  const table = meanProbabilities(ballots);
  for (let cell = 0; cell < table.length; cell++) {
    const share = table[cell];
    table[cell] = share > 0 && share < 1 ? -Math.log(share) : 0;
  }
  return table;
}

/** Σ p·(−ln q) for one answer, on the row whose surprises begin at `start`. */
function meanSurprise(
  answers: Answers,
  key: number,
  surprises: Float64Array,
  start: number,
): number {
  const { starts, classes, values } = answers;
  let total = 0;
  for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) {
    total += values[entry] * surprises[start + classes[entry]];
  }
  return total;
}

/** Rows × members: KL(member ‖ consensus), and 0 for a member of weight 0. */
export function eachDivergence(ballots: Ballots): Float64Array {
  const { rowCount, classCount, weights, keys, answers } = ballots;
  const surprises = surprisesOf(ballots);
  const table = new Float64Array(rowCount * weights.length);
  for (let member = 0; member < weights.length; member++) {
    if (weights[member] === 0) continue;
    const { scaled, entropy } = termsOf(answers[member]);
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      table[row * weights.length + member] =
        meanSurprise(scaled, key, surprises, row * classCount) - entropy[key];
    }
  }
  return dropRounding(table);
}

/** The largest of the members' divergences, for each row. */
export function largestDivergence(ballots: Ballots): Float64Array {
  const { rowCount, classCount, weights, keys, answers } = ballots;
  const surprises = surprisesOf(ballots);
  const highest = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    for (let cell = row * classCount, end = cell + classCount; cell < end; cell++) {
      if (surprises[cell] > highest[row]) highest[row] = surprises[cell];
    }
  }
  // A certain member's divergence is the surprise of its class, and some member backs every class.
  if (answers.every(({ isCertain }) => isCertain)) return highest;

  const scores = new Float64Array(rowCount);
  for (let member = 0; member < weights.length; member++) {
    if (weights[member] === 0) continue;
    const { scaled, entropy, confidence } = termsOf(answers[member]);
    const { votes } = scaled;
    for (
      let row = 0, at = member * rowCount, start = 0;
      row < rowCount;
      row++, start += classCount
    ) {
      const key = keys[at++];
      // Most members trail the leader even if all their doubt is on the most surprising class.
      const worst = highest[row];
      const bound = worst - confidence[key] * (worst - surprises[start + votes[key]]);
      if (bound - entropy[key] <= scores[row]) continue;
      const divergence = meanSurprise(scaled, key, surprises, start) - entropy[key];
      if (divergence > scores[row]) scores[row] = divergence;
    }
  }
  return dropRounding(scores);
}

/** The weighted mean of the members' divergences, for each row: H(q) minus the mean of H(p). */
export function meanDivergence(ballots: Ballots): Float64Array {
  const { rowCount, classCount, weights, keys, answers } = ballots;
  const consensus = meanProbabilities(ballots);
  // The consensus averages the answers as given, but each divergence is that of a rescaled answer.
  const scaled = answers.map((own) => (own.isCertain ? own : termsOf(own).scaled));
  const isScaled = scaled.every((own, member) => own === answers[member]);
  const mean = isScaled ? consensus : meanProbabilities({ ...ballots, answers: scaled });
  const scores = entropies(mean, classCount, consensus);
  const total = sum(weights);
  for (let member = 0; member < weights.length; member++) {
    if (answers[member].isCertain) continue;
    const { entropy } = termsOf(answers[member]);
    const share = weights[member] / total;
    for (let row = 0, at = member * rowCount; row < rowCount; row++) {
      scores[row] -= share * entropy[keys[at++]];
    }
  }
  return dropRounding(scores);
}
