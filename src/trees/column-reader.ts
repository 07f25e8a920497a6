import type { EncodedTable } from "../core/data/dataset.ts";

/** The most cells copied at once, unless an eighth of the columns have more. */
const STRIPE_CELLS = 2 ** 19;
/** These rows' lines of the table stay in the cache while their columns are copied. */
const BLOCK_ROWS = 64;

/**
 * Gives the cells that `rows` have in each of `columns` in turn, with 0 for −0. It copies several
 * columns at once, since they share lines of the cache.
 */
export function columnReader(
  { values, schema: { width } }: EncodedTable,
  columns: Int32Array,
  rows: Int32Array,
): (index: number) => Float64Array {
  const count = rows.length;
  const fitting = Math.max(Math.floor(STRIPE_CELLS / count), Math.min(width >> 3, 8), 1);
  const stripe = Math.min(32, columns.length, fitting);
  const copy = new Float64Array(stripe * count);
  return (index) => {
    const place = index % stripe;
    if (place === 0)
      copyColumns(values, width, columns.subarray(index, index + stripe), rows, copy);
    return copy.subarray(place * count, (place + 1) * count);
  };
}

function copyColumns(
  values: Float64Array,
  width: number,
  columns: Int32Array,
  rows: Int32Array,
  copy: Float64Array,
): void {
  for (let first = 0; first < rows.length; first += BLOCK_ROWS) {
    const end = Math.min(first + BLOCK_ROWS, rows.length);
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index];
      const start = index * rows.length;
      for (let row = first; row < end; row++)
        copy[start + row] = values[rows[row] * width + column] + 0;
    }
  }
}
