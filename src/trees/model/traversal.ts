import { type Lanes, maskedLanes, plainLanes, singleLane, testedLanes } from "./lanes.ts";
import { isLeaf, keyOf, leafOf, LEFT, leftOf, MAX_COLUMNS, type Nodes } from "./nodes.ts";
import { FIRST_NODES, loadTile, reserveTile, tile, TILE_NODES, TILE_ROWS } from "./tile.ts";
import { addWalkers, finishWalkers } from "./walkers.ts";

/** Copying a tree into the tile pays once there is a row for about this many of its nodes. */
const NODES_PER_ROW = 128;
/** A step outside the tile costs about as much as copying this many cells into it. */
const CELLS_PER_STEP = 8;
/** A tree is lopsided if its leaves lie this many times as deep as a balanced tree's. */
const LOPSIDED = 3;
/** All the trees are copied for lone rows once a path has been walked outside for this many of their nodes. */
const NODES_PER_SLOW_PATH = 32;
const LANES = 8;

/** Counts the copies of trees into the tile, so that a traversal can tell if its own is still there. */
let copyCount = 0;

/** The rows `first` up to `end` are in the tile, and `count` of them are listed in its `places`. */
export interface Paths {
  readonly first: number;
  readonly end: number;
  readonly width: number;
  /** See `loadTile`. */
  readonly mask: number;
  count: number;
}

/** Takes rows down a fixed list of trees, in whichever way suits the number of rows. */
export class Traversal {
  readonly #trees: readonly Nodes[];
  readonly #hasMasks: boolean;
  readonly #arePlain: boolean;
  readonly #runInLanes: Lanes;
  readonly #runBatch: Lanes;
  readonly #nodeCount: number;
  /** About how many steps take one row down all the trees. */
  readonly #stepCount: number;
  /** The paths walked outside the tile since all the trees were last copied into it. */
  #slowPaths = 0;
  #ownCopy = -1;

  constructor(trees: readonly Nodes[]) {
    this.#trees = trees;
    this.#hasMasks = trees.some((nodes) => nodes.hasMasks);
    const hasTests = trees.some((nodes) => nodes.tests.length > 0);
    this.#arePlain = !this.#hasMasks && !hasTests;
    this.#runInLanes = hasTests ? testedLanes : this.#hasMasks ? maskedLanes : plainLanes;
    // A model's trees are much alike.
    const isSingle = this.#arePlain && trees.length > 0 && isLopsided(trees[0]);
    this.#runBatch = isSingle ? singleLane : this.#runInLanes;
    this.#nodeCount = trees.reduce((total, nodes) => total + nodes.count, 0);
    this.#stepCount = trees.reduce((total, nodes) => total + Math.log2(nodes.count), 0);
  }

  /**
   * Writes to `keys[tree * rowCount + row]` the answer of the leaf that each row of `values` reaches in
   * each tree. With `skipsNegative`, it leaves alone the keys that are negative already.
   */
  findLeaves(values: Float64Array, width: number, keys: Int32Array, skipsNegative: boolean): void {
    const treeCount = this.#trees.length;
    const rowCount = (values.length / width) | 0;
    if (CELLS_PER_STEP * this.#stepCount < width) {
      this.#trees.forEach((nodes, tree) =>
        walkInPlace(
          nodes,
          values,
          width,
          keys.subarray(tree * rowCount, (tree + 1) * rowCount),
          skipsNegative,
        ),
      );
      return;
    }
    if (
      rowCount < LANES &&
      !skipsNegative &&
      values.length <= MAX_COLUMNS &&
      this.#holdsTile(rowCount)
    ) {
      const mask = loadTile(values, this.#hasMasks);
      for (let row = 0; row < rowCount; row++) {
        listTrees(treeCount, row * width, rowCount);
        this.#runInLanes(treeCount, -1, mask, keys, row, this.#trees);
      }
      return;
    }
    this.forEachTile(values, width, (paths) =>
      this.walk(0, treeCount, paths, keys, rowCount, skipsNegative),
    );
  }

