import { node } from "../node-rows.ts";
import { bestSplit } from "../search/best-split.ts";
import { suspect } from "../search/histogram.ts";
import { work } from "../workspace.ts";
import { ClassCriterion } from "./criterion.ts";

/**
 * Gini impurity in a node that holds two classes, which most nodes do. With weights a and b on the
 * left out of A and B, a cut gains (aB − bA)² ÷ (left weight × right weight), in units of 2 ÷ (A + B).
 */
export class TwoClassGini extends ClassCriterion {
  open(): void {
    const { classWeights } = work;
    const { weight } = node;
    this.binWidth = 3;
    this.impurity = classWeights[0] * classWeights[1];
    this.unit = 2 / weight;
  }

  gainOfSide(weight: number, sum: number): number {
    return gainOf(weight - sum, sum, work.classWeights[0], work.classWeights[1]);
  }

  scanBins(start: number, end: number, isCoarse: boolean): number {
    const { cells } = work;
    const totalA = work.classWeights[0];
    const totalB = work.classWeights[1];
    let { bar } = bestSplit;
    let winner = -1;
    let rows = 0;
    let a = 0;
    let b = 0;
    for (let bin = start; bin < end; bin += 3) {
      const binRows = cells[bin];
      if (binRows === 0) continue;
      const aBefore = a;
      const bBefore = b;
      rows += binRows;
      a += cells[bin + 1];
      b += cells[bin + 2];
      if (clears(a, b, totalA, totalB, bar)) {
        if (bestSplit.enter(gainOf(a, b, totalA, totalB), rows | 0, a + b)) winner = bin;
        bar = bestSplit.bar;
      }
      if (!isCoarse) continue;
      // The gain is convex in (a, b), so inside the bin it peaks at a corner of the box that they range
      // over. Moving only the class that a side favours always gains, so it is not one of the edges.
      if (clears(a, bBefore, totalA, totalB, bar) || clears(aBefore, b, totalA, totalB, bar)) {
        const bound = Math.max(
          gainOf(a, bBefore, totalA, totalB),
          gainOf(aBefore, b, totalA, totalB),
        );
        if (binRows > 1 && bound > bar) suspect(bin, bound);
      }
    }
    return winner;
  }

  scanRows(start: number, end: number, before: number): number {
    const { keys, items, weights, slots, classWeights } = work;
    const totalA = classWeights[0];
    const totalB = classWeights[1];
    const rowsBefore = work.cells[before] | 0;
    let { bar } = bestSplit;
    let winner = -1;
    let a = work.cells[before + 1];
    let b = work.cells[before + 2];
    for (let at = start; at < end - 1; at++) {
      const position = items[at];
      const toB = weights[position] * slots[position];
      a += weights[position] - toB;
      b += toB;
      if (clears(a, b, totalA, totalB, bar) && keys[at] < keys[at + 1]) {
        const gain = gainOf(a, b, totalA, totalB);
        if (bestSplit.enter(gain, rowsBefore + at - start + 1, a + b)) winner = at;
        bar = bestSplit.bar;
      }
    }
    return winner;
  }
}

function gainOf(a: number, b: number, totalA: number, totalB: number): number {
  const imbalance = a * totalB - b * totalA;
  const product = (a + b) * (totalA - a + (totalB - b));
  return product > 0 ? (imbalance * imbalance) / product : 0;
}

/** Whether the gain reaches `bar`, without a division. */
function clears(a: number, b: number, totalA: number, totalB: number, bar: number): boolean {
  const imbalance = a * totalB - b * totalA;
  return imbalance * imbalance >= bar * (a + b) * (totalA - a + (totalB - b));
}
