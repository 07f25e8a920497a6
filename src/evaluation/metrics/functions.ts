import { checkWeights } from "../../core/data/dataset.ts";
import type { Label } from "../../core/data/labels.ts";
import { checkOptions } from "../../core/options.ts";
import {
  labelOutcomes,
  type PositiveOptions,
  positiveRules,
  type Probabilities,
  type ProbabilityOptions,
  probabilityRules,
  quantityOutcomes,
  scoreOutcomes,
} from "./inputs.ts";
import { type MetricName, resolveMetric, undefinedMetric } from "./metric.ts";
import { type Outcomes, type WeightOptions, weightRules } from "./outcomes.ts";

function measure(metric: MetricName, outcomes: Outcomes, positive?: Label): number {
  const score = resolveMetric({ metric, positive }, outcomes).measure(outcomes);
  if (Number.isNaN(score)) throw undefinedMetric(metric);
  return score;
}

/** The share of rows predicted rightly. */
export function accuracy<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("accuracy", options, weightRules());
  return measure("accuracy", labelOutcomes(truth, predictions, checked));
}

/** The mean, over the true classes, of the share of the class's rows predicted rightly. */
export function balancedAccuracy<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("balancedAccuracy", options, weightRules());
  return measure("balancedAccuracy", labelOutcomes(truth, predictions, checked));
}

/**
 * 2 TP ÷ (2 TP + FP + FN) for the `positive` class. With more than two classes and no `positive`,
 * the unweighted mean of the classes' scores (macro F1).
 */
export function f1Score<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: PositiveOptions = {},
): number {
  const checked = checkOptions("f1Score", options, positiveRules());
  return measure("f1", labelOutcomes(truth, predictions, checked), checked.positive);
}

/** TP ÷ (TP + FP), or 0 if the class is never predicted. `positive` is as for {@link f1Score}. */
export function precision<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: PositiveOptions = {},
): number {
  const checked = checkOptions("precision", options, positiveRules());
  return measure("precision", labelOutcomes(truth, predictions, checked), checked.positive);
}

/** TP ÷ (TP + FN), or 0 if the class never occurs. `positive` is as for {@link f1Score}. */
export function recall<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: PositiveOptions = {},
): number {
  const checked = checkOptions("recall", options, positiveRules());
  return measure("recall", labelOutcomes(truth, predictions, checked), checked.positive);
}

export interface ConfusionMatrix<T extends Label = Label> {
  /** The labels that are true or predicted, sorted. */
  readonly classes: readonly T[];
  /** `counts[i][j]` is the weight of the rows of `classes[i]` that were predicted as `classes[j]`. */
  readonly counts: number[][];
}

/**
 * Counts the rows by true and predicted class.
 *
 * @example
 * confusionMatrix(["a", "a", "b"], ["a", "b", "b"]).counts; // [[1, 1], [0, 1]]
 */
export function confusionMatrix<T extends Label>(
  truth: ArrayLike<T>,
  predictions: ArrayLike<T>,
  options: WeightOptions = {},
): ConfusionMatrix<T> {
  const checked = checkOptions("confusionMatrix", options, weightRules());
  const { classes, truth: actual, votes } = labelOutcomes(truth, predictions, checked);
  // Counts keep the scale of the weights, which no other metric needs.
  const weights = checkWeights("sampleWeight", checked.sampleWeight, votes.length);
  const counts = classes.map(() => classes.map(() => 0));
  for (let row = 0; row < votes.length; row++) counts[actual[row]][votes[row]] += weights[row];
  return { classes, counts };
}

/** The mean of −ln(probability of the true class). A probability below 2⁻⁵² counts as that. */
export function logLoss<T extends Label>(
  truth: ArrayLike<T>,
  probabilities: Probabilities,
  options: ProbabilityOptions<T> = {},
): number {
  const checked = checkOptions("logLoss", options, probabilityRules());
  return measure("logLoss", scoreOutcomes(truth, probabilities, checked, "probabilities"));
}

/** The mean of Σ (probability − 1 if the true class, else 0)², halved for two classes. */
export function brierScore<T extends Label>(
  truth: ArrayLike<T>,
  probabilities: Probabilities,
  options: ProbabilityOptions<T> = {},
): number {
  const checked = checkOptions("brierScore", options, probabilityRules());
  return measure("brier", scoreOutcomes(truth, probabilities, checked, "probabilities"));
}

/**
 * The chance that a row of the `positive` class outscores a row of another, with ties as half. With
 * more than two classes and no `positive`, the unweighted mean of each class against the rest.
 */
export function rocAuc<T extends Label>(
  truth: ArrayLike<T>,
  scores: Probabilities,
  options: ProbabilityOptions<T> = {},
): number {
  const checked = checkOptions("rocAuc", options, probabilityRules());
  return measure("rocAuc", scoreOutcomes(truth, scores, checked, "scores"), checked.positive);
}

/** The area under the steps of precision against recall. `positive` is as for {@link rocAuc}. */
export function averagePrecision<T extends Label>(
  truth: ArrayLike<T>,
  scores: Probabilities,
  options: ProbabilityOptions<T> = {},
): number {
  const checked = checkOptions("averagePrecision", options, probabilityRules());
  return measure(
    "averagePrecision",
    scoreOutcomes(truth, scores, checked, "scores"),
    checked.positive,
  );
}

/** The mean of |prediction − truth|. */
export function meanAbsoluteError(
  truth: ArrayLike<number>,
  predictions: ArrayLike<number>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("meanAbsoluteError", options, weightRules());
  return measure("meanAbsoluteError", quantityOutcomes(truth, predictions, checked));
}

/** The mean of (prediction − truth)². */
export function meanSquaredError(
  truth: ArrayLike<number>,
  predictions: ArrayLike<number>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("meanSquaredError", options, weightRules());
  return measure("meanSquaredError", quantityOutcomes(truth, predictions, checked));
}

/** The square root of the mean squared error, in the target's own units. */
export function rootMeanSquaredError(
  truth: ArrayLike<number>,
  predictions: ArrayLike<number>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("rootMeanSquaredError", options, weightRules());
  return measure("rootMeanSquaredError", quantityOutcomes(truth, predictions, checked));
}

/** 1 − mean squared error ÷ variance of the truth. For a constant truth: 1 if perfect, else 0. */
export function r2Score(
  truth: ArrayLike<number>,
  predictions: ArrayLike<number>,
  options: WeightOptions = {},
): number {
  const checked = checkOptions("r2Score", options, weightRules());
  return measure("r2", quantityOutcomes(truth, predictions, checked));
}
