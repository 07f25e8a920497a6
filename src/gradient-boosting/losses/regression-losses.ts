import { range } from "../../core/arrays.ts";
import { Loss } from "./loss.ts";
import { weightedQuantile } from "./quantile.ts";
import type { BoostingRows } from "../rows.ts";
import { work } from "../workspace.ts";

export class SquaredError extends Loss {
  constructor(rows: BoostingRows) {
    super(rows, "identity", [trainingMean(rows)]);
  }

  derive(): void {
    const { gradients, curvatures } = work;
    const { targets, weights, trainingCount } = this.rows;
    const [scores] = this.scores;
    for (let row = 0; row < trainingCount; row++) {
      gradients[row] = weights[row] * (scores[row] - targets[row]);
      curvatures[row] = weights[row];
    }
  }

  /** Half the squared error, whose gradient is the residual. */
  total(start: number, end: number): number {
    const { targets, weights } = this.rows;
    const [scores] = this.scores;
    let total = 0;
    for (let row = start; row < end; row++) {
      const residual = targets[row] - scores[row];
      total += weights[row] * residual * residual;
    }
    return total / 2;
  }
}

/** Half the Poisson deviance. The score is the log of the mean. */
export class PoissonLoss extends Loss {
  constructor(rows: BoostingRows) {
    // As for a class, a fold of zeros must not rule out the counts in other folds.
    const elsewhere = rows.allTargets.find((target) => target > 0) ?? 0;
    super(rows, "log", [Math.log(trainingMean(rows) || elsewhere / 2 / rows.trainingWeight)]);
  }

  derive(): void {
    const { gradients, curvatures } = work;
    const { targets, weights, trainingCount } = this.rows;
    const [means] = this.scores;
    // The curvature of tiny rates would vanish beside the penalty.
    const scale = Math.min(Math.max(1, 0.01 * Math.exp(-this.offset[0])), 1e200);
    for (let row = 0; row < trainingCount; row++) {
      gradients[row] = scale * weights[row] * (means[row] - targets[row]);
      curvatures[row] = scale * weights[row] * means[row];
    }
  }

  total(start: number, end: number): number {
    const { targets, weights } = this.rows;
    const [means] = this.scores;
    let total = 0;
    for (let row = start; row < end; row++) {
      const target = targets[row];
      const surprise = target > 0 ? target * Math.log(target / means[row]) : 0;
      total += weights[row] * (surprise - target + means[row]);
    }
    return total;
  }
}

/** A loss that is straight far from the target, so that a leaf's step comes from a quantile. */
abstract class RobustLoss extends Loss {
  /** Of the training rows, as `derive` last found them. */
  protected readonly residuals: Float64Array;
  protected readonly quantile: number;

  constructor(rows: BoostingRows, quantile: number) {
    const { targets, weights, trainingCount } = rows;
    const offset = weightedQuantile(targets, weights, range(trainingCount), quantile);
    super(rows, "identity", [offset]);
    this.residuals = targets.slice(0, trainingCount).map((target) => target - offset);
    this.quantile = quantile;
  }

  protected abstract lossAt(residual: number): number;
  protected abstract slopeAt(residual: number): number;

  derive(): void {
    const { gradients, curvatures } = work;
    const { targets, weights, trainingCount } = this.rows;
    const [scores] = this.scores;
    for (let row = 0; row < trainingCount; row++) {
      const residual = targets[row] - scores[row];
      // Rounding must not give a side to a row that is met.
      this.residuals[row] = Math.abs(residual) > 2e-15 * Math.abs(scores[row]) ? residual : 0;
      gradients[row] = -weights[row] * this.slopeAt(this.residuals[row]);
      curvatures[row] = weights[row];
    }
  }

  total(start: number, end: number): number {
    const { targets, weights } = this.rows;
    const [scores] = this.scores;
    let total = 0;
    for (let row = start; row < end; row++) {
      total += weights[row] * this.lossAt(targets[row] - scores[row]);
    }
    return total;
  }

  override bestStep(rows: Int32Array): number {
    return weightedQuantile(this.residuals, this.rows.weights, rows, this.quantile);
  }
}

/** The pinball loss. */
export class QuantileLoss extends RobustLoss {
  protected lossAt(residual: number): number {
    return residual * this.slopeAt(residual);
  }

  protected slopeAt(residual: number): number {
    return this.quantile * +(residual > 0) + (this.quantile - 1) * +(residual < 0);
  }
}

export class AbsoluteError extends QuantileLoss {
  constructor(rows: BoostingRows) {
    super(rows, 0.5);
  }

  protected override slopeAt(residual: number): number {
    return 2 * super.slopeAt(residual);
  }
}

/** The mean of min(r/δ, 1)² at which δ is 1.35 standard deviations of normal residuals. */
const HUBER_BALANCE = 0.39;

/**
 * Huber's loss with a concomitant scale (Huber, 1981): r²/2δ within δ of the target and |r| − δ/2
 * beyond, plus a charge for δ. So δ is fitted with the trees, and follows the residuals as they shrink.
 */
export class HuberLoss extends RobustLoss {
  #delta: number;
  readonly #leastDelta: number;

  constructor(rows: BoostingRows) {
    super(rows, 0.5);
    const sizes = this.residuals.map(Math.abs);
    const missed = range(sizes.length).filter((row) => sizes[row] > 0);
    this.#delta = missed.length > 0 ? 2 * weightedQuantile(sizes, rows.weights, missed, 0.5) : 1;
    this.#leastDelta = 1e-6 * this.#delta;
  }

  protected lossAt(residual: number): number {
    const slope = this.slopeAt(residual);
    return slope * residual + (this.#delta * (HUBER_BALANCE - slope * slope)) / 2;
  }

  protected slopeAt(residual: number): number {
    return Math.max(-1, Math.min(residual / this.#delta, 1));
  }

  override derive(): void {
    const { targets, weights, trainingCount } = this.rows;
    let squares = 0;
    for (let row = 0; row < trainingCount; row++) {
      squares += weights[row] * this.slopeAt(targets[row] - this.scores[0][row]) ** 2;
    }
    // One step toward the best δ, which cannot raise the loss.
    const factor = Math.sqrt(squares / this.rows.trainingWeight / HUBER_BALANCE);
    this.#delta = Math.max(this.#delta * factor, this.#leastDelta);
    super.derive();
  }

  /** The median, and one step on from it (Friedman, 2001). */
  override bestStep(rows: Int32Array): number {
    const median = super.bestStep(rows);
    let [pull, weight] = [0, 0];
    for (const row of rows) {
      pull += this.rows.weights[row] * this.slopeAt(this.residuals[row] - median);
      weight += this.rows.weights[row];
    }
    return median + (this.#delta * pull) / weight;
  }
}

/** A second pass takes out the rounding of the first, so that a constant comes back exactly. */
function trainingMean({ targets, weights, trainingCount, trainingWeight }: BoostingRows): number {
  let mean = 0;
  for (let pass = 0; pass < 2; pass++) {
    let total = 0;
    for (let row = 0; row < trainingCount; row++) total += weights[row] * (targets[row] - mean);
    mean += total / trainingWeight;
  }
  return mean;
}
