import type { TreeBuilder } from "../model/builder.ts";
import { thresholdBetween } from "../model/nodes.ts";
import { node } from "./node-rows.ts";
import { partition } from "./partition.ts";
import type { ColumnAxis } from "./search/axis.ts";
import { bestSplit, MISSING_RIGHT, NONE_MISSING } from "./search/best-split.ts";
import { loadCut } from "./search/cut.ts";
import { loadRandomCut } from "./search/random-cut.ts";
import type { Splitter } from "./search/splitter.ts";
import { sortItems } from "./sort.ts";
import { work } from "./workspace.ts";

/** Makes a node's best split: writes its test, and parts the rows. */
export class SplitMaker {
  readonly #splitter: Splitter;
  readonly #builder: TreeBuilder;
  /** Node, low cell and high cell of each split that still lacks its threshold. */
  readonly #unsettled = new Int32Array(3 * 256);
  #unsettledEnd = 0;

  constructor(splitter: Splitter, builder: TreeBuilder) {
    this.#splitter = splitter;
    this.#builder = builder;
  }

  /** Splits node `id`, whose rows begin at `start` among the tree's. Returns its left child. */
  make(id: number, start: number, randomCuts: boolean): number {
    const { column, columns, leader } = this.#splitter;
    const axis = column < 0 ? undefined : columns[column];
    if (axis?.isCategorical) return this.#makeSubset(id, start, axis);
    const missingGoesRight =
      bestSplit.missing === NONE_MISSING ? isRightHeavier() : bestSplit.missing === MISSING_RIGHT;
    const cutCode = randomCuts ? loadRandomCut(axis, leader) : loadCut(axis ?? leader);
    partition(cutCode, missingGoesRight, start, start + bestSplit.leftRows);

    let { threshold } = bestSplit;
    const { lowPosition, highPosition } = bestSplit;
    if (axis) {
      const values = randomCuts ? null : axis.valuesOfCodes;
      if (values) {
        const { codes } = work;
        threshold = thresholdBetween(values[codes[lowPosition]], values[codes[highPosition]]);
      }
      const left = this.#builder.splitAt(id, column, threshold, missingGoesRight);
      if (!randomCuts && !values) this.#postpone(id, axis);
      return left;
    }
    if (!randomCuts) {
      threshold = thresholdBetween(leader.valueAt(lowPosition), leader.valueAt(highPosition));
    }
    return this.#builder.split(id, { kind: "combination", terms: leader.terms, threshold });
  }

  /** Gives every split so far its threshold. */
  settle(): void {
    const unsettled = this.#unsettled;
    const builder = this.#builder;
    const { values } = this.#splitter.columns[0];
    for (let at = 0; at < this.#unsettledEnd; at += 3) {
      const threshold = thresholdBetween(values[unsettled[at + 1]], values[unsettled[at + 2]]);
      builder.setThreshold(unsettled[at], threshold);
    }
    this.#unsettledEnd = 0;
  }

  /** The table's values are seldom in the cache, and fetching many at once overlaps the waits. */
  #postpone(id: number, axis: ColumnAxis): void {
    const unsettled = this.#unsettled;
    const unsettledEnd = this.#unsettledEnd;
    unsettled[unsettledEnd] = id;
    unsettled[unsettledEnd + 1] = axis.cellAt(bestSplit.lowPosition);
    unsettled[unsettledEnd + 2] = axis.cellAt(bestSplit.highPosition);
    if ((this.#unsettledEnd += 3) === unsettled.length) this.settle();
  }

  #makeSubset(id: number, start: number, axis: ColumnAxis): number {
    const { codes: leader, leftCount, count, unseenGoLeft } = this.#splitter.subsets.leader;
    const { codes, keys, byCode: sides } = work;
    for (let at = 0; at < count; at++) sides[leader[at]] = at < leftCount ? 1 : 2;
    axis.loadCodes();
    for (let position = 0, { size } = node; position < size; position++) {
      codes[position] = sides[codes[position]];
    }

    partition(1, false, start, start + bestSplit.leftRows);

    // The test lists the side that missing values, and so unseen categories, do not take.
    const listedGoRight = unseenGoLeft ?? (sides[0] > 0 ? sides[0] === 1 : !isRightHeavier());
    for (let at = 0; at < count; at++) sides[leader[at]] = 0;
    const first = listedGoRight ? leftCount : 0;
    const listed = listedGoRight ? count - leftCount : leftCount;
    for (let at = 0; at < listed; at++) keys[at] = leader[first + at] - 1;
    sortItems(0, listed);
    const categories: number[] = [];
    for (let at = 0; at < listed; at++) categories.push(keys[at] | 0);
    return this.#builder.split(id, {
      kind: "subset",
      column: axis.column,
      categories,
      listedGoRight,
    });
  }
}

/** Where the node has no missing value, one that turns up later follows most of the weight. */
function isRightHeavier(): boolean {
  return bestSplit.leftWeight < node.weight * (0.5 - 1e-12);
}
