import type { FlatTree } from "../../trees/model/builder.ts";
import { isLeaf, keyOf, leftOf, testOf } from "../../trees/model/nodes.ts";
import type { Rankings } from "../../trees/model/rankings.ts";
import { MOST_SLICED_LEAVES as LEAVES, reserveSlice, SLICE, slice, WORDS } from "./slice.ts";
import { type RankedTest, TestMasks } from "./test-masks.ts";

/** One tree, and the output that it adds to. */
export interface Addend {
  readonly flat: FlatTree;
  readonly output: number;
  readonly rankings: Rankings | undefined;
}

const LOW_BITS = 0x01010101;

/**
 * Adds up small trees for a slice of rows at a time, with a bit for each row. A split then costs one AND
 * for 32 rows, and no row waits for the step before, as it does on its way down a tree.
 */
export class BitSlices {
  readonly #tests: TestMasks;
  /**
   * Split s of a tree takes rows from one of leaves 0 to s, and makes them leaf s + 1. It is kept as
   * 32 × the place of its mask, plus that first leaf.
   */
  readonly #splits: Int32Array;
  readonly #starts: Int32Array;
  readonly #outputs: Int32Array;
  /** 32 for each tree, times the weight. */
  readonly #steps: Float64Array;

  constructor(addends: readonly Addend[], weight: number) {
    const tests: RankedTest[] = [];
    const sources: number[] = [];
    this.#starts = new Int32Array(addends.length + 1);
    this.#outputs = Int32Array.from(addends, ({ output }) => output);
    this.#steps = new Float64Array(LEAVES * addends.length);
    const leaves = new Int32Array(2 * LEAVES);
    addends.forEach(({ flat: { nodes, answers }, rankings }, tree) => {
      for (let node = 0, made = 0; node < nodes.count; node++) {
        if (isLeaf(nodes, node)) {
          this.#steps[LEAVES * tree + leaves[node]] = weight * answers.values[keyOf(nodes, node)];
          continue;
        }
        const test = testOf(nodes, node) as RankedTest["test"];
        tests.push({ test, ranks: rankings?.get(test.column) });
        sources.push((leaves[leftOf(nodes, node)] = leaves[node]));
        leaves[leftOf(nodes, node) + 1] = ++made;
      }
      this.#starts[tree + 1] = tests.length;
    });
    this.#tests = new TestMasks(tests);
    this.#splits = this.#tests.places.map((place, at) => LEAVES * place + sources[at]);
  }

  /** How many columns it reads. */
  get columnCount(): number {
    return this.#tests.columnCount;
  }

  /** Adds the first `end` trees to `scores`, which are rows × outputs. */
  add(values: Float64Array, width: number, end: number, scores: Float64Array): void {
    const rowCount = values.length / width;
    const outputs = scores.length / rowCount;
    const { size, mostPoints } = this.#tests;
    reserveSlice(Math.max(size, WORDS * (mostPoints + 1), SLICE * outputs));
    const { sums } = slice;
    for (let start = 0; start < rowCount; start += SLICE) {
      const count = Math.min(SLICE, rowCount - start);
      this.#tests.load(values, start * width, count, width);
      for (let output = 0; output < outputs; output++) {
        for (let row = 0; row < count; row++)
          sums[SLICE * output + row] = scores[(start + row) * outputs + output];
      }
      for (let tree = 0; tree < end; tree++) {
        const leafCount = descend(this.#splits, this.#starts[tree], this.#starts[tree + 1]);
        addSteps(this.#steps, LEAVES * tree, leafCount, SLICE * this.#outputs[tree], count);
      }
      for (let output = 0; output < outputs; output++) {
        for (let row = 0; row < count; row++)
          scores[(start + row) * outputs + output] = sums[SLICE * output + row];
      }
    }
  }
}

/** Fills `slice.reach` for one tree, and returns its number of leaves, made up to fours with empty ones. */
// prettier-ignore
function descend(splits: Int32Array, start: number, end: number): number {
  const { reach, masks } = slice;
  reach[0] = reach[1] = reach[2] = reach[3] = -1;
  let to = WORDS;
  for (let at = start; at < end; at++, to = (to + WORDS) | 0) {
    const from = (splits[at] & 31) << 2, mask = splits[at] >>> 5;
    const a = reach[from], b = reach[from | 1], c = reach[from | 2], d = reach[from | 3];
    reach[from] = a ^ (reach[to] = a & masks[mask]);
    reach[from | 1] = b ^ (reach[to | 1] = b & masks[mask | 1]);
    reach[from | 2] = c ^ (reach[to | 2] = c & masks[mask | 2]);
    reach[from | 3] = d ^ (reach[to | 3] = d & masks[mask | 3]);
  }
  for (; to & 15; to++) reach[to] = 0;
  return to >> 2;
}

/** Adds each of `count` rows' step to its sum. */
function addSteps(
  all: Float64Array,
  firstStep: number,
  leafCount: number,
  firstSum: number,
  count: number,
): void {
  const { reach, steps, sums } = slice;
  // prettier-ignore
  for (let leaf = 0, at = firstStep; leaf < leafCount; leaf += 4, at += 4) {
    steps[leaf] = all[at]; steps[leaf | 1] = all[at | 1]; steps[leaf | 2] = all[at | 2]; steps[leaf | 3] = all[at | 3];
  }
  for (let word = 0; word << 5 < count; word++) {
    // Bit r of the five planes spells the number of row r's leaf.
    let p0 = 0, p1 = 0, p2 = 0, p3 = 0, p4 = 0; // prettier-ignore
    for (let leaf = 0; leaf < leafCount; leaf += 4) {
      const from = (leaf << 2) | word;
      const odd = reach[from | 4] | reach[from | 12];
      const all = reach[from] | reach[from | 8] | odd;
      p0 |= odd;
      p1 |= reach[from | 8] | reach[from | 12];
      p2 |= all & ((leaf << 29) >> 31);
      p3 |= all & ((leaf << 28) >> 31);
      p4 |= all & ((leaf << 27) >> 31);
    }
    for (let shift = 0, row = firstSum | (word << 5); shift < 8; shift++, row = (row + 1) | 0) {
      // The leaves of rows `shift`, `shift` + 8, + 16 and + 24, a byte each.
      const four =
        ((p0 >> shift) & LOW_BITS) |
        (((p1 >> shift) & LOW_BITS) << 1) |
        (((p2 >> shift) & LOW_BITS) << 2) |
        (((p3 >> shift) & LOW_BITS) << 3) |
        (((p4 >> shift) & LOW_BITS) << 4);
      sums[row] += steps[four & 255];
      sums[row | 8] += steps[(four >> 8) & 255];
      sums[row | 16] += steps[(four >> 16) & 255];
      sums[row | 24] += steps[four >>> 24];
    }
  }
}
