// One run of each paper's experiment. Each returns one figure for each column of its published table.
import {
  accuracy,
  adaBoostClassifier,
  baggingClassifier,
  baggingRegressor,
  crossValidate,
  decisionTreeClassifier,
  decisionTreeRegressor,
  type Label,
  meanSquaredError,
  outOfBag,
  randomForestClassifier,
  randomForestRegressor,
  strengthAndCorrelation,
} from "treemoot";
import type { Run } from "./runs.ts";

/** No pruning, then prices of a leaf from 0.001 to 0.064, each √2 times the one before. */
const LEAF_PRICES = [0, ...Array.from({ length: 13 }, (_, step) => 0.001 * Math.SQRT2 ** step)];

function percentWrong(model: { predict(X: Run["test"]["X"]): Label[] }, { test }: Run): number {
  return 100 * (1 - accuracy(test.y, model.predict(test.X)));
}

/** Grows a forest for each F. The choice between them sees only the training rows. */
function selectForest(
  run: Run,
  combinationSize: number,
  candidateCounts: [number, number],
): { selected: number; fewest: number; oneTree: number } {
  const { X, y } = run.train;
  const [few, many] = candidateCounts.map((maxFeatures) =>
    randomForestClassifier({
      nEstimators: 100,
      maxFeatures,
      combinationSize,
      combiner: "majority",
      seed: run.seed,
    }).fit(X, y),
  );
  const selected = outOfBag(many, X, y).score > outOfBag(few, X, y).score ? many : few;
  return {
    selected: percentWrong(selected, run),
    fewest: percentWrong(few, run),
    oneTree: 100 * strengthAndCorrelation(selected, X, y).memberError,
  };
}

export function forestProtocol(run: Run): number[] {
  const { train, inputCount, seed } = run;
  // An unpruned tree fits reweighted rows perfectly, which would end boosting after one round.
  const boosted = adaBoostClassifier({
    estimator: decisionTreeClassifier(),
    nEstimators: 50,
    sampling: "resample",
    seed,
  }).fit(train.X, train.y);
  const ri = selectForest(run, 1, [1, Math.floor(Math.log2(inputCount) + 1)]);
  const rc = selectForest(run, 3, [2, 8]);
  return [percentWrong(boosted, run), ri.selected, ri.fewest, ri.oneTree, rc.selected, rc.fewest];
}

export function regressionProtocol({ train, test, seed }: Run): number[] {
  const minSamplesSplit = 5;
  const shared = { nEstimators: 100, seed };
  return [
    baggingRegressor({ ...shared, estimator: decisionTreeRegressor({ minSamplesSplit }) }),
    randomForestRegressor({ ...shared, minSamplesSplit, maxFeatures: 25, combinationSize: 2 }),
  ].map((learner) => {
    const model = learner.fit(train.X, Array.from(train.y, Number));
    return meanSquaredError(Array.from(test.y, Number), model.predict(test.X));
  });
}

export function baggingProtocol(run: Run): number[] {
  const { train, seed } = run;
  // One seed gives every price the same ten folds and the same trees to prune.
  const trees = LEAF_PRICES.map((ccpAlpha) => decisionTreeClassifier({ ccpAlpha, seed }));
  const scores = trees.map(
    (tree) => crossValidate(tree, train.X, train.y, { folds: 10, seed }).mean,
  );
  const pruned = trees[scores.lastIndexOf(Math.max(...scores))];
  const bagged = baggingClassifier({ nEstimators: 50, combiner: "majority", seed });
  return [pruned, bagged].map((learner) => percentWrong(learner.fit(train.X, train.y), run));
}
