import { childOf, type Nodes } from "./nodes.ts";
import { tile } from "./tile.ts";

/*
 * A walker is one row on its way down one tree: four `tile.walkers`, for the tree, the node's first
 * word, the row's start in the tile and its place in the keys. All the walkers advance in turn, so the
 * processor overlaps their waits for memory. This serves trees that are not worth copying into the
 * tile, and those with combinations.
 */

/** Makes a walker of each of the tile's `count` listed rows. Returns how many there are in all. */
export function addWalkers(tree: number, count: number, firstKey: number, walking: number): number {
  const { places, starts, walkers } = tile;
  for (let listed = 0, at = 4 * walking; listed < count; listed++, at += 4) {
    walkers[at] = tree;
    walkers[at | 1] = 0;
    walkers[at | 2] = starts[listed];
    walkers[at | 3] = firstKey + places[listed];
  }
  return walking + count;
}

/** Takes all the walkers to their leaves. `arePlain` says that their trees have only plain splits. */
export function finishWalkers(
  trees: readonly Nodes[],
  arePlain: boolean,
  mask: number,
  keys: Int32Array,
  walking: number,
): void {
  for (let end = 4 * walking; end > 0; end = retire(keys, end)) {
    if (arePlain) advancePlainly(trees, mask, end);
    else advance(trees, end);
  }
}

const plainStep = (
  words: Int32Array,
  thresholds: Float64Array,
  at: number,
  start: number,
  mask: number,
): number =>
  (words[at | 3] + (+(tile.cells[(start + words[at | 2]) & mask] > thresholds[at >> 1]) << 2)) | 0;

/** `at` itself for a split, and ~key for a leaf, without a branch. */
const marked = (words: Int32Array, at: number): number =>
  at ^ ((at ^ ~words[at]) & ((0 - +(words[at | 3] === at)) | 0));

function advancePlainly(trees: readonly Nodes[], mask: number, end: number): void {
  const { walkers } = tile;
  for (let walker = 0; walker < end; walker = (walker + 4) | 0) {
    const { words, thresholds } = trees[walkers[walker]];
    const start = walkers[walker | 2];
    let at = plainStep(words, thresholds, walkers[walker | 1], start, mask);
    at = plainStep(words, thresholds, at, start, mask);
    walkers[walker | 1] = marked(words, at);
  }
}

function advance(trees: readonly Nodes[], end: number): void {
  const { walkers, cells } = tile;
  for (let walker = 0; walker < end; walker = (walker + 4) | 0) {
    const nodes = trees[walkers[walker]];
    // A leaf is its own child.
    const child = childOf(nodes, walkers[walker | 1] >> 2, cells, walkers[walker | 2]);
    walkers[walker | 1] = marked(nodes.words, child << 2);
  }
}

/** Writes the keys of the walkers at a leaf, and closes up the others. Returns where they end. */
function retire(keys: Int32Array, end: number): number {
  const { walkers } = tile;
  let kept = 0;
  for (let walker = 0; walker < end; walker = (walker + 4) | 0) {
    const at = walkers[walker | 1];
    keys[(walkers[kept | 3] = walkers[walker | 3])] = ~at;
    walkers[kept] = walkers[walker];
    walkers[kept | 1] = at;
    walkers[kept | 2] = walkers[walker | 2];
    kept = (kept + (4 & ~(at >> 31))) | 0;
  }
  return kept;
}
