/*
 * A parent's histograms are the sum of its children's. So after a split only the smaller child's
 * bundles are counted, and the larger child has what is left of the parent's.
 */
import type { Criterion } from "../criteria/criterion.ts";
import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Bundles, Digit } from "./bundles.ts";
import { reserveCells } from "./histogram.ts";

/** Once a total has shrunk to this share by subtraction, too much of it is rounding, and it is recounted. */
const LEAST_SHARE = 2 ** -8;

/** The histograms of all the digits in one open node. */
interface Counted {
  /** Where the node's rows begin among the tree's. */
  readonly start: number;
  readonly sums: Float64Array;
  /** Of the last ancestor to be counted afresh: its mean, and `totals` as they were there. */
  readonly origin: number;
  readonly scales: Float64Array;
}

/** The histograms of one tree. */
export class Subtraction {
  readonly #bundles: Bundles;
  /** Those of the node being split, if it is large enough. */
  #current: Counted | undefined;
  /** Those of open nodes, with the next one's last. */
  readonly #waiting: Counted[] = [];

  constructor(bundles: Bundles) {
    this.#bundles = bundles;
  }

  /** Finds the loaded node's histograms, unless it has too few rows for that to pay. */
  open(): void {
    const waiting = this.#waiting;
    const { start, size, mean } = node;
    this.#release();
    if (size < this.#bundles.fewestRows) return;
    // Some open nodes have become leaves unsearched.
    while (waiting.length > 0 && waiting[waiting.length - 1].start <= start) {
      this.#release();
      this.#current = waiting.pop();
    }
    if (this.#current?.start !== start || !isPrecise(this.#current.scales)) {
      this.#release();
      const sums = this.#bundles.count(start, start + size, mean);
      this.#current = { start, sums, origin: mean, scales: totals(this.#bundles.binWidth) };
    }
  }

  /** The column's digit, if it has one and the node has histograms. */
  digitOf(column: number): Digit | null {
    return this.#current ? this.#bundles.digits[column] : null;
  }

  /** A new histogram of a digit's column, with a bin for each code. Returns its start. */
  histogramOf({ binWidth }: Criterion, { lowest, radix, firstCell }: Digit): number {
    const { sums, origin } = this.#current as Counted;
    const { classCount, spread } = node;
    const mean = work.targets[0] - origin + node.meanOffset;
    const start = reserveCells((lowest + radix) * binWidth);
    const { cells, classes } = work;
    const step = this.#bundles.binWidth;
    const end = firstCell + radix * step;
    let bin = start + lowest * binWidth;
    for (let from = firstCell; from < end; from += step, bin += binWidth) {
      if ((cells[bin] = sums[from]) === 0) continue;
      if (classCount === 0) {
        const weight = (cells[bin + 1] = Math.max(sums[from + 1], 0));
        cells[bin + 2] = (sums[from + 2] - weight * mean) / spread;
      }
      for (let slot = 0; slot < classCount; slot++) {
        // Rounding may leave a little less than nothing.
        const weight = sums[from + 1 + classes[slot]];
        cells[bin + 1 + slot] = 0.5 * (weight + Math.abs(weight));
      }
    }
    return start;
  }

  /** Hands histograms down to the children of the node, whose rows have been parted at `middle`. */
  split(middle: number): void {
    const parent = this.#current;
    const { start } = node;
    const end = start + node.size;
    const { fewestRows } = this.#bundles;
    if (!parent || Math.max(middle - start, end - middle) < fewestRows) return;
    this.#current = undefined;
    const isLeftSmaller = middle - start < end - middle;
    const smaller = isLeftSmaller
      ? this.#bundles.count(start, middle, parent.origin)
      : this.#bundles.count(middle, end, parent.origin);
    const larger = parent.sums;
    for (let cell = 0; cell < larger.length; cell++) larger[cell] -= smaller[cell];
    this.#keep({ ...parent, start: middle, sums: isLeftSmaller ? larger : smaller }, end);
    this.#keep({ ...parent, sums: isLeftSmaller ? smaller : larger }, middle);
  }

  #keep(child: Counted, end: number): void {
    if (end - child.start < this.#bundles.fewestRows) this.#bundles.recycle(child.sums);
    else this.#waiting.push(child);
  }

  #release(): void {
    if (this.#current) this.#bundles.recycle(this.#current.sums);
    this.#current = undefined;
  }
}

/** What the node's sums are in proportion to: each class's weight, or the weight and the size of the errors. */
function totals(length: number): Float64Array {
  const { classCount, weight, spread, squaredError } = node;
  if (classCount === 0) return Float64Array.of(weight, spread * Math.sqrt(weight * squaredError));
  const byClass = new Float64Array(length);
  for (let slot = 0; slot < classCount; slot++)
    byClass[work.classes[slot]] = work.classWeights[slot];
  return byClass;
}

function isPrecise(scales: Float64Array): boolean {
  const isAbsent = (total: number): boolean => total === 0 && node.classCount > 0;
  return totals(scales.length).every(
    (total, at) => isAbsent(total) || total >= LEAST_SHARE * scales[at],
  );
}
