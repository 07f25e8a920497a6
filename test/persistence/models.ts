import * as moot from "../../src/index.ts";
import { makeData } from "../helpers.ts";

/** Records with numbers, text, flags and holes. */
export function messyData(rows = 60, seed = 1) {
  const { X, labels, quantities } = makeData({ rows, seed });
  const records = X.map(([a, b, c, d], row) => ({
    a,
    b: row % 7 === 0 ? null : b,
    shade:
      row % 11 === 0 ? null : ["red", "green", "blue", "grey"][Math.abs(Math.round(2 * d)) % 4],
    flag: c > 0,
  }));
  const sampleWeight = X.map((_, row) => (row % 9 === 0 ? 0 : 0.3 + (row % 4) / 7));
  return { X: records, labels, quantities, sampleWeight };
}

const few = { nEstimators: 3 };
const shallow = { maxDepth: 3 };

/** Between them, these make every kind of model, of split and of stored combiner. */
export const learners: Record<string, moot.Learner> = {
  tree: moot.decisionTreeClassifier({ criterion: "entropy", ...shallow }),
  "pruned-regression-tree": moot.decisionTreeRegressor({ ccpAlpha: 0.01 }),
  forest: moot.randomForestClassifier({
    ...few,
    combiner: moot.majority({ ties: "random", seed: 4 }),
  }),
  "forest-rc": moot.randomForestRegressor({ ...few, ...shallow, combinationSize: 3 }),
  "extra-trees": moot.extraTreesClassifier({
    ...few,
    ...shallow,
    combiner: moot.classThresholds({ thresholds: [0.2, 0.5, 0.3] }),
  }),
  bagging: moot.baggingClassifier({
    ...few,
    estimator: moot.naiveBayesClassifier(),
    sampleFraction: 0.5,
    combiner: "product",
  }),
  adaboost: moot.adaBoostClassifier(few),
  "adaboost-r2": moot.adaBoostRegressor(few),
  "gradient-boosting": moot.gradientBoostingClassifier({
    ...few,
    ...shallow,
    earlyStopping: { folds: 2 },
  }),
  "gradient-huber": moot.gradientBoostingRegressor({ ...few, loss: "huber", earlyStopping: false }),
  voting: moot.votingClassifier({
    estimators: [moot.logisticRegression(), moot.adaBoostClassifier(few)],
    weights: [2, 0.5],
  }),
  stacking: moot.stackingClassifier({
    estimators: [moot.decisionTreeClassifier(shallow), moot.naiveBayesClassifier()],
    passthrough: true,
    folds: 2,
  }),
  neighbors: moot.kNeighborsClassifier({ weights: "distance" }),
  "neighbors-regressor": moot.kNeighborsRegressor(),
  "naive-bayes": moot.naiveBayesClassifier(),
  logistic: moot.logisticRegression(),
  ridge: moot.ridgeRegression(),
  calibrated: moot.calibratedClassifier({ estimator: moot.randomForestClassifier(few) }),
  isotonic: moot.calibratedClassifier({
    estimator: moot.naiveBayesClassifier(),
    method: "isotonic",
  }),
  conformal: moot.conformalRegressor({ estimator: moot.decisionTreeRegressor(shallow) }),
};

export function fitOn(
  learner: moot.Learner,
  { X, labels, quantities, sampleWeight } = messyData(),
) {
  return learner.fit(X, learner.task === "regression" ? quantities : labels, { sampleWeight });
}

/** All that a user can see of a model. */
export function observe(model: any, X) {
  const { kind, classes, columns, weights, combiner, errors, stopReason, passthrough } = model;
  return {
    ...{ kind, classes, columns, weights, combiner, errors, stopReason, passthrough },
    predictions: model.predict(X),
    probabilities: model.task === "classification" ? model.predictProba(X) : null,
    nodes: model.nodes?.(),
    members: model.members?.map((member) => observe(member, X)),
  };
}
