/* A candidate with a single cut needs no histogram, only the sums of the rows on its left. */
import type { Criterion } from "../criteria/criterion.ts";
import { node, takeTally } from "../node-rows.ts";
import type { RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";
import { bestSplit, NONE_MISSING } from "./best-split.ts";
import { releaseCells, reserveCells } from "./histogram.ts";

/** Enters the cut after `cutCode` among the loaded codes. Returns whether it takes the lead. */
export function enterOneCut(criterion: Criterion, candidate: number, cutCode: number): boolean {
  if (node.classCount > 2) {
    const bin = reserveCells(criterion.binWidth);
    tallyLeft(bin, cutCode);
    return enterBin(criterion, candidate, cutCode, bin);
  }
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

function tallyLeft(bin: number, cutCode: number): void {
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
  const flip = +(majorityCode === 1);
  let count = 0;
  let weight = 0;
  let sum = 0;
  for (let at = 0; at < size; at = (at + 2) | 0) {
    const first = ((bits[rows[at] >> 5] >> rows[at]) ^ flip) & 1;
    // The mask is 0 for the spare row after an odd number of them.
    const second = ((bits[rows[at | 1] >> 5] >> rows[at | 1]) ^ flip) & (((at | 1) - size) >>> 31);
    count = (count + first + second) | 0;
    weight += first * weights[at] + second * weights[at | 1];
    sum += first * residuals[at] + second * residuals[at | 1];
  }
  if (count === 0 || count === size) return false;
  enterSide(criterion.gainOfSide(weight, sum), candidate, 1, count, weight);
  return true;
}

/** Enters the cut that has the rows of `bin` on its left, and releases the cells from there on. */
export function enterBin(
  criterion: Criterion,
  candidate: number,
  cutCode: number,
  bin: number,
): boolean {
  bestSplit.admit(candidate, NONE_MISSING, 0, 0);
  const leads = criterion.scanBins(bin, bin + criterion.binWidth, false) >= 0;
  releaseCells(bin);
  if (leads) bestSplit.setCutCode(cutCode);
  return leads;
}
