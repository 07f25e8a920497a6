import { range } from "../../core/arrays.ts";
import { groupRows } from "../../core/cut-folds.ts";
import { remember } from "../../core/data/dataset.ts";
import type { Test } from "../../trees/model/nodes.ts";
import { batch, findPlaces, placesOf, reserveBatch } from "../places.ts";
import { slice, WORDS } from "./slice.ts";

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
  /** How many points are below 0. */
  readonly negativeCount: number;
  /** For each subset: whether the listed go right, how many they are, and their places in `points`. */
  readonly subsets: Int32Array;
  /** Where its masks begin. */
  readonly start: number;
}

/** So few thresholds are quicker to try one by one than to search. */
const FEW_THRESHOLDS = 2;

/** Answers many tests for a slice of rows at once. A test's mask has the bits of the rows that go right. */
export class TestMasks {
  /** Where each of the given tests has its mask in `slice.masks`. Equal tests share one. */
  readonly places: Int32Array;
  /** Where the masks end. */
  readonly size: number;
  /** The most points on one column. */
  readonly mostPoints: number = 0;
  readonly #columns: ColumnTests[] = [];

  constructor(tests: readonly RankedTest[]) {
    const alike = groupRows(range(tests.length), (at) => {
      const { test, ranks } = tests[at];
      return test.kind === "subset" ? ~test.column : (ranks ?? test.column);
    });
    // In the order of the columns, which is how the rows lie in memory.
    alike.sort(([a], [b]) => tests[a].test.column - tests[b].test.column);
    this.places = new Int32Array(tests.length);
    let start = 0;
    for (const positions of alike) {
      const own = Array.from(positions, (at) => tests[at].test);
      const all = own.flatMap((test) =>
        test.kind === "subset" ? Array.from(test.categories) : test.threshold,
      );
      const points = Float64Array.from(new Set(all)).sort();
      const places = placesOf(new Float64Array(all), points);
      const subsets = new Map<string, number>();
      const lists: number[] = [];
      let next = 0;
      own.forEach((test, index) => {
        let mask: number;
        if (test.kind === "threshold") mask = 2 * places[next++] + +test.missingGoesRight;
        else {
          const list = [+test.listedGoRight, test.categories.length];
          list.push(...places.subarray(next, (next += test.categories.length)));
          mask = remember(subsets, list.join(), () => (lists.push(...list), subsets.size));
        }
        this.places[positions[index]] = start + WORDS * mask;
      });
      const { ranks } = tests[positions[0]];
      this.#columns.push({
        column: own[0].column,
        ranks,
        points,
        negativeCount: points.filter((point) => point < 0).length,
        subsets: new Int32Array(lists),
        start,
      });
      this.mostPoints = Math.max(this.mostPoints, points.length);
      start += WORDS * (subsets.size || 2 * points.length);
    }
    this.size = start;
  }

  get columnCount(): number {
    return this.#columns.length;
  }

  /** Fills `slice.masks` for the `count` rows from `values[start]` on. */
  load(values: Float64Array, start: number, count: number, width: number): void {
    reserveBatch();
    for (const tests of this.#columns) {
      readColumn(values, start + tests.column, count, width, tests.ranks);
      if (tests.subsets.length > 0) maskSubsets(tests, count);
      else if (tests.points.length > FEW_THRESHOLDS) maskMany(tests, dropZeros(count));
      else maskFew(tests, count);
    }
  }
}

/** Fills `batch.values` and `slice.missing`. */
function readColumn(
  from: Float64Array,
  at: number,
  count: number,
  width: number,
  ranks: Uint8Array | undefined,
): void {
  const { values } = batch;
  const { missing } = slice;
  for (let word = 0; word < WORDS; word++) missing[word] = 0;
  for (let row = 0; row < count; row++, at = (at + width) | 0) {
    const value = (values[row] = ranks === undefined ? from[at] : ranks[(from[at] + 1) | 0]);
    if (value !== value) missing[row >> 5] |= 1 << row;
  }
}

