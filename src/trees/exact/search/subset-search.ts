import type { Random } from "../../../core/random.ts";
import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { sortItems } from "../sort.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { bestSplit, NONE_MISSING } from "./best-split.ts";
import { histograms, makeHistogram, releaseCells, reserveCells } from "./histogram.ts";

/** Up to this many categories in a node, every subset can be tried. */
const MOST_EXHAUSTIVE = 8;
/** Beyond that, the categories are lined up by their share of each of this many heaviest classes. */
const MOST_ORDERINGS = 8;
/** The most levels that get a bin each, whether the node has them or not. */
const MOST_DENSE = 64;

/** A way to part the categories in a node. */
export interface Subset {
  /** The node's `count` codes. The first `leftCount` go left. */
  readonly codes: number[];
  count: number;
  leftCount: number;
  /** Where all other categories go. If unset, with the missing values or else the heavier side. */
  unseenGoLeft: boolean | undefined;
}

/** The slots of the node's heaviest classes. For two classes or regression, one serves. */
export function mainSlots(): number[] {
  const { classCount } = node;
  const { classWeights } = work;
  if (classCount <= 2) return [0];
  return Array.from({ length: classCount }, (_, slot) => slot)
    .sort((a, b) => classWeights[b] - classWeights[a])
    .slice(0, MOST_ORDERINGS);
}

/**
 * Finds the best subset of a column's categories to send left. Missing values are one more category.
 *
 * For regression and for two classes, the best subset is a run of the categories in order of their
 * mean (Fisher, 1958; Breiman and others, 1984). With more classes there is no such order, so it
 * tries every subset where that is cheap, and otherwise one order for each of the main classes.
 */
export class SubsetSearch {
  readonly leader: Subset = { codes: [], count: 0, leftCount: 0, unseenGoLeft: undefined };

  /** The categories in the node, on the column in hand: each one's code and its bin. */
  readonly #codes: number[] = [];
  readonly #bins: number[] = [];
  #present = 0;

  /** With `random`, tries only one random subset, as extra trees do. */
  search(criterion: Criterion, axis: Axis, candidate: number, random?: Random): void {
    axis.loadCodes();
    const isSparse = axis.levels > Math.min(4 * node.size + 16, MOST_DENSE);
    const binCount = isSparse ? this.#renumber() : axis.levels + 1;
    const start = makeHistogram(criterion, binCount, 1, 0);
    this.#searchBins(criterion, candidate, start, isSparse, random);
  }

  /**
   * As `search`, from the last histogram, which begins at `start` with a bin for each code and is then
   * released. Returns whether the rows differ.
   */
  searchCounted(criterion: Criterion, candidate: number, start: number): boolean {
    this.#searchBins(criterion, candidate, start, false);
    return this.#present > 1;
  }

  #searchBins(
    criterion: Criterion,
    candidate: number,
    start: number,
    isRenumbered: boolean,
    random?: Random,
  ): void {
    this.#listBins(start, criterion.binWidth, isRenumbered);
    if (this.#present > 1) {
      bestSplit.admit(candidate, NONE_MISSING, 0, node.size);
      // A limit on leaf size can rule out the best run, and leave a better subset that is no run.
      const hasOrder = node.classCount <= 2 && bestSplit.fewestLeft === 1;
      if (random) this.#tryOne(criterion, random);
      else if (!hasOrder && this.#present <= MOST_EXHAUSTIVE) this.#tryAll(criterion);
      else for (const slot of mainSlots()) this.#tryRuns(criterion, slot);
    }
    releaseCells(start);
  }

  /** Lists the bins in use by rising code. */
  #listBins(start: number, binWidth: number, isRenumbered: boolean): void {
    const { cells } = work;
    let count = 0;
    for (let bin = start, number = 0; bin < histograms.used; bin += binWidth, number++) {
      if (!isRenumbered) this.#codes[count] = number;
      this.#bins[count] = bin;
      count += +(cells[bin] > 0);
    }
    this.#present = count;
  }

  /** Numbers the node's own categories from 0, so a small node pays nothing for all the others. */
  #renumber(): number {
    const { codes, keys, byCode: numbers } = work;
    const { size } = node;
    let count = 0;
    for (let position = 0; position < size; position++) {
      keys[count] = codes[position];
      count += 1 - numbers[codes[position]];
      numbers[codes[position]] = 1;
    }
    node.loadedAxis = NO_AXIS;
    sortItems(0, count);
    for (let number = 0; number < count; number++) {
      numbers[(this.#codes[number] = keys[number] | 0)] = number;
    }
    for (let position = 0; position < size; position++) codes[position] = numbers[codes[position]];
    for (let number = 0; number < count; number++) numbers[this.#codes[number]] = 0;
    return count;
  }

  #tryRuns(criterion: Criterion, slot: number): void {
    const { keys, items } = work;
    const { binWidth } = criterion;
    const count = this.#present;
    for (let category = 0; category < count; category++) {
      keys[category] = criterion.meanOf(this.#bins[category], slot);
      items[category] = category;
    }
    sortItems(0, count);
    const start = reserveCells((count - 1) * binWidth);
    for (let at = 0; at < count - 1; at++) this.#add(items[at], 1, start + at * binWidth, binWidth);
    const winner = criterion.scanBins(start, histograms.used, false);
    if (winner >= 0) this.#lead((winner - start) / binWidth + 1);
    releaseCells(start);
  }

  /** Walks the subsets in Gray-code order, in which each step adds or takes away one category. */
  #tryAll(criterion: Criterion): void {
    const { binWidth } = criterion;
    const subsetCount = (1 << (this.#present - 1)) - 1;
    const start = reserveCells(subsetCount * binWidth);
    for (let step = 1; step <= subsetCount; step++) {
      const category = 31 - Math.clz32(step & -step);
      const sign = 2 * ((grayCode(step) >> category) & 1) - 1;
      this.#add(category, sign, start + (step - 1) * binWidth, binWidth);
    }
    const winner = criterion.scanBins(start, histograms.used, false);
    if (winner < 0) return;
    const subset = grayCode((winner - start) / binWidth + 1);
    const { items } = work;
    let left = 0;
    for (let category = 0, right = this.#present; category < this.#present; category++) {
      items[(subset >> category) & 1 ? left++ : --right] = category;
    }
    this.#lead(left);
  }

  #tryOne(criterion: Criterion, random: Random): void {
    const { items } = work;
    const count = this.#present;
    let left = 0;
    while (left === 0 || left === count) {
      left = 0;
      for (let category = 0, right = count; category < count; category++) {
        items[random.below(2) ? left++ : --right] = category;
      }
    }
    const start = reserveCells(criterion.binWidth);
    for (let at = 0; at < left; at++) this.#add(items[at], 1, start, criterion.binWidth);
    if (criterion.scanBins(start, histograms.used, false) >= 0) this.#lead(left);
  }

  #add(category: number, sign: number, target: number, binWidth: number): void {
    const { cells } = work;
    const bin = this.#bins[category];
    for (let cell = 0; cell < binWidth; cell++) cells[target + cell] += sign * cells[bin + cell];
  }

  /** Notes that the first `leftCount` categories in `work.items` go left. */
  #lead(leftCount: number): void {
    const { items } = work;
    const { leader } = this;
    leader.count = this.#present;
    for (let at = 0; at < this.#present; at++) leader.codes[at] = this.#codes[items[at]];
    leader.leftCount = leftCount | 0;
    leader.unseenGoLeft = undefined;
  }
}

function grayCode(step: number): number {
  return step ^ (step >> 1);
}
