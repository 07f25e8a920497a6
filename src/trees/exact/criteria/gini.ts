import { node } from "../node-rows.ts";
import { bestSplit } from "../search/best-split.ts";
import { suspect } from "../search/histogram.ts";
import { work } from "../workspace.ts";
import { ClassCriterion, safeGain } from "./criterion.ts";

/**
 * Gini impurity. A class's excess is its weight on the left less its fair share of the left weight.
 * A cut gains Σ excess² ÷ (left weight × right weight), in units of the node's weight.
 */
export class Gini extends ClassCriterion {
  private squaredShares = NaN;

  open(): void {
    const { classWeights } = work;
    const { classCount, weight } = node;
    let squaredShares = 0;
    let impurity = 0;
    for (let slot = 0; slot < classCount; slot++) {
      const share = classWeights[slot] / weight;
      work.terms[slot] = share;
      squaredShares += share * share;
      impurity += share * (1 - share);
    }
    this.squaredShares = squaredShares;
    this.binWidth = 1 + classCount;
    this.impurity = impurity;
    this.unit = weight;
  }

  gainOfSide(weight: number, sum: number): number {
    const excess = sum - weight * work.terms[1];
    return safeGain(2 * excess * excess, weight * (node.weight - weight), 2 / node.weight ** 2);
  }

  scanBins(start: number, end: number, isCoarse: boolean): number {
    const { binWidth } = this;
    const { cells } = work;
    const { classCount, weight: total } = node;
    const shares = work.terms;
    const left = work.left;
    for (let slot = 0; slot < classCount; slot++) left[slot] = 0;
    let winner = -1;
    let rows = 0;
    let weight = 0;
    let squares = 0;
    for (let bin = start; bin < end; bin += binWidth) {
      const binRows = cells[bin];
      if (binRows === 0) continue;
      const weightBefore = weight;
      const squaresBefore = squares;
      let leftSquares = 0;
      let overlap = 0;
      weight = 0;
      for (let slot = 0; slot < classCount; slot++) {
        const classWeight = (left[slot] += cells[bin + 1 + slot]);
        weight += classWeight;
        leftSquares += classWeight * classWeight;
        overlap += classWeight * shares[slot];
      }
      rows += binRows;
      squares = this.squaredExcess(leftSquares, overlap, weight);
      const product = weight * (total - weight);
      if (squares >= bestSplit.bar * product) {
        if (bestSplit.enter(safeGain(squares, product, 2 / (total * total)), rows | 0, weight))
          winner = bin;
      }
      if (!isCoarse || binRows < 2) continue;

      // Moving weight w across the cut moves the vector of excesses by at most w√2.
      const productBefore = weightBefore * (total - weightBefore);
      const least = product < productBefore ? product : productBefore;
      const binWeight = weight - weightBefore;
      const reach = Math.sqrt(Math.abs(squares + squaresBefore) / 2) + binWeight * Math.SQRT1_2;
      if (reach * reach >= bestSplit.bar * least) this.reportIfSuspect(bin, weightBefore, weight);
    }
    return winner;
  }

  /** Reports `bin` if every class's excess, at its own extreme inside it, could beat the bar. */
  private reportIfSuspect(bin: number, weightBefore: number, weight: number): void {
    const { cells } = work;
    const { classCount, weight: total } = node;
    const binWeight = weight - weightBefore;
    let squares = 0;
    for (let slot = 0; slot < classCount; slot++) {
      const share = work.terms[slot];
      const own = cells[bin + 1 + slot];
      const excess = work.left[slot] - weight * share;
      const fall = own * (1 - share);
      const rise = (binWeight - own) * share;
      const extreme = Math.abs(excess + 0.5 * (rise - fall)) + 0.5 * (rise + fall);
      squares += extreme * extreme;
    }
    const least = Math.min(weight * (total - weight), weightBefore * (total - weightBefore));
    // No cut gains more than 2 × left × right ÷ total², which keeps the outermost bins' bound finite.
    const ceiling = Math.sqrt(2 * squares) / total;
    const bound = squares < ceiling * least ? squares / least : ceiling;
    if (bound > bestSplit.bar) suspect(bin, bound);
  }

  scanRows(start: number, end: number, before: number): number {
    const { keys, items, weights, slots } = work;
    const { classCount, weight: total } = node;
    const shares = work.terms;
    const left = work.left;
    let weight = 0;
    let leftSquares = 0;
    let overlap = 0;
    for (let slot = 0; slot < classCount; slot++) {
      const classWeight = (left[slot] = work.cells[before + 1 + slot]);
      weight += classWeight;
      leftSquares += classWeight * classWeight;
      overlap += classWeight * shares[slot];
    }
    const rowsBefore = work.cells[before] | 0;
    let winner = -1;
    for (let at = start; at < end - 1; at++) {
      const slot = slots[items[at]];
      const moved = weights[items[at]];
      leftSquares += moved * (2 * left[slot] + moved);
      overlap += moved * shares[slot];
      weight += moved;
      left[slot] += moved;
      const squares = this.squaredExcess(leftSquares, overlap, weight);
      const product = weight * (total - weight);
      if (squares >= bestSplit.bar * product && keys[at] < keys[at + 1]) {
        const gain = safeGain(squares, product, 2 / (total * total));
        if (bestSplit.enter(gain, rowsBefore + at - start + 1, weight)) winner = at;
      }
    }
    return winner;
  }

  /** Σ (left − weight × share)², from sums that one row can update without a loop over classes. */
  private squaredExcess(leftSquares: number, overlap: number, weight: number): number {
    return leftSquares + weight * (weight * this.squaredShares - 2 * overlap);
  }
}
