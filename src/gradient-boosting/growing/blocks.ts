import type { Feature } from "../inputs/bins.ts";
import { histogram } from "./histogram.ts";
import { countOf, CURVATURE_STEP, gradientOf } from "./packing.ts";
import type { LeafSplit } from "./split.ts";

/** Cuts are ruled out this many at a time. */
export const BLOCK = 16;

/** Within a block, d can stray from its values at the two ends by no more than the cells' sizes allow. */
export function boundBlocks(
  split: LeafSplit,
  feature: Feature,
  start: number,
  end: number,
  missingGoesLeft: boolean,
  block: number,
): void {
  const { cells, bounds, lefts } = histogram;
  const { slope, intercept, lambda } = split;
  const rightmost = split.curvature + lambda;
  // Sizes of packed cells count their curvature too, which only loosens the bound.
  const drift = Math.abs(slope) + 1;
  let left = missingGoesLeft ? cells[start] : 0;
  let curvature = left - gradientOf(left);
  let d = left - curvature - slope * curvature - intercept;
  let sides = (curvature + lambda) * (rightmost - curvature);
  for (let at = (start + 1) | 0; at + BLOCK <= end; block++) {
    let size = 0;
    // prettier-ignore
    for (const last = (at + BLOCK) | 0; at < last; at = (at + 8) | 0) {
      const a = cells[at], b = cells[(at + 1) | 0], c = cells[(at + 2) | 0], e = cells[(at + 3) | 0];
      const f = cells[(at + 4) | 0], g = cells[(at + 5) | 0], h = cells[(at + 6) | 0], i = cells[(at + 7) | 0];
      left += a + b + (c + e) + (f + g + (h + i));
      size += Math.abs(a) + Math.abs(b) + (Math.abs(c) + Math.abs(e)) + (Math.abs(f) + Math.abs(g) + (Math.abs(h) + Math.abs(i)));
    }
    const gradient = gradientOf(left);
    const curvatureAfter = left - gradient;
    const dAfter = gradient - slope * curvatureAfter - intercept;
    const sidesAfter = (curvatureAfter + lambda) * (rightmost - curvatureAfter);
    const most = Math.abs(d + dAfter) + size + drift * (curvatureAfter - curvature);
    // Twice the lesser of the two, with no branch.
    bounds[block] =
      size && (most * most) / (2 * (sides + sidesAfter - Math.abs(sides - sidesAfter)));
    lefts[block] = left;
    // A hair less, so that the scan finds this cut, or an earlier one as good.
    if (
      dAfter * dAfter > split.score * sidesAfter &&
      split.allows(split.directionOf(feature), curvatureAfter, dAfter)
    )
      split.score = Math.max(split.score, ((dAfter * dAfter) / sidesAfter) * (1 - 2 ** -30));
    curvature = curvatureAfter;
    d = dAfter;
    sides = sidesAfter;
  }
}

/** Scans the blocks that might win, and the cells after the last whole block. */
export function scanBlocks(
  split: LeafSplit,
  feature: Feature,
  start: number,
  end: number,
  missingGoesLeft: boolean,
  block: number,
): void {
  const { cells, bounds, lefts } = histogram;
  const missing = cells[start];
  let left = missingGoesLeft ? missing : 0;
  for (let first = start + 1; first < end; first += BLOCK, left = lefts[block++]) {
    const isWhole = first + BLOCK <= end;
    if (isWhole && !(bounds[block] > split.score)) continue;
    if (isNearEdge(split, left, isWhole ? lefts[block] : split.total)) continue;
    const best = split.scan(feature, first, isWhole ? first + BLOCK : end, left);
    if (best >= 0)
      split.keep(feature, best - start, missing === 0 ? split.isRightLarger() : !missingGoesLeft);
  }
}

/** Whether every cut between these two packed sums leaves a side too few rows, or too little curvature. */
function isNearEdge(split: LeafSplit, before: number, after: number): boolean {
  const right = split.total - before;
  if (after - gradientOf(after) < split.least || right - gradientOf(right) < split.least)
    return true;
  const least = split.rules.minSamplesLeaf;
  return (
    split.rowCount < CURVATURE_STEP &&
    (countOf(after) < least || split.rowCount - countOf(before) < least)
  );
}
