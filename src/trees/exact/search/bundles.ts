/*
 * Where a node tries most columns, those with few values are counted many at a time. A bundle is a
 * byte whose digits are the codes of some columns, and one pass over the rows counts the four bundles
 * of a word. Each column's histogram is then folded out of its bundle's.
 */
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { releaseCells, reserveCells } from "./histogram.ts";
import { FEW_LEVELS } from "./many-levels.ts";

const BYTE_VALUES = 256;
/** Columns share a bundle up to this many cells, beyond which folding takes too long. A byte holds it. */
const MOST_SHARED_CELLS = 384;
/** A column with more cells than this for each row of the table would serve too few nodes. */
const MOST_CELLS_PER_ROW = 0.25;
/** A sparse column with more codes, or a smaller share of rare rows, is quicker to count from its list. */
const MOST_SPARSE_LEVELS = 16;
const LEAST_RARE = 0.04;

/** A column's code less `lowest`, which is below `radix`. */
export interface Digit {
  readonly lowest: number;
  readonly radix: number;
  /** Where its bins begin among those of all the digits. */
  readonly firstCell: number;
}

interface Bundle {
  /** From the highest to the lowest. */
  readonly digits: Digit[];
  /** How many values the byte can have. */
  span: number;
}

interface Quartet {
  readonly bundles: Bundle[];
  /** By row, the byte of each bundle. */
  readonly words: Int32Array;
  /** The largest span. */
  span: number;
}

export class Bundles {
  /** By column, if it is in a bundle. */
  readonly digits: (Digit | null)[];
  /** Cells in a bin: its rows, then the weight of each of the table's classes, or a weight and a sum. */
  readonly binWidth: number;
  /** In a node with fewer rows, folding costs more than the passes that it saves. */
  readonly fewestRows: number;
  readonly #isRegression: boolean;
  readonly #quartets: Quartet[] = [];
  /** The cells of all the digits' bins. */
  #cellCount = 0;
  readonly #spare: Float64Array[] = [];

  /** `classCount` is 0 for regression. */
  constructor(columns: readonly ColumnAxis[], rowCount: number, classCount: number) {
    this.#isRegression = classCount === 0;
    this.binWidth = 1 + (classCount || 2);
    this.digits = columns.map((axis) =>
      suitsBundle(axis, rowCount, this.binWidth) ? this.#add(axis) : null,
    );
    const bins = this.#quartets
      .flatMap(({ bundles }) => bundles)
      .reduce((total, { span }) => total + span, 0);
    const digitCount = this.digits.filter((digit) => digit).length;
    this.fewestRows = digitCount > 1 ? 32 + (bins * this.binWidth) / digitCount : Infinity;
  }

  #add(axis: ColumnAxis): Digit {
    const codes = axis.allCodes();
    const lowest = !axis.rare?.isTwoValued && codes.includes(0) ? 0 : 1;
    const radix = axis.levels + 1 - lowest;
    let quartet = this.#quartets.at(-1);
    let bundle = quartet?.bundles.at(-1);
    if (!quartet || !bundle || bundle.span * radix * this.binWidth > MOST_SHARED_CELLS) {
      if (!quartet || quartet.bundles.length === 4) {
        this.#quartets.push(
          (quartet = { bundles: [], words: new Int32Array(codes.length), span: 0 }),
        );
      }
      quartet.bundles.push((bundle = { digits: [], span: 1 }));
    }
    addDigit(quartet.words, codes, lowest, bundle.span << (8 * (quartet.bundles.length - 1)));
    const digit = { lowest, radix, firstCell: this.#cellCount };
    bundle.digits.unshift(digit);
    bundle.span *= radix;
    quartet.span = Math.max(quartet.span, bundle.span);
    this.#cellCount += radix * this.binWidth;
    return digit;
  }

  /**
   * Every digit's histogram of the tree's rows from `start` up to `end`. A quantity is measured from
   * `origin`.
   */
  count(start: number, end: number, origin: number): Float64Array {
    const sums = this.#spare.pop() ?? new Float64Array(this.#cellCount);
    const { binWidth } = this;
    for (const { bundles, words, span } of this.#quartets) {
      const length = span * binWidth;
      const first = reserveCells(4 * length);
      if (this.#isRegression) countQuantities(words, start, end, first, length, origin);
      else countClasses(words, start, end, first, length, binWidth);
      for (let byte = 0; byte < bundles.length; byte++) {
        let block = bundles[byte].span * binWidth;
        for (const digit of bundles[byte].digits) {
          block = (block / digit.radix) | 0;
          fold(first + byte * length, block, binWidth, digit, sums);
        }
      }
      releaseCells(first);
    }
    return sums;
  }

  /** Takes back histograms that are no longer needed. */
  recycle(sums: Float64Array): void {
    this.#spare.push(sums);
  }
}

