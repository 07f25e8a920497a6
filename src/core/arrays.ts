/** 0, 1, …, `length` − 1. */
export function range(length: number): Int32Array {
  const indices = new Int32Array(length);
  for (let index = 0; index < length; index++) indices[index] = index;
  return indices;
}

export function sum(values: Float64Array): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** The sum in no fixed order. If it is finite so is every value, and if it is NaN some value may be. */
export function quickSum(values: Float64Array, start: number, end: number): number {
  let total = 0;
  let at = start;
  for (; at + 4 <= end; at += 4)
    total += values[at] + values[at + 1] + (values[at + 2] + values[at + 3]);
  for (; at < end; at++) total += values[at];
  return total;
}

/** The indices of the positive entries. */
export function positiveIndices(values: Float64Array): Int32Array {
  const indices = new Int32Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    indices[count] = index;
    count += +(values[index] > 0);
  }
  return indices.subarray(0, count);
}

/** `indices.filter(keep)`, which V8 does ten times as slowly on a typed array. */
export function filterIndices(
  indices: Int32Array,
  keep: (index: number, position: number) => boolean,
): Int32Array {
  const kept = new Int32Array(indices.length);
  let count = 0;
  for (let position = 0; position < indices.length; position++) {
    kept[count] = indices[position];
    count += +keep(indices[position], position);
  }
  return kept.slice(0, count);
}

/** The distinct `values`, ascending, and each value's position among them. */
export function rankValues(values: Float64Array): { distinct: Float64Array; ranks: Int32Array } {
  const sorted = values.slice().sort();
  let count = 0;
  for (let index = 0; index < sorted.length; index++) {
    if (count === 0 || sorted[index] > sorted[count - 1]) sorted[count++] = sorted[index];
  }
  const ranks = new Int32Array(values.length);
  for (let index = 0; index < values.length; index++) {
    let low = 0;
    for (let span = count; span > 1; span -= span >> 1) {
      low += (span >> 1) * +(sorted[low + (span >> 1)] <= values[index]);
    }
    ranks[index] = low;
  }
  return { distinct: sorted.subarray(0, count), ranks };
}

/** The column of each row's largest entry; the first, where several tie. */
export function argmaxRows(table: Float64Array, width: number): Int32Array {
  const winners = new Int32Array(table.length / width);
  for (let row = 0; row < winners.length; row++) {
    const start = row * width;
    let best = 0;
    for (let column = 1; column < width; column++) {
      if (table[start + column] > table[start + best]) best = column;
    }
    winners[row] = best;
  }
  return winners;
}

/** Rescales each row to sum to 1, in place. A row of zeros stays as it is. */
export function normalizeRows(table: Float64Array, width: number): Float64Array {
  for (let start = 0; start < table.length; start += width) {
    let total = 0;
    for (let cell = start; cell < start + width; cell++) total += table[cell];
    if (total > 0) for (let cell = start; cell < start + width; cell++) table[cell] /= total;
  }
  return table;
}

/** Turns each row of log scores into probabilities, in place. A row of −∞ becomes zeros. */
export function softmaxRows(table: Float64Array, width: number): Float64Array {
  for (let start = 0; start < table.length; start += width) {
    let top = -Number.MAX_VALUE;
    for (let cell = start; cell < start + width; cell++) if (table[cell] > top) top = table[cell];
    for (let cell = start; cell < start + width; cell++) table[cell] = Math.exp(table[cell] - top);
  }
  return normalizeRows(table, width);
}

/** A flat row-major table as plain arrays. */
export function toNestedRows(table: Float64Array, width: number): number[][] {
  const rows: number[][] = [];
  for (let start = 0; start < table.length; start += width) {
    const row = new Array<number>(width);
    for (let column = 0; column < width; column++) row[column] = table[start + column];
    rows.push(row);
  }
  return rows;
}

/** Where a data set's large arrays live: in ordinary memory, or in memory that threads share. */
export type Allocate = (bytes: number) => ArrayBufferLike;

export function allocatePrivately(bytes: number): ArrayBuffer {
  return new ArrayBuffer(bytes);
}

/** The largest of some values that are not negative. */
export function largest(values: Float64Array): number {
  let top = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > top) top = values[at];
  return top;
}

/** Weights in the same ratios, but not so large that sums overflow nor so small that products vanish. */
export function moderate(weights: Float64Array): Float64Array {
  const heaviest = largest(weights);
  const isModerate = heaviest === 0 || (heaviest > 1e-9 && heaviest < 1e9);
  return isModerate ? weights : weights.map((weight) => weight / heaviest);
}

/** Copies the rows at `indices` out of a flat row-major table. */
export function gatherRows(table: Float64Array, width: number, indices: Int32Array): Float64Array {
  const picked = new Float64Array(indices.length * width);
  for (let position = 0, cell = 0; position < indices.length; position++) {
    const start = indices[position] * width;
    for (let column = 0; column < width; column++) picked[cell++] = table[start + column];
  }
  return picked;
}
