import type { Scores } from "../../core/voting/answers.ts";
import { ABSTAIN, type Ballots } from "../../core/voting/ballots.ts";
import type { Combiner } from "./combiner.ts";
import { beats, slackOf } from "./ties.ts";

/**
 * The predictions of `"average"` or `"majority"` as members join one by one. Sums only grow, so
 * only a class that has just gained can take a row's lead, and no row is scanned again.
 */
export class RunningCombiner {
  readonly #ballots: Ballots;
  readonly #countsVotes: boolean;
  readonly #slack: number;
  /** Rows × classes: summed votes and probabilities. For regression, weights and predictions. */
  readonly #tally: Float64Array;
  readonly #sums: Float64Array;
  readonly #scores: Scores;
  #joined = 0;

  static follows(combiner: Combiner): boolean {
    return combiner === "average" || combiner === "mean" || combiner === "majority";
  }

  constructor(ballots: Ballots, countsVotes: boolean) {
    const { rowCount, classCount } = ballots;
    this.#ballots = ballots;
    this.#countsVotes = countsVotes;
    this.#slack = slackOf(ballots);
    this.#tally = new Float64Array(rowCount * (classCount || 1));
    this.#sums = new Float64Array(this.#tally.length);
    this.#scores = { values: new Float64Array(rowCount), votes: new Int32Array(rowCount) };
  }

  /** The first `size` members' votes, or for regression values. The next call overwrites them. */
  advanceTo(size: number): Scores {
    for (; this.#joined < size; this.#joined++) {
      if (this.#ballots.classCount === 0) this.#addRegressor(this.#joined);
      else this.#addClassifier(this.#joined);
    }
    return this.#scores;
  }

  #addRegressor(member: number): void {
    const { rowCount, keys, answers, weights } = this.#ballots;
    const { values } = answers[member];
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key === ABSTAIN) continue;
      this.#tally[row] += weights[member];
      this.#sums[row] += weights[member] * values[key];
      this.#scores.values[row] = this.#sums[row] / this.#tally[row];
    }
  }

  #addClassifier(member: number): void {
    const { rowCount, classCount, keys, answers, weights } = this.#ballots;
    const { starts, classes, values, votes } = answers[member];
    const weight = weights[member];
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key === ABSTAIN) continue;
      const start = row * classCount;
      if (this.#countsVotes) this.#tally[start + votes[key]] += weight;
      for (let entry = starts[key]; entry < starts[key + 1]; entry++) {
        this.#sums[start + classes[entry]] += weight * values[entry];
      }
      this.#challenge(row, votes[key]);
      for (let entry = starts[key]; entry < starts[key + 1]; entry++) {
        this.#challenge(row, classes[entry]);
      }
    }
  }

  /** Gives `label` the lead if it has more votes, or else more probability, or else comes first. */
  #challenge(row: number, label: number): void {
    const leaders = this.#scores.votes;
    const leader = leaders[row];
    if (label === leader) return;
    const start = row * this.#ballots.classCount;
    const order =
      this.#compare(this.#tally[start + label], this.#tally[start + leader]) ||
      this.#compare(this.#sums[start + label], this.#sums[start + leader]) ||
      leader - label;
    if (order > 0) leaders[row] = label;
  }

  /** 1, −1, or 0 for a tie. */
  #compare(a: number, b: number): number {
    return +beats(a, b, this.#slack) - +beats(b, a, this.#slack);
  }
}
