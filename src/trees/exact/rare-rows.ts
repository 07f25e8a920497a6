import type { Allocate } from "../../core/arrays.ts";
import type { EncodedTable } from "../../core/data/dataset.ts";
import type { CommonValue } from "./common-values.ts";
import { work } from "./workspace.ts";

/** A numeric column is sparse if at most this share of its rows differ from the majority. */
export const MOST_RARE = 0.3;
const CELLS_PER_LINE = 8;

/** The rows of a sparse or two-valued column that lack its commonest code. It has no other codes. */
export interface RareRows {
  readonly majorityCode: number;
  /** Whether every row has code 1 or 2. */
  readonly isTwoValued: boolean;
  /** Bit `row & 31` of `bits[row >> 5]` is set for a rare row. */
  readonly bits: Int32Array;
  /** For a sparse column, pairs of a rare row and its code, in order of row. */
  readonly list: Int32Array | null;
  /** By word of the bits: the rare rows before it. Not for a two-valued column. */
  readonly counts: Int32Array | null;
}

/** The code of a row that is rare. */
export function rareCodeOf({ bits, list, counts, majorityCode }: RareRows, row: number): number {
  if (!list || !counts) return 3 - majorityCode;
  const index = (counts[row >> 5] + countBits(bits[row >> 5] & ~(-1 << row))) | 0;
  return list[(index << 1) | 1];
}

function countBits(word: number): number {
  const twos = (word - ((word >>> 1) & 0x55555555)) | 0;
  const fours = ((twos & 0x33333333) + ((twos >>> 2) & 0x33333333)) | 0;
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** A value that fills much of a column, and the rows that differ from it. */
export class Majority {
  readonly column: number;
  readonly bits: Int32Array;
  rareCount = 0;
  /** NaN if it is the missing value. */
  readonly value: number;
  /** The first rare row's value, and whether every rare row has it. */
  other = NaN;
  isOtherAlone = true;

  constructor(column: number, value: number, bits: Int32Array) {
    this.column = column;
    this.value = value;
    this.bits = bits;
  }

  get isTwoValued(): boolean {
    return this.isOtherAlone && !Number.isNaN(this.value) && !Number.isNaN(this.other);
  }

  /** Marks the rare rows among `count`, at most 32, from row `first` on. */
  mark(values: Float64Array, width: number, first: number, count: number): void {
    const { value } = this;
    const start = first * width + this.column;
    let word = 0;
    for (let bit = 0, cell = start; bit < count; bit++, cell += width) {
      const own = values[cell];
      word |= (value === value ? +(own !== value) : +(own === own)) << bit;
    }
    this.bits[first >> 5] = word;
    for (; word !== 0; word &= word - 1) {
      const own = values[start + lowestBit(word) * width];
      if (this.rareCount++ === 0) this.other = own;
      if (own !== this.other) this.isOtherAlone = false;
    }
  }

  /** `RareRows.list`, with `code` for every row. */
  list(code: number, allocate: Allocate): Int32Array {
    const { bits } = this;
    const list = new Int32Array(allocate(8 * this.rareCount)).fill(code);
    for (let at = 0, count = 0; at < bits.length; at++) {
      for (let word = bits[at]; word !== 0; word &= word - 1) {
        list[2 * count++] = 32 * at + lowestBit(word);
      }
    }
    return list;
  }

  /** `RareRows.counts`. */
  counts(allocate: Allocate): Int32Array {
    const { bits } = this;
    const counts = new Int32Array(allocate(bits.byteLength));
    for (let at = 1; at < bits.length; at++) counts[at] = counts[at - 1] + countBits(bits[at - 1]);
    return counts;
  }
}

function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** By column, its majority if it is sparse or two-valued. It reads the table once, in its own order. */
export function findMajorities(
  table: EncodedTable,
  commonValues: readonly CommonValue[],
  allocate: Allocate,
): (Majority | null)[] {
  const { schema, values, rowCount } = table;
  const guesses = commonValues.map(({ value, share }, column) =>
    share < 0.5 || schema.columns[column].categories
      ? null
      : new Majority(column, value, new Int32Array(allocate(4 * Math.ceil(rowCount / 32)))),
  );
  const majorities = guesses.filter((guess) => guess !== null);
  const readsMostLines = CELLS_PER_LINE * majorities.length > schema.width;
  for (let first = 0; first < rowCount; first += 32) {
    const count = Math.min(32, rowCount - first);
    if (readsMostLines) prefetch(values, first * schema.width, (first + count) * schema.width);
    for (const majority of majorities) majority.mark(values, schema.width, first, count);
  }
  return guesses.map((guess) =>
    guess && (guess.isTwoValued || guess.rareCount <= MOST_RARE * rowCount) ? guess : null,
  );
}

/** Memory comes several times as fast in order, so this reads a cell of each line into the cache. */
function prefetch(values: Float64Array, start: number, end: number): void {
  let total = 0;
  for (let cell = start; cell < end; cell += CELLS_PER_LINE) total += values[cell];
  // Or the reads would be optimised away.
  work.keys[0] = total;
}
