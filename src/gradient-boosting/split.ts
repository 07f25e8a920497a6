import type { Feature } from "./bins.ts";
import { histogram, MOST_CELLS } from "./histogram.ts";
import { CURVATURE_STEP, gradientOf, holdsRows, type Packing } from "./packing.ts";

export interface SplitRules {
  readonly minSamplesLeaf: number;
  readonly l2Regularization: number;
  /** By column: 1 where the prediction may only rise, −1 where it may only fall, and else 0. */
  readonly directions: Int8Array;
}

/** A side with less curvature than this has a Newton step that means nothing. */
const LEAST_CURVATURE = 1e-3;
/** Added to a category's curvature when they are sorted, so that rare ones stay in the middle. */
const CATEGORY_SMOOTHING = 50;
/** Cuts are ruled out this many at a time. */
const BLOCK = 16;

/** V8 would check an import afresh for every bin. */
const own = histogram;
/** A leaf's categories in order, and what they are ordered by. */
const sorted = /* @__PURE__ */ new Int32Array(32);
const steps = /* @__PURE__ */ new Float64Array(32);

/**
 * The best split of one leaf, among the features that it has been shown.
 *
 * With gradient sums G and curvature sums H, each H including λ, parting a leaf lowers the loss by
 * G_L²/H_L + G_R²/H_R, less a constant. That is d² (H_L + H_R) / (H_L H_R) and another constant, where
 * d = G_L − H_L G / (H_L + H_R). So a cut is better if its d² exceeds `score` × H_L H_R, which takes
 * no division. All sums are in the units of the leaf's `Packing`.
 */
export class LeafSplit {
  feature: Feature | undefined = undefined;
  /** The last bin on the left. For categories, the bins on the left, as a bit set. */
  cut = 0;
  /** Where the leaf has no missing values, they follow the side with more curvature. */
  missingGoesRight = true;
  /** The packed sum of the rows on the left. */
  left = NaN;
  private readonly rules: SplitRules;
  private readonly packing: Packing;
  private readonly curvature: number = NaN;
  private readonly lambda: number = NaN;
  /** d is the left's gradient, less `slope` × its curvature, less `intercept`. */
  private readonly slope: number = NaN;
  private readonly intercept: number = NaN;
  /** The score at which a split gains nothing. */
  private readonly breakEven: number = NaN;
  private score = NaN;

  constructor(rules: SplitRules, packing: Packing, total: number) {
    this.rules = rules;
    this.packing = packing;
    const gradient = gradientOf(total);
    const curvature = (this.curvature = total - gradient);
    const lambda = (this.lambda = rules.l2Regularization / packing.curvatureUnit);
    const both = curvature + 2 * lambda;
    const whole = gradient + packing.centre * curvature;
    this.slope = (gradient - 2 * lambda * packing.centre) / both;
    this.intercept = (lambda * whole) / both;
    this.score = this.breakEven = (lambda * (whole / both) ** 2) / (curvature + lambda);
  }

  /** Twice the fall in loss, in squared packed gradients over packed curvatures. */
  get gain(): number {
    return (this.score - this.breakEven) * (this.curvature + 2 * this.lambda);
  }

  /** Tries every cut of `feature`, whose cells in the histogram begin at `start`. */
  searchAll(feature: Feature, start: number): void {
    if (feature.categories) return this.searchSubsets(feature, start);
    const missing = own.cells[start];
    const end = start + feature.binCount;
    this.scanBlocks(feature, start, missing === 0 ? end - 1 : end, false);
    if (missing !== 0) this.scanBlocks(feature, start, end - 1, true);
  }

  /** Tries `most` evenly spaced cuts, shifted by `phase`, which lies between 0 and 1. */
  searchSome(feature: Feature, start: number, most: number, phase: number): void {
    if (feature.categories) return this.searchSubsets(feature, start);
    const { cells } = own;
    const missing = cells[start];
    let [low, high] = [start + 1, start + feature.binCount - 1];
    while (low < high && cells[low] === 0) low++;
    while (low < high && cells[high] === 0) high--;
    const count = Math.min(most, high - low);
    // The last cut, past every number, leaves just the missing values on the right.
    for (let cut = 0, cell = low, left = 0; cut < count + +(missing !== 0); cut++) {
      const last = cut < count ? low + ((((cut + phase) * (high - low)) / count) | 0) : high;
      for (; cell <= last; cell++) left += cells[cell];
      if (this.offer(feature, left))
        this.keep(feature, last - start, missing !== 0 || this.isRightLarger());
      if (missing !== 0 && this.offer(feature, left + missing))
        this.keep(feature, last - start, false);
    }
  }

