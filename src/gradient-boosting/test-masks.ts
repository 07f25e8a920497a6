import { range } from "../core/arrays.ts";
import { groupRows } from "../core/cut-folds.ts";
import { remember } from "../core/data/dataset.ts";
import type { Test } from "../trees/model/nodes.ts";
import { countBelow } from "./value-sample.ts";

/** A test, and the ranks through which it reads its column, if any. */
export interface RankedTest {
  readonly test: Exclude<Test, { kind: "combination" }>;
  readonly ranks: Uint8Array | undefined;
}

/** The tests on one column, or on one ranking of it. */
interface ColumnTests {
  readonly column: number;
  readonly ranks: Uint8Array | undefined;
  /** Sorted. For subsets, the categories that any of them lists. */
  readonly points: Float64Array;
  /** For each subset: whether the listed go right, how many they are, and their places in `points`. */
  readonly subsets: Int32Array;
  /** Where its masks begin. */
  readonly start: number;
}

/** Answers many tests for 32 rows at once. A test's mask has bit r set if row r goes right. */
export class TestMasks {
  readonly masks: Int32Array;
  /** Where each of the given tests has its mask. Equal tests share one. */
  readonly places: Int32Array;
  readonly #columns: ColumnTests[] = [];
  /** By place among a column's points, the rows whose value falls there. */
  readonly #buckets: Int32Array;

  constructor(tests: readonly RankedTest[]) {
    const alike = groupRows(range(tests.length), (at) => {
      const { test, ranks } = tests[at];
      return test.kind === "subset" ? ~test.column : (ranks ?? test.column);
    });
    this.places = new Int32Array(tests.length);
    let start = 0;
    for (const positions of alike) {
      const own = Array.from(positions, (at) => tests[at].test);
      const all = own.flatMap((test) =>
        test.kind === "subset" ? Array.from(test.categories) : test.threshold,
      );
      const points = Float64Array.from(new Set(all)).sort();
      const placeOf = (point: number): number => countBelow(points, points.length, point);
      const subsets = new Map<string, number>();
      const lists: number[] = [];
      own.forEach((test, index) => {
        this.places[positions[index]] =
          start +
          (test.kind === "threshold"
            ? 2 * placeOf(test.threshold) + +test.missingGoesRight
            : remember(subsets, Object.values(test).join(), () => {
                lists.push(
                  +test.listedGoRight,
                  test.categories.length,
                  ...Array.from(test.categories, placeOf),
                );
                return subsets.size;
              }));
      });
      const { ranks } = tests[positions[0]];
      this.#columns.push({
        column: own[0].column,
        ranks,
        points,
        subsets: new Int32Array(lists),
        start,
      });
      start += subsets.size || 2 * points.length;
    }
    this.masks = new Int32Array(start);
    this.#buckets = new Int32Array(
      1 + this.#columns.reduce((most, { points }) => Math.max(most, points.length), 0),
    );
  }

  /** Fills `masks` for the at most 32 rows from `values[start]` up to `values[end]`. */
  load(values: Float64Array, start: number, end: number, width: number): void {
    for (const tests of this.#columns) {
      const missing = readColumn(values, start + tests.column, end, width, tests.ranks);
      if (tests.subsets.length > 0) maskSubsets(tests, this.#buckets, this.masks);
      else if (tests.points.length > FEW_THRESHOLDS)
        maskMany(tests, missing, this.#buckets, this.masks);
      else maskFew(tests, missing, this.masks);
    }
  }
}

/** So few thresholds are quicker to try one by one than to search. */
const FEW_THRESHOLDS = 5;
/** The column being masked, and each row's place among its points. */
const cells = /* @__PURE__ */ new Float64Array(32);
const places = /* @__PURE__ */ new Int32Array(32);

/** Fills `cells`, and returns the mask of the missing values. */
function readColumn(
  values: Float64Array,
  start: number,
  end: number,
  width: number,
  ranks: Uint8Array | undefined,
): number {
  let missing = 0;
  for (let row = 0, at = start; at < end; row++, at += width) {
    const value = (cells[row] = ranks === undefined ? values[at] : ranks[(values[at] + 1) | 0]);
    if (value !== value) missing |= 1 << row;
  }
  return missing;
}

function maskFew({ points, start }: ColumnTests, missing: number, masks: Int32Array): void {
  for (let place = 0; place < points.length; place++) {
    const point = points[place];
    let above = 0;
    for (let row = 0; row < 32; row += 4) {
      const low = +(cells[row] > point) | (+(cells[row | 1] > point) << 1);
      const high = +(cells[row | 2] > point) | (+(cells[row | 3] > point) << 1);
      above |= (low | (high << 2)) << row;
    }
    masks[start + 2 * place] = above;
    masks[start + 2 * place + 1] = above | missing;
  }
}

function maskMany(
  { points, start }: ColumnTests,
  missing: number,
  buckets: Int32Array,
  masks: Int32Array,
): void {
  findPlaces(points);
  for (let row = 0; row < 32; row++) buckets[places[row]] |= 1 << row;
  for (let place = points.length, above = 0; place > 0; place--) {
    above |= buckets[place];
    buckets[place] = 0;
    masks[start + 2 * place - 2] = above;
    masks[start + 2 * place - 1] = above | missing;
  }
  buckets[0] = 0;
}

function maskSubsets(
  { points, subsets, start }: ColumnTests,
  buckets: Int32Array,
  masks: Int32Array,
): void {
  findPlaces(points);
  for (let row = 0; row < 32; row++) {
    const place = Math.min(places[row], points.length - 1);
    buckets[place] |= +(points[place] === cells[row]) << row;
  }
  for (let at = 0, mask = start; at < subsets.length; mask++) {
    let listed = subsets[at++] - 1;
    for (let count = subsets[at++]; count > 0; count--) listed ^= buckets[subsets[at++]];
    masks[mask] = listed;
  }
  buckets.fill(0, 0, points.length);
}

/** `countBelow` for every cell, four at a time so that their steps overlap. */
// prettier-ignore
function findPlaces(points: Float64Array): void {
  for (let row = 0; row < 32; row += 4) {
    const w = cells[row], x = cells[row | 1], y = cells[row | 2], z = cells[row | 3];
    let a = 0, b = 0, c = 0, d = 0;
    for (let span = points.length | 0; span > 0; span >>= 1) {
      const half = span >> 1, step = span - half;
      a = (a + (step & (0 - +(points[(a + half) | 0] < w)))) | 0;
      b = (b + (step & (0 - +(points[(b + half) | 0] < x)))) | 0;
      c = (c + (step & (0 - +(points[(c + half) | 0] < y)))) | 0;
      d = (d + (step & (0 - +(points[(d + half) | 0] < z)))) | 0;
    }
    places[row] = a; places[row | 1] = b; places[row | 2] = c; places[row | 3] = d;
  }
}
