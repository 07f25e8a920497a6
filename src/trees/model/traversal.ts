import { maskedLanes, plainLanes } from "./lanes.ts";
import { LEFT, MAX_COLUMNS, type Nodes } from "./nodes.ts";
import { FIRST_NODES, loadTile, reserveTile, tile, TILE_NODES, TILE_ROWS } from "./tile.ts";
import { addWalkers, finishWalkers } from "./walkers.ts";

/** Copying a tree into the tile pays once there is a row for about this many of its nodes. */
const NODES_PER_ROW = 128;
const LANES = 8;

/** Counts the copies of trees into the tile, so that a traversal can tell if its own is still there. */
let copyCount = 0;

/** Takes rows down a fixed list of trees, in whichever way suits the number of rows. */
export class Traversal {
  readonly #trees: readonly Nodes[];
  readonly #hasMasks: boolean;
  readonly #hasTests: boolean;
  readonly #nodeCount: number;
  /** The paths walked outside the tile since all the trees were last copied into it. */
  #slowPaths = 0;
  #ownCopy = -1;

  constructor(trees: readonly Nodes[]) {
    this.#trees = trees;
    this.#hasMasks = trees.some((nodes) => nodes.hasMasks);
    this.#hasTests = trees.some((nodes) => nodes.tests.length > 0);
    this.#nodeCount = trees.reduce((total, nodes) => total + nodes.count, 0);
  }

  /**
   * Writes to `keys[tree * rowCount + row]` the answer of the leaf that each row of `values` reaches in
   * each tree. With `skipsNegative`, it leaves alone the keys that are negative already.
   */
  findLeaves(values: Float64Array, width: number, keys: Int32Array, skipsNegative: boolean): void {
    const trees = this.#trees;
    const hasMasks = this.#hasMasks;
    const runInLanes = hasMasks ? maskedLanes : plainLanes;
    const rowCount = (values.length / width) | 0;
    const isInTile = rowCount < LANES && !skipsNegative && this.#holdsTile(rowCount);
    reserveTile(1);
    const tileRows = Math.min(TILE_ROWS, (MAX_COLUMNS / width) | 0);
    for (let first = 0; first < rowCount; first += tileRows) {
      const size = Math.min(tileRows, rowCount - first);
      const mask = loadTile(
        size === rowCount ? values : values.subarray(first * width, (first + size) * width),
        hasMasks,
      );
      if (isInTile) {
        for (let row = 0; row < size; row++) {
          listTrees(trees.length, row * width, rowCount);
          runInLanes(trees.length, -1, mask, keys, first + row);
        }
        continue;
      }
      let count = listRows(size, width, null, 0);
      let walking = 0;
      for (let tree = 0; tree < trees.length; tree++) {
        const firstKey = tree * rowCount + first;
        if (skipsNegative) count = listRows(size, width, keys, firstKey);
        if (count >= LANES && suitsLanes(trees[tree], count)) {
          copyCount++;
          tile.words.set(trees[tree].words);
          runInLanes(count, 0, mask, keys, firstKey);
        } else {
          walking = addWalkers(tree, count, firstKey, walking);
        }
        if (walking < TILE_ROWS / 16 && tree < trees.length - 1) continue;
        finishWalkers(trees, !hasMasks && !this.#hasTests, mask, keys, walking);
        walking = 0;
      }
    }
  }

  /**
   * Whether all the trees are in the tile, where a lone row can go down eight at a time. They are copied
   * there only once such rows have cost several times what the copy does, so models may take turns.
   */
  #holdsTile(rowCount: number): boolean {
    if (this.#ownCopy === copyCount) return true;
    const trees = this.#trees;
    const fits =
      this.#nodeCount <= TILE_NODES && trees.length >= LANES && trees.length <= TILE_ROWS;
    if (this.#hasTests || !fits) return false;
    if ((this.#slowPaths += rowCount * trees.length) < this.#nodeCount / LANES) return false;
    reserveTile(this.#nodeCount);
    const { words, roots } = tile;
    for (let tree = 0, root = 0; tree < trees.length; root += trees[tree++].words.length) {
      const own = trees[tree].words;
      words.set(own, (roots[tree] = root));
      for (let at = LEFT; at < own.length; at += 4) words[root + at] += root;
    }
    roots.fill(0, trees.length, trees.length + LANES);
    this.#slowPaths = 0;
    this.#ownCopy = ++copyCount;
    return true;
  }
}

function suitsLanes({ count, tests }: Nodes, rowCount: number): boolean {
  return tests.length === 0 && count <= Math.min(FIRST_NODES, NODES_PER_ROW * rowCount);
}

/** Lists a path for each of the tile's rows, but not those with a negative key. Returns how many. */
function listRows(size: number, width: number, keys: Int32Array | null, firstKey: number): number {
  const { places, starts } = tile;
  let count = 0;
  for (let row = 0; row < size; row++) {
    places[count] = row;
    starts[count] = row * width;
    count += keys === null ? 1 : ~keys[firstKey + row] >>> 31;
  }
  fillSpareLanes(count);
  return count;
}

/** Lists a path down each tree, for the row that begins at `start`. */
function listTrees(count: number, start: number, rowCount: number): void {
  const { places, starts } = tile;
  for (let tree = 0; tree < count; tree++) {
    places[tree] = tree * rowCount;
    starts[tree] = start;
  }
  fillSpareLanes(count);
}

/** They repeat the first path. */
function fillSpareLanes(count: number): void {
  const { places, starts } = tile;
  for (let spare = count; spare % LANES !== 0; spare++) {
    places[spare] = places[0];
    starts[spare] = starts[0];
  }
}
