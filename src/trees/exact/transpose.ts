import type { EncodedTable } from "../../core/data/dataset.ts";

/** The most cells copied at once, unless one column has more. */
const STRIPE_CELLS = 2 ** 19;

/** Ends `codes` with a row-major copy of the `width` columns that it begins with. */
export function appendRowMajor(codes: Uint16Array, rowCount: number, width: number): void {
  const start = codes.length - rowCount * width;
  for (let first = 0; first < rowCount; first += 64) {
    const end = Math.min(first + 64, rowCount);
    for (let place = 0; place < width; place++) {
      const from = place * rowCount;
      for (let row = first, at = start + first * width + place; row < end; row++, at += width) {
        codes[at] = codes[from + row];
      }
    }
  }
}

/** Gives each of `columns` in turn. It copies several at once, since they share lines of the cache. */
export function columnReader(
  table: EncodedTable,
  columns: Int32Array,
): (index: number) => Float64Array {
  const { rowCount } = table;
  const stripe = Math.max(1, Math.min(32, columns.length, Math.floor(STRIPE_CELLS / rowCount)));
  const copy = new Float64Array(stripe * rowCount);
  return (index) => {
    const place = index % stripe;
    if (place === 0) copyColumns(table, columns.subarray(index, index + stripe), copy);
    return copy.subarray(place * rowCount, (place + 1) * rowCount);
  };
}

/** Writes `columns` one after another, with 0 for −0. */
function copyColumns(
  { values, rowCount, schema }: EncodedTable,
  columns: Int32Array,
  copy: Float64Array,
): void {
  const width = schema.width | 0;
  for (let first = 0; first < rowCount; first += 64) {
    const size = Math.min(64, rowCount - first);
    for (let index = 0; index < columns.length; index++) {
      let cell = first * width + columns[index];
      for (let at = index * rowCount + first, end = at + size; at < end; at++, cell += width) {
        copy[at] = values[cell] + 0;
      }
    }
  }
}
