import { MAX_CLASSES } from "../../core/data/labels.ts";
import { pin, pinnedArrays } from "../pinned.ts";

/** The most categories in one column, and the highest code. */
export const MAX_CODE = 65_535;
/** The most bins in one histogram of a numeric input. */
export const MAX_BINS = 1024;
/** The most suspect bins that can wait for a second look. */
export const MAX_SUSPECTS = 8 * MAX_BINS;

/** The arrays in which a tree grows. */
export interface Workspace {
  // The tree's rows with their weights and targets, each open node's in one range.
  readonly treeRows: Int32Array;
  readonly treeWeights: Float64Array;
  readonly treeTargets: Float64Array;

  // The node being split, by a row's position in it. Nothing from here on outlives the node.
  readonly rows: Int32Array;
  readonly weights: Float64Array;
  readonly targets: Float64Array;
  /** Classification: the row's class, renumbered among the classes in the node. */
  readonly slots: Uint16Array;
  /**
   * Regression: weight × (target − mean) ÷ spread, so that the targets' scale cannot matter.
   * Two classes: the row's weight if it is of the second, and otherwise 0.
   */
  readonly residuals: Float64Array;
  /** The row's code on the axis in hand. */
  readonly codes: Uint16Array;
  /** Computed values: one half for the candidate on trial, and one for the leader. */
  readonly values: Float64Array;
  readonly picked: Int32Array;
  /** By row of the table: see `numberRows`. */
  readonly rowNumbers: Int32Array;

  // For `sortItems`.
  readonly keys: Float64Array;
  readonly items: Int32Array;
  readonly spareKeys: Float64Array;
  readonly spareItems: Int32Array;
  /** The sparse search also keeps its items' codes, and then their bins, here. */
  readonly buckets: Uint16Array;
  readonly bucketEnds: Int32Array;
  /** For `sortCodes`, by bin number: 0 between uses. */
  readonly binEnds: Int32Array;

  // By slot: the class, its weight in the node and on the left, and a figure of the criterion's.
  readonly classes: Int32Array;
  readonly classWeights: Float64Array;
  readonly left: Float64Array;
  readonly terms: Float64Array;
  /** Four running totals for each slot, so that consecutive rows need not wait for each other. */
  readonly tallies: Float64Array;
  /** By class: its slot, or −1. */
  readonly slotOfClass: Int32Array;

  /** For entropy: x ln x for small whole numbers, which bootstrap weights are. */
  readonly xLogXs: Float64Array;

  // For histograms.
  readonly cells: Float64Array;
  /** Bins that may hide a better cut between their own rows, and the most that it could gain. */
  readonly suspects: Int32Array;
  readonly bounds: Float64Array;
  /** By bin number: 1 if its rows are wanted, and where the next of them goes. */
  readonly isWanted: Uint8Array;
  readonly places: Int32Array;
  /** By code: 0 between uses. */
  readonly byCode: Int32Array;
}

function allocate(rows: number, cells: number): Workspace {
  return {
    treeRows: new Int32Array(rows),
    treeWeights: new Float64Array(rows),
    treeTargets: new Float64Array(rows),
    rows: new Int32Array(rows),
    targets: new Float64Array(rows),
    weights: new Float64Array(rows),
    slots: new Uint16Array(rows),
    residuals: new Float64Array(rows),
    codes: new Uint16Array(rows),
    values: new Float64Array(2 * rows),
    picked: new Int32Array(rows),
    rowNumbers: new Int32Array(rows),
    keys: new Float64Array(rows),
    items: new Int32Array(rows),
    spareKeys: new Float64Array(rows),
    spareItems: new Int32Array(rows),
    buckets: new Uint16Array(rows),
    binEnds: new Int32Array(MAX_BINS + 2),
    bucketEnds: new Int32Array(2 ** 16),
    classes: new Int32Array(MAX_CLASSES),
    classWeights: new Float64Array(MAX_CLASSES),
    left: new Float64Array(MAX_CLASSES),
    terms: new Float64Array(MAX_CLASSES),
    tallies: new Float64Array(4 * MAX_CLASSES),
    slotOfClass: new Int32Array(MAX_CLASSES).fill(-1),
    xLogXs: new Float64Array(4096).map((_, x) => x && x * Math.log(x)),
    cells: new Float64Array(cells),
    suspects: new Int32Array(MAX_SUSPECTS),
    bounds: new Float64Array(MAX_SUSPECTS),
    isWanted: new Uint8Array(MAX_BINS + 1),
    places: new Int32Array(MAX_BINS + 1),
    byCode: new Int32Array(MAX_CODE + 1),
  };
}

/** The thread's one workspace. Growth pauses only between nodes, so fits can take turns in it. */
export const work: Workspace = /* @__PURE__ */ pinnedArrays();

// Replacing the arrays is costly, so the least sizes suit most data, and sizes are powers of two.
const LEAST_ROWS = 2 ** 17;
const LEAST_CELLS = 2 ** 17;

let installed: Workspace | undefined;
let turn = 0;

function install(arrays: Workspace): void {
  pin(work, (installed = arrays), [arrays.slotOfClass, arrays.xLogXs]);
}

/** Takes the workspace. What was left in it is intact if no turn has begun since the last. */
export function beginTurn(): number {
  return ++turn;
}

function sizeFor(needed: number, least: number): number {
  return Math.max(least, 2 ** Math.ceil(Math.log2(needed)));
}

/** Enlarges `cells` to at least `count`, keeping what the workspace holds. */
export function growCells(count: number): void {
  const cells = new Float64Array(sizeFor(count, LEAST_CELLS));
  cells.set(work.cells);
  install({ ...(installed as Workspace), cells });
}

/** Restores the arrays that must be blank between uses, after a fit that stopped halfway. */
export function wipeWorkspace(): void {
  for (const array of [work.binEnds, work.tallies, work.isWanted, work.byCode]) array.fill(0);
  work.slotOfClass.fill(-1);
}

let userCount = 0;
const users = /* @__PURE__ */ new FinalizationRegistry<null>(() => {
  const isLarge = work.rows.length > 2 * LEAST_ROWS || work.cells.length > 16 * LEAST_CELLS;
  if (--userCount === 0 && isLarge) install(allocate(LEAST_ROWS, LEAST_CELLS));
});

/** Makes room for nodes of `rowCount` rows while `user` lives. A large workspace goes with its users. */
export function reserveWorkspace(user: object, rowCount: number): void {
  // The spare rows let a loop that takes several at a time run past the node's end.
  const needed = rowCount + 8;
  beginTurn();
  if (!installed || work.rows.length < needed) {
    install(allocate(sizeFor(needed, LEAST_ROWS), LEAST_CELLS));
  }
  userCount++;
  users.register(user, null);
}
