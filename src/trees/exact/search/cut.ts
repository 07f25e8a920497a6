import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { bestSplit } from "./best-split.ts";

/** Loads the codes of the leading cut's axis, and returns the highest that goes left. */
export function loadCut(axis: Axis): number {
  const { codes } = work;
  axis.loadCodes();
  if (bestSplit.lowPosition < 0) findNeighbours(axis);
  const cutCode = codes[bestSplit.lowPosition];
  if (cutCode < codes[bestSplit.highPosition]) return cutCode;
  // The cut runs through a shared code, so the rows above it take the next.
  const lastLeft = axis.valueAt(bestSplit.lowPosition);
  for (let position = 0, { size } = node; position < size; position++) {
    if (codes[position] === cutCode && axis.valueAt(position) > lastLeft) codes[position]++;
  }
  return cutCode;
}

/** From the loaded codes, finds the rows on either side of a leading cut known only by its code. */
function findNeighbours(axis: Axis): void {
  const { codes } = work;
  const { cutCode } = bestSplit;
  // Where a code stands for several values, a row with the same code may lie nearer.
  const slack = +!axis.isExact;
  let low = -1;
  let high = -1;
  let lowGap = 0x10000;
  let highGap = 0x10000;
  for (let position = 0, { size } = node; position < size; position++) {
    // The mask turns a gap on the wrong side into a large one, which saves a branch on the side.
    const below = (cutCode - codes[position]) & 0xfffff;
    const above = (codes[position] - cutCode - 1) & 0xfffff;
    if (below < lowGap + slack && (below < lowGap || axis.valueAt(position) > axis.valueAt(low))) {
      lowGap = below;
      low = position;
    }
    if (
      above < highGap + slack &&
      (above < highGap || axis.valueAt(position) < axis.valueAt(high))
    ) {
      highGap = above;
      high = position;
    }
    if (lowGap + highGap + slack === 0) break;
  }
  bestSplit.lowPosition = low;
  bestSplit.highPosition = high;
}
