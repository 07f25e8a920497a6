import { tile } from "./tile.ts";

/*
 * A step down a tree must wait for the one before, so several paths side by side take little longer
 * than one, and no branch depends on a row's side. The masks change no index but a missing value's
 * (see `Tile`), and prove to V8 that each is in bounds.
 */

/**
 * Walks the tile's `count` listed paths, and writes their leaves' keys from `firstKey` on. With a
 * `rootMask` of 0 they all start in the tile's first tree, and with −1 each starts in its own.
 */
export type Lanes = (
  count: number,
  rootMask: number,
  cellMask: number,
  keys: Int32Array,
  firstKey: number,
) => void;

/** V8 would check an import afresh for every step. */
const arrays = tile;

const rootOf = (path: number): number => arrays.roots[path] & arrays.wordMask;

/** One step from the node at word `at`, for the row that begins at `start`. */
const step = (at: number, start: number, mask: number): number => {
  const { cells, inputs, lefts, thresholds, wordMask } = arrays;
  return (
    (lefts[at] + (+(cells[(start + inputs[at]) & mask] > thresholds[at >> 1]) << 2)) & wordMask
  );
};

/** `step`, in a tree that may have masked subsets. Bit 30 of an input is `MASKED`. */
const maskedStep = (at: number, start: number, mask: number): number => {
  const { cells, bits, words, inputs, lefts, thresholds, wordMask } = arrays;
  const input = inputs[at];
  const cell = (start + input) & mask;
  const side = +(cells[cell] > thresholds[at >> 1]) | ((words[at] >> bits[cell]) & (input >> 30));
  return (lefts[at] + (side << 2)) & wordMask;
};

export const plainLanes: Lanes = (count, rootMask, cellMask, keys, firstKey) => {
  const { places, starts, words, lefts } = arrays;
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
    // prettier-ignore
    do {
      a = step(a, sa, mask); b = step(b, sb, mask); c = step(c, sc, mask); d = step(d, sd, mask);
      e = step(e, se, mask); f = step(f, sf, mask); g = step(g, sg, mask); h = step(h, sh, mask);
    } while (
      (lefts[a] ^ a) | (lefts[b] ^ b) | (lefts[c] ^ c) | (lefts[d] ^ d) |
      (lefts[e] ^ e) | (lefts[f] ^ f) | (lefts[g] ^ g) | (lefts[h] ^ h)
    );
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
  const { places, starts, words, lefts } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let lane = 0; lane < count; lane += 4) {
    // prettier-ignore
    const sa = starts[lane], sb = starts[lane | 1], sc = starts[lane | 2], sd = starts[lane | 3];
    // prettier-ignore
    let a = rootOf(lane & rootMask), b = rootOf((lane | 1) & rootMask),
      c = rootOf((lane | 2) & rootMask), d = rootOf((lane | 3) & rootMask);
    do {
      a = maskedStep(a, sa, mask);
      b = maskedStep(b, sb, mask);
      c = maskedStep(c, sc, mask);
      d = maskedStep(d, sd, mask);
    } while ((lefts[a] ^ a) | (lefts[b] ^ b) | (lefts[c] ^ c) | (lefts[d] ^ d));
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
  const { places, starts, cells, words, inputs, lefts, thresholds, wordMask } = arrays;
  const mask = cellMask & 0x1fffff;
  for (let path = 0; path < count; path++) {
    const start = starts[path];
    let at = 0;
    for (let left = lefts[0] & wordMask; left !== at; left = lefts[at] & wordMask) {
      at = cells[(start + inputs[at]) & mask] > thresholds[at >> 1] ? (left + 4) & wordMask : left;
    }
    keys[firstKey + places[path]] = words[at];
  }
};
