/*
 * Ensembles: models with members, and the learners that make them.
 *
 * A committee merges its members' answers by a fixed rule, its combiner (combiners/). Bagging and the
 * forests train each member on a random bag of rows, and the rows that a member never saw are out of
 * its bag. AdaBoost (boosting/) trains them one after another, and gives each a say. Voting trains
 * different learners on all the rows. A stack (stacking/) has a final model in place of a combiner.
 */
export type { BaggedModel } from "./bagged-model.ts";
export { baggingClassifier, baggingRegressor } from "./bagging.ts";
export type { BaggingFamily, BaggingOptions, BagOptions } from "./bagging.ts";
export { committee } from "./committee.ts";
export type { Committee, CommitteeOptions } from "./committee.ts";
export type { Ensemble } from "./ensemble.ts";
export * from "./forests.ts";
export { classThresholds } from "./combiners/class-thresholds.ts";
export type { ClassThresholds, ClassThresholdsOptions } from "./combiners/class-thresholds.ts";
export type { Combiner } from "./combiners/combiner.ts";
export type { NamedCombiner } from "./combiners/named.ts";
export type { CombinerContext, CombinerFunction } from "./combiners/custom.ts";
export { type Majority, majority, type MajorityOptions } from "./combiners/majority.ts";
export { sumThreshold } from "./combiners/sum-threshold.ts";
export type { SumThreshold, SumThresholdOptions } from "./combiners/sum-threshold.ts";
export type { BoostedModel, StopReason } from "./boosting/boosted-model.ts";
export * from "./boosting/learners.ts";
export type {
  AdaBoostOptions,
  AdaBoostRegressorOptions,
  BoostingLoss,
  BoostingRound,
} from "./boosting/options.ts";
export type { Stack, StackedModel } from "./stacking/stacked-model.ts";
export * from "./stacking/stacking.ts";
export * from "./voting.ts";
