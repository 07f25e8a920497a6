import { node } from "../node-rows.ts";
import { bestSplit } from "../search/best-split.ts";
import { suspect } from "../search/histogram.ts";
import { work } from "../workspace.ts";
import { Criterion, safeGain } from "./criterion.ts";

const WEIGHT = 1;
/** The sum of the residuals, and of their sizes. */
const SUM = 2;
const SIZES = 3;

/**
 * Squared error. With s the sum of the left rows' residuals, a cut gains
 * s² ÷ (left weight × right weight), in units of the node's weight × spread².
 */
export class SquaredError extends Criterion {
  /** No gain exceeds this times the product of the two weights. */
  private ceiling = NaN;

  open(): void {
    const { weight, spread, squaredError } = node;
    this.binWidth = 4;
    this.ceiling = (4 * node.largestError * node.largestError) / (weight * weight);
    this.impurity = squaredError / weight;
    this.unit = weight * spread * spread;
  }

  /** The best parting is a cut of the targets themselves. */
  override bestPossible(): number {
    const { targets, weights, residuals } = work;
    const { size } = node;
    let best = 0;
    for (let last = 0; last < size; last++) {
      let weight = 0;
      let sum = 0;
      for (let position = 0; position < size; position++) {
        const isLeft = +(targets[position] < targets[last]) | 0;
        weight += isLeft * weights[position];
        sum += isLeft * residuals[position];
      }
      best = Math.max(best, this.gainOfSide(weight, sum));
    }
    return best;
  }

  count(lowCode: number, shift: number, start: number): void {
    const { codes, weights, residuals, cells } = work;
    const first = (start + 4) | 0;
    // Read ahead, as in `ClassCriterion.count`.
    let next = (first + (((codes[0] - lowCode) >> shift) << 2)) | 0;
    for (let position = 0, { size } = node; position < size; position++) {
      const bin = next;
      const residual = residuals[position];
      next = (first + (((codes[(position + 1) | 0] - lowCode) >> shift) << 2)) | 0;
      cells[bin]++;
      cells[(bin + WEIGHT) | 0] += weights[position];
      cells[(bin + SUM) | 0] += residual;
      cells[(bin + SIZES) | 0] += Math.abs(residual);
    }
  }

  countPicked(count: number, shift: number, start: number, rest: number): void {
    const { items, buckets, weights, residuals, cells } = work;
    let weight = 0;
    let sum = 0;
    for (let at = 0; at < count; at++) {
      const bin = (start + 4 + (((buckets[at] - 1) >> shift) << 2)) | 0;
      const position = items[at];
      cells[bin]++;
      cells[(bin + WEIGHT) | 0] += weights[position];
      cells[(bin + SUM) | 0] += residuals[position];
      cells[(bin + SIZES) | 0] += Math.abs(residuals[position]);
      weight += weights[position];
      sum += residuals[position];
    }
    // The node's residuals add up to 0.
    cells[rest] = node.size - count;
    cells[rest + WEIGHT] = node.weight - weight;
    cells[rest + SUM] = -sum;
  }

  /** By the Cauchy–Schwarz inequality, s² ÷ weight is at most the side's squared error. */
  boundPicked(count: number): number {
    const { items, weights, residuals } = work;
    let otherWeight = node.weight;
    let squares = 0;
    let lean = 0;
    for (let at = 0; at < count; at++) {
      const residual = residuals[items[at]];
      const size = Math.abs(residual / weights[items[at]]);
      otherWeight -= weights[items[at]];
      squares += size * Math.abs(residual);
      lean += size * residual;
    }
    // Only the errors of one sign help.
    return otherWeight > 0 ? (squares + Math.abs(lean)) / (2 * otherWeight) : Infinity;
  }

  gainOfSide(weight: number, sum: number): number {
    return safeGain(sum * sum, weight * (node.weight - weight), this.ceiling);
  }

  scanBins(start: number, end: number, isCoarse: boolean): number {
    const { cells } = work;
    const total = node.weight;
    const { ceiling } = this;
    let { bar } = bestSplit;
    let winner = -1;
    let rows = 0;
    let weight = 0;
    let sum = 0;
    for (let bin = start; bin < end; bin += 4) {
      const binRows = cells[bin];
      if (binRows === 0) continue;
      // Inside the bin, |s| is at most what its positive or its negative residuals alone can reach.
      const reach = Math.abs(sum + 0.5 * cells[bin + SUM]) + 0.5 * cells[bin + SIZES];
      const weightBefore = weight;
      rows += binRows;
      weight += cells[bin + WEIGHT];
      sum += cells[bin + SUM];
      const product = weight * (total - weight);
      if (sum * sum >= bar * product) {
        if (bestSplit.enter(safeGain(sum * sum, product, ceiling), rows | 0, weight)) winner = bin;
        bar = bestSplit.bar;
      }
      if (!isCoarse) continue;
      const productBefore = weightBefore * (total - weightBefore);
      if (reach * reach >= bar * product || reach * reach >= bar * productBefore) {
        // The ceiling keeps the bound finite in the outermost bins, where the product vanishes.
        const least = product < productBefore ? product : productBefore;
        const cap = reach * Math.sqrt(ceiling);
        const bound = reach * reach < cap * least ? (reach * reach) / least : cap;
        if (binRows > 1 && bound > bar) suspect(bin, bound);
      }
    }
    return winner;
  }

  scanRows(start: number, end: number, before: number): number {
    const { keys, items, weights, residuals } = work;
    const { weight: total } = node;
    const rowsBefore = work.cells[before] | 0;
    const { ceiling } = this;
    let { bar } = bestSplit;
    let winner = -1;
    let weight = work.cells[before + WEIGHT];
    let sum = work.cells[before + SUM];
    for (let at = start; at < end - 1; at++) {
      const position = items[at];
      weight += weights[position];
      sum += residuals[position];
      const product = weight * (total - weight);
      if (sum * sum >= bar * product && keys[at] < keys[at + 1]) {
        const gain = safeGain(sum * sum, product, ceiling);
        if (bestSplit.enter(gain, rowsBefore + at - start + 1, weight)) winner = at;
        bar = bestSplit.bar;
      }
    }
    return winner;
  }

  meanOf(bin: number): number {
    const { cells } = work;
    return cells[bin + SUM] / cells[bin + WEIGHT] || 0;
  }

  shrink(bin: number, factor: number): void {
    work.cells[bin + SUM] *= factor;
  }
}
