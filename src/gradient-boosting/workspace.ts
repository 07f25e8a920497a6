import { pin, pinnedArrays } from "../trees/pinned.ts";

/** The arrays in which a round is worked. Nothing in them outlives it, so fits can take turns. */
interface Workspace {
  /** What the loss says of each training row, times the row's weight. */
  readonly gradients: Float64Array;
  readonly curvatures: Float64Array;
  /** The two in one number: see `pack`. */
  readonly packed: Float64Array;
  /** Two lists of all the rows, end to end. Levels of a tree take turns to hold their rows in them. */
  readonly lists: Int32Array;
  /** Output after output, each row's leaf in the newest tree. */
  readonly leaves: Uint16Array;
  /** Sums or steps, by node. */
  readonly byNode: Float64Array;
  /** By bin, 1 if the split being made sends it right. */
  readonly sides: Uint8Array;
}

/** Some rows: a stretch of `work.lists`. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export const work: Workspace = /* @__PURE__ */ pinnedArrays();

/** A row's node is kept in 16 bits. */
export const MOST_LEAVES = 2 ** 15;
/** Replacing the arrays is costly, so the least sizes suit most data. */
const LEAST_ROWS = 2 ** 16;
const LEAST_LEAVES = 2 ** 18;

export function reserveWorkspace(rowCount: number, outputCount: number): void {
  if (work.packed?.length >= rowCount && work.leaves.length >= rowCount * outputCount) return;
  // A little more, since the next fold may have it.
  const rows = rowCount + (rowCount >> 6);
  allocate(Math.max(rows, LEAST_ROWS), Math.max(rows * outputCount, LEAST_LEAVES));
}

/** Frees what a large fit took. */
export function releaseWorkspace(): void {
  if (work.packed.length > 4 * LEAST_ROWS || work.leaves.length > 8 * LEAST_LEAVES)
    allocate(LEAST_ROWS, LEAST_LEAVES);
}

function allocate(rows: number, leaves: number): void {
  pin(work, {
    gradients: new Float64Array(rows),
    curvatures: new Float64Array(rows),
    packed: new Float64Array(rows),
    lists: new Int32Array(2 * rows),
    leaves: new Uint16Array(leaves),
    byNode: new Float64Array(4 * MOST_LEAVES),
    sides: new Uint8Array(256),
  });
}

export function sizeOf({ start, end }: Stretch): number {
  return end - start;
}

/** A view of the rows, which lasts until the next tree. */
export function rowsOf({ start, end }: Stretch): Int32Array {
  return work.lists.subarray(start, end);
}
