import { quickSum } from "../../core/arrays.ts";
import type { Feature } from "./bins.ts";
import { histogram, MOST_CELLS, type Strip } from "../growing/histogram.ts";
import { type Stretch, work } from "../workspace.ts";

/** A feature, and the bin that most of its rows are in. */
export interface SparseFeature {
  readonly feature: Feature;
  readonly common: number;
}

/** Lists each row's cells but those of the commonest bins, which get what the others leave. */
export class SparseStrip implements Strip {
  readonly features: readonly Feature[];
  readonly starts: Int32Array;
  readonly size: number;
  readonly #commons: readonly number[];
  readonly #rowStarts: Int32Array;
  readonly #entries: Uint16Array;

  constructor(sparse: readonly SparseFeature[], rowCount: number) {
    this.features = sparse.map(({ feature }) => feature);
    this.#commons = sparse.map(({ common }) => common);
    const starts = (this.starts = new Int32Array(sparse.length + 1));
    const rowStarts = (this.#rowStarts = new Int32Array(rowCount + 1));
    sparse.forEach(({ feature: { bins, binCount }, common }, index) => {
      starts[index + 1] = starts[index] + binCount;
      for (let row = 0; row < rowCount; row++) rowStarts[row] += +(bins[row] !== common);
    });
    this.size = starts[sparse.length];
    // Each row's entries are made up to fours, with spare cells.
    for (let row = 0, end = 0; row <= rowCount; row++)
      rowStarts[row] = end += (rowStarts[row] + 3) & ~3;
    const entries = (this.#entries = new Uint16Array(rowStarts[rowCount]));
    for (let at = 0; at < entries.length; at++) entries[at] = MOST_CELLS + (at & 31);
    sparse.forEach(({ feature: { bins }, common }, index) => {
      for (let row = 0; row < rowCount; row++) {
        if (bins[row] !== common) entries[--rowStarts[row]] = starts[index] + bins[row];
      }
    });
    for (let row = 0; row < rowCount; row++) rowStarts[row] &= ~3;
  }

  count(rows: Stretch, total: number): void {
    const { cells } = histogram;
    const { starts } = this;
    cells.fill(0, 0, this.size);
    countEntries(rows, this.#rowStarts, this.#entries);
    for (let index = 0; index < this.#commons.length; index++) {
      cells[starts[index] + this.#commons[index]] =
        total - quickSum(cells, starts[index], starts[index + 1]);
    }
  }
}

function countEntries({ start, end }: Stretch, rowStarts: Int32Array, entries: Uint16Array): void {
  const { cells } = histogram;
  const { lists, packed } = work;
  for (let at = start; at < end; at++) {
    const row = lists[at];
    const value = packed[row];
    for (let entry = rowStarts[row], last = rowStarts[row + 1]; entry < last; entry += 4) {
      const a = entries[entry], b = entries[entry | 1], c = entries[entry | 2], d = entries[entry | 3]; // prettier-ignore
      cells[a] += value;
      cells[b] += value;
      cells[c] += value;
      cells[d] += value;
    }
  }
}
