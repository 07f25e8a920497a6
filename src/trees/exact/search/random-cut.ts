import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { ColumnAxis } from "./axis.ts";
import { codeRange, measureCodes } from "./bin-layout.ts";
import type { ComputedAxis } from "./computed-axis.ts";
import { bestSplit } from "./best-split.ts";
import { makeHistogram, releaseCells, reserveCells, scanHistogram } from "./histogram.ts";
import { enterOneCut } from "./one-cut.ts";

/** Linear codes that span fewer steps than this leave most rows in doubt. */
const FEWEST_STEPS = 16;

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

/** 0 if the value is missing, 2 above `threshold`, else 1. */
const sideOf = (value: number, threshold: number): number =>
  +(value <= threshold) | (+(value > threshold) << 1);

/** Writes each row's side to `work.codes`. Returns whether every row has a value. */
function loadSides({ half }: ComputedAxis, threshold: number): boolean {
  node.loadedAxis = NO_AXIS;
  let missing = 0;
  const { values, codes } = work;
  for (let position = 0, { size } = node; position < size; position++) {
    const side = sideOf(values[(position << 1) | half], threshold);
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
  } else if (!enterSides(criterion, candidate, makeHistogram(criterion, 3, 1, 0), threshold)) {
    return;
  }
  bestSplit.cutCode = -1;
}

/**
 * Enters the cuts of the last histogram, which has a bin for each `sideOf` and is then released.
 * Returns whether one takes the lead.
 */
function enterSides(
  criterion: Criterion,
  candidate: number,
  start: number,
  threshold: number,
): boolean {
  const winner = scanHistogram(criterion, candidate, start, start + 2 * criterion.binWidth);
  releaseCells(start);
  if (winner >= 0) bestSplit.threshold = winner === start ? -Infinity : threshold;
  return winner >= 0;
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
    if (high - low < FEWEST_STEPS) return false;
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
  // Taking 1 off in 16 bits turns the missing values' 0 into the highest code.
  let high = count < node.size ? majorityCode : 0;
  let belowLow = (high - 1) & 0xffff;
  for (let at = 0; at < count; at++) {
    belowLow = Math.min(belowLow, (buckets[at] - 1) & 0xffff);
    high = Math.max(high, buckets[at]);
  }
  if (high === 0) return true;

  const threshold = thresholdAmong(axis, belowLow + 1, high, share);
  for (let at = 0; at < count; at++) buckets[at] = sideOf(values[buckets[at]], threshold);
  // The majority gets a fourth bin, and then joins its side.
  const { binWidth } = criterion;
  const start = reserveCells(4 * binWidth);
  const rest = start + 3 * binWidth;
  criterion.countPicked(count, 0, start, rest);
  const { cells } = work;
  const side = start + sideOf(values[majorityCode], threshold) * binWidth;
  for (let cell = 0; cell < binWidth; cell++) cells[side + cell] += cells[rest + cell];
  if (enterSides(criterion, candidate, start, threshold)) {
    const isMissingAlone = bestSplit.threshold === -Infinity;
    bestSplit.setCutCode(isMissingAlone ? 0 : cutCodeOf(axis, belowLow + 1, high, threshold));
  }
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
