// Coefficients form a row-major table with one column for each output. Its rows are the numeric
// inputs, then the intercept, then the category slots.
import { addProduct, transposed, viewOf } from "./products.ts";
import type { ScaledRows, Scaling } from "../scaling.ts";

/** Rows `from` to `to` − 1 of some inputs, and a number for each of their `outputs`. */
export interface RowBlock {
  readonly from: number;
  readonly to: number;
  readonly outputs: number;
  readonly values: Float64Array;
}

/** The number of coefficients that each output has. */
export function termCount({ numeric, slotCount }: Scaling): number {
  return numeric.length + 1 + slotCount;
}

/** Sets the block's values to X β. */
export function applyCoefficients(
  inputs: ScaledRows,
  coefficients: Float64Array,
  block: RowBlock,
): void {
  const { numbers, numberWidth, slots, slotWidth } = inputs;
  const { from, to, outputs, values } = block;
  const intercepts = numberWidth * outputs;
  for (let row = from, start = 0; row < to; row++, start += outputs) {
    for (let output = 0; output < outputs; output++) {
      values[start + output] = coefficients[intercepts + output];
    }
    for (let cell = row * slotWidth; cell < (row + 1) * slotWidth; cell++) {
      if (slots[cell] < 0) continue;
      const term = intercepts + (1 + slots[cell]) * outputs;
      for (let output = 0; output < outputs; output++) {
        values[start + output] += coefficients[term + output];
      }
    }
  }
  addProduct(values, {
    left: viewOf(numbers, numberWidth, from * numberWidth),
    right: viewOf(coefficients, outputs),
    rows: to - from,
    depth: numberWidth,
    columns: outputs,
  });
}

/** Adds Xᵀ × the block's values to `sums`, which is shaped like the coefficients. */
export function addTransposed(inputs: ScaledRows, block: RowBlock, sums: Float64Array): void {
  const { numbers, numberWidth, slots, slotWidth } = inputs;
  const { from, to, outputs, values } = block;
  const intercepts = numberWidth * outputs;
  for (let row = from, start = 0; row < to; row++, start += outputs) {
    for (let output = 0; output < outputs; output++) {
      sums[intercepts + output] += values[start + output];
    }
    for (let cell = row * slotWidth; cell < (row + 1) * slotWidth; cell++) {
      if (slots[cell] < 0) continue;
      const term = intercepts + (1 + slots[cell]) * outputs;
      for (let output = 0; output < outputs; output++)
        sums[term + output] += values[start + output];
    }
  }
  addProduct(sums, {
    left: transposed(viewOf(numbers, numberWidth, from * numberWidth)),
    right: viewOf(values, outputs),
    rows: numberWidth,
    depth: to - from,
    columns: outputs,
  });
}
