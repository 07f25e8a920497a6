import type { Dataset } from "../../core/data/dataset.ts";
import { Learner, type Regression, type Sample } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { checkOptions, nonNegativeNumber } from "../../core/options.ts";
import type { Training } from "../../core/training.ts";
import { measureColumns } from "../../core/moments.ts";
import { type BaseLearnerOptions, baseLearnerRules } from "../options.ts";
import { gather, learnScaling, scaleRows, usedRows } from "../scaling.ts";
import { termCount } from "./design.ts";
import { fitCoefficients } from "./fit.ts";
import { squaredLoss } from "./losses.ts";
import { LinearModel } from "./model.ts";

export interface RidgeRegressionOptions extends BaseLearnerOptions {
  /** The penalty on the squared coefficients; 0 gives least squares. Default 1. */
  readonly alpha?: number;
}

/** Where the whole Hessian is factored, the first step is exact and the only one. */
const TOLERANCE = 1e-16;

/**
 * Linear regression that minimises Σ weight × (y − x·β − b)² + `alpha` × |β|², on standardised
 * numbers and one-hot categories.
 *
 * @example
 * ridgeRegression({ alpha: 0 }).fit([[1], [2], [3]], [2, 4, 6]).predict([[4]]); // [8]
 */
export function ridgeRegression(
  options: RidgeRegressionOptions = {},
): Learner<Regression, RidgeRegressionOptions> {
  const name = "ridgeRegression";
  const checked = checkOptions(name, options, {
    alpha: nonNegativeNumber(),
    ...baseLearnerRules(),
  });
  return new Learner({
    name,
    task: "regression",
    options: checked,
    remake: (changed) => ridgeRegression(changed).recipe,
    space: { alpha: { low: 1e-3, high: 1e4, log: true } },
    train: (data, sample) => trainRidge(data, sample, checked),
  });
}

function* trainRidge(
  data: Dataset,
  sample: Sample,
  { alpha = 1, categorical }: RidgeRegressionOptions,
): Training<Model> {
  const table = data.table(categorical);
  const used = usedRows(sample);
  const scaling = learnScaling(table, used);
  yield 0;
  const inputs = scaleRows(scaling, table.values, used.rows);

  // The solution is linear in y, so fitting a standardised y loses nothing and cannot overflow.
  const { means, deviations } = measureColumns(data.targets.values, 1, used);
  const mean = means[0];
  const unit = deviations[0] || 1;
  const targets = gather(data.targets.values, used.rows);
  for (let row = 0; row < targets.length; row++) targets[row] = (targets[row] - mean) / unit;

  const solution = yield* fitCoefficients({
    inputs,
    targets,
    weights: used.weights,
    terms: termCount(scaling),
    outputs: 1,
    intercepts: [0],
    loss: squaredLoss,
    penalty: alpha,
    tol: TOLERANCE,
  });
  const coefficients = solution.map((coefficient) => coefficient * unit);
  coefficients[inputs.numberWidth] += mean;
  return new LinearModel({ classes: [], ...scaling, coefficients });
}
