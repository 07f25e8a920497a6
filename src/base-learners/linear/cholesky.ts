import type { Training } from "../../core/training.ts";

/** A pivot this much smaller than its diagonal entry is rounding error. */
const NEGLIGIBLE = 1e-12;

/**
 * Replaces the lower triangle of a positive semi-definite matrix by L, where L Lᵀ is the matrix,
 * with the reciprocals of L's diagonal. A row that depends on earlier ones gets 0 there, which
 * leaves its unknown at 0.
 */
export function* factorize(
  matrix: Float64Array,
  size: number,
  progress: number,
  negligible = NEGLIGIBLE,
): Training<void> {
  for (let row = 0; row < size; row++) {
    const start = row * size;
    for (let column = 0; column <= row; column++) {
      const other = column * size;
      const entry = matrix[start + column];
      let rest = entry;
      for (let term = 0; term < column; term++) rest -= matrix[start + term] * matrix[other + term];
      if (column < row) matrix[start + column] = rest * matrix[other + column];
      else matrix[start + row] = rest > negligible * entry ? 1 / Math.sqrt(rest) : 0;
    }
    yield progress;
  }
}

/** Solves L Lᵀ x = `vector` in place, given the result of `factorize`. */
export function solve(factor: Float64Array, vector: Float64Array): void {
  const size = vector.length;
  for (let row = 0; row < size; row++) {
    let rest = vector[row];
    for (let term = 0; term < row; term++) rest -= factor[row * size + term] * vector[term];
    vector[row] = rest * factor[row * size + row];
  }
  solveTransposed(factor, vector);
}

/** Solves Lᵀ x = `vector` in place. */
export function solveTransposed(factor: Float64Array, vector: Float64Array): void {
  const size = vector.length;
  for (let row = size - 1; row >= 0; row--) {
    const solved = (vector[row] *= factor[row * size + row]);
    for (let term = 0; term < row; term++) vector[term] -= factor[row * size + term] * solved;
  }
}
