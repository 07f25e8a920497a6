import { NO_INDICES } from "../../core/voting/answers.ts";
import { sum } from "../../core/arrays.ts";
import type { Truth } from "./outcomes.ts";

const ROUNDING = 1e-12;

/** The diagonal and the margins of a confusion matrix, which is all that these metrics need. */
export class ClassTally {
  /** For each class, the weight of the rows that have it, are given it, and both. */
  readonly actual: Float64Array;
  readonly predicted: Float64Array;
  readonly hits: Float64Array;

  constructor({ classes, truth, weights }: Omit<Truth, "width">, votes: Int32Array) {
    this.actual = new Float64Array(classes.length);
    this.predicted = new Float64Array(classes.length);
    this.hits = new Float64Array(classes.length);
    for (let row = 0; row < truth.length; row++) {
      if (weights[row] === 0) continue;
      this.actual[truth[row]] += weights[row];
      this.#add(truth[row], votes[row], weights[row]);
    }
  }

  copy(): ClassTally {
    const none = new Float64Array(0);
    const classes = Array.from(this.actual.keys());
    const copy = new ClassTally({ classes, truth: none, weights: none }, NO_INDICES);
    for (const sums of ["actual", "predicted", "hits"] as const) copy[sums].set(this[sums]);
    return copy;
  }

  /** Changes the prediction for a row of class `truth`. */
  move(truth: number, from: number, to: number, weight: number): void {
    this.#add(truth, from, -weight);
    // F1 asks whether a class is predicted at all, which a trace of rounding must not answer.
    if (this.predicted[from] < ROUNDING * weight) this.predicted[from] = this.hits[from] = 0;
    this.#add(truth, to, weight);
  }

  #add(truth: number, vote: number, weight: number): void {
    this.predicted[vote] += weight;
    this.hits[vote] += weight * +(vote === truth);
  }

  accuracy(): number {
    return sum(this.hits) / sum(this.actual);
  }

  precision(label: number): number {
    return this.hits[label] / this.predicted[label] || 0;
  }

  recall(label: number): number {
    return this.hits[label] / this.actual[label] || 0;
  }

  /** The mean recall of the classes that occur. */
  balancedAccuracy(): number {
    let total = 0;
    let count = 0;
    for (let label = 0; label < this.hits.length; label++) {
      total += this.recall(label);
      count += +(this.actual[label] > 0);
    }
    return total / count;
  }

  f1(label: number): number {
    return (2 * this.hits[label]) / (this.actual[label] + this.predicted[label]) || 0;
  }

  /** The `score` of class `positive`, or for −1 its mean over the classes that occur or are predicted. */
  of(score: "precision" | "recall" | "f1", positive: number): number {
    if (positive >= 0) return this[score](positive);
    let total = 0;
    let count = 0;
    for (let label = 0; label < this.hits.length; label++) {
      total += this[score](label);
      count += +(this.actual[label] + this.predicted[label] > 0);
    }
    return total / count;
  }
}
