import { Loss } from "./loss.ts";
import type { BoostingRows } from "../rows.ts";
import { work } from "../workspace.ts";

/** The log loss counts no probability as lower than this. */
const LEAST_PROBABILITY = 1e-100;

/** The log loss of two classes. The score is the log odds of the second. */
export class BinaryLogLoss extends Loss {
  constructor(rows: BoostingRows) {
    const [first, second] = logPriors(rows, 2);
    super(rows, "logit", [second - first]);
  }

  derive(): void {
    const { gradients, curvatures } = work;
    const { targets, weights, trainingCount } = this.rows;
    const [odds] = this.scores;
    for (let row = 0; row < trainingCount; row++) {
      const first = 1 / (1 + odds[row]);
      gradients[row] = weights[row] * (1 - targets[row] - first);
      curvatures[row] = weights[row] * first * (1 - first);
    }
  }

  total(start: number, end: number): number {
    const { targets, weights } = this.rows;
    const [odds] = this.scores;
    const loss = new LogSum();
    for (let row = start; row < end; row++) {
      const first = 1 / (1 + odds[row]);
      loss.add(Math.abs(targets[row] - first), weights[row]);
    }
    return loss.total;
  }
}

/** The log loss of any number of classes, whose probabilities are the softmax of their scores. */
export class MulticlassLogLoss extends Loss {
  /** By row, the sum of `scores`, as `total` last found it. */
  readonly #sums: Float64Array;

  constructor(rows: BoostingRows, classCount: number) {
    super(rows, "softmax", logPriors(rows, classCount));
    this.#sums = new Float64Array(rows.count).fill(1);
  }

  derive(output: number): void {
    const { gradients, curvatures } = work;
    const { targets, weights, trainingCount } = this.rows;
    const scores = this.scores[output];
    const sums = this.#sums;
    for (let row = 0; row < trainingCount; row++) {
      const probability = scores[row] / sums[row];
      gradients[row] = weights[row] * (probability - +(targets[row] === output));
      curvatures[row] = weights[row] * probability * (1 - probability);
    }
  }

  total(start: number, end: number): number {
    const { targets, weights } = this.rows;
    const sums = this.#sums.fill(0, start, end);
    for (const scores of this.scores)
      for (let row = start; row < end; row++) sums[row] += scores[row];
    const loss = new LogSum();
    for (let row = start; row < end; row++) {
      loss.add(this.scores[targets[row]][row] / sums[row], weights[row]);
    }
    return loss.total;
  }
}

/** Adds up −weight × log(probability), with one logarithm for a run of equal weights. */
class LogSum {
  private sum = 0;
  private product = 1;
  private weight = 0;

  get total(): number {
    return this.sum - this.weight * Math.log(this.product);
  }

  add(probability: number, weight: number): void {
    if (weight !== this.weight || this.product < LEAST_PROBABILITY) {
      this.sum = this.total;
      this.product = 1;
      this.weight = weight;
    }
    this.product *= probability + LEAST_PROBABILITY;
  }
}

/** A class that only the fold lacks counts as half a row, or one fold would rule it out for all. */
function logPriors(
  { targets, weights, trainingCount, allTargets }: BoostingRows,
  classCount: number,
): number[] {
  const totals = new Array<number>(classCount).fill(0);
  for (let row = 0; row < trainingCount; row++) totals[targets[row]] += weights[row];
  for (const label of allTargets) totals[label] ||= 0.5;
  const whole = totals.reduce((sum, total) => sum + total);
  return totals.map((total) => Math.log(total / whole));
}
