import type { Training } from "../../core/training.ts";
import type { ScaledRows } from "../scaling.ts";
import { Preconditioner, type LinearProblem } from "./preconditioner.ts";
import { addTransposed, applyCoefficients, type RowBlock } from "./design.ts";
import { type Loss, squaredLoss, type WeightedTargets } from "./losses.ts";
import type { Objective } from "./lbfgs.ts";

/** Rows go in blocks of about this many cells, so that both products find them in the cache. */
const BLOCK_CELLS = 4096;
const FEWEST_BLOCK_ROWS = 16;
const MOST_FACTOR_CELLS = 2 ** 23;
/** No fit takes fewer evaluations than this without a factor, so one this cheap is built at once. */
const FREE_EVALUATIONS = 20;

/** Σ weight × loss(X β) + penalty / 2 × |β|², as a function of the coefficients β. */
export class PenalizedLoss implements Objective {
  readonly #problem: LinearProblem;
  readonly #loss: Loss;
  readonly #truth: WeightedTargets;
  readonly #blockRows: number;
  readonly #scores: Float64Array;
  readonly #curvatures: Float64Array;
  /** The Cholesky factors that can be afforded, smallest first. */
  readonly #factors: readonly { size: number; cost: number }[];
  #preconditioner: Preconditioner;
  #evaluations = 0;
  /** The evaluations so far when the preconditioner was last built, and the terms it factored. */
  #built = { at: -Infinity, size: -1 };

  constructor(problem: LinearProblem, loss: Loss, truth: WeightedTargets) {
    const { inputs, terms, outputs } = problem;
    this.#problem = problem;
    this.#loss = loss;
    this.#truth = truth;
    const fitting = Math.floor(BLOCK_CELLS / (inputs.numberWidth + 2 * outputs));
    this.#blockRows = Math.max(fitting, FEWEST_BLOCK_ROWS);
    this.#scores = new Float64Array(this.#blockRows * outputs);
    this.#curvatures = new Float64Array(this.#blockRows * outputs);
    this.#factors = [0, inputs.numberWidth + 1, terms]
      .filter((size) => outputs * size ** 2 <= MOST_FACTOR_CELLS)
      .map((size) => ({ size, cost: factorCost(inputs, size) }));
    this.#preconditioner = new Preconditioner(problem, 0);
  }

  *evaluate(point: Float64Array, gradient: Float64Array, progress: number): Training<number> {
    this.#evaluations++;
    let value = this.#startWithPenalty(point, gradient);
    for (const block of this.#blocks(point)) {
      value += this.#loss(block, this.#truth, this.#curvatures);
      addTransposed(this.#problem.inputs, block, gradient);
      yield progress;
    }
    return value;
  }

  /**
   * A factor is built once the steps taken without it have cost about as much as it does, so an easy
   * fit never pays for a large one, and a hard fit never crawls for want of it.
   */
  *prepare(point: Float64Array, progress: number): Training<boolean> {
    const budget = FREE_EVALUATIONS + this.#evaluations;
    const { size, cost } = this.#factors.findLast(({ cost }) => cost <= budget) ?? this.#factors[0];
    const age = this.#evaluations - this.#built.at;
    // Squared error has the same Hessian everywhere, and the others' changes less and less.
    const isStale = this.#loss !== squaredLoss && age > Math.max(cost, this.#built.at);
    if (size === this.#built.size && !isStale) return false;
    const isLarger = size > this.#built.size;
    this.#built = { at: this.#evaluations, size };
    this.#preconditioner = new Preconditioner(this.#problem, size);
    for (const block of this.#blocks(point)) {
      this.#loss(block, this.#truth, this.#curvatures);
      this.#preconditioner.add({ ...block, values: this.#curvatures });
      yield progress;
    }
    yield* this.#preconditioner.factorize(progress);
    return isLarger;
  }

  precondition(vector: Float64Array): void {
    this.#center(vector);
    this.#preconditioner.divide(vector);
    this.#center(vector);
  }

  /** X β, one block of rows after another. */
  *#blocks(point: Float64Array): Generator<RowBlock> {
    const { inputs, outputs } = this.#problem;
    for (let from = 0; from < inputs.count; from += this.#blockRows) {
      const to = Math.min(from + this.#blockRows, inputs.count);
      const block = { from, to, outputs, values: this.#scores };
      applyCoefficients(inputs, point, block);
      yield block;
    }
  }

  #startWithPenalty(point: Float64Array, gradient: Float64Array): number {
    const { inputs, outputs, penalty } = this.#problem;
    for (let cell = 0; cell < point.length; cell++) gradient[cell] = penalty * point[cell];
    gradient.fill(0, inputs.numberWidth * outputs, (inputs.numberWidth + 1) * outputs);
    let value = 0;
    for (let cell = 0; cell < point.length; cell++) value += gradient[cell] * point[cell];
    return value / 2;
  }

  /** A softmax ignores what all classes share, so the best coefficients add up to 0 over them. */
  #center(vector: Float64Array): void {
    const { outputs } = this.#problem;
    if (outputs === 1) return;
    for (let start = 0; start < vector.length; start += outputs) {
      let total = 0;
      for (let cell = start; cell < start + outputs; cell++) total += vector[cell];
      for (let cell = start; cell < start + outputs; cell++) vector[cell] -= total / outputs;
    }
  }
}

/** What it costs to sum and factor the Hessian of the first `size` terms, in evaluations. */
function factorCost({ count, numberWidth, slotWidth }: ScaledRows, size: number): number {
  const nonzero = numberWidth + 1 + slotWidth;
  const sums = (count * Math.min(size, nonzero) ** 2) / 2;
  return (sums + size ** 3 / 4) / (count * (2 * nonzero + 16));
}
