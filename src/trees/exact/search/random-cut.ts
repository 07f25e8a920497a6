import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { codeRange, measureCodes } from "./bin-layout.ts";
import type { ComputedAxis } from "./computed-axis.ts";
import { bestSplit } from "./best-split.ts";
import { makeHistogram, releaseCells, reserveCells, scanHistogram } from "./histogram.ts";
import { enterBin, enterOneCut } from "./one-cut.ts";

/** A column with more codes than this keeps its values out of the cache, so small nodes avoid them. */
const CACHED_LEVELS = 1024;
const SMALL_NODE = 256;

/** The threshold `share` of the way from `low` to `high`, and always below `high`. */
function cutAt(share: number, low: number, high: number): number {
  const between = low * (1 - share) + high * share;
  return between >= low && between < high ? between : low;
}

export function copyColumn(axis: ColumnAxis, { half }: ComputedAxis): void {
  const source = axis.unranked ?? axis.values;
  const width = axis.unranked ? 1 : axis.width;
  const column = axis.unranked ? 0 : axis.column;
  const { rows, values } = work;
  // Four at a time, as in `ColumnAxis.loadCodes`.
  for (let at = 0, to = half, { size } = node; at < size; at = (at + 4) | 0, to = (to + 8) | 0) {
    values[to] = source[(Math.imul(rows[at], width) + column) | 0];
    values[to | 2] = source[(Math.imul(rows[at | 1], width) + column) | 0];
    values[to | 4] = source[(Math.imul(rows[at | 2], width) + column) | 0];
    values[to | 6] = source[(Math.imul(rows[at | 3], width) + column) | 0];
  }
}

/**
 * Writes each row's side to `work.codes`: 0 if its value is missing, 2 above `threshold`, else 1.
 * Returns whether every row has a value.
 */
function loadSides({ half }: ComputedAxis, threshold: number): boolean {
  node.loadedAxis = NO_AXIS;
  let missing = 0;
  const { values, codes } = work;
  for (let position = 0, { size } = node; position < size; position++) {
    const value = values[(position << 1) | half];
    const side = +(value <= threshold) | (+(value > threshold) << 1);
    codes[position] = side;
    missing |= side - 1;
  }
  return missing >= 0;
}

/** Loads codes that tell the sides of the leading cut, and returns the highest that goes left. */
export function loadRandomCut(column: ColumnAxis | undefined, leader: ComputedAxis): number {
  if (column && bestSplit.cutCode >= 0) {
    column.loadCodes();
    return bestSplit.cutCode;
  }
  loadSides(leader, bestSplit.threshold);
  return 1;
}

/** Enters the cut `share` of the way from the axis's lowest value to its highest. */
export function cutValues(
  criterion: Criterion,
  axis: ComputedAxis,
  candidate: number,
  share: number,
): void {
  axis.measure();
  const threshold = cutAt(share, axis.low, axis.high);
  if (loadSides(axis, threshold)) {
    if (!enterOneCut(criterion, candidate, 1)) return;
    bestSplit.threshold = threshold;
    bestSplit.cutCode = -1;
    return;
  }

  const missingBin = makeHistogram(criterion, 3, 1, 0);
  const winner = scanHistogram(
    criterion,
    candidate,
    missingBin,
    missingBin + 2 * criterion.binWidth,
  );
  releaseCells(missingBin);
  if (winner < 0) return;
  bestSplit.threshold = winner === missingBin ? -Infinity : threshold;
  bestSplit.cutCode = -1;
}

/**
 * Enters the same cut as `cutValues` would, from a column's codes, which are far quicker to read.
 * Returns false, having done nothing, where they do not serve.
 */
export function cutCodes(
  criterion: Criterion,
  axis: ColumnAxis,
  candidate: number,
  share: number,
): boolean {
  if (!axis.isExact || (axis.levels > CACHED_LEVELS && node.size <= SMALL_NODE)) return false;
  axis.loadCodes();
  measureCodes();
  const { lowestCode: low, highestCode: high } = codeRange;
  if (low === 0) return false;
  if (low === high) return true;

  const threshold = thresholdAmong(axis, low, high, share);
  const cutCode = cutCodeOf(axis, low, high, threshold);
  if (enterOneCut(criterion, candidate, cutCode)) bestSplit.threshold = threshold;
  return true;
}

/** As `cutCodes`, from the `count` rare rows that are picked in a sparse column. */
export function cutSparse(
  criterion: Criterion,
  axis: ColumnAxis,
  candidate: number,
  share: number,
  majorityCode: number,
  count: number,
): boolean {
  if (!axis.isExact) return false;
  const { buckets } = work;
  let low = count < node.size ? majorityCode : buckets[0];
  let high = low;
  for (let at = 0; at < count; at++) {
    low = Math.min(low, buckets[at]);
    high = Math.max(high, buckets[at]);
  }
  if (low === 0) return false;
  if (low === high) return true;

  const threshold = thresholdAmong(axis, low, high, share);
  const cutCode = cutCodeOf(axis, low, high, threshold);
  // The majority gets a third bin, which joins the first if it lies on the left.
  for (let at = 0; at < count; at++) buckets[at] = (cutCode - buckets[at]) >>> 31;
  const { binWidth } = criterion;
  const left = reserveCells(3 * binWidth);
  const rest = left + 2 * binWidth;
  criterion.countPicked(count, 0, left, rest);
  const { cells } = work;
  for (let cell = 0; majorityCode <= cutCode && cell < binWidth; cell++)
    cells[left + cell] += cells[rest + cell];
  if (enterBin(criterion, candidate, cutCode, left)) bestSplit.threshold = threshold;
  return true;
}

/** The threshold `share` of the way from the value of the code `low` to that of `high`. */
export function thresholdAmong(axis: ColumnAxis, low: number, high: number, share: number): number {
  const values = (axis.valuesOfCodes ??= listValues(axis));
  return cutAt(share, values[low], values[high]);
}

/** The highest code that goes left. */
function cutCodeOf(axis: ColumnAxis, low: number, high: number, threshold: number): number {
  const values = axis.valuesOfCodes as Float64Array;
  // A search of the whole column always begins with the same probes, which stay in the cache.
  return axis.levels > CACHED_LEVELS
    ? lastCodeUpTo(values, threshold, 1, axis.levels)
    : lastCodeUpTo(values, threshold, low, high - low);
}

/** A binary search without branches, among the `count` codes from `first` on. */
function lastCodeUpTo(
  values: Float64Array,
  threshold: number,
  first: number,
  count: number,
): number {
  let code = first;
  for (let span = count; span > 1; span -= span >> 1) {
    code += (span >> 1) & ((0 - +(values[code + (span >> 1)] <= threshold)) | 0);
  }
  return code;
}

/** The value for each code of an exact column. An unused code has that of the next used one. */
function listValues({
  codes,
  columnStart,
  levels,
  values,
  width,
  column,
}: ColumnAxis): Float64Array {
  const byCode = new Float64Array(levels + 1).fill(NaN);
  for (let row = 0; row * width < values.length; row++) {
    byCode[codes[columnStart + row]] = values[row * width + column];
  }
  for (let code = levels - 1; code > 0; code--) {
    if (Number.isNaN(byCode[code])) byCode[code] = byCode[code + 1];
  }
  return byCode;
}
