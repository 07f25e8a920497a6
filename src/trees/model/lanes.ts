import { childOf, type Nodes } from "./nodes.ts";
import { tile } from "./tile.ts";

/*
 * A step down a tree must wait for the one before, so several paths side by side take little longer
 * than one, and no branch depends on a row's side. A step leads to a later node, or from a leaf to
 * itself, so all the paths have ended once the sum of their nodes stays the same. For `cellMask`, see
 * `loadTile`.
 */

/**
 * Walks the tile's `count` listed paths, and writes their leaves' keys from `firstKey` on. With a
 * `rootMask` of 0 they all start in the tile's first tree, and with −1 each starts in its own.
 * `trees` are the originals of those in the tile.
 */
export type Lanes = (
  count: number,
  rootMask: number,
  cellMask: number,
  keys: Int32Array,
  firstKey: number,
  trees: readonly Nodes[],
) => void;

/** V8 would check an import afresh for every step. */
const arrays = tile;

const rootOf = (path: number): number => arrays.roots[path];

/** One step from the node at word `at`, for the row that begins at `start`. */
const step = (at: number, start: number, mask: number): number => {
  const { cells, inputs, lefts, thresholds } = arrays;
  return (lefts[at] + (+(cells[(start + inputs[at]) & mask] > thresholds[at >> 1]) << 2)) | 0;
};

/** A step from a split that needs its tree's `tests`. A spare lane is in the first tree. */
const testedStep = (at: number, start: number, tree: number, trees: readonly Nodes[]): number =>
  rootOf(tree) +
  4 * childOf(trees[tree] ?? trees[0], (at - rootOf(tree)) >> 2, arrays.cells, start);

/** `step`, in a tree that may have masked subsets. Bit 30 of an input is `MASKED`. */
const maskedStep = (at: number, start: number, mask: number): number => {
  const { cells, bits, words, inputs, lefts, thresholds } = arrays;
  const input = inputs[at];
  const cell = (start + input) & mask;
  const side = +(cells[cell] > thresholds[at >> 1]) | ((words[at] >> bits[cell]) & (input >> 30));
  return (lefts[at] + (side << 2)) | 0;
};

export const plainLanes: Lanes = (count, rootMask, cellMask, keys, firstKey) => {
  const { places, starts, words } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let lane = 0; lane < count; lane += 8) {
    // prettier-ignore
    const sa = starts[lane], sb = starts[lane | 1], sc = starts[lane | 2], sd = starts[lane | 3],
      se = starts[lane | 4], sf = starts[lane | 5], sg = starts[lane | 6], sh = starts[lane | 7];
    // prettier-ignore
    let a = rootOf(lane & rootMask), b = rootOf((lane | 1) & rootMask),
      c = rootOf((lane | 2) & rootMask), d = rootOf((lane | 3) & rootMask),
      e = rootOf((lane | 4) & rootMask), f = rootOf((lane | 5) & rootMask),
      g = rootOf((lane | 6) & rootMask), h = rootOf((lane | 7) & rootMask);
    let before: number;
    let sum = -1;
    // prettier-ignore
    do {
      a = step(a, sa, mask); b = step(b, sb, mask); c = step(c, sc, mask); d = step(d, sd, mask);
      e = step(e, se, mask); f = step(f, sf, mask); g = step(g, sg, mask); h = step(h, sh, mask);
      before = sum;
      sum = (a + b + c + d + e + f + g + h) | 0;
    } while (sum !== before);
    keys[firstKey + places[lane]] = words[a];
    keys[firstKey + places[lane | 1]] = words[b];
    keys[firstKey + places[lane | 2]] = words[c];
    keys[firstKey + places[lane | 3]] = words[d];
    keys[firstKey + places[lane | 4]] = words[e];
    keys[firstKey + places[lane | 5]] = words[f];
    keys[firstKey + places[lane | 6]] = words[g];
    keys[firstKey + places[lane | 7]] = words[h];
  }
};

/** Its steps are longer, so four lanes keep the processor busy. V8 would not inline both kinds in one loop. */
export const maskedLanes: Lanes = (count, rootMask, cellMask, keys, firstKey) => {
  const { places, starts, words } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let lane = 0; lane < count; lane += 4) {
    // prettier-ignore
    const sa = starts[lane], sb = starts[lane | 1], sc = starts[lane | 2], sd = starts[lane | 3];
    // prettier-ignore
    let a = rootOf(lane & rootMask), b = rootOf((lane | 1) & rootMask),
      c = rootOf((lane | 2) & rootMask), d = rootOf((lane | 3) & rootMask);
    let before: number;
    let sum = -1;
    do {
      a = maskedStep(a, sa, mask);
      b = maskedStep(b, sb, mask);
      c = maskedStep(c, sc, mask);
      d = maskedStep(d, sd, mask);
      before = sum;
      sum = (a + b + c + d) | 0;
    } while (sum !== before);
    keys[firstKey + places[lane]] = words[a];
    keys[firstKey + places[lane | 1]] = words[b];
    keys[firstKey + places[lane | 2]] = words[c];
    keys[firstKey + places[lane | 3]] = words[d];
  }
};

/** For trees with subsets too large for a mask. V8 would compile `maskedLanes` worse for having met them. */
export const testedLanes: Lanes = (count, rootMask, cellMask, keys, firstKey, trees) => {
  const { places, starts, words, inputs } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let lane = 0; lane < count; lane += 4) {
    // prettier-ignore
    const sa = starts[lane], sb = starts[lane | 1], sc = starts[lane | 2], sd = starts[lane | 3];
    // prettier-ignore
    let a = rootOf(lane & rootMask), b = rootOf((lane | 1) & rootMask),
      c = rootOf((lane | 2) & rootMask), d = rootOf((lane | 3) & rootMask);
    let before: number;
    let sum = -1;
    // prettier-ignore
    do {
      a = inputs[a] < 0 ? testedStep(a, sa, lane & rootMask, trees) | 0 : maskedStep(a, sa, mask);
      b = inputs[b] < 0 ? testedStep(b, sb, (lane | 1) & rootMask, trees) | 0 : maskedStep(b, sb, mask);
      c = inputs[c] < 0 ? testedStep(c, sc, (lane | 2) & rootMask, trees) | 0 : maskedStep(c, sc, mask);
      d = inputs[d] < 0 ? testedStep(d, sd, (lane | 3) & rootMask, trees) | 0 : maskedStep(d, sd, mask);
      before = sum;
      sum = (a + b + c + d) | 0;
    } while (sum !== before);
    keys[firstKey + places[lane]] = words[a];
    keys[firstKey + places[lane | 1]] = words[b];
    keys[firstKey + places[lane | 2]] = words[c];
    keys[firstKey + places[lane | 3]] = words[d];
  }
};

/**
 * One path at a time down the tile's first tree, with a branch. In a lopsided tree the processor
 * guesses nearly every side, whereas lanes would all wait for the longest path.
 */
export const singleLane: Lanes = (count, _, cellMask, keys, firstKey) => {
  const { places, starts, cells, words, inputs, lefts, thresholds } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let path = 0; path < count; path++) {
    const start = starts[path];
    let at = 0;
    for (let left = lefts[0]; left !== at; left = lefts[at]) {
      at = cells[(start + inputs[at]) & mask] > thresholds[at >> 1] ? (left + 4) | 0 : left;
    }
    keys[firstKey + places[path]] = words[at];
  }
};
