// How sure a model is. Both learners here fit a *base model* on all the rows, and then learn from its
// *held-out scores*: each training row's score from members or folds that never saw it.
//
// - A *calibrator* maps the base model's probabilities to ones that come true as often as they say.
// - A *conformal* interval is the prediction ± a quantile of the held-out errors. Each error is first
//   divided by its row's *spread*, the size of error that is typical of such rows.
export {
  calibratedClassifier,
  type CalibratedFamily,
  type CalibratedOptions,
} from "./calibrated.ts";
export type { CalibratedModel } from "./calibrated-model.ts";
export { type ConformalOptions, conformalRegressor } from "./conformal.ts";
export type { ConformalModel, Interval, IntervalOptions } from "./conformal-model.ts";
export * from "./reliability.ts";
export type { HeldOutOptions } from "./held-out.ts";
