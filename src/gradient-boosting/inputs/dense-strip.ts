import type { Feature } from "./bins.ts";
import { BLOCK_ROWS, histogram, MOST_CELLS, type Strip } from "../growing/histogram.ts";
import { type Stretch, work } from "../workspace.ts";

/** A feature as one digit of a byte: its bin less `lowest`, which is below `radix`. */
export interface Digit {
  readonly feature: Feature;
  readonly lowest: number;
  readonly radix: number;
}

/** A row of a strip fills at most a line of the cache. */
export const BYTES_PER_STRIP = 32;
/** Not 256, at which the bytes' first cells would all compete for the same lines of the cache. */
const STRIDE = 264;

/**
 * Keeps a row's bins side by side, and reads them four bytes at a time. Features of few bins share a
 * byte: they are counted as one, and then told apart.
 */
export class DenseStrip implements Strip {
  readonly features: readonly Feature[];
  readonly starts: Int32Array;
  readonly size: number;
  readonly #bytes: readonly (readonly Digit[])[];
  readonly #words: Int32Array;
  readonly #rowWords: number;

  constructor(bytes: readonly (readonly Digit[])[], rowCount: number) {
    const rowWords = (this.#rowWords = Math.ceil(bytes.length / 4));
    this.#words = new Int32Array(rowWords * rowCount + 4);
    this.#bytes = bytes;
    this.features = bytes.flat().map(({ feature }) => feature);
    const starts: number[] = [];
    let size = 4 * STRIDE * rowWords;
    bytes.forEach((digits, byte) => {
      let unit = 1 << (8 * (byte & 3));
      for (const { feature, lowest, radix } of digits) {
        const isAlone = digits.length === 1;
        starts.push(isAlone ? STRIDE * byte : size);
        if (!isAlone) size += feature.binCount;
        addDigit(
          this.#words.subarray(byte >> 2, -4),
          rowWords,
          feature.bins,
          isAlone ? 0 : lowest,
          unit,
        );
        unit *= radix;
      }
    });
    this.starts = new Int32Array(starts);
    this.size = size;
  }

  count(rows: Stretch): void {
    histogram.cells.fill(0, 0, this.size);
    for (let { start } = rows; start < rows.end; start += BLOCK_ROWS) {
      const count = Math.min(BLOCK_ROWS, rows.end - start);
      gatherRows(start, count, this.#rowWords);
      // Rows that lie close together are fetched ahead by the processor itself.
      if (Math.abs(work.lists[start + count - 1] - work.lists[start]) > 4 * count)
        prefetch(this.#words, this.#rowWords, count);
      for (let word = 0; word < this.#rowWords; word += 4) {
        countWords(this.#words, word, this.#rowWords - word, count);
      }
    }
    for (let byte = 0, first = 0; byte < this.#bytes.length; first += this.#bytes[byte++].length) {
      if (this.#bytes[byte].length > 1)
        unfold(STRIDE * byte, this.#bytes[byte], this.starts, first);
    }
  }
}

function addDigit(
  words: Int32Array,
  rowWords: number,
  bins: Uint8Array,
  lowest: number,
  unit: number,
): void {
  for (let row = 0, at = 0; at < words.length; row++, at += rowWords) {
    words[at] += Math.imul(bins[row] - lowest, unit);
  }
}

/** Fills a block's `values` and `firsts`. Short loops let the processor wait for many far-flung rows at once. */
function gatherRows(start: number, count: number, rowWords: number): void {
  const { values, firsts } = histogram;
  const { lists, packed } = work;
  for (let at = 0; at < count; at++) {
    const row = lists[(start + at) | 0];
    values[at] = packed[row];
    firsts[at] = Math.imul(row, rowWords);
  }
}

/** Reads both ends of each row, so that it is in the cache when it is counted. */
function prefetch(words: Int32Array, rowWords: number, count: number): void {
  const { cells, firsts } = histogram;
  const last = (rowWords - 1) | 0;
  let touched = 0;
  // prettier-ignore
  for (let at = 0; at + 3 < count; at += 4) {
    const a = firsts[at], b = firsts[at | 1], c = firsts[at | 2], d = firsts[at | 3];
    touched ^= words[a] ^ words[b] ^ words[c] ^ words[d];
    touched ^= words[(a + last) | 0] ^ words[(b + last) | 0] ^ words[(c + last) | 0] ^ words[(d + last) | 0];
  }
  // V8 would drop reads that nothing uses.
  cells[MOST_CELLS] = touched;
}

/** Counts up to four words of each fetched row: their cells stay in the first-level cache. */
function countWords(words: Int32Array, word: number, wordsLeft: number, count: number): void {
  const { cells, values, firsts } = histogram;
  const start = Math.imul(4 * STRIDE, word);
  for (let at = 0; at < count; at++) {
    const value = values[at];
    const first = (firsts[at] + word) | 0;
    const a = words[first], b = words[(first + 1) | 0], c = words[(first + 2) | 0], d = words[(first + 3) | 0]; // prettier-ignore
    cells[(start + 0 * STRIDE + (a & 255)) | 0] += value;
    cells[(start + 1 * STRIDE + ((a >> 8) & 255)) | 0] += value;
    cells[(start + 2 * STRIDE + ((a >> 16) & 255)) | 0] += value;
    cells[(start + 3 * STRIDE + (a >>> 24)) | 0] += value;
    if (wordsLeft === 1) continue;
    cells[(start + 4 * STRIDE + (b & 255)) | 0] += value;
    cells[(start + 5 * STRIDE + ((b >> 8) & 255)) | 0] += value;
    cells[(start + 6 * STRIDE + ((b >> 16) & 255)) | 0] += value;
    cells[(start + 7 * STRIDE + (b >>> 24)) | 0] += value;
    if (wordsLeft === 2) continue;
    cells[(start + 8 * STRIDE + (c & 255)) | 0] += value;
    cells[(start + 9 * STRIDE + ((c >> 8) & 255)) | 0] += value;
    cells[(start + 10 * STRIDE + ((c >> 16) & 255)) | 0] += value;
    cells[(start + 11 * STRIDE + (c >>> 24)) | 0] += value;
    if (wordsLeft === 3) continue;
    cells[(start + 12 * STRIDE + (d & 255)) | 0] += value;
    cells[(start + 13 * STRIDE + ((d >> 8) & 255)) | 0] += value;
    cells[(start + 14 * STRIDE + ((d >> 16) & 255)) | 0] += value;
    cells[(start + 15 * STRIDE + (d >>> 24)) | 0] += value;
  }
}

/** Gets each digit's histogram from that of their byte, highest first, folding the byte's as it goes. */
function unfold(joint: number, digits: readonly Digit[], starts: Int32Array, first: number): void {
  const { cells } = histogram;
  let span = 1;
  for (const { radix } of digits) span *= radix;
  for (let digit = digits.length - 1; digit >= 0; digit--) {
    const { radix, lowest } = digits[digit];
    span = (span / radix) | 0;
    for (let value = 0, cell = joint; value < radix; value++) {
      let total = 0;
      for (let lower = joint; lower < joint + span; lower++, cell++) {
        total += cells[cell];
        if (value > 0) cells[lower] += cells[cell];
      }
      cells[starts[first + digit] + lowest + value] = total;
    }
  }
}
