import { asPart, type Training } from "../../core/training.ts";
import { addProduct, transposed, viewOf } from "./products.ts";
import type { ScaledRows } from "../scaling.ts";
import { factorize, solveTransposed } from "./cholesky.ts";

const MOST_ROWS = 1000;
const COLUMNS_AT_ONCE = 128;
/** A row that adds less than this fraction of its squared length lies in the span of the others. */
const DEPENDENT = 1e-10;

/**
 * Runs `fit`, on fewer columns if the numbers X are much wider than tall. The best β lies in the span
 * of X's rows, so with X Xᵀ = L Lᵀ, fitting γ to the square L is the same problem, and β = Xᵀ L⁻ᵀ γ.
 */
export function* inRowSpace(
  inputs: ScaledRows,
  outputs: number,
  fit: (inputs: ScaledRows) => Training<Float64Array>,
): Training<Float64Array> {
  const { count, numbers, numberWidth } = inputs;
  if (count > MOST_ROWS || numberWidth < 2 * count) return yield* fit(inputs);

  const factor = new Float64Array(count * count);
  for (let from = 0; from < numberWidth; from += COLUMNS_AT_ONCE) {
    const left = viewOf(numbers, numberWidth, from);
    const depth = Math.min(COLUMNS_AT_ONCE, numberWidth - from);
    addProduct(factor, { left, right: transposed(left), rows: count, depth, columns: count }, true);
    yield from / numberWidth / 2;
  }
  yield* factorize(factor, count, 0.5, DEPENDENT);
  const square = factor.slice();
  for (let row = 0, diagonal = 0; row < count; row++, diagonal += count + 1) {
    square[diagonal] &&= 1 / square[diagonal];
    square.fill(0, diagonal + 1, (row + 1) * count);
  }
  const solution = yield* asPart(fit({ ...inputs, numbers: square, numberWidth: count }), 1, 2);

  const mixes = new Float64Array(outputs * count);
  for (let output = 0; output < outputs; output++) {
    const mix = mixes.subarray(output * count, (output + 1) * count);
    for (let row = 0; row < count; row++) mix[row] = solution[row * outputs + output];
    solveTransposed(factor, mix);
  }
  const coefficients = new Float64Array(solution.length + (numberWidth - count) * outputs);
  coefficients.set(solution.subarray(count * outputs), numberWidth * outputs);
  addProduct(coefficients, {
    left: transposed(viewOf(numbers, numberWidth)),
    right: transposed(viewOf(mixes, count)),
    rows: numberWidth,
    depth: count,
    columns: outputs,
  });
  return coefficients;
}
