/** A matrix inside an array: entry (i, j) is `values[start + i * down + j * across]`. */
export interface MatrixView {
  readonly values: Float64Array;
  readonly start: number;
  readonly down: number;
  readonly across: number;
}

/** The row-major matrix with `width` columns that begins at `start`. */
export function viewOf(values: Float64Array, width: number, start: number = 0): MatrixView {
  return { values, start, down: width, across: 1 };
}

export function transposed({ values, start, down, across }: MatrixView): MatrixView {
  return { values, start, down: across, across: down };
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

/** `target` += `factor` × `source`. */
export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

/** The product of a `rows` × `depth` matrix and a `depth` × `columns` one. */
export interface Product {
  readonly left: MatrixView;
  readonly right: MatrixView;
  readonly rows: number;
  readonly depth: number;
  readonly columns: number;
}

/**
 * Adds a product to the row-major matrix `out`, four rows at a time so that no sum waits for
 * another. With `isSymmetric`, only the lower triangle is complete.
 */
export function addProduct(out: Float64Array, product: Product, isSymmetric = false): void {
  const { left, right, rows, depth, columns } = product;
  const { values: lefts, across } = left;
  const { values: rights, down } = right;
  for (let row = 0; row < rows; row += 4) {
    const last = Math.min(3, rows - 1 - row);
    const toB = Math.min(1, last) * left.down;
    const toC = Math.min(2, last) * left.down;
    const toD = last * left.down;
    const end = isSymmetric ? row + last + 1 : columns;
    for (let column = 0; column < end; column++) {
      let at = left.start + row * left.down;
      let other = right.start + column * right.across;
      let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
      // `| 0` spares the engine an overflow check on each index.
      for (let step = 0; step < depth; step++, at = (at + across) | 0, other = (other + down) | 0) {
        const value = rights[other];
        sumA += lefts[at] * value;
        sumB += lefts[(at + toB) | 0] * value;
        sumC += lefts[(at + toC) | 0] * value;
        sumD += lefts[(at + toD) | 0] * value;
      }
      const cell = row * columns + column;
      out[cell] += sumA;
      if (last > 0) out[cell + columns] += sumB;
      if (last > 1) out[cell + 2 * columns] += sumC;
      if (last > 2) out[cell + 3 * columns] += sumD;
    }
  }
}
