import {
  categoricalTerm,
  factorOf,
  numericTerm,
  type Standardization,
} from "../../model/combination.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Axis, ColumnAxis } from "./axis.ts";

/** V8 would check an import afresh for every row. */
const termOf = numericTerm;

/** Codes of equal width between the lowest value and the highest. One more stays free for `loadCut`. */
const LEVELS = 65_534;

/** Values made for one node: a combination of inputs, or a copy of one that is cut at random. */
export class ComputedAxis implements Axis {
  readonly isExact = false;
  readonly levels = LEVELS;
  readonly commonCode = 0;
  readonly commonGap = 0;
  /** Set by `measure`. `low > high` if every value is missing. */
  low = NaN;
  high = NaN;
  /** A combination's pairs of column and coefficient. */
  readonly terms: number[] = [];
  /** The row at `position` has the value `work.values[(position << 1) | half]`. */
  readonly half: number;

  constructor(half: 0 | 1) {
    this.half = half;
  }

  /** Computes the combination in `terms`, exactly as `combinationValue` will at prediction. */
  combine(table: ColumnAxis, scaling: Standardization): void {
    const { rows, values } = work;
    const { half, terms } = this;
    const { values: source, width } = table;
    const { size } = node;
    node.loadedAxis = NO_AXIS;
    for (let position = 0; position < size; position++) values[(position << 1) | half] = 0;
    for (let term = 0; term < terms.length; term += 2) {
      const column = terms[term];
      const coefficient = terms[term + 1];
      const centre = scaling.centres[column];
      const factor = factorOf(coefficient, scaling.scales[column]);
      for (let position = 0; position < size; position++) {
        const value = source[(Math.imul(rows[position], width) + column) | 0];
        values[(position << 1) | half] +=
          centre === centre ? termOf(value, centre, factor) : categoricalTerm(value, coefficient);
      }
    }
  }

  measure(): void {
    const { values } = work;
    const { half } = this;
    let low = Infinity;
    let high = -Infinity;
    for (let position = 0, { size } = node; position < size; position++) {
      const value = values[(position << 1) | half];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    this.low = low;
    this.high = high;
  }

  loadCodes(): void {
    if (node.loadedAxis === -2 - this.half) return;
    node.loadedAxis = -2 - this.half;
    this.measure();
    const { values, codes } = work;
    const { half, low, high } = this;
    const scale = Math.min((LEVELS - 0.5) / (high - low), Number.MAX_VALUE);
    for (let position = 0, { size } = node; position < size; position++) {
      codes[position] = (((values[(position << 1) | half] - low) * scale) | 0) + 1;
    }
    codes[node.size] = codes[0];
  }

  valueAt(position: number): number {
    return work.values[2 * position + this.half];
  }
}
