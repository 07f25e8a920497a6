import type { FlatTree } from "../trees/model/builder.ts";
import { isLeaf, keyOf, leftOf, testOf } from "../trees/model/nodes.ts";
import type { Rankings } from "../trees/model/rankings.ts";
import { pin, pinnedArrays } from "../trees/pinned.ts";
import { type RankedTest, TestMasks } from "./test-masks.ts";

/** One tree, and the output that it adds to. */
export interface Addend {
  readonly flat: FlatTree;
  readonly output: number;
  readonly rankings: Rankings | undefined;
}

/** The most leaves in a tree, and the rows that go down it together. */
export const SLICE = 32;

/** `reach[leaf]` has a bit for each row in that leaf. */
const slice: { readonly reach: Int32Array } = /* @__PURE__ */ pinnedArrays();

/**
 * Adds up small trees for 32 rows at a time, with a bit for each row. A split then costs one AND for
 * them all, and no row waits for the step before, as it does on its way down a tree.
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
    if (!slice.reach) pin(slice, { reach: new Int32Array(SLICE) });
    const tests: RankedTest[] = [];
    const sources: number[] = [];
    this.#starts = new Int32Array(addends.length + 1);
    this.#outputs = Int32Array.from(addends, ({ output }) => output);
    this.#steps = new Float64Array(SLICE * addends.length);
    const leaves = new Int32Array(2 * SLICE);
    addends.forEach(({ flat: { nodes, answers }, rankings }, tree) => {
      for (let node = 0, made = 0; node < nodes.count; node++) {
        if (isLeaf(nodes, node)) {
          this.#steps[SLICE * tree + leaves[node]] = weight * answers.values[keyOf(nodes, node)];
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
    // One more, to read ahead from.
    this.#splits = new Int32Array(tests.length + 1);
    this.#splits.set(this.#tests.places.map((place, at) => SLICE * place + sources[at]));
  }

  /** Adds the first `end` trees to `scores`, which are rows × outputs. */
  add(values: Float64Array, width: number, end: number, scores: Float64Array): void {
    const rowCount = values.length / width;
    const outputs = scores.length / rowCount;
    const sums = new Float64Array(SLICE * outputs);
    for (let start = 0; start < rowCount; start += SLICE) {
      const count = Math.min(SLICE, rowCount - start);
      this.#tests.load(values, start * width, (start + count) * width, width);
      for (let output = 0; output < outputs; output++) {
        for (let row = 0; row < count; row++)
          sums[SLICE * output + row] = scores[(start + row) * outputs + output];
      }
      this.#addSlice(end, sums);
      for (let output = 0; output < outputs; output++) {
        for (let row = 0; row < count; row++)
          scores[(start + row) * outputs + output] = sums[SLICE * output + row];
      }
    }
  }

  #addSlice(end: number, sums: Float64Array): void {
    const { reach } = slice;
    const { masks } = this.#tests;
    const splits = this.#splits;
    const starts = this.#starts;
    const steps = this.#steps;
    for (let tree = 0; tree < end; tree++) {
      reach[0] = -1;
      let leaf = 1;
      for (let at = starts[tree], last = starts[tree + 1], next = splits[at]; at < last;) {
        const split = next;
        next = splits[++at];
        const right = reach[split & 31] & masks[split >>> 5];
        reach[split & 31] ^= right;
        reach[leaf++ & 31] = right;
      }
      for (; leaf & 3; leaf++) reach[leaf & 31] = 0;

      // Bit r of the five planes spells the number of row r's leaf.
      let p0 = 0, p1 = 0, p2 = 0, p3 = 0, p4 = 0; // prettier-ignore
      for (let at = 0; at < leaf; at += 4) {
        const from = at & 28;
        const odd = reach[from + 1] | reach[from + 3];
        const all = reach[from] | reach[from + 2] | odd;
        p0 |= odd;
        p1 |= reach[from + 2] | reach[from + 3];
        p2 |= all & ((at << 29) >> 31);
        p3 |= all & ((at << 28) >> 31);
        p4 |= all & ((at << 27) >> 31);
      }
      const own = tree << 5;
      for (let shift = 0, row = this.#outputs[tree] << 5; shift < 8; shift++, row++) {
        // The leaves of rows `shift`, `shift` + 8, + 16 and + 24, a byte each.
        const four =
          ((p0 >> shift) & LOW_BITS) |
          (((p1 >> shift) & LOW_BITS) << 1) |
          (((p2 >> shift) & LOW_BITS) << 2) |
          (((p3 >> shift) & LOW_BITS) << 3) |
          (((p4 >> shift) & LOW_BITS) << 4);
        sums[row] += steps[own | (four & 31)];
        sums[row | 8] += steps[own | ((four >> 8) & 31)];
        sums[row | 16] += steps[own | ((four >> 16) & 31)];
        sums[row | 24] += steps[own | (four >> 24)];
      }
    }
  }
}

const LOW_BITS = 0x01010101;
