import { quickSum } from "../../core/arrays.ts";
import { INPUT, KEY, LEFT, MAX_COLUMNS, OTHER } from "./nodes.ts";
import { pin, pinnedArrays } from "../pinned.ts";

/** The most rows that go down a tree together. */
export const TILE_ROWS = 8192;
/** The most nodes that can be copied into the tile. */
export const TILE_NODES = 2 ** 22;
/** Room for that many is made only when it is needed. */
export const FIRST_NODES = 2 ** 19;

/** Where prediction works. Its memory is touched only as far as it is used. */
interface Tile {
  /**
   * Some rows of the table. If any value is missing they are repeated from `MAX_COLUMNS` on, with +∞
   * for NaN. A split's input then reads the copy in which missing values compare to its side.
   */
  readonly cells: Float64Array;
  /** For masked subsets: the bit that each cell picks. */
  readonly bits: Uint8Array;
  /** For each path to walk: its place among the keys, its row's start in `cells`, and its tree's root. */
  readonly places: Int32Array;
  readonly starts: Int32Array;
  readonly roots: Int32Array;
  /** A copy of some trees, and views of it in which a node's fields share the index of its first word. */
  readonly words: Int32Array;
  readonly inputs: Int32Array;
  readonly lefts: Int32Array;
  readonly thresholds: Float64Array;
  /** See `addWalkers`. */
  readonly walkers: Int32Array;
}

export const tile: Tile = /* @__PURE__ */ pinnedArrays();

function allocate(nodeCount: number): Tile {
  // The views are equally long, so that V8 checks an index once for them all.
  const buffer = new ArrayBuffer(16 * (nodeCount + 1));
  const from = (word: number): Int32Array => new Int32Array(buffer, 4 * word, 4 * nodeCount);
  return {
    cells: new Float64Array(2 * MAX_COLUMNS),
    bits: new Uint8Array(2 * MAX_COLUMNS),
    places: new Int32Array(TILE_ROWS + 8),
    roots: new Int32Array(TILE_ROWS + 8),
    starts: new Int32Array(TILE_ROWS + 8),
    words: from(KEY),
    inputs: from(INPUT),
    lefts: from(LEFT),
    thresholds: new Float64Array(buffer, 0, 2 * nodeCount),
    walkers: new Int32Array(4 * 2 * TILE_ROWS),
  };
}

/** Readies the tile for `nodeCount` nodes. If it must grow, it forgets what it held. */
export function reserveTile(nodeCount: number): void {
  if (tile.words && 4 * nodeCount <= tile.words.length) return;
  pin(tile, allocate(nodeCount > FIRST_NODES ? TILE_NODES : FIRST_NODES));
}

/** Copies `values` into the tile. Returns the mask to apply to an index into `cells`. */
export function loadTile(values: Float64Array, hasMasks: boolean): number {
  const { cells, bits } = tile;
  const count = values.length | 0;
  cells.set(values);
  // Only a category's bit is ever read, and NaN picks `OTHER`.
  for (let at = 0; hasMasks && at < count; at++)
    bits[at] = OTHER ^ ((OTHER ^ cells[at]) * +(cells[at] < OTHER));
  // Finite values may add up to ±∞ and so to NaN, which only costs a needless copy.
  if (!Number.isNaN(quickSum(values, 0, count))) return MAX_COLUMNS - 1;
  for (let at = 0; at < count; at++) {
    cells[MAX_COLUMNS + at] = cells[at] === cells[at] ? cells[at] : Infinity;
  }
  return 2 * MAX_COLUMNS - 1;
}
