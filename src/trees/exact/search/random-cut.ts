import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { codeRange, measureCodes } from "./bin-layout.ts";
import type { ComputedAxis } from "./computed-axis.ts";
import { bestSplit, MISSING_LEFT, MISSING_RIGHT, NONE_MISSING } from "./best-split.ts";
import { makeHistogram, releaseCells } from "./histogram.ts";

/** A column with more codes than this keeps its values out of the cache, so small nodes avoid them. */
const CACHED_LEVELS = 1024;
const SMALL_NODE = 256;

/** The threshold `share` of the way from `low` to `high`, and always below `high`. */
function cutAt(share: number, low: number, high: number): number {
  const between = low * (1 - share) + high * share;
  return between >= low && between < high ? between : low;
}

export function copyColumn(
  { values: source, width, column }: ColumnAxis,
  { half }: ComputedAxis,
): void {
  const { rows, values } = work;
  // Four at a time, as in `ColumnAxis.loadCodes`.
  for (let at = 0, to = half, { size } = node; at < size; at = (at + 4) | 0, to = (to + 8) | 0) {
    values[to] = source[(Math.imul(rows[at], width) + column) | 0];
    values[to | 2] = source[(Math.imul(rows[at | 1], width) + column) | 0];
    values[to | 4] = source[(Math.imul(rows[at | 2], width) + column) | 0];
    values[to | 6] = source[(Math.imul(rows[at | 3], width) + column) | 0];
  }
}

/** Writes each row's side to `work.codes`: 0 if its value is missing, 2 above `threshold`, else 1. */
function loadSides({ half }: ComputedAxis, threshold: number): void {
  node.loadedAxis = NO_AXIS;
  const { values, codes } = work;
  for (let position = 0, { size } = node; position < size; position++) {
    const value = values[(position << 1) | half];
    codes[position] = +(value <= threshold) | (+(value > threshold) << 1);
  }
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
  loadSides(axis, threshold);

  const { binWidth } = criterion;
  const missingBin = makeHistogram(criterion, 3, 1, 0);
  const leftBin = missingBin + binWidth;
  const missingRows = work.cells[missingBin] | 0;
  bestSplit.admit(candidate, missingRows > 0 ? MISSING_LEFT : NONE_MISSING, missingRows, 0);
  let winner = criterion.scanBins(missingBin, leftBin + binWidth, false);
  if (missingRows > 0) {
    bestSplit.admit(candidate, MISSING_RIGHT, missingRows, 0);
    winner = Math.max(winner, criterion.scanBins(leftBin, leftBin + binWidth, false));
  }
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
  const { low, high } = codeRange;
  if (low === 0) return false;
  if (low === high) return true;

  const values = (axis.valuesOfCodes ??= listValues(axis));
  const threshold = cutAt(share, values[low], values[high]);
  // A search of the whole column always begins with the same probes, which stay in the cache.
  const cutCode =
    axis.levels > CACHED_LEVELS
      ? lastCodeUpTo(values, threshold, 1, axis.levels)
      : lastCodeUpTo(values, threshold, low, high - low);
  // With bins as wide as all the codes, those up to the cut fall in bin 0 and the rest in bin 1.
  const leftBin = makeHistogram(criterion, 2, cutCode + 1, 16);
  bestSplit.admit(candidate, NONE_MISSING, 0, 0);
  if (criterion.scanBins(leftBin, leftBin + criterion.binWidth, false) >= 0) {
    bestSplit.threshold = threshold;
    bestSplit.cutCode = cutCode;
  }
  releaseCells(leftBin);
  return true;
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
