import { positiveIndices, sum } from "../core/arrays.ts";
import { groupRows } from "../core/cut-folds.ts";
import { Random, shuffleItems } from "../core/random.ts";
import { sampleVariance } from "../core/squares.ts";
import { criticalT, twoSidedP } from "../core/student.ts";
import type { Metric } from "./metrics/metric.ts";
import type { Outcomes } from "./metrics/outcomes.ts";

/** A mean with its confidence interval. */
export interface Estimate {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

/** A paired difference between two scores. */
export interface Difference extends Estimate {
  /** The chance of a gap this large, either way, if the two were equally good. */
  readonly pValue: number;
}

/** A score, with variants of it whose spread tells its standard error. */
export interface Measured {
  readonly mean: number;
  readonly replicates: Float64Array;
  /** The squared standard error is this times the sample variance of the replicates. */
  readonly inflation: number;
  /** Where the replicates are the scores of folds: each fold on its own, across its rows. */
  readonly folds: readonly Measured[];
  /** The distinct rows behind the score: for a metric by class, those of the rarest class. */
  readonly rowCount: number;
}

/**
 * Nadeau and Bengio's (2003) correction: folds share training rows, so the variance of their mean is
 * (1/folds + test rows/training rows) s², not s²/folds.
 */
export function acrossFolds(folds: readonly Measured[], testToTrain: number): Measured {
  const replicates = Float64Array.from(folds, ({ mean }) => mean);
  const mean = sum(replicates) / folds.length;
  // Repeated folds test each row several times.
  const foldsInPass = Math.min(folds.length, 1 + 1 / testToTrain);
  const rowCount =
    folds.reduce((all, fold) => all + fold.rowCount, 0) * (foldsInPass / folds.length);
  return { mean, replicates, inflation: 1 / folds.length + testToTrain, folds, rowCount };
}

/**
 * One test set's score, and its scores without each of some random groups of rows (the jackknife).
 * The groups depend on the weights and the seed alone, so rivals' replicates pair up.
 */
export function acrossRows(
  metric: Metric,
  outcomes: Outcomes,
  { seed, mostGroups }: { seed: number; mostGroups: number },
): Measured {
  const mean = metric.measure(outcomes);
  const rows = shuffleItems(positiveIndices(outcomes.weights), new Random(seed));
  const groups = Math.min(mostGroups, rows.length);
  const weights = new Float64Array(outcomes.weights.length);
  const replicates = Float64Array.from({ length: groups }, (_, group) => {
    weights.set(outcomes.weights);
    for (let index = group; index < rows.length; index += groups) weights[rows[index]] = 0;
    return metric.measure({ ...outcomes, weights });
  }).filter((score) => !Number.isNaN(score));
  const byClass = metric.isByClass || metric.name === "rocAuc";
  const strata = byClass ? groupRows(rows, (row) => outcomes.truth[row]) : [rows];
  const rowCount = Math.min(...strata.map(({ length }) => length));
  return { mean, replicates, inflation: (groups - 1) ** 2 / groups, folds: [], rowCount };
}

/**
 * The variance of one replicate, and its degrees of freedom. A few folds tell their variance poorly,
 * but the part of it that is the luck of the test rows can be measured well inside each fold. So that
 * part is a floor, and only the excess over it has few degrees of freedom (pooled by Satterthwaite's rule).
 */
function spreadOf({ replicates, folds }: Measured): { variance: number; freedom: number } {
  const between = { variance: sampleVariance(replicates), freedom: replicates.length - 1 };
  let within = 0;
  let withinFreedom = 0;
  for (const fold of folds) {
    if (fold.replicates.length < 2) return between;
    within += (fold.inflation * sampleVariance(fold.replicates)) / folds.length;
    withinFreedom += fold.replicates.length - 1;
  }
  if (!(within > 0) || between.freedom < 1) return between;
  const variance = Math.max(between.variance, within);
  const share = within / variance;
  const freedom = 1 / (share ** 2 / withinFreedom + (1 - share) ** 2 / between.freedom);
  return { variance, freedom: Math.round(freedom) };
}

/** The Student interval of `measured`, cut to `bounds`, and its p-value against 0. */
function infer(measured: Measured, confidence: number, bounds: readonly number[]): Difference {
  const { mean, inflation } = measured;
  const { variance, freedom } = spreadOf(measured);
  const error = freedom > 0 ? Math.sqrt(inflation * variance) : Infinity;
  const margin = freedom > 0 ? criticalT(confidence, freedom) * error : Infinity;
  return {
    mean,
    low: Math.max(mean - margin, Math.min(...bounds)),
    high: Math.min(mean + margin, Math.max(...bounds)),
    pValue: mean === 0 || freedom < 1 ? 1 : twoSidedP(mean / error, freedom),
  };
}

export function intervalOf(measured: Measured, metric: Metric, confidence: number): Estimate {
  const { mean, low, high } = infer(measured, confidence, metric.bounds);
  if (low < high || metric.bounds[1] - metric.bounds[0] !== 1) return { mean, low, high };
  // Rows that all score alike show no spread, yet this share of others could have been missed
  // (Clopper and Pearson's bound).
  const unseen = 1 - ((1 - confidence) / 2) ** (1 / measured.rowCount);
  return { mean, low: mean * (1 - unseen), high: mean + (1 - mean) * unseen };
}

/** `a` − `b`, replicate by replicate. */
export function differenceOf(
  a: Measured,
  b: Measured,
  { bounds }: Metric,
  confidence: number,
): Difference {
  const span = bounds[1] - bounds[0];
  return infer(
    pairUp(a, b, (one, other) => one - other),
    confidence,
    [-span, span],
  );
}

/** The p-value of `a` falling short of `best`; 1 if it does not. */
export function shortfallP(a: Measured, best: Measured, { bounds }: Metric): number {
  const [worst, perfect] = bounds;
  // An unbounded loss spreads in proportion to its size, so a huge gap would drown in its own
  // variance. As a share of the two losses, it does not.
  const gapOf = (one: number, other: number): number => {
    const [loss, least] = [Math.abs(one - perfect), Math.abs(other - perfect)];
    return Number.isFinite(worst) ? loss - least : (loss - least) / (loss + least) || 0;
  };
  const gap = pairUp(a, best, gapOf);
  const mean = gap.folds.length > 0 ? sum(gap.replicates) / gap.folds.length : gap.mean;
  return gap.mean > 0 && mean > 0 ? infer({ ...gap, mean }, 0.5, bounds).pValue : 1;
}

function pairUp(a: Measured, b: Measured, gapOf: (a: number, b: number) => number): Measured {
  return {
    ...a,
    mean: gapOf(a.mean, b.mean),
    replicates: a.replicates.map((score, index) => gapOf(score, b.replicates[index])),
    folds: a.folds.map((fold, index) => pairUp(fold, b.folds[index], gapOf)),
  };
}