  /**
   * Within a block, d can stray from its values at the two ends by no more than the cells' sizes allow.
   * In most blocks that is too little to win, and their cuts are never tried.
   */
  private scanBlocks(feature: Feature, start: number, end: number, missingGoesLeft: boolean): void {
    const { cells } = own;
    const { slope, intercept, lambda } = this;
    const missing = cells[start];
    const rightmost = this.curvature + lambda;
    // Sizes of packed cells count their curvature too, which only loosens the bound.
    const drift = Math.abs(slope) + 1;
    let left = missingGoesLeft ? missing : 0;
    let curvature = left - gradientOf(left);
    let d = left - curvature - slope * curvature - intercept;
    for (let first = start + 1; first < end; first += BLOCK) {
      const last = Math.min(first + BLOCK, end);
      let sum = 0;
      let size = 0;
      let cell = first;
      for (; cell + 3 < last; cell += 4) {
        const a = cells[cell], b = cells[cell + 1], c = cells[cell + 2], e = cells[cell + 3]; // prettier-ignore
        sum += a + b + (c + e);
        size += Math.abs(a) + Math.abs(b) + (Math.abs(c) + Math.abs(e));
      }
      for (; cell < last; cell++) {
        sum += cells[cell];
        size += Math.abs(cells[cell]);
      }
      const after = left + sum;
      const curvatureAfter = after - gradientOf(after);
      const dAfter = after - curvatureAfter - slope * curvatureAfter - intercept;
      const most = Math.abs(d + dAfter) + size + drift * (curvatureAfter - curvature);
      const bound = (most * most) / 4;
      if (
        bound > this.score * (curvature + lambda) * (rightmost - curvature) ||
        bound > this.score * (curvatureAfter + lambda) * (rightmost - curvatureAfter)
      ) {
        const best = size > 0 ? this.scan(feature, first, last, left) : -1;
        if (best >= 0)
          this.keep(feature, best - start, missing === 0 ? this.isRightLarger() : !missingGoesLeft);
      }
      left = after;
      curvature = curvatureAfter;
      d = dAfter;
    }
  }

  /** The best subset lies at one end of the categories sorted by their steps (Fisher, 1958). */
  private searchSubsets(feature: Feature, start: number): void {
    const { cells } = own;
    const smoothing = CATEGORY_SMOOTHING / this.packing.curvatureUnit;
    let count = 0;
    for (let bin = 0; bin < feature.binCount; bin++) {
      const cell = cells[start + bin];
      if (cell === 0) continue;
      const gradient = gradientOf(cell);
      const curvature = cell - gradient;
      const step = (gradient - this.slope * curvature) / (curvature + smoothing);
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
    const last = this.scan(feature, MOST_CELLS, MOST_CELLS + count - 1, 0) - MOST_CELLS;
    if (last < 0) return;
    // Categories that the leaf lacks follow the larger side.
    const isRightLarger = this.isRightLarger();
    let leftBins = isRightLarger ? 0 : -1;
    for (let place = 0; place < count; place++) {
      if (place <= last === isRightLarger) leftBins ^= 1 << sorted[place];
    }
    this.keep(feature, leftBins, (leftBins & 1) === 0);
  }

  /** Moves cells to the left one by one. Returns the last cell of a new best cut, or else −1. */
  private scan(feature: Feature, start: number, end: number, left: number): number {
    let best = -1;
    for (let cell = start; cell < end; cell++) {
      if (this.offer(feature, (left += own.cells[cell]))) best = cell;
    }
    return best;
  }

  /** Takes the cut with the packed sum `left` if it is the best so far, and says whether it did. */
  private offer(feature: Feature, left: number): boolean {
    const gradient = gradientOf(left);
    const curvature = left - gradient;
    const d = gradient - this.slope * curvature - this.intercept;
    const sides = (curvature + this.lambda) * (this.curvature - curvature + this.lambda);
    if (!(d * d > this.score * sides && this.allows(feature, curvature, d))) return false;
    // A hair more, or rounding could let the same cut win again at the next empty cell.
    this.score = ((d * d) / sides) * (1 + 2 ** -40);
    this.left = left;
    return true;
  }

  /** Whether both sides are large enough, and in the right order: the left is lower if d > 0. */
  private allows({ column }: Feature, left: number, d: number): boolean {
    const { packing, rules } = this;
    const right = this.curvature - left;
    const smaller = Math.min(left, right);
    return (
      holdsRows(left, rules.minSamplesLeaf, packing) &&
      holdsRows(right, rules.minSamplesLeaf, packing) &&
      smaller >= 4 * CURVATURE_STEP &&
      smaller * packing.curvatureUnit >= LEAST_CURVATURE &&
      rules.directions[column] * d >= 0
    );
  }

  private isRightLarger(): boolean {
    return 2 * (this.left - gradientOf(this.left)) < this.curvature;
  }

  private keep(feature: Feature, cut: number, missingGoesRight: boolean): void {
    this.feature = feature;
    this.cut = cut;
    this.missingGoesRight = missingGoesRight;
  }
}
