import { positiveIndices, range } from "../core/arrays.ts";
import { cutFolds, type Fold } from "../core/cut-folds.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Targets } from "../core/data/labels.ts";
import { pickFrom } from "../core/data/rows.ts";
import type { Sample } from "../core/learner.ts";
import { type Model, scoreAll } from "../core/model.ts";
import type { LossCurves } from "./booster.ts";
import type { AnyOptions } from "./options.ts";
import { weightedQuantile } from "./losses/quantile.ts";
import { joined } from "./rows.ts";

/** Fewer rows have none to spare. */
const FEWEST_ROWS = 10;
/** From this many rows on, a tenth of them judges the rounds as well as five folds would. */
const MANY_ROWS = 200_000;

/** The folds that choose the rounds; none without early stopping. */
export function stoppingFolds(
  { earlyStopping = true }: AnyOptions,
  targets: Targets,
  sample: Sample,
): Fold[] {
  if (earlyStopping === false) return [];
  const rowCount = positiveIndices(sample.weights).length;
  if (rowCount === 1) return [];
  const folds = earlyStopping === true ? undefined : earlyStopping.folds;
  if (folds === undefined && rowCount < FEWEST_ROWS) return [];
  if (folds === undefined && rowCount >= MANY_ROWS)
    return cutFolds(10, targets, sample).slice(0, 1);
  return cutFolds(folds ?? 5, targets, sample);
}

/** Whether every row is learned by at least half of the folds, as is not so of folds in time. */
export function coversAllRows(folds: readonly Fold[], { weights }: Sample): boolean {
  const learners = new Int32Array(weights.length);
  for (const { train } of folds) for (const row of train) learners[row]++;
  return weights.every((weight, row) => weight === 0 || 2 * learners[row] >= folds.length);
}

/** The folds' mean curves, each weighted by its held-out rows. A fold that has stopped stays as it was. */
export function meanCurves(
  curves: readonly LossCurves[],
  folds: readonly Fold[],
  { weights }: Sample,
): LossCurves {
  const shares = folds.map(({ test }) => test.reduce((total, row) => total + weights[row], 0));
  const whole = shares.reduce((total, share) => total + share);
  const length = curves.reduce((most, { trainingLoss }) => Math.max(most, trainingLoss.length), 0);
  const mean = (name: keyof LossCurves): number[] =>
    Array.from({ length }, (_, round) =>
      curves.reduce(
        (total, { [name]: own }, fold) =>
          total + (shares[fold] / whole) * own[Math.min(round, own.length - 1)],
        0,
      ),
    );
  return { trainingLoss: mean("trainingLoss"), heldOutLoss: mean("heldOutLoss") };
}

/** How many rounds give the lowest loss. */
export function bestRounds(losses: readonly number[]): number {
  return 1 + losses.reduce((best, loss, round) => (loss < losses[best] ? round : best), 0);
}

/**
 * Trees draw a quantile toward the middle of the rows that they learn from, so too many new rows fall
 * beyond it. This is the shift that puts the right share of the held-out rows on each side.
 */
export function heldOutShift(
  models: readonly Model[],
  folds: readonly Fold[],
  { rows, targets }: Dataset,
  { weights }: Sample,
  quantile: number,
): number {
  const tested = folds.map(({ test }) => test).reduce(joined);
  const residuals = Float64Array.from(tested, (row) => targets.values[row]);
  let at = 0;
  models.forEach((model, fold) => {
    for (const prediction of scoreAll(model, pickFrom(rows, folds[fold].test)).values)
      residuals[at++] -= prediction;
  });
  return weightedQuantile(
    residuals,
    Float64Array.from(tested, (row) => weights[row]),
    range(at),
    quantile,
  );
}
