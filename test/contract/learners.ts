import * as treemoot from "../../src/index.ts";

/** The same ensembles for one task. Each entry makes a small learner, with further options on top. */
function ensemblesFor(suffix, [linear, neighbors]) {
  const make = (stem, defaults) => (options?) =>
    treemoot[stem + suffix]({ ...defaults, ...options });
  const few = { nEstimators: 5 };
  const shallow = make("decisionTree", { maxDepth: 2 });
  const forest = make("randomForest", few);
  const boosted = make("adaBoost", { nEstimators: 12 });
  const gradient = make("gradientBoosting", { nEstimators: 8, learningRate: 0.3 });
  const voting = make("voting", { estimators: [forest(), linear, neighbors], weights: [2, 1, 1] });
  const stacking = make("stacking", { estimators: [forest(), linear], folds: 3 });
  return {
    tree: make("decisionTree", {}),
    neighbors: make("kNeighbors", {}),
    bagging: make("bagging", few),
    "Forest-RI": forest,
    "Forest-RC": make("randomForest", { ...few, maxFeatures: 2, combinationSize: 2 }),
    "extra trees": make("extraTrees", { ...few, maxDepth: 5 }),
    AdaBoost: boosted,
    "resampled AdaBoost": make("adaBoost", { ...few, sampling: "resample" }),
    "boosted linear model": make("adaBoost", { ...few, estimator: linear }),
    "gradient boosting": gradient,
    "gradient boosting without folds": make("gradientBoosting", {
      nEstimators: 20,
      earlyStopping: false,
      minSamplesLeaf: 3,
    }),
    "bagged gradient boosting": make("bagging", { nEstimators: 2, estimator: gradient() }),
    voting,
    stacking,
    "stacking with passthrough": make("stacking", { estimators: [shallow()], passthrough: true }),
    "bagged stack": make("bagging", { nEstimators: 2, estimator: stacking() }),
    "stack of ensembles": make("stacking", {
      estimators: [voting(), boosted(), gradient()],
      finalEstimator: forest(),
      folds: 3,
    }),
  };
}

const { logisticRegression, naiveBayesClassifier, ridgeRegression } = treemoot;

export const learners = {
  classification: {
    ...ensemblesFor("Classifier", [logisticRegression(), treemoot.kNeighborsClassifier()]),
    "calibrated forest": (options?) =>
      treemoot.calibratedClassifier({
        estimator: treemoot.randomForestClassifier({ nEstimators: 9 }),
        ...options,
      }),
    "isotonic naive Bayes": (options?) =>
      treemoot.calibratedClassifier({
        estimator: naiveBayesClassifier(),
        method: "isotonic",
        ...options,
      }),
    "logistic regression": logisticRegression,
    "naive Bayes": naiveBayesClassifier,
    "coin-flip forest": (options?) =>
      treemoot.randomForestClassifier({
        nEstimators: 4,
        combiner: treemoot.majority({ ties: "random" }),
        ...options,
      }),
  },
  regression: {
    ...ensemblesFor("Regressor", [ridgeRegression(), treemoot.kNeighborsRegressor()]),
    "conformal forest": (options?) =>
      treemoot.conformalRegressor({
        estimator: treemoot.randomForestRegressor({ nEstimators: 5 }),
        ...options,
      }),
    "ridge regression": ridgeRegression,
  },
};