function suitsBundle(axis: ColumnAxis, rowCount: number, binWidth: number): boolean {
  const { isCategorical, isExact, levels, rare } = axis;
  if (!isExact || levels < 2 || levels >= (isCategorical ? FEW_LEVELS : BYTE_VALUES)) return false;
  if (levels * binWidth > MOST_CELLS_PER_ROW * rowCount) return false;
  return (
    !rare?.list || (levels <= MOST_SPARSE_LEVELS && rare.list.length / 2 >= LEAST_RARE * rowCount)
  );
}

function addDigit(words: Int32Array, codes: Uint16Array, lowest: number, unit: number): void {
  for (let row = 0; row < words.length; row++) words[row] += Math.imul(codes[row] - lowest, unit);
}

/** Counts each byte of the rows' words. The four histograms of `length` cells begin at `first`. */
function countClasses(
  words: Int32Array,
  start: number,
  end: number,
  first: number,
  length: number,
  binWidth: number,
): void {
  const { treeRows, treeWeights, treeTargets, cells } = work;
  const second = (first + length) | 0;
  const third = (second + length) | 0;
  const fourth = (third + length) | 0;
  // prettier-ignore
  for (let at = start; at < end; at++) {
    const word = words[treeRows[at]], weight = treeWeights[at], cell = ((treeTargets[at] | 0) + 1) | 0;
    const a = (first + Math.imul(word & 255, binWidth)) | 0;
    const b = (second + Math.imul((word >> 8) & 255, binWidth)) | 0;
    const c = (third + Math.imul((word >> 16) & 255, binWidth)) | 0;
    const d = (fourth + Math.imul(word >>> 24, binWidth)) | 0;
    cells[a]++; cells[(a + cell) | 0] += weight;
    cells[b]++; cells[(b + cell) | 0] += weight;
    cells[c]++; cells[(c + cell) | 0] += weight;
    cells[d]++; cells[(d + cell) | 0] += weight;
  }
}

/** V8 would check an import afresh for every row. */
const arrays = work;

const addQuantity = (first: number, byte: number, weight: number, sum: number): void => {
  const { cells } = arrays;
  const bin = (first + Math.imul(byte & 255, 3)) | 0;
  cells[bin]++;
  cells[(bin + 1) | 0] += weight;
  cells[(bin + 2) | 0] += sum;
};

function countQuantities(
  words: Int32Array,
  start: number,
  end: number,
  first: number,
  length: number,
  origin: number,
): void {
  const { treeRows, treeWeights, treeTargets } = work;
  const second = (first + length) | 0;
  const third = (second + length) | 0;
  const fourth = (third + length) | 0;
  for (let at = start; at < end; at++) {
    const word = words[treeRows[at]];
    const weight = treeWeights[at];
    const sum = weight * (treeTargets[at] - origin);
    addQuantity(first, word, weight, sum);
    addQuantity(second, word >> 8, weight, sum);
    addQuantity(third, word >> 16, weight, sum);
    addQuantity(fourth, word >> 24, weight, sum);
  }
}

/**
 * The highest digit's values each have a block of `length` cells from `start` on. This sums each block
 * into one of the digit's bins, and adds the blocks into the first, for the digits below.
 */
function fold(
  start: number,
  length: number,
  binWidth: number,
  { radix, firstCell }: Digit,
  sums: Float64Array,
): void {
  const { cells } = work;
  if (length === binWidth && radix > 8) {
    sums.set(cells.subarray(start, start + radix * binWidth), firstCell);
    return;
  }
  for (let value = 0; value < radix; value++) {
    const block = Math.imul(value, length);
    for (let part = 0; part < binWidth; part++) {
      let total = 0;
      for (let cell = start + part; cell < start + length; cell += binWidth) {
        const own = cells[(cell + block) | 0];
        total += own;
        if (value > 0) cells[cell] += own;
      }
      sums[firstCell + value * binWidth + part] = total;
    }
  }
}
