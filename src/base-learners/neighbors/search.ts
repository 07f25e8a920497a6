import type { ScaledRows } from "../scaling.ts";
import { buildKdTree, type KdTree, middleOf } from "./kd-tree.ts";
import { Neighborhood } from "./neighborhood.ts";
import type { Points } from "./points.ts";

/** A scan asks whether its points are out of reach after every so many axes. */
const AXES_AT_ONCE = 16;

/**
 * The exact search for nearest neighbours. A k-d tree rules leaves out, and the others are scanned.
 * Among many independent numbers it rules out none, and the search is a scan of every point.
 */
export class NeighborSearch {
  readonly #points: Points;
  readonly #tree: KdTree;
  readonly #found: Neighborhood;
  readonly #numbers: Float64Array;
  readonly #slots: Int32Array;
  /** The query's distance from the current node's box along each axis. */
  readonly #offsets: Float64Array;

  constructor(points: Points, neighborCount: number) {
    this.#points = points;
    this.#tree = buildKdTree(points);
    this.#found = new Neighborhood(neighborCount, points.repeats);
    this.#numbers = new Float64Array(points.numberWidth);
    this.#slots = new Int32Array(points.slotWidth);
    this.#offsets = new Float64Array(points.numberWidth);
  }

  /** The neighbours of one row of the queries. The next call reuses the result. */
  find({ numbers, numberWidth, slots, slotWidth }: ScaledRows, row: number): Neighborhood {
    this.#numbers.set(numbers.subarray(row * numberWidth, (row + 1) * numberWidth));
    this.#slots.set(slots.subarray(row * slotWidth, (row + 1) * slotWidth));
    this.#found.clear();
    this.#visit(1, 0, this.#points.count, 0);
    this.#found.settle();
    return this.#found;
  }

  /**
   * Searches a node's nearer child, then the other if its box is within reach (Arya and Mount).
   * `gap` is the squared distance to the node's own box.
   */
  #visit(node: number, from: number, to: number, gap: number): void {
    const { axes, edges } = this.#tree;
    const axis = axes[node];
    if (axis < 0) return this.#scan(from, to);
    const middle = middleOf(from, to);
    const pastLeft = this.#numbers[axis] - edges[2 * node];
    const beforeRight = edges[2 * node + 1] - this.#numbers[axis];
    const isLeft = pastLeft < beforeRight;
    if (isLeft) this.#visit(2 * node, from, middle, gap);
    else this.#visit(2 * node + 1, middle, to, gap);

    const offset = isLeft ? beforeRight : pastLeft;
    const previous = this.#offsets[axis];
    const farGap = gap + (offset - previous) * (offset + previous);
    if (farGap > this.#found.limit) return;
    this.#offsets[axis] = offset;
    if (isLeft) this.#visit(2 * node + 1, middle, to, farGap);
    else this.#visit(2 * node, from, middle, farGap);
    this.#offsets[axis] = previous;
  }

  /** Measures four points at a time, so that no sum waits for another. */
  #scan(from: number, to: number): void {
    const { numbers } = this.#tree;
    const query = this.#numbers;
    const width = query.length | 0;
    for (let at = from; at < to; at += 4) {
      const { limit } = this.#found;
      const a = Math.imul(at, width);
      const b = Math.imul(Math.min(at + 1, to - 1), width);
      const c = Math.imul(Math.min(at + 2, to - 1), width);
      const d = Math.imul(Math.min(at + 3, to - 1), width);
      // prettier-ignore
      let sumA = 0, sumB = 0, sumC = 0, sumD = 0;
      let isInReach = 1;
      for (let axis = 0; axis < width && isInReach;) {
        for (const end = Math.min(axis + AXES_AT_ONCE, width); axis < end; axis++) {
          const value = query[axis];
          sumA += (numbers[(a + axis) | 0] - value) ** 2;
          sumB += (numbers[(b + axis) | 0] - value) ** 2;
          sumC += (numbers[(c + axis) | 0] - value) ** 2;
          sumD += (numbers[(d + axis) | 0] - value) ** 2;
        }
        isInReach = +(sumA <= limit) | +(sumB <= limit) | +(sumC <= limit) | +(sumD <= limit);
      }
      if (!isInReach) continue;
      if (sumA <= limit) this.#offer(at, sumA);
      if (sumB <= limit && at + 1 < to) this.#offer(at + 1, sumB);
      if (sumC <= limit && at + 2 < to) this.#offer(at + 2, sumC);
      if (sumD <= limit && at + 3 < to) this.#offer(at + 3, sumD);
    }
  }

  /** Adds the one-hot categories: two differ in two places, and one from none in one place. */
  #offer(position: number, distance: number): void {
    const { slots, slotWidth } = this.#points;
    const point = this.#tree.order[position];
    let differences = 0;
    for (let input = 0; input < slotWidth; input++) {
      const own = this.#slots[input];
      const other = slots[point * slotWidth + input];
      differences += +(own !== other) * (+(own >= 0) + +(other >= 0));
    }
    if (distance + differences <= this.#found.limit) this.#found.add(point, distance + differences);
  }
}
