import { node } from "../node-rows.ts";
import { bestSplit } from "../search/best-split.ts";
import { suspect } from "../search/histogram.ts";
import { work } from "../workspace.ts";
import { ClassCriterion } from "./criterion.ts";

/**
 * Entropy. With f(x) = x ln x, splitting a weight W into w and W − w changes f by
 * change(w, W) = f(w) + f(W − w) − f(W). A cut gains the sum of that over the classes, less its value
 * for the whole node, in nats.
 */
export class Entropy extends ClassCriterion {
  open(): void {
    const { classWeights } = work;
    const { classCount, weight } = node;
    let impurity = xLogX(weight);
    for (let slot = 0; slot < classCount; slot++) impurity -= xLogX(classWeights[slot]);
    this.binWidth = 1 + classCount;
    this.impurity = Math.max(impurity, 0);
    this.unit = Math.LOG2E;
  }

  gainOfSide(weight: number, sum: number): number {
    const { classWeights } = work;
    const termSum = bothSides(weight - sum, classWeights[0]) + bothSides(sum, classWeights[1]);
    return this.impurity + termSum - bothSides(weight, node.weight);
  }

  scanBins(start: number, end: number, isCoarse: boolean): number {
    const { binWidth, impurity } = this;
    const { cells, classWeights } = work;
    const { classCount, weight: total } = node;
    const left = work.left;
    const terms = work.terms;
    let termSum = 0;
    for (let slot = 0; slot < classCount; slot++) {
      left[slot] = 0;
      termSum += terms[slot] = xLogX(classWeights[slot]);
    }
    let winner = -1;
    let rows = 0;
    let weight = 0;
    for (let bin = start; bin < end; bin += binWidth) {
      const binRows = cells[bin];
      if (binRows === 0) continue;
      let binWeight = 0;
      for (let slot = 0; slot < classCount; slot++) binWeight += cells[bin + 1 + slot];
      // Inside the bin, the node's term lies above its tangent at the middle. With the tangent in its
      // place the gain is a sum of convex terms, each highest with all or none of its class moved.
      const isBounded = isCoarse && binRows > 1;
      const middle = weight + binWeight / 2;
      const slope = isBounded ? Math.log(middle / (total - middle)) : 0;
      let bound = impurity + termSum + (slope * binWeight) / 2;
      for (let slot = 0; slot < classCount; slot++) {
        const moved = cells[bin + 1 + slot];
        if (moved === 0) continue;
        const term = bothSides((left[slot] += moved), classWeights[slot]);
        const change = term - terms[slot];
        terms[slot] = term;
        termSum += change;
        bound += (change - slope * moved + Math.abs(change - slope * moved)) / 2;
      }
      rows += binRows;
      weight += binWeight;
      const gain = impurity + termSum - bothSides(weight, total);
      if (bestSplit.enter(gain, rows | 0, weight)) winner = bin;
      if (!isBounded) continue;
      bound -= xLogX(middle) + (total - middle) * (Math.log(middle) - slope);
      if (!(bound <= bestSplit.bar)) suspect(bin, bound < Infinity ? bound : Infinity);
    }
    return winner;
  }

  scanRows(start: number, end: number, before: number): number {
    const { impurity } = this;
    const { keys, items, classWeights, weights, slots } = work;
    const { classCount, weight: total } = node;
    const left = work.left;
    const terms = work.terms;
    let weight = 0;
    let termSum = 0;
    for (let slot = 0; slot < classCount; slot++) {
      weight += left[slot] = work.cells[before + 1 + slot];
      termSum += terms[slot] = bothSides(left[slot], classWeights[slot]);
    }
    const rowsBefore = work.cells[before] | 0;
    let winner = -1;
    for (let at = start; at < end - 1; at++) {
      const slot = slots[items[at]];
      const moved = weights[items[at]];
      const term = bothSides((left[slot] += moved), classWeights[slot]);
      termSum += term - terms[slot];
      terms[slot] = term;
      weight += moved;
      if (keys[at] === keys[at + 1]) continue;
      const gain = impurity + termSum - bothSides(weight, total);
      if (bestSplit.enter(gain, rowsBefore + at - start + 1, weight)) winner = at;
    }
    return winner;
  }
}

/** V8 would check an import afresh for every row. */
const arrays = work;

const xLogX = (x: number): number => {
  const { xLogXs } = arrays;
  const whole = x & (xLogXs.length - 1);
  if (x === whole) return xLogXs[whole];
  return x > 0 ? x * Math.log(x) : 0;
};

const bothSides = (left: number, total: number): number => xLogX(left) + xLogX(total - left);
