import type { Feature } from "../inputs/bins.ts";
import { histogram } from "./histogram.ts";
import { CURVATURE_STEP, gradientOf, holdsRows, type Packing } from "./packing.ts";

export interface SplitRules {
  readonly minSamplesLeaf: number;
  readonly l2Regularization: number;
  /** By column: 1 where the prediction may only rise, −1 where it may only fall, and else 0. */
  readonly directions: Int8Array;
}

/** A side with less curvature than this has a Newton step that means nothing. */
const LEAST_CURVATURE = 1e-3;
/** Of a smaller packed curvature, rounding would be most. */
const LEAST_PACKED = 4 * CURVATURE_STEP;

/** Whether a leaf with this packed sum has too little curvature for two sides, even if rounding hid some. */
export function isFlat(total: number, { curvatureUnit }: Packing): boolean {
  return (total - gradientOf(total) + LEAST_PACKED) * curvatureUnit < 2 * LEAST_CURVATURE;
}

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
  readonly rules: SplitRules;
  readonly packing: Packing;
  readonly rowCount: number;
  readonly total: number = NaN;
  readonly curvature: number = NaN;
  readonly lambda: number = NaN;
  /** The least curvature on a side. */
  readonly least: number = NaN;
  /** d is the left's gradient, less `slope` × its curvature, less `intercept`. */
  readonly slope: number = NaN;
  readonly intercept: number = NaN;
  /** The score at which a split gains nothing. */
  private readonly breakEven: number = NaN;
  /** What a cut must beat. */
  score = NaN;

  constructor(rules: SplitRules, packing: Packing, total: number, rowCount: number) {
    this.rules = rules;
    this.packing = packing;
    this.rowCount = rowCount;
    this.total = total;
    const gradient = gradientOf(total);
    const curvature = (this.curvature = total - gradient);
    const lambda = (this.lambda = rules.l2Regularization / packing.curvatureUnit);
    this.least = Math.max(LEAST_PACKED, LEAST_CURVATURE / packing.curvatureUnit);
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

  /** Moves cells to the left one by one. Returns the last cell of a new best cut, or else −1. */
  scan(feature: Feature, start: number, end: number, left: number): number {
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
  offer(direction: number, left: number): boolean {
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
  allows(direction: number, left: number, d: number): boolean {
    const { packing, rules } = this;
    const right = this.curvature - left;
    return (
      direction * d >= 0 &&
      left >= this.least &&
      right >= this.least &&
      holdsRows(left, rules.minSamplesLeaf, packing) &&
      holdsRows(right, rules.minSamplesLeaf, packing)
    );
  }

  directionOf({ column }: Feature): number {
    return this.rules.directions[column];
  }

  isRightLarger(): boolean {
    return 2 * (this.left - gradientOf(this.left)) < this.curvature;
  }

  keep(feature: Feature, cut: number, missingGoesRight: boolean): void {
    this.feature = feature;
    this.cut = cut;
    this.missingGoesRight = missingGoesRight;
  }
}
