import { remember } from "../core/data/dataset.ts";
import type { Test } from "../trees/model/nodes.ts";
import { countBelow } from "./bins.ts";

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
    const alike = new Map<unknown, number[]>();
    tests.forEach(({ test, ranks }, at) => {
      const key = test.kind === "subset" ? ~test.column : (ranks ?? test.column);
      remember(alike, key, (): number[] => []).push(at);
    });
    this.places = new Int32Array(tests.length);
    let start = 0;
    for (const positions of alike.values()) {
      const own = positions.map((at) => tests[at].test);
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
    const { masks } = this;
    const buckets = this.#buckets;
    for (const { column, ranks, points, subsets, start: first } of this.#columns) {
      const missing = locate(values, start + column, end, width, ranks, points, subsets.length > 0);
      for (let row = 0, at = start; at < end; row++, at += width) buckets[places[row]] |= 1 << row;
      for (let at = 0, mask = first; at < subsets.length; mask++) {
        let listed = subsets[at++] - 1;
        for (let count = subsets[at++]; count > 0; count--) listed ^= buckets[subsets[at++]];
        masks[mask] = listed;
      }
      for (let place = points.length, above = 0; place > 0; place--) {
        above |= buckets[place];
        buckets[place] = 0;
        if (subsets.length > 0) continue;
        masks[first + 2 * place - 2] = above;
        masks[first + 2 * place - 1] = above | missing;
      }
      buckets[0] = 0;
    }
  }
}

/** Each row's place among a column's points. */
const places = /* @__PURE__ */ new Int32Array(32);

/** Fills `places`, and returns the mask of the missing values. With `isExact`, a value that is no point goes last. */
function locate(
  values: Float64Array,
  start: number,
  end: number,
  width: number,
  ranks: Uint8Array | undefined,
  points: Float64Array,
  isExact: boolean,
): number {
  const count = points.length;
  let missing = 0;
  for (let row = 0, at = start; at < end; row++, at += width) {
    const value = ranks === undefined ? values[at] : ranks[(values[at] + 1) | 0];
    const place = countBelow(points, count, value);
    places[row] = isExact && (place === count || points[place] !== value) ? count : place;
    if (value !== value) missing |= 1 << row;
  }
  return missing;
}
