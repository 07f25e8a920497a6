import type { Feature } from "../inputs/bins.ts";
import { histogram, MOST_CELLS } from "./histogram.ts";
import { gradientOf } from "./packing.ts";
import type { LeafSplit } from "./split.ts";

/** Added to a category's curvature when they are sorted, so that rare ones stay in the middle. */
const CATEGORY_SMOOTHING = 50;

/** A leaf's categories in order, and what they are ordered by. */
const sorted = /* @__PURE__ */ new Int32Array(32);
const steps = /* @__PURE__ */ new Float64Array(32);

/** The best subset lies at one end of the categories sorted by their steps (Fisher, 1958). */
export function searchSubsets(split: LeafSplit, feature: Feature, start: number): void {
  if (boundSubsets(split, feature, start) <= split.score) return;
  const { cells } = histogram;
  const smoothing = CATEGORY_SMOOTHING / split.packing.curvatureUnit;
  let count = 0;
  for (let bin = 0; bin < feature.binCount; bin++) {
    const cell = cells[start + bin];
    if (cell === 0) continue;
    const gradient = gradientOf(cell);
    const curvature = cell - gradient;
    const step = (gradient - split.slope * curvature) / (curvature + smoothing);
    let place = count++;
    for (; place > 0 && steps[place - 1] > step; place--) {
      steps[place] = steps[place - 1];
      sorted[place] = sorted[place - 1];
    }
    steps[place] = step;
    sorted[place] = bin;
  }
  for (let place = 0; place < count; place++)
    cells[MOST_CELLS + place] = cells[start + sorted[place]];
  const last = split.scan(feature, MOST_CELLS, MOST_CELLS + count - 1, 0) - MOST_CELLS;
  if (last < 0) return;
  // Categories that the leaf lacks follow the larger side.
  const isRightLarger = split.isRightLarger();
  let leftBins = isRightLarger ? 0 : -1;
  for (let place = 0; place < count; place++) {
    if (place <= last === isRightLarger) leftBins ^= 1 << sorted[place];
  }
  split.keep(feature, leftBins, (leftBins & 1) === 0);
}

/** No subset scores more than parting every category from every other would. */
function boundSubsets(split: LeafSplit, { binCount }: Feature, start: number): number {
  const { cells } = histogram;
  const { slope, intercept, lambda } = split;
  let gain = lambda && (2 * intercept * intercept) / lambda;
  for (let cell = start; cell < start + binCount; cell++) {
    const gradient = gradientOf(cells[cell]);
    const curvature = cells[cell] - gradient;
    const d = gradient - slope * curvature;
    if (curvature > 0) gain += (d * d) / curvature;
  }
  return gain / (split.curvature + 2 * lambda);
}
