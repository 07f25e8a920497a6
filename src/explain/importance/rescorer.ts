import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { ABSTAIN, type Ballots } from "../../core/voting/ballots.ts";
import { gatherRows } from "../../core/arrays.ts";
import { electLargest, pickBallots } from "../../ensembles/combiners/ties.ts";
import type { Committee } from "../../ensembles/committee.ts";
import { type ChangedLeaves, MEMBER, NEW_KEY, PREVIOUS, ROW } from "./changed-leaves.ts";

/** What is left of a probability is rounding error if it is this small beside what was taken. */
const ROUNDING = 1e-10;

/** Gives the scores that one block's rows would have after one column's changes. */
export class Rescorer {
  readonly #model: Committee;
  readonly #ballots: Ballots;
  /** The block's scores with no column shuffled. */
  readonly #values: Float64Array;
  /** For each row, the total weight of the members that speak on it. */
  readonly #voices: Float64Array;
  /** Each row's position among those that the current column changes, or −1. */
  readonly #places: Int32Array;

  constructor(model: Committee, ballots: Ballots, values: Float64Array) {
    const { rowCount, keys, weights } = ballots;
    this.#model = model;
    this.#ballots = ballots;
    this.#values = values;
    this.#places = new Int32Array(rowCount).fill(-1);
    const voices = (this.#voices = new Float64Array(rowCount));
    for (let member = 0; member < weights.length; member++) {
      for (let row = 0; row < rowCount; row++) {
        voices[row] += weights[member] * +(keys[member * rowCount + row] !== ABSTAIN);
      }
    }
  }

  /** The rows in which some member's answer changes, and their new scores. */
  rescore({ list, lasts }: ChangedLeaves, column: number): { rows: number[]; scores: Scores } {
    const places = this.#places;
    const rows: number[] = [];
    for (let at = lasts[column]; at >= 0; at = list[at + PREVIOUS]) {
      const row = list[at + ROW];
      if (places[row] < 0) places[row] = rows.push(row) - 1;
    }
    const { combiner, panel } = this.#model;
    const isMean = (combiner === "average" || combiner === "mean") && !panel.link;
    const scores = isMean
      ? this.#adjustMeans(list, lasts[column], rows)
      : this.#combineAgain(list, lasts[column], rows);
    for (let place = 0; place < rows.length; place++) places[rows[place]] = -1;
    return { rows, scores };
  }

  #combineAgain(list: Int32Array, last: number, rows: number[]): Scores {
    const ballots = pickBallots(this.#ballots, rows);
    for (let at = last; at >= 0; at = list[at + PREVIOUS]) {
      const place = this.#places[list[at + ROW]];
      ballots.keys[list[at + MEMBER] * rows.length + place] = list[at + NEW_KEY];
    }
    return this.#model.combine(ballots);
  }

  /** A mean needs only the members that changed: out with the old answer, and in with the new. */
  #adjustMeans(list: Int32Array, last: number, rows: number[]): Scores {
    const { rowCount, classCount, keys, answers, weights } = this.#ballots;
    const means = gatherRows(this.#values, classCount || 1, new Int32Array(rows));
    for (let at = last; at >= 0; at = list[at + PREVIOUS]) {
      const row = list[at + ROW];
      const member = list[at + MEMBER];
      const { starts, classes, values } = answers[member];
      const oldKey = keys[member * rowCount + row];
      const newKey = list[at + NEW_KEY];
      const share = weights[member] / this.#voices[row];
      const start = this.#places[row] * (classCount || 1);
      if (classCount === 0) {
        means[start] += share * (values[newKey] - values[oldKey]);
        continue;
      }
      for (let entry = starts[newKey]; entry < starts[newKey + 1]; entry++) {
        means[start + classes[entry]] += share * values[entry];
      }
      for (let entry = starts[oldKey]; entry < starts[oldKey + 1]; entry++) {
        const cell = start + classes[entry];
        const taken = share * values[entry];
        // A class that has lost its last backer must get exactly 0, or its logarithm would show.
        means[cell] = means[cell] - taken > ROUNDING * taken ? means[cell] - taken : 0;
      }
    }
    if (classCount === 0) return { values: means, votes: NO_INDICES };
    return electLargest(means, { ...this.#ballots, rowCount: rows.length });
  }
}
