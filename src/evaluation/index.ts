export { groupFolds, kFold, timeFolds } from "../core/folds.ts";
export type {
  Folds,
  FoldScheme,
  GroupFoldsOptions,
  KFoldOptions,
  Split,
  TimeFoldsOptions,
} from "../core/folds.ts";
export * from "./bias-variance.ts";
export { compareCombiners, type CompareOptions } from "./compare-combiners.ts";
export type { Comparison, ComparisonEntry } from "./comparison.ts";
export type { Contender } from "./contenders.ts";
export { crossValidate, type CrossValidation } from "./cross-validate.ts";
export * from "./diversity.ts";
export * from "./error-curve.ts";
export type { Difference, Estimate } from "./estimate.ts";
export type { CrossValidateOptions } from "./experiment.ts";
export * from "./importance/impurity.ts";
export * from "./importance/permutation.ts";
export type { Importance } from "./importance/result.ts";
export * from "./metrics/functions.ts";
export type { PositiveOptions, Probabilities, ProbabilityOptions } from "./metrics/inputs.ts";
export type { MetricName, MetricOptions } from "./metrics/metric.ts";
export type { WeightOptions } from "./metrics/outcomes.ts";
export * from "./out-of-bag.ts";
export * from "./pareto.ts";
export * from "./strength.ts";
export * from "./thresholds/curves.ts";
export { tuneThresholds } from "./thresholds/tune.ts";
export type {
  ThresholdGoal,
  TuneProbabilitiesOptions,
  TuneThresholdsOptions,
} from "./thresholds/tune.ts";
export * from "./train-test-split.ts";
export type { TrialOptions } from "./subject.ts";
export type { Examples, RowSource } from "./trial.ts";