  /** Copies the rows into the tile, as many at a time as fit, and lists a path for each. */
  forEachTile(values: Float64Array, width: number, visit: (paths: Paths) => void): void {
    const rowCount = (values.length / width) | 0;
    const tileRows = Math.min(TILE_ROWS, (MAX_COLUMNS / width) | 0);
    reserveTile(1);
    for (let first = 0; first < rowCount; first += tileRows) {
      const end = Math.min(first + tileRows, rowCount);
      const mask = loadTile(values.subarray(first * width, end * width), this.#hasMasks);
      const paths = { first, end, width, mask, count: 0 };
      listRows(paths, null, 0);
      visit(paths);
    }
  }

  /**
   * Takes the listed rows down the trees `from` up to `to`, and writes the answers to
   * `keys[(tree - from) * stride + row]`. `skipsNegative` lists the rows afresh for each tree.
   */
  walk(
    from: number,
    to: number,
    paths: Paths,
    keys: Int32Array,
    stride: number,
    skipsNegative: boolean = false,
  ): void {
    const trees = this.#trees;
    const { mask } = paths;
    let walking = 0;
    for (let tree = from; tree < to; tree++) {
      const firstKey = (tree - from) * stride;
      if (skipsNegative) listRows(paths, keys, firstKey);
      const { count } = paths;
      if (count >= LANES && suitsLanes(trees[tree], count)) {
        copyCount++;
        tile.words.set(trees[tree].words);
        fillSpareLanes(count);
        this.#runBatch(count, 0, mask, keys, firstKey, [trees[tree]]);
      } else {
        walking = addWalkers(tree, count, firstKey, walking);
      }
      if (walking < TILE_ROWS / 16 && tree < to - 1) continue;
      finishWalkers(trees, this.#arePlain, mask, keys, walking);
      walking = 0;
    }
  }

  /**
   * Whether all the trees are in the tile, where a lone row can go down eight at a time. They are copied
   * there only once such rows have cost about twice what the copy does, so models may take turns.
   */
  #holdsTile(rowCount: number): boolean {
    if (this.#ownCopy === copyCount) return true;
    const trees = this.#trees;
    const fits =
      this.#nodeCount <= TILE_NODES && trees.length >= LANES && trees.length <= TILE_ROWS;
    if (!fits || trees.some(hasCombinations)) return false;
    if ((this.#slowPaths += rowCount * trees.length) < this.#nodeCount / NODES_PER_SLOW_PATH)
      return false;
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

/** For trees that read so little of a row that it is best left where it lies. */
function walkInPlace(
  nodes: Nodes,
  values: Float64Array,
  width: number,
  keys: Int32Array,
  skipsNegative: boolean,
): void {
  for (let row = 0; row < keys.length; row++) {
    if (!skipsNegative || keys[row] >= 0)
      keys[row] = keyOf(nodes, leafOf(nodes, 0, values, row * width));
  }
}

function isLopsided(nodes: Nodes): boolean {
  const depths = new Int32Array(nodes.count);
  let total = 0;
  for (let node = 0; node < nodes.count; node++) {
    const left = leftOf(nodes, node);
    if (isLeaf(nodes, node)) total += depths[node];
    else depths[left] = depths[left + 1] = depths[node] + 1;
  }
  const leafCount = (nodes.count + 1) / 2;
  return total > LOPSIDED * leafCount * Math.log2(leafCount);
}

/** Their steps are so long that lanes gain nothing. */
function hasCombinations({ scaling }: Nodes): boolean {
  return scaling !== null;
}

function suitsLanes(nodes: Nodes, rowCount: number): boolean {
  return !hasCombinations(nodes) && nodes.count <= Math.min(FIRST_NODES, NODES_PER_ROW * rowCount);
}

/** Lists a path for each of the tile's rows, but not those with a negative key. */
function listRows(paths: Paths, keys: Int32Array | null, firstKey: number): void {
  const { places, starts } = tile;
  const { first, end, width } = paths;
  let count = 0;
  for (let row = first; row < end; row++) {
    places[count] = row;
    starts[count] = (row - first) * width;
    count += keys === null ? 1 : ~keys[firstKey + row] >>> 31;
  }
  paths.count = count;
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
