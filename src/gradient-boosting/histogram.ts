import { pin, pinnedArrays } from "../trees/pinned.ts";
import type { Feature } from "./bins.ts";

/**
 * Some features that are counted together, in one pass over a leaf's rows. Their histogram has a cell
 * for each bin, which holds the packed sum of the rows in that bin.
 */
export interface Strip {
  readonly features: readonly Feature[];
  /** Where each feature's cells begin. */
  readonly starts: Int32Array;
  /** Where all the cells end. */
  readonly size: number;
  /** Adds up `rows` in `histogram.cells`. Their packed sum is `total`. */
  count(rows: Int32Array, packed: Float64Array, total: number): void;
}

/** The cells that a strip may use. Those after them are for sorting categories. */
export const MOST_CELLS = 2 ** 16 - 32;
/** Dense rows are fetched this many at a time. */
export const BLOCK_ROWS = 256;

/** Each is written and read within one leaf's search, so fits can share them. */
interface Histogram {
  /** Of the strip that was counted last. */
  readonly cells: Float64Array;
  /** A block of rows: their packed derivatives, and where their bins begin. */
  readonly values: Float64Array;
  readonly firsts: Int32Array;
}

export const histogram: Histogram = /* @__PURE__ */ pinnedArrays();
/** V8 would check an export afresh for every cell. */
const own = histogram;

export function reserveHistogram(): void {
  if (histogram.cells) return;
  pin(histogram, {
    cells: new Float64Array(2 ** 16),
    values: new Float64Array(BLOCK_ROWS),
    firsts: new Int32Array(BLOCK_ROWS + 1),
  });
}

/** Takes the histogram from the part of `kept` that begins at `at`, and leaves the rest in both. */
export function subtract({ features, starts }: Strip, kept: Float64Array, at: number): void {
  const { cells } = own;
  for (let index = 0; index < features.length; index++) {
    const start = starts[index];
    const end = start + features[index].binCount;
    for (let cell = start, from = at + start; cell < end; cell++, from++) {
      cells[cell] = kept[from] -= cells[cell];
    }
  }
}
