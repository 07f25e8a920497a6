/*
 * Gradient boosting: a model that is a sum of small trees, each fitted to what the others left.
 *
 * A row has a _score_ for each _output_, which a _link_ turns into a prediction. A _round_ adds a tree
 * for each output, whose leaves hold _steps_. A _booster_ is one run of rounds (booster.ts has the
 * algorithm); early stopping runs one for each fold, and averages them. Trees are grown on _features_,
 * which are columns cut into _bins_, from _histograms_ of the loss's _gradient_ and _curvature_.
 *
 * Hot loops share pinned arrays (see trees/pinned.ts): `work` holds nothing from one round to the next,
 * `histogram` from one leaf to the next, and `slice` and `batch` from one call to the next.
 */
export {
  gradientBoostingClassifier,
  gradientBoostingRegressor,
  type GradientBoostingFamily,
} from "./learners.ts";
export type { GradientBoostedModel } from "./model.ts";
export type {
  EarlyStoppingOptions,
  GradientBoostingClassifierOptions,
  GradientBoostingOptions,
  GradientBoostingRegressorOptions,
  LossName,
} from "./options.ts";
