import { sum } from "../core/arrays.ts";
import { type Ballots, tallyVotes } from "../core/voting/ballots.ts";

/** Rows × classes: each class's share of the weighted votes. */
export function shareVotes(ballots: Ballots): Float64Array {
  const shares = tallyVotes(ballots);
  const total = sum(ballots.weights);
  for (let cell = 0; cell < shares.length; cell++) shares[cell] /= total;
  return shares;
}

/**
 * −Σ p ln q for each row of `shares` (p) and `against` (q), which by default is the entropy. The sum
 * is compensated (Knuth's two-sum), so that the same shares in another class order tie exactly and
 * the tie rule, not rounding, ranks them.
 */
export function entropies(
  shares: Float64Array,
  width: number,
  against: Float64Array = shares,
): Float64Array {
  const scores = new Float64Array(shares.length / width);
  for (let row = 0; row < scores.length; row++) {
    let total = 0;
    let lost = 0;
    for (let cell = row * width, end = cell + width; cell < end; cell++) {
      const share = against[cell];
      if (share === 0 || share === 1) continue;
      const term = -shares[cell] * Math.log(share);
      const next = total + term;
      const added = next - total;
      lost += total - (next - added) + (term - added);
      total = next;
    }
    scores[row] = total + lost;
  }
  return scores;
}

/** The leading class's share of the votes minus the runner-up's, for each row. */
export function margins(ballots: Ballots): Float64Array {
  const { rowCount, classCount } = ballots;
  // Subtracting before dividing keeps equal leads exactly equal.
  const tally = tallyVotes(ballots);
  const total = sum(ballots.weights);
  const scores = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let first = 0;
    let second = 0;
    for (let cell = row * classCount, end = cell + classCount; cell < end; cell++) {
      const votes = tally[cell];
      if (votes <= second) continue;
      second = Math.min(first, votes);
      first = Math.max(first, votes);
    }
    scores[row] = (first - second) / total;
  }
  return scores;
}

/**
 * The weighted standard deviation of the regressors' predictions, for each row. Measuring from the
 * heaviest member's prediction allows one pass that loses nothing to a large common offset, and
 * gives exactly 0 where all agree.
 */
export function deviations({ rowCount, weights, keys, answers }: Ballots): Float64Array {
  const total = sum(weights);
  const heaviest = weights.indexOf(weights.reduce((most, weight) => Math.max(most, weight)));
  const origins = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    origins[row] = answers[heaviest].values[keys[heaviest * rowCount + row]];
  }
  const means = new Float64Array(rowCount);
  const squares = new Float64Array(rowCount);
  for (let member = 0; member < weights.length; member++) {
    const { values } = answers[member];
    const share = weights[member] / total;
    for (let row = 0; row < rowCount; row++) {
      const offset = values[keys[member * rowCount + row]] - origins[row];
      means[row] += share * offset;
      squares[row] += share * offset * offset;
    }
  }
  for (let row = 0; row < rowCount; row++) {
    squares[row] = Math.sqrt(Math.max(0, squares[row] - means[row] * means[row]));
  }
  return squares;
}
