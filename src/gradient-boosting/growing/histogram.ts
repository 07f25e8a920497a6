import { pin, pinnedArrays } from "../../trees/pinned.ts";
import type { Feature } from "../inputs/bins.ts";
import type { Stretch } from "../workspace.ts";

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
  count(rows: Stretch, total: number): void;
}

/** The cells that a strip may use. Those after them are spare. */
export const MOST_CELLS = 2 ** 16 - 32;
/** Dense rows are fetched this many at a time. */
export const BLOCK_ROWS = 1024;

/** Each is written and read within one leaf's search, so fits can share them. */
interface Histogram {
  /** Of the strip that was counted last. */
  readonly cells: Float64Array;
  /** A block of rows: their packed derivatives, and where their bins begin. */
  readonly values: Float64Array;
  readonly firsts: Int32Array;
  /** By block of cuts: the most that one could score, and the packed sum up to its end. */
  readonly bounds: Float64Array;
  readonly lefts: Float64Array;
}

export const histogram: Histogram = /* @__PURE__ */ pinnedArrays();

export function reserveHistogram(): void {
  if (histogram.cells) return;
  pin(histogram, {
    cells: new Float64Array(2 ** 16),
    values: new Float64Array(BLOCK_ROWS),
    firsts: new Int32Array(BLOCK_ROWS),
    bounds: new Float64Array(2 ** 13),
    lefts: new Float64Array(2 ** 13),
  });
}

/** Takes the histogram from the part of `kept` that begins at `at`, and leaves the rest in both. */
export function subtract({ features, starts }: Strip, kept: Float64Array, at: number): void {
  const { cells } = histogram;
  for (let index = 0; index < features.length; index++) {
    let cell = starts[index];
    const end = cell + features[index].binCount;
    // prettier-ignore
    for (; cell + 3 < end; cell += 4) {
      const from = (at + cell) | 0;
      cells[cell] = kept[from] -= cells[cell];
      cells[(cell + 1) | 0] = kept[(from + 1) | 0] -= cells[(cell + 1) | 0];
      cells[(cell + 2) | 0] = kept[(from + 2) | 0] -= cells[(cell + 2) | 0];
      cells[(cell + 3) | 0] = kept[(from + 3) | 0] -= cells[(cell + 3) | 0];
    }
    for (; cell < end; cell++) cells[cell] = kept[at + cell] -= cells[cell];
  }
}
