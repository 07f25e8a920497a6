import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";

/**
 * Scores the cuts of one node. A cut's gain is the node's impurity less its children's, each
 * multiplied by its weight, in any unit that suits the criterion.
 *
 * Each criterion owns its row loops, because a call that can reach several functions is too slow to
 * make once a row.
 */
export abstract class Criterion {
  /** Cells in a bin: the row count, then the criterion's sums. */
  binWidth = 0;
  /** The gain of a cut into pure children. */
  impurity = NaN;
  /** A gain multiplied by this is in the units that users know. */
  unit = NaN;

  /** Sets the three fields above for the node just loaded. */
  abstract open(): void;

  /** The most that any parting of the node's rows can gain, or more. It may take time in rows². */
  bestPossible(): number {
    return this.impurity;
  }

  /**
   * Adds the node's rows to the histogram that begins at cell `start`, by their loaded codes. Bin 0
   * takes code `lowCode` − 1, and each later bin the next 2^`shift` codes.
   */
  abstract count(lowCode: number, shift: number, start: number): void;

  /**
   * Adds the first `count` of `work.items` to the histogram at `start`, by their codes in `work.buckets`,
   * as `count` does from code 1 on. It puts all the node's other rows in the empty bin at cell `rest`.
   */
  abstract countPicked(count: number, shift: number, start: number, rest: number): void;

  /** The most that a cut can gain if one side has only rows among the first `count` of `work.items`. */
  abstract boundPicked(count: number): number;

  /** A cut's gain, from one side's weight and the sum of its `work.residuals`. Not for over two classes. */
  abstract gainOfSide(weight: number, sum: number): number;

  /**
   * Enters the cut after each bin from cell `start` up to cell `end`, and returns the bin of the
   * last cut to take the lead, or −1. If `isCoarse`, it also reports suspect bins.
   */
  abstract scanBins(start: number, end: number, isCoarse: boolean): number;

  /**
   * Enters each cut between distinct keys among `work.items` from `start` up to `end`, with
   * the sums of bin `before` already on the left. Returns the index of the item before
   * the last cut to take the lead, or −1.
   */
  abstract scanRows(start: number, end: number, before: number): number;

  /** A bin's mean target or, for classification, the share of the class in `slot`. Never NaN. */
  abstract meanOf(bin: number, slot: number): number;

  /** Moves a bin's targets towards the node's, so that `factor` of the difference is left. */
  abstract shrink(bin: number, factor: number): void;
}

/** A criterion whose bins hold the weight of each class in the node. */
export abstract class ClassCriterion extends Criterion {
  count(lowCode: number, shift: number, start: number): void {
    const { codes, slots, weights, cells } = work;
    const { binWidth } = this;
    const first = (start + binWidth) | 0;
    // A read waits until earlier writes have their addresses, so each row is read a turn ahead.
    let next = (first + Math.imul((codes[0] - lowCode) >> shift, binWidth)) | 0;
    for (let position = 0, { size } = node; position < size; position++) {
      const bin = next;
      const cell = (bin + 1 + slots[position]) | 0;
      next = (first + Math.imul((codes[(position + 1) | 0] - lowCode) >> shift, binWidth)) | 0;
      cells[bin]++;
      cells[cell] += weights[position];
    }
  }

  countPicked(count: number, shift: number, start: number, rest: number): void {
    const { items, buckets, slots, weights, classWeights, cells } = work;
    const { binWidth } = this;
    cells[rest] = node.size - count;
    for (let cell = 1; cell < binWidth; cell++) cells[rest + cell] = classWeights[cell - 1];
    for (let at = 0; at < count; at++) {
      const bin = (start + Math.imul(((buckets[at] - 1) >> shift) + 1, binWidth)) | 0;
      const cell = slots[items[at]] + 1;
      const weight = weights[items[at]];
      cells[bin]++;
      cells[(bin + cell) | 0] += weight;
      cells[(rest + cell) | 0] -= weight;
    }
  }

  boundPicked(count: number): number {
    if (node.classCount > 2) return Infinity;
    const { items, weights, residuals } = work;
    let first = 0;
    let second = 0;
    for (let at = 0; at < count; at++) {
      first += weights[items[at]] - residuals[items[at]];
      second += residuals[items[at]];
    }
    // The best such side would have all of one class, and none of the other.
    return Math.max(this.gainOfSide(first, 0), this.gainOfSide(second, second));
  }

  meanOf(bin: number, slot: number): number {
    return work.cells[bin + 1 + slot] / this.weightOf(bin) || 0;
  }

  shrink(bin: number, factor: number): void {
    const { cells, classWeights } = work;
    const share = this.weightOf(bin) / node.weight;
    for (let slot = 0, cell = bin + 1; slot < node.classCount; slot++, cell++) {
      cells[cell] = factor * cells[cell] + (1 - factor) * share * classWeights[slot];
    }
  }

  private weightOf(bin: number): number {
    const { cells } = work;
    let weight = 0;
    for (let cell = bin + 1; cell < bin + this.binWidth; cell++) weight += cells[cell];
    return weight;
  }
}

/**
 * `square ÷ product`, held to `ceiling × product`, which it cannot truly exceed. `product` is the
 * left weight times the right. With very uneven weights the right one may be lost to rounding.
 */
export function safeGain(square: number, product: number, ceiling: number): number {
  if (!(product > 0)) return 0;
  return square < ceiling * product * product ? square / product : ceiling * product;
}
