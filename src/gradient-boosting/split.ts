import type { Random } from "../core/random.ts";
import type { Feature } from "./bins.ts";
import { histogram, MOST_CELLS, type Strip } from "./histogram.ts";
import { countOf, CURVATURE_STEP, gradientOf, holdsRows, type Packing } from "./packing.ts";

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
  private readonly rowCount: number;
  private readonly total: number = NaN;
  private readonly curvature: number = NaN;
  private readonly lambda: number = NaN;
  /** d is the left's gradient, less `slope` × its curvature, less `intercept`. */
  private readonly slope: number = NaN;
  private readonly intercept: number = NaN;
  /** The score at which a split gains nothing. */
  private readonly breakEven: number = NaN;
  private score = NaN;

  constructor(rules: SplitRules, packing: Packing, total: number, rowCount: number) {
    this.rules = rules;
    this.packing = packing;
    this.rowCount = rowCount;
    this.total = total;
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

  /**
   * Tries every cut of the `drawn` features. It first bounds their blocks of cuts, and learns from the
   * blocks' ends about what the best will score. Most blocks then need no closer look.
   */
  searchAll({ features, starts }: Strip, drawn: Uint8Array): void {
    const { cells } = histogram;
    for (let pass = 0; pass < 2; pass++) {
      for (let index = 0, block = 0; index < features.length; index++) {
        const feature = features[index];
        const start = starts[index];
        if (drawn[feature.column] === 0) continue;
        if (feature.categories) {
          if (pass === 1) this.searchSubsets(feature, start);
          continue;
        }
        const end = start + feature.binCount - 1;
        // Missing values go right, and then left.
        for (let side = 0; side <= +(cells[start] !== 0); side++) {
          if (pass === 0) this.boundBlocks(feature, start, end, side === 1, block);
          else this.scanBlocks(feature, start, end, side === 1, block);
          block += ((end - start - 1) / BLOCK) | 0;
        }
        if (pass === 1) this.searchMissing(feature, start);
      }
    }
  }

  /** Tries `most` evenly spaced cuts of each of the `drawn` features, at a random offset. */
  searchSome({ features, starts }: Strip, drawn: Uint8Array, most: number, random: Random): void {
    for (let index = 0; index < features.length; index++) {
      const feature = features[index];
      if (drawn[feature.column] === 0) continue;
      const phase = random.share();
      if (feature.categories) this.searchSubsets(feature, starts[index]);
      else this.searchSpaced(feature, starts[index], most, phase);
    }
  }

  private searchSpaced(feature: Feature, start: number, most: number, phase: number): void {
    const { cells } = histogram;
    const missing = cells[start];
    let [low, high] = [start + 1, start + feature.binCount - 1];
    while (low < high && cells[low] === 0) low++;
    while (low < high && cells[high] === 0) high--;
    const count = Math.min(most, high - low);
    for (let cut = 0, cell = low, left = 0; cut < count; cut++) {
      const last = low + ((((cut + phase) * (high - low)) / count) | 0);
      for (; cell <= last; cell++) left += cells[cell];
      if (this.offer(this.directionOf(feature), left))
        this.keep(feature, last - start, missing !== 0 || this.isRightLarger());
      if (missing !== 0 && this.offer(this.directionOf(feature), left + missing))
        this.keep(feature, last - start, false);
    }
    this.searchMissing(feature, start);
  }

  /** A cut past every number parts the missing values from the rest. No order of the numbers binds it. */
  private searchMissing(feature: Feature, start: number): void {
    const missing = histogram.cells[start];
    if (missing !== 0 && this.offer(0, this.total - missing))
      this.keep(feature, feature.binCount - 1, true);
  }

  /** Within a block, d can stray from its values at the two ends by no more than the cells' sizes allow. */
  private boundBlocks(
    feature: Feature,
    start: number,
    end: number,
    missingGoesLeft: boolean,
    block: number,
  ): void {
    const { cells, bounds, lefts } = histogram;
    const { slope, intercept, lambda } = this;
    const rightmost = this.curvature + lambda;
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
        dAfter * dAfter > this.score * sidesAfter &&
        this.allows(this.directionOf(feature), curvatureAfter, dAfter)
      )
        this.score = Math.max(this.score, ((dAfter * dAfter) / sidesAfter) * (1 - 2 ** -30));
      curvature = curvatureAfter;
      d = dAfter;
      sides = sidesAfter;
    }
  }

  /** Scans the blocks that might win, and the cells after the last whole block. */
  private scanBlocks(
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
      if (isWhole && !(bounds[block] > this.score)) continue;
      if (this.isNearEdge(left, isWhole ? lefts[block] : this.curvature)) continue;
      const best = this.scan(feature, first, isWhole ? first + BLOCK : end, left);
      if (best >= 0)
        this.keep(feature, best - start, missing === 0 ? this.isRightLarger() : !missingGoesLeft);
    }
  }

  /** Whether every cut between these two packed sums leaves a side too few rows. */
  private isNearEdge(before: number, after: number): boolean {
    const least = this.rules.minSamplesLeaf;
    return (
      this.rowCount < CURVATURE_STEP &&
      (countOf(after) < least || this.rowCount - countOf(before) < least)
    );
  }

  /** The best subset lies at one end of the categories sorted by their steps (Fisher, 1958). */
  private searchSubsets(feature: Feature, start: number): void {
    const { cells } = histogram;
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
    const { cells } = histogram;
    const { slope, intercept, lambda } = this;
    const rightmost = this.curvature + lambda;
    let { score } = this;
    let best = -1;
    for (let cell = start; cell < end; cell++) {
      const gradient = gradientOf((left += cells[cell]));
      const curvature = left - gradient;
      const d = gradient - slope * curvature - intercept;
      if (
        d * d > score * (curvature + lambda) * (rightmost - curvature) &&
        this.offer(this.directionOf(feature), left)
      ) {
        best = cell;
        score = this.score;
      }
    }
    return best;
  }

  /** Takes the cut with the packed sum `left` if it is the best so far, and says whether it did. */
  private offer(direction: number, left: number): boolean {
    const gradient = gradientOf(left);
    const curvature = left - gradient;
    const d = gradient - this.slope * curvature - this.intercept;
    const sides = (curvature + this.lambda) * (this.curvature - curvature + this.lambda);
    if (!(d * d > this.score * sides && this.allows(direction, curvature, d))) return false;
    // A hair more, or rounding could let the same cut win again at the next empty cell.
    this.score = ((d * d) / sides) * (1 + 2 ** -40);
    this.left = left;
    return true;
  }

  /** Whether both sides are large enough, and in the right order: the left is lower if d > 0. */
  private allows(direction: number, left: number, d: number): boolean {
    const { packing, rules } = this;
    const right = this.curvature - left;
    const smaller = Math.min(left, right);
    return (
      holdsRows(left, rules.minSamplesLeaf, packing) &&
      holdsRows(right, rules.minSamplesLeaf, packing) &&
      smaller >= 4 * CURVATURE_STEP &&
      smaller * packing.curvatureUnit >= LEAST_CURVATURE &&
      direction * d >= 0
    );
  }

  private directionOf({ column }: Feature): number {
    return this.rules.directions[column];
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
