import { quickSum } from "../core/arrays.ts";
import type { Feature } from "./bins.ts";
import { histogram, type Strip } from "./histogram.ts";

/** A feature, and the bin that most of its rows are in. */
export interface SparseFeature {
  readonly feature: Feature;
  readonly common: number;
}

/** V8 would check an import afresh for every cell. */
const own = histogram;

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
    for (let row = 0; row < rowCount; row++) rowStarts[row + 1] += rowStarts[row];
    const entries = (this.#entries = new Uint16Array(rowStarts[rowCount]));
    sparse.forEach(({ feature: { bins }, common }, index) => {
      for (let row = 0; row < rowCount; row++) {
        if (bins[row] !== common) entries[--rowStarts[row]] = starts[index] + bins[row];
      }
    });
  }

  count(rows: Int32Array, packed: Float64Array, total: number): void {
    const { cells } = own;
    const { starts } = this;
    const rowStarts = this.#rowStarts;
    const entries = this.#entries;
    cells.fill(0, 0, this.size);
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      const value = packed[row];
      for (let entry = rowStarts[row], end = rowStarts[row + 1]; entry < end; entry++) {
        cells[entries[entry]] += value;
      }
    }
    for (let index = 0; index < this.#commons.length; index++) {
      cells[starts[index] + this.#commons[index]] =
        total - quickSum(cells, starts[index], starts[index + 1]);
    }
  }
}
