import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { codeRange, measureCodes } from "./bin-layout.ts";
import type { ComputedAxis } from "./computed-axis.ts";
import { bestSplit } from "./best-split.ts";
import { makeHistogram, releaseCells, reserveCells, scanHistogram } from "./histogram.ts";
import { enterBin, enterOneCut } from "./one-cut.ts";

/** The threshold `share` of the way from `low` to `high`, and always below `high`. */
function cutAt(share: number, low: number, high: number): number {
  const between = low * (1 - share) + high * share;
  return between >= low && between < high ? between : low;
}

export function copyColumn(axis: ColumnAxis, { half }: ComputedAxis): void {
  const { values: source, width, column } = axis;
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
    if (column.isLinear) {
      measureCodes();
      bestSplit.threshold = settleCut(column, bestSplit.cutCode, bestSplit.share);
    }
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
  if (!axis.valuesOfCodes && !axis.isLinear) return false;
  axis.loadCodes();
  measureCodes();
  const { lowestCode: low, highestCode: high } = codeRange;
  if (low === 0) return false;
  if (axis.isLinear) {
    // The codes tell the threshold to within a step. Unless some row is that close, it can wait.
    const cutCode = (low + share * (high - low) + 0.5) | 0;
    if (hasCodeNear(cutCode)) settleCut(axis, cutCode, share);
    if (enterOneCut(criterion, candidate, cutCode)) bestSplit.share = share;
  } else if (low < high) {
    const threshold = thresholdAmong(axis, low, high, share);
    const cutCode = cutCodeOf(axis, low, high, threshold);
    if (enterOneCut(criterion, candidate, cutCode)) bestSplit.threshold = threshold;
  }
  return true;
}

const isNear = (code: number, cutCode: number): boolean => ((code - cutCode + 1) & 0xfffff) < 3;

function hasCodeNear(cutCode: number): boolean {
  const { codes } = work;
  for (let at = 0, { size } = node; at < size; at = (at + 2) | 0) {
    if (isNear(codes[at], cutCode) || isNear(codes[at | 1], cutCode)) return true;
  }
  return false;
}

/**
 * Returns the threshold of a linear column's cut, from the values behind the lowest and highest of the
 * measured codes. The rows near `cutCode` get the code of their true side.
 */
function settleCut(axis: ColumnAxis, cutCode: number, share: number): number {
  const { codes, picked } = work;
  const { lowestCode, highestCode } = codeRange;
  let low = Infinity;
  let high = -Infinity;
  let count = 0;
  for (let position = 0, { size } = node; position < size; position++) {
    const code = codes[position];
    if (code === lowestCode) low = Math.min(low, axis.valueAt(position));
    if (code === highestCode) high = Math.max(high, axis.valueAt(position));
    if (isNear(code, cutCode)) picked[count++] = position;
  }
  const threshold = cutAt(share, low, high);
  for (let at = 0; at < count; at++) {
    codes[picked[at]] = cutCode + +(axis.valueAt(picked[at]) > threshold);
    node.loadedAxis = NO_AXIS;
  }
  return threshold;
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
  const values = axis.valuesOfCodes;
  if (!values) return false;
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
  // The majority gets a third bin, which joins the first if it lies on the left.
  for (let at = 0; at < count; at++) buckets[at] = +(values[buckets[at]] > threshold);
  const { binWidth } = criterion;
  const left = reserveCells(3 * binWidth);
  const rest = left + 2 * binWidth;
  criterion.countPicked(count, 0, left, rest);
  const { cells } = work;
  if (values[majorityCode] <= threshold) {
    for (let cell = 0; cell < binWidth; cell++) cells[left + cell] += cells[rest + cell];
  }
  if (!enterBin(criterion, candidate, 0, left)) return true;
  bestSplit.setCutCode(cutCodeOf(axis, low, high, threshold));
  bestSplit.threshold = threshold;
  return true;
}

/** The threshold `share` of the way from the value of the code `low` to that of `high`. */
export function thresholdAmong(axis: ColumnAxis, low: number, high: number, share: number): number {
  const values = axis.valuesOfCodes as Float64Array;
  return cutAt(share, values[low], values[high]);
}

/** The highest code that goes left, by a binary search without branches. */
function cutCodeOf(axis: ColumnAxis, low: number, high: number, threshold: number): number {
  const values = axis.valuesOfCodes as Float64Array;
  let code = low;
  for (let span = high - low; span > 1; span -= span >> 1) {
    const middle = (code + (span >> 1)) | 0;
    code = (code + ((span >> 1) & (0 - +(values[middle] <= threshold)))) | 0;
  }
  return code;
}
