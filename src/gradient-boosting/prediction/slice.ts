import { pin, pinnedArrays } from "../../trees/pinned.ts";

/** The rows that go down a tree together. A set of them is a bit for each, in `WORDS` words. */
export const SLICE = 128;
export const WORDS = 4;
/** The most leaves in a tree that a slice goes down. */
export const MOST_SLICED_LEAVES = 32;

/** The arrays in which a slice is predicted. Nothing in them outlives one call. */
interface Slice {
  /** By test, the rows that go right. */
  readonly masks: Int32Array;
  /** Of the column in hand: the rows that lack it, and by place among its points, the rows there. */
  readonly missing: Int32Array;
  readonly buckets: Int32Array;
  /** The row of each value that is searched for. */
  readonly rows: Uint8Array;
  /** Of the tree in hand: each leaf's rows and step. */
  readonly reach: Int32Array;
  readonly steps: Float64Array;
  /** Output after output, the rows' scores. */
  readonly sums: Float64Array;
}

export const slice: Slice = /* @__PURE__ */ pinnedArrays();

/** Replacing the arrays is costly, so the least size suits most models. */
const LEAST_SIZE = 2 ** 17;

/** Makes room for `size` entries in each array whose size depends on the model. */
export function reserveSlice(size: number): void {
  if (slice.masks?.length >= size) return;
  const room = Math.max(LEAST_SIZE, 2 * size);
  pin(slice, {
    masks: new Int32Array(room),
    missing: new Int32Array(WORDS),
    buckets: new Int32Array(room),
    rows: new Uint8Array(SLICE),
    reach: new Int32Array(WORDS * MOST_SLICED_LEAVES),
    steps: new Float64Array(MOST_SLICED_LEAVES),
    sums: new Float64Array(room),
  });
}
