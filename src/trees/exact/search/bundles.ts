/*
 * Where a node tries most columns, those with few values are counted several at a time. Their codes
 * are the digits of one byte, and each column's histogram is folded out of that of the bytes.
 */
import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { makeHistogram, releaseCells, reserveCells } from "./histogram.ts";

const BYTE_VALUES = 256;
/** Two such columns fill a byte. */
const MOST_LEVELS = 16;
/** A column with a smaller share of rare rows is quicker to count from its list. */
const LEAST_RARE = 0.04;
/** With more cells than this for each row, folding costs more than the passes that it saves. */
const MOST_CELLS_PER_ROW = 2;

/** A column's code less `lowest`, which is below `radix`. */
export interface Digit {
  readonly bundle: Bundle;
  readonly lowest: number;
  readonly radix: number;
  /** Where its bins begin among those of all the bundle's digits. */
  readonly firstBin: number;
}

/** By column, its digit, if it shares a bundle with another. */
export function bundleColumns(columns: readonly ColumnAxis[], rowCount: number): (Digit | null)[] {
  let bundle: Bundle | undefined;
  const digits = columns.map((axis) => {
    const { isCategorical, levels, rare } = axis;
    if (isCategorical || levels < 2 || levels > MOST_LEVELS) return null;
    if (rare?.list && rare.list.length / 2 < LEAST_RARE * rowCount) return null;
    const codes = axis.allCodes();
    const lowest = !rare?.isTwoValued && codes.includes(0) ? 0 : 1;
    const radix = levels + 1 - lowest;
    if (!bundle || bundle.span * radix > BYTE_VALUES) bundle = new Bundle(rowCount);
    return bundle.add(codes, lowest, radix);
  });
  return digits.map((digit) => (digit && digit.bundle.digits.length > 1 ? digit : null));
}

class Bundle {
  /** From the lowest to the highest. */
  readonly digits: Digit[] = [];
  /** How many values a byte can have. */
  span = 1;
  readonly #bytes: Uint8Array;
  #binCount = 0;
  /** The digits' histograms in the node numbered `#counted`. */
  #sums = new Float64Array(0);
  #counted = -1;

  constructor(rowCount: number) {
    this.#bytes = new Uint8Array(rowCount);
  }

  add(codes: Uint16Array, lowest: number, radix: number): Digit {
    const bytes = this.#bytes;
    const { span } = this;
    for (let row = 0; row < bytes.length; row++) bytes[row] += (codes[row] - lowest) * span;
    const digit = { bundle: this, lowest, radix, firstBin: this.#binCount };
    this.digits.push(digit);
    this.span *= radix;
    this.#binCount += radix;
    return digit;
  }

  suitsNode({ binWidth }: Criterion): boolean {
    return this.span * binWidth <= MOST_CELLS_PER_ROW * node.size;
  }

  /**
   * A new histogram of a digit's column, with a bin for each code. Returns its start. The rows are
   * counted once for each `nodeNumber`.
   */
  histogramOf(criterion: Criterion, digit: Digit, nodeNumber: number): number {
    if (this.#counted !== nodeNumber) this.#count(criterion);
    this.#counted = nodeNumber;
    const { binWidth } = criterion;
    const { lowest, radix, firstBin } = digit;
    const start = reserveCells((lowest + radix) * binWidth);
    const { cells } = work;
    for (let cell = 0; cell < radix * binWidth; cell++) {
      cells[start + lowest * binWidth + cell] = this.#sums[firstBin * binWidth + cell];
    }
    return start;
  }

  #count(criterion: Criterion): void {
    const { binWidth } = criterion;
    loadBytes(this.#bytes);
    const start = makeHistogram(criterion, this.span, 1, 0);
    if (this.#sums.length < this.#binCount * binWidth) {
      this.#sums = new Float64Array(this.#binCount * binWidth);
    }
    for (let index = this.digits.length - 1, { span } = this; index >= 0; index--) {
      const { radix, firstBin } = this.digits[index];
      span = (span / radix) | 0;
      fold(start, span * binWidth, radix, binWidth, this.#sums, firstBin * binWidth);
    }
    releaseCells(start);
  }
}

function loadBytes(bytes: Uint8Array): void {
  const { rows, codes } = work;
  node.loadedAxis = NO_AXIS;
  // Four at a time, as in `ColumnAxis.loadCodes`.
  for (let at = 0, { size } = node; at < size; at = (at + 4) | 0) {
    codes[at] = bytes[rows[at]];
    codes[at | 1] = bytes[rows[at | 1]];
    codes[at | 2] = bytes[rows[at | 2]];
    codes[at | 3] = bytes[rows[at | 3]];
  }
}

/**
 * The highest digit's values each have a block of `length` cells from `start` on. This sums each block
 * into one bin of `sums`, from `to` on, and adds the blocks into the first, for the digits below.
 */
function fold(
  start: number,
  length: number,
  radix: number,
  binWidth: number,
  sums: Float64Array,
  to: number,
): void {
  const { cells } = work;
  for (let value = 0; value < radix; value++) {
    const block = value * length;
    for (let part = 0; part < binWidth; part++) {
      let total = 0;
      for (let cell = start + part; cell < start + length; cell += binWidth) {
        total += cells[cell + block];
        if (value > 0) cells[cell] += cells[cell + block];
      }
      sums[to + value * binWidth + part] = total;
    }
  }
}
