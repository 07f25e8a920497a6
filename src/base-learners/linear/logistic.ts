import { positiveIndices } from "../../core/arrays.ts";
import { applyClassWeight, type ClassWeight, classWeightRule } from "../../core/class-weight.ts";
import type { Dataset } from "../../core/data/dataset.ts";
import { TreemootError } from "../../core/errors.ts";
import { type Family, Learner, type Sample } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { checkOptions, positiveNumber, wholeNumber } from "../../core/options.ts";
import type { Training } from "../../core/training.ts";
import { type BaseLearnerOptions, baseLearnerRules } from "../options.ts";
import { gather, learnScaling, scaleRows, usedRows } from "../scaling.ts";
import { termCount } from "./design.ts";
import { fitCoefficients } from "./fit.ts";
import { binaryLoss, softmaxLoss } from "./losses.ts";
import { LinearModel } from "./model.ts";

export interface LogisticRegressionOptions extends BaseLearnerOptions {
  /** The inverse of the penalty on the squared coefficients: smaller is smoother. Default 1. */
  readonly C?: number;
  /** Stop after this many steps, converged or not. By default the fit converges or throws. */
  readonly maxIter?: number;
  /** Stop when a step promises less than this fraction of the objective. Default 1e-7. */
  readonly tol?: number;
  /** Multiplies each row's weight by that of its class. */
  readonly classWeight?: ClassWeight;
}

const MOST_COEFFICIENTS = 2 ** 25;

/**
 * Multinomial logistic regression. It minimises Σ weight × −ln p(y | x) + |β|² / 2`C`, on
 * standardised numbers and one-hot categories. Two classes share one β, their log odds.
 *
 * @example
 * logisticRegression().fit([[1], [2], [8], [9]], ["a", "a", "b", "b"]).predict([[7]]); // ["b"]
 */
export function logisticRegression(
  options: LogisticRegressionOptions = {},
): Learner<Family, LogisticRegressionOptions> {
  const name = "logisticRegression";
  const checked = checkOptions(name, options, {
    C: positiveNumber(),
    maxIter: wholeNumber(1),
    tol: positiveNumber(),
    classWeight: classWeightRule(),
    ...baseLearnerRules(),
  });
  return new Learner({
    name,
    task: "classification",
    options: checked,
    remake: (changed) => logisticRegression(changed).recipe,
    space: { C: { low: 1e-3, high: 100, log: true } },
    train: (data, sample) => trainLogistic(data, sample, checked),
  });
}

function* trainLogistic(
  data: Dataset,
  sample: Sample,
  { C = 1, maxIter, tol = 1e-7, classWeight, categorical }: LogisticRegressionOptions,
): Training<Model> {
  const { classes } = data.targets;
  const table = data.table(categorical);
  const used = usedRows({
    ...sample,
    weights: applyClassWeight(classWeight, data.targets, sample.weights),
  });
  const scaling = learnScaling(table, used);
  const terms = termCount(scaling);
  if (terms * classes.length > MOST_COEFFICIENTS) {
    throw new TreemootError(
      `logisticRegression: ${terms - 1} numeric columns and categories × ${classes.length} ` +
        `classes is past the limit of ${MOST_COEFFICIENTS} coefficients.`,
    );
  }
  yield 0;
  const inputs = scaleRows(scaling, table.values, used.rows);

  // Only the classes that have weight take part. The first of two needs no output of its own.
  const targets = gather(data.targets.values, used.rows);
  const totals = new Float64Array(classes.length);
  for (let row = 0; row < targets.length; row++) totals[targets[row]] += used.weights[row];
  const present = positiveIndices(totals);
  const ranks = new Int32Array(classes.length);
  present.forEach((label, rank) => (ranks[label] = rank));
  for (let row = 0; row < targets.length; row++) targets[row] = ranks[targets[row]];
  const fitted = present.length > 2 ? present : present.subarray(1);
  const outputs = fitted.length;

  const solution =
    outputs === 0
      ? []
      : yield* fitCoefficients({
          inputs,
          targets,
          weights: used.weights,
          terms,
          outputs,
          intercepts: gather(totals, fitted).map((total) => Math.log(total / totals[present[0]])),
          loss: outputs === 1 ? binaryLoss : softmaxLoss,
          penalty: 1 / C,
          maxIter,
          tol,
        });

  const coefficients = new Float64Array(terms * classes.length);
  totals.forEach((total, label) => {
    if (total === 0) coefficients[inputs.numberWidth * classes.length + label] = -Infinity;
  });
  for (let term = 0; term < terms; term++) {
    for (let output = 0; output < outputs; output++) {
      coefficients[term * classes.length + fitted[output]] = solution[term * outputs + output];
    }
  }
  return new LinearModel({ classes, ...scaling, coefficients });
}