/** Zeros fill most of many columns, and need no search. This closes up the other values, and lists their rows. */
function dropZeros(count: number): number {
  const { values } = batch;
  const { rows } = slice;
  let kept = 0;
  for (let row = 0; row < count; row++) {
    rows[kept] = row;
    kept = (kept + 1 - +(Math.abs((values[kept] = values[row])) <= 0)) | 0;
  }
  return kept;
}

function maskFew({ points, start }: ColumnTests, count: number): void {
  const { values } = batch;
  const { masks, missing } = slice;
  for (let place = 0, mask = start; place < points.length; place++, mask += 2 * WORDS) {
    const point = points[place];
    for (let word = 0; word << 5 < count; word++) {
      let above = 0;
      for (let row = word << 5, end = row + 32; row < end; row += 4) {
        const low = +(values[row] > point) | (+(values[row | 1] > point) << 1);
        const high = +(values[row | 2] > point) | (+(values[row | 3] > point) << 1);
        above |= (low | (high << 2)) << row;
      }
      masks[mask + word] = above;
      masks[mask + WORDS + word] = above | missing[word];
    }
  }
}

function maskMany({ points, negativeCount, start }: ColumnTests, count: number): void {
  const { places } = batch;
  const { buckets, rows } = slice;
  findPlaces(points, count);
  for (let at = 0; at < WORDS * (points.length + 1); at += WORDS)
    buckets[at] = buckets[at | 1] = buckets[at | 2] = buckets[at | 3] = 0;
  for (let at = 0; at < count; at++) buckets[(places[at] << 2) | (rows[at] >> 5)] |= 1 << rows[at];
  // Zeros are right of the negative points, where rows are taken from all, and left of the rest, where they are added to none.
  sweep(0, negativeCount, 1, 0, -1, start);
  sweep(points.length - 1, negativeCount - 1, -1, 1, 0, start);
}

/** Writes the masks of the points from `first` until `end`. Each flips the rows of the bucket `ahead` of it. */
// prettier-ignore
function sweep(first: number, end: number, step: number, ahead: number, initial: number, start: number): void {
  const { masks, missing, buckets } = slice;
  const m0 = missing[0], m1 = missing[1], m2 = missing[2], m3 = missing[3];
  for (let point = first, a = initial, b = a, c = a, d = a; point !== end; point = (point + step) | 0) {
    const from = (point + ahead) << 2, to = (start + (point << 3)) | 0;
    masks[to] = a ^= buckets[from];
    masks[to | 1] = b ^= buckets[from | 1];
    masks[to | 2] = c ^= buckets[from | 2];
    masks[to | 3] = d ^= buckets[from | 3];
    masks[(to + 4) | 0] = a | m0; masks[(to + 5) | 0] = b | m1; masks[(to + 6) | 0] = c | m2; masks[(to + 7) | 0] = d | m3;
  }
}

function maskSubsets({ points, subsets, start }: ColumnTests, count: number): void {
  const { values, places } = batch;
  const { masks, buckets } = slice;
  findPlaces(points, count);
  buckets.fill(0, 0, WORDS * points.length);
  for (let row = 0; row < count; row++) {
    const place = Math.min(places[row], points.length - 1);
    buckets[(place << 2) | (row >> 5)] |= +(points[place] === values[row]) << row;
  }
  // prettier-ignore
  for (let at = 0, to = start; at < subsets.length; to += WORDS) {
    let a = subsets[at++] - 1, b = a, c = a, d = a;
    for (let left = subsets[at++]; left > 0; left--) {
      const from = subsets[at++] << 2;
      a ^= buckets[from]; b ^= buckets[from | 1]; c ^= buckets[from | 2]; d ^= buckets[from | 3];
    }
    masks[to] = a; masks[to | 1] = b; masks[to | 2] = c; masks[to | 3] = d;
  }
}
