import type { Training } from "../../core/training.ts";
import type { ScaledRows } from "../scaling.ts";
import { factorize, solve } from "./cholesky.ts";
import { addTransposed, type RowBlock } from "./design.ts";
import { addProduct, transposed, viewOf } from "./products.ts";

/** The shape of a penalised linear fit. */
export interface LinearProblem {
  readonly inputs: ScaledRows;
  readonly terms: number;
  readonly outputs: number;
  /** The objective adds `penalty` / 2 × the squared coefficients, the intercepts aside. */
  readonly penalty: number;
}

/**
 * Each output's own Hessian, Xᵀ diag(h) X + penalty, where h is the loss's second derivative in each
 * row. The first `size` terms get a Cholesky factor, and the rest only the diagonal.
 */
export class Preconditioner {
  readonly #problem: LinearProblem;
  readonly #size: number;
  /** For each output, the lower triangle of the Hessian, and after `factorize` its factor. */
  readonly #factors: Float64Array[];
  /** The diagonal from the intercept on, shaped like the coefficients. */
  readonly #sums: Float64Array;

  /** `size` is 0, or takes in the intercept, or all the terms. */
  constructor(problem: LinearProblem, size: number) {
    const { inputs, terms, outputs } = problem;
    this.#problem = problem;
    this.#size = size;
    this.#factors = Array.from({ length: size && outputs }, () => new Float64Array(size * size));
    this.#sums = new Float64Array((terms - inputs.numberWidth) * outputs);
  }

  /** Takes in a block of second derivatives. */
  add(block: RowBlock): void {
    addTransposed({ ...this.#problem.inputs, numberWidth: 0 }, block, this.#sums);
    this.#factors.forEach((hessian, output) => {
      this.#addNumbers(hessian, block, output);
      this.#addIndicators(hessian, block, output);
    });
  }

  *factorize(progress: number): Training<void> {
    const { inputs, penalty } = this.#problem;
    for (const hessian of this.#factors) {
      for (let term = 0; term < this.#size; term++) {
        if (term !== inputs.numberWidth) hessian[term * this.#size + term] += penalty;
      }
      yield* factorize(hessian, this.#size, progress);
    }
  }

  /** Multiplies `vector` in place by the inverse. */
  divide(vector: Float64Array): void {
    const { inputs, terms, outputs, penalty } = this.#problem;
    const own = new Float64Array(this.#size);
    this.#factors.forEach((factor, output) => {
      for (let term = 0; term < own.length; term++) own[term] = vector[term * outputs + output];
      solve(factor, own);
      for (let term = 0; term < own.length; term++) vector[term * outputs + output] = own[term];
    });
    for (let term = own.length; term < terms; term++) {
      // A standardised number has a mean square of 1, like the intercept.
      const start = Math.max(term - inputs.numberWidth, 0) * outputs;
      for (let output = 0; output < outputs; output++) {
        const diagonal = this.#sums[start + output] + (term === inputs.numberWidth ? 0 : penalty);
        if (diagonal > 0) vector[term * outputs + output] /= diagonal;
      }
    }
  }

  #addNumbers(
    hessian: Float64Array,
    { from, to, outputs, values }: RowBlock,
    output: number,
  ): void {
    const { numbers, numberWidth: width } = this.#problem.inputs;
    const weighted = numbers.slice(from * width, to * width);
    for (let row = 0, cell = 0; row < to - from; row++) {
      const curvature = values[row * outputs + output];
      for (let input = 0; input < width; input++) weighted[cell++] *= curvature;
    }
    const left = transposed(viewOf(weighted, width));
    const right = viewOf(numbers, width, from * width);
    addProduct(hessian, { left, right, rows: width, depth: to - from, columns: this.#size }, true);
  }

  /** The rows of the terms whose input is 1: the intercept, and the slots of a row's categories. */
  #addIndicators(hessian: Float64Array, block: RowBlock, output: number): void {
    const { numbers, numberWidth, slots, slotWidth } = this.#problem.inputs;
    const size = this.#size;
    const ones = new Int32Array(1 + slotWidth).fill(numberWidth);
    for (let row = block.from; row < block.to; row++) {
      const curvature = block.values[(row - block.from) * block.outputs + output];
      let count = 1;
      for (let cell = row * slotWidth; cell < (row + 1) * slotWidth; cell++) {
        const term = numberWidth + 1 + slots[cell];
        if (slots[cell] >= 0 && term < size) ones[count++] = term;
      }
      for (let one = 0; one < count; one++) {
        const start = ones[one] * size;
        for (let input = 0; input < numberWidth; input++) {
          hessian[start + input] += curvature * numbers[row * numberWidth + input];
        }
        for (let other = 0; other <= one; other++) hessian[start + ones[other]] += curvature;
      }
    }
  }
}
