import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { type BinLayout, layOutBins } from "./bin-layout.ts";

/** The most rows that `sortCodes` takes: a position must fit in a byte. */
export const MOST_SORTED_CODES = 256;
/** Up to this many rows are sorted by comparing every pair. */
const MOST_PAIRED = 16;
/** With this many bins for each row, few rows share one. */
const BINS_PER_ROW = 3;

const layout: BinLayout = { lowCode: 0, shift: 0 };

/**
 * Sorts a small node by its loaded codes: the positions into `work.items`, the codes into `work.keys`.
 * It works on tags, code × 256 + position, of which no two are equal.
 */
export function sortCodes(axis: Axis): void {
  const { size } = node;
  if (size <= MOST_PAIRED) sortByPairs(size);
  else sortByBins(size, layOutBins(layout, axis, BINS_PER_ROW * size, BINS_PER_ROW * size));
}

/** Places each row after all those with a smaller tag. No branch depends on a code. */
function sortByPairs(size: number): void {
  const { codes, keys, items, spareItems: tags } = work;
  for (let position = 0; position < size; position++)
    tags[position] = (codes[position] << 8) | position;
  tags[size] = tags[size + 1] = tags[size + 2] = 2 ** 30;
  for (let position = 0; position < size; position++) {
    const own = tags[position];
    let place = 0;
    for (let other = 0; other < size; other = (other + 4) | 0) {
      const twoBelow = ((tags[other] - own) >>> 31) + ((tags[other | 1] - own) >>> 31);
      const twoMore = ((tags[other | 2] - own) >>> 31) + ((tags[other | 3] - own) >>> 31);
      place = (place + twoBelow + twoMore) | 0;
    }
    keys[place] = own >> 8;
    items[place] = position;
  }
}

/** A counting sort into bins, then insertion to put each bin in order. */
function sortByBins(size: number, binCount: number): void {
  const { codes, keys, items, spareItems: tags, binEnds } = work;
  const { lowCode, shift } = layout;
  for (let position = 0; position < size; position++)
    binEnds[((codes[position] - lowCode) >> shift) + 1]++;
  for (let bin = 0, start = 0; bin < binCount; bin++) {
    const count = binEnds[bin];
    binEnds[bin] = start;
    start = (start + count) | 0;
  }
  for (let position = 0; position < size; position++) {
    const code = codes[position];
    tags[binEnds[((code - lowCode) >> shift) + 1]++] = (code << 8) | position;
  }
  binEnds.fill(0, 0, binCount);
  for (let next = 1; shift > 0 && next < size; next++) {
    const tag = tags[next];
    let place = next;
    for (; place > 0 && tags[place - 1] > tag; place--) tags[place] = tags[place - 1];
    tags[place] = tag;
  }
  for (let at = 0; at < size; at++) {
    keys[at] = tags[at] >> 8;
    items[at] = tags[at] & 255;
  }
}
