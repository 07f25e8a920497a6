// How good a model or a learner is.
//
// - A *test set* is labelled rows that a model may fairly be scored on: held out, or its own training
//   rows under an *out-of-bag view*, in which each member speaks only on rows that it never saw.
// - *Outcomes* are a model's scores on a test set, beside the truth. A *metric* makes them one number.
// - A *round* is one fit and one test: a fold of a cross-validation, or a lone split.
// - A diagnostic's *subject* is a model, which has one test set, or a learner, which has one a fold.
export { groupFolds, kFold, timeFolds } from "../core/folds.ts";
export type {
  Folds,
  FoldScheme,
  GroupFoldsOptions,
  KFoldOptions,
  Split,
  TimeFoldsOptions,
} from "../core/folds.ts";
export { type BiasVarianceOptions, type BiasVariance, biasVariance } from "./bias-variance.ts";
export { compareCombiners, type CompareOptions } from "./compare-combiners.ts";
export type { Comparison, ComparisonEntry } from "./comparison.ts";
export type { Contender } from "./contenders.ts";
export { crossValidate, type CrossValidation } from "./cross-validate.ts";
export { type Diversity, diversity } from "./diversity.ts";
export {
  type ErrorCurveOptions,
  type ErrorPoint,
  type ErrorCurve,
  errorCurve,
} from "./error-curve.ts";
export type { Difference, Estimate } from "./estimate.ts";
export type { CrossValidateOptions } from "./rounds.ts";
export * from "./metrics/functions.ts";
export type { PositiveOptions, Probabilities, ProbabilityOptions } from "./metrics/inputs.ts";
export type { MetricName, MetricOptions } from "./metrics/metric.ts";
export type { WeightOptions } from "./metrics/outcomes.ts";
export * from "./out-of-bag.ts";
export * from "./pareto.ts";
export { type StrengthAndCorrelation, strengthAndCorrelation } from "./strength.ts";
export * from "./thresholds/curves.ts";
export { tuneThresholds } from "./thresholds/tune.ts";
export type {
  ThresholdGoal,
  TuneProbabilitiesOptions,
  TuneThresholdsOptions,
} from "./thresholds/tune.ts";
export * from "./train-test-split.ts";
export type { TrialOptions } from "./subject.ts";
export type { Examples, RowSource } from "./test-set.ts";
