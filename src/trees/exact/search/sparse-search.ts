/*
 * In a sparse column most rows have one code, such as the 0 of counts and flags. Only the other, rare
 * rows are picked and counted, and the majority's bin is what they leave of the node's totals.
 */
import type { Criterion } from "../criteria/criterion.ts";
import { node, numberRows } from "../node-rows.ts";
import type { RareRows } from "../rare-rows.ts";
import { sortItems } from "../sort.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { bestSplit } from "./best-split.ts";
import { histograms, releaseCells, reserveCells, scanHistogram } from "./histogram.ts";

/** Up to this many codes get a bin each, whether the node has them or not. */
const MOST_DENSE = 8;
/** With more cells than this for each of the node's rows, the other searches are quicker. */
const MOST_CELLS_PER_ROW = 4;

/**
 * Whether the column's list is a quicker way to the node's rare rows than its bits. The list also
 * spares a sort, except in a two-valued column.
 */
export function suitsList({ list, isTwoValued }: RareRows): boolean {
  return list !== null && list.rows.length <= (isTwoValued ? 0.3 : 1.5) * node.size;
}

/**
 * Puts the positions of the node's rare rows in `work.items`, and their codes in `work.buckets`.
 * Returns how many there are.
 */
export function pickRareRows(axis: ColumnAxis, rare: RareRows): number {
  if (rare.list && suitsList(rare)) return pickFromList(rare.list.rows, rare.list.codes);
  const count = pickFromBits(rare.bits);
  if (rare.isTwoValued) work.buckets.fill(3 - rare.majorityCode, 0, count);
  else axis.loadPickedCodes(count);
  return count;
}

function pickFromList(rows: Int32Array, codes: Uint16Array): number {
  const { items, buckets, rowNumbers } = work;
  const first = numberRows();
  let count = 0;
  let at = 0;
  // Reads may have to wait for earlier writes, so four rows are read first.
  // prettier-ignore
  for (; at + 3 < rows.length; at += 4) {
    const a = (rowNumbers[rows[at]] - first) | 0, b = (rowNumbers[rows[at + 1]] - first) | 0;
    const c = (rowNumbers[rows[at + 2]] - first) | 0, d = (rowNumbers[rows[at + 3]] - first) | 0;
    const codeA = codes[at], codeB = codes[at + 1], codeC = codes[at + 2], codeD = codes[at + 3];
    items[count] = a; buckets[count] = codeA; count = (count + (~a >>> 31)) | 0;
    items[count] = b; buckets[count] = codeB; count = (count + (~b >>> 31)) | 0;
    items[count] = c; buckets[count] = codeC; count = (count + (~c >>> 31)) | 0;
    items[count] = d; buckets[count] = codeD; count = (count + (~d >>> 31)) | 0;
  }
  for (; at < rows.length; at++) {
    const position = (rowNumbers[rows[at]] - first) | 0;
    items[count] = position;
    buckets[count] = codes[at];
    count = (count + (~position >>> 31)) | 0;
  }
  return count;
}

function pickFromBits(bits: Int32Array): number {
  const { rows, items } = work;
  const { size } = node;
  let count = 0;
  // V8 checks `bits` once a turn, so each turn takes two rows.
  for (let at = 0; at < size; at = (at + 2) | 0) {
    const first = (bits[rows[at] >> 5] >> rows[at]) & 1;
    const second = (bits[rows[at | 1] >> 5] >> rows[at | 1]) & (((at | 1) - size) >>> 31);
    items[count] = at;
    items[(count + first) | 0] = at | 1;
    count = (count + first + second) | 0;
  }
  return count;
}

/**
 * Enters every cut, given `count` picked rare rows. Returns false, having entered none, if their
 * codes and the node's classes are too many for that to pay.
 */
export function searchSparse(
  criterion: Criterion,
  { levels }: ColumnAxis,
  rare: RareRows,
  candidate: number,
  count: number,
): boolean {
  const { binWidth } = criterion;
  const { spareItems: codesOfBins } = work;
  const isDense = levels <= MOST_DENSE;
  let binCount = levels + 1;
  let majorityBin = rare.majorityCode;
  if (!isDense) {
    if ((Math.min(count, levels) - MOST_DENSE) * binWidth > MOST_CELLS_PER_ROW * node.size)
      return false;
    if (!suitsList(rare)) sortPicked(count);
    binCount = numberBins(count, rare.majorityCode);
    for (majorityBin = 0; codesOfBins[majorityBin] < rare.majorityCode;) majorityBin++;
  }
  const start = reserveCells(binCount * binWidth);
  criterion.countPicked(count, start, start + majorityBin * binWidth);
  const winner = scanHistogram(criterion, candidate, start, histograms.used);
  releaseCells(start);
  if (winner >= 0) {
    const bin = ((winner - start) / binWidth) | 0;
    bestSplit.setCutCode(isDense ? bin : codesOfBins[bin]);
  }
  return true;
}

function sortPicked(count: number): void {
  const { keys, buckets } = work;
  for (let at = 0; at < count; at++) keys[at] = buckets[at];
  sortItems(0, count);
  for (let at = 0; at < count; at++) buckets[at] = keys[at];
}

/**
 * Gives a bin to the missing values, the majority and each picked code, in order of code. It puts the
 * bins in place of the sorted codes, lists their codes in `work.spareItems`, and returns how many.
 */
function numberBins(count: number, majorityCode: number): number {
  const { buckets, spareItems: codesOfBins } = work;
  let bin = 0;
  let previous = (codesOfBins[0] = 0);
  for (let at = 0; at < count; at++) {
    const code = buckets[at];
    if (previous < majorityCode && code > majorityCode) codesOfBins[++bin] = majorityCode;
    bin += +(code > previous);
    buckets[at] = bin;
    codesOfBins[bin] = previous = code;
  }
  if (previous < majorityCode) codesOfBins[++bin] = majorityCode;
  return bin + 1;
}
