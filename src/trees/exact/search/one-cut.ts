/* A candidate with a single cut needs no histogram, only the sums of the rows on its left. */
import type { Criterion } from "../criteria/criterion.ts";
import { node, takeTally } from "../node-rows.ts";
import type { RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";
import { bestSplit, NONE_MISSING } from "./best-split.ts";
import { releaseCells, reserveCells } from "./histogram.ts";

/** Enters the cut after `cutCode` among the loaded codes. Returns whether it takes the lead. */
export function enterOneCut(criterion: Criterion, candidate: number, cutCode: number): boolean {
  if (node.classCount > 2) return enterTallied(criterion, candidate, cutCode);
  const { codes, weights, residuals } = work;
  let rows = 0;
  let weight = 0;
  let sum = 0;
  for (let position = 0, { size } = node; position < size; position++) {
    const isLeft = (codes[position] - cutCode - 1) >>> 31;
    rows = (rows + isLeft) | 0;
    weight += isLeft * weights[position];
    sum += isLeft * residuals[position];
  }
  return enterSide(criterion.gainOfSide(weight, sum), candidate, cutCode, rows, weight);
}

/** Enters the cut that has `rows` of this `weight` on its left. Returns whether it takes the lead. */
function enterSide(
  gain: number,
  candidate: number,
  cutCode: number,
  rows: number,
  weight: number,
): boolean {
  if (bestSplit.isBeyond(gain)) return false;
  bestSplit.admit(candidate, NONE_MISSING, 0, 0);
  const leads = bestSplit.enter(gain, rows, weight);
  if (leads) bestSplit.setCutCode(cutCode);
  return leads;
}

function enterTallied(criterion: Criterion, candidate: number, cutCode: number): boolean {
  const bin = reserveCells(criterion.binWidth);
  const { codes, weights, slots, tallies, cells } = work;
  const { size, classCount } = node;
  let rows = 0;
  for (let position = 0; position < size; position++) {
    const isLeft = (codes[position] - cutCode - 1) >>> 31;
    rows = (rows + isLeft) | 0;
    tallies[(slots[position] << 2) | (position & 3)] += isLeft * weights[position];
  }
  cells[bin] = rows;
  for (let slot = 0; slot < classCount; slot++) cells[bin + 1 + slot] = takeTally(slot);
  bestSplit.admit(candidate, NONE_MISSING, 0, 0);
  const leads = criterion.scanBins(bin, bin + criterion.binWidth, false) >= 0;
  releaseCells(bin);
  if (leads) bestSplit.setCutCode(cutCode);
  return leads;
}

/**
 * Enters the cut of a two-valued column straight from its bits, in a node of at most two classes.
 * Returns whether the column varies there.
 */
export function enterTwoValued(
  criterion: Criterion,
  candidate: number,
  { bits, majorityCode }: RareRows,
): boolean {
  const { rows, weights, residuals } = work;
  const { size } = node;
  // The spare rows after the last weigh nothing, but would be counted.
  let count = (0 - Math.imul((0 - size) & 3, bitOf(bits, rows[0]))) | 0;
  let weight = 0;
  let sum = 0;
  // V8 checks `bits` once a turn, so each turn takes four rows.
  // prettier-ignore
  for (let at = 0; at < size; at = (at + 4) | 0) {
    const a = bitOf(bits, rows[at]), b = bitOf(bits, rows[at | 1]);
    const c = bitOf(bits, rows[at | 2]), d = bitOf(bits, rows[at | 3]);
    count = (count + a + b + c + d) | 0;
    weight += a * weights[at] + b * weights[at | 1] + (c * weights[at | 2] + d * weights[at | 3]);
    sum += a * residuals[at] + b * residuals[at | 1] + (c * residuals[at | 2] + d * residuals[at | 3]);
  }
  if (count === 0 || count === size) return false;
  const gain = criterion.gainOfSide(weight, sum);
  // Worked out in any case: V8 can get stuck on arithmetic after a loop that it has not yet seen run.
  const otherCount = size - count;
  const otherWeight = node.weight - weight;
  const isRareLeft = majorityCode === 2;
  enterSide(gain, candidate, 1, isRareLeft ? count : otherCount, isRareLeft ? weight : otherWeight);
  return true;
}

const bitOf = (bits: Int32Array, row: number): number => (bits[row >> 5] >> row) & 1;
