import { gatherRows, range } from "../../core/arrays.ts";
import type { ScaledRows } from "../scaling.ts";

const LEAF_SIZE = 32;
/** How many of a node's points are consulted for its widest axis. */
const CONSULTED = 24;

/**
 * A balanced k-d tree over the points' numbers. The root is node 1 and covers all positions in
 * `order`. Node i cuts its range at `middleOf`, and has the children 2i and 2i + 1.
 */
export interface KdTree {
  /** The point at each position. */
  readonly order: Int32Array;
  /** The points' numbers in that order, so that a leaf's lie together. */
  readonly numbers: Float64Array;
  /** The axis that each node cuts; −1 for a leaf. */
  readonly axes: Int32Array;
  /** For each node, the largest coordinate on the left and the smallest on the right. */
  readonly edges: Float64Array;
}

export function middleOf(from: number, to: number): number {
  return (from + to) >>> 1;
}

export function buildKdTree(points: ScaledRows): KdTree {
  const { count, numbers, numberWidth: width } = points;
  const order = range(count);
  const axes = new Int32Array(4 * Math.ceil(count / LEAF_SIZE)).fill(-1);
  const edges = new Float64Array(2 * axes.length);
  const keys = new Float64Array(count);

  // Each call halves its range, so the recursion is shallow.
  function split(node: number, from: number, to: number): void {
    if (to - from <= LEAF_SIZE || width === 0) return;
    const axis = widestAxis(points, order.subarray(from, to));
    for (let at = from; at < to; at++) keys[at] = numbers[order[at] * width + axis];
    const middle = middleOf(from, to);
    quickselect(keys, order, from, to, middle);
    let leftEdge = -Infinity;
    for (let at = from; at < middle; at++) if (keys[at] > leftEdge) leftEdge = keys[at];
    axes[node] = axis;
    edges[2 * node] = leftEdge;
    edges[2 * node + 1] = keys[middle];
    split(2 * node, from, middle);
    split(2 * node + 1, middle, to);
  }
  split(1, 0, count);
  return { order, numbers: gatherRows(numbers, width, order), axes, edges };
}

/** The axis along which neighbours in a sample of the `members` differ most. */
function widestAxis({ numbers, numberWidth }: ScaledRows, members: Int32Array): number {
  const stride = Math.ceil(members.length / CONSULTED);
  let widest = 0;
  let widestSpread = 0;
  for (let axis = 0; axis < numberWidth; axis++) {
    let spread = 0;
    for (let at = stride; at < members.length; at += stride) {
      const value = numbers[members[at] * numberWidth + axis];
      spread += Math.abs(value - numbers[members[at - stride] * numberWidth + axis]);
    }
    if (spread <= widestSpread) continue;
    widest = axis;
    widestSpread = spread;
  }
  return widest;
}

/** Reorders a range so that no key before `target` is above it, and none after it below. */
function quickselect(
  keys: Float64Array,
  order: Int32Array,
  from: number,
  to: number,
  target: number,
): void {
  // Pivots at irregular places keep sorted and periodic data from being the worst case.
  for (let place = 0.5; to - from > 1; place = (place + Math.SQRT2) % 1) {
    const pivot = keys[from + Math.floor(place * (to - from))];
    let low = from;
    let high = to - 1;
    while (low <= high) {
      while (keys[low] < pivot) low++;
      while (keys[high] > pivot) high--;
      if (low > high) break;
      [keys[low], keys[high]] = [keys[high], keys[low]];
      [order[low], order[high]] = [order[high], order[low]];
      low++;
      high--;
    }
    if (target <= high) to = high + 1;
    else if (target >= low) from = low;
    else return;
  }
}
