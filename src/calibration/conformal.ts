import { positiveIndices, sum } from "../core/arrays.ts";
import { Learner, type Regression } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { checkOptions } from "../core/options.ts";
import { ConformalModel, type Margins } from "./conformal-model.ts";
import { type HeldOutOptions, heldOutRecipe, heldOutRules } from "./held-out.ts";
import { fitSpread } from "./spread.ts";

export type ConformalOptions = HeldOutOptions;

/** A model keeps about this many of the largest errors, and as many of the rest. */
const KEPT_ERRORS = 1000;

/**
 * Fits `estimator`, and learns from its errors on rows that it did not train on how far the truth may
 * lie from a prediction. The intervals are narrower where the errors are smaller.
 *
 * @example
 * const model = conformalRegressor({ estimator: randomForestRegressor() }).fit(X, y);
 * model.predictInterval(rows, { coverage: 0.95 });
 */
export function conformalRegressor(
  options: ConformalOptions,
): Learner<Regression<ConformalModel>, ConformalOptions> {
  const name = "conformalRegressor";
  const checked = checkOptions(name, options, heldOutRules(), ["estimator"]);
  return new Learner(
    heldOutRecipe(
      name,
      "regression",
      checked,
      conformalRegressor,
      function* (heldOut, { rows, targets }, sample, folds) {
        const { model, scores, weights } = heldOut;
        const errors = scores.map((score, row) =>
          weights[row] > 0 ? Math.abs(score - targets.values[row]) : 0,
        );
        // Rows that belong together must be held out together here too. A user's own splits cannot do
        // that if they train on rows that they never test, which have no errors to learn from.
        const isWhole = sample.weights.every((weight, row) => weight === weights[row]);
        const ownFolds = Array.isArray(folds) && !isWhole ? undefined : folds;
        const fitted = yield* fitSpread(heldOut, errors, rows, sample.seed, ownFolds);
        const spreads = fitted?.spreads ?? errors.map(() => 1);
        const margins = marginsOf(
          errors.map((error, row) => error / spreads[row]),
          weights.map((weight, row) => (spreads[row] > 0 ? weight : 0)),
        );
        return new ConformalModel(model as Model<number>, margins, fitted?.spread);
      },
    ),
  );
}

/** The new row counts as one more, of a typical weight, whose error may be the largest of all. */
function marginsOf(errors: Float64Array, weights: Float64Array): Margins {
  const rows = positiveIndices(weights).sort((a, b) => errors[a] - errors[b]);
  const total = sum(weights);
  const newWeight = sum(weights.map((weight) => weight * (weight / total)));
  const step = Math.ceil(rows.length / KEPT_ERRORS);
  const [margins, coverages]: number[][] = [[], []];
  let below = 0;
  rows.forEach((row, rank) => {
    below += weights[row];
    if (rank % step !== 0 && rank < rows.length - KEPT_ERRORS) return;
    margins.push(errors[row]);
    coverages.push(below / (total + newWeight));
  });
  return { margins: Float64Array.from(margins), coverages: Float64Array.from(coverages) };
}
