import { expect, test } from "vitest";
import { deriveSeed, Random, shuffleItems } from "../../src/core/random.ts";
import * as tm from "../../src/index.ts";
import { makeData } from "../helpers.ts";

/** Numbers with gaps, and a category. */
function messy(seed, rows = 90) {
  const { X, labels, quantities } = makeData({ seed, rows });
  const random = new Random(seed);
  const gap = (cell) => (random.below(8) === 0 ? null : cell);
  return {
    X: X.map((cells) =>
      [...cells.slice(1), "abcde"[Math.floor(Math.abs(cells[0] + 2)) % 5]].map(gap),
    ),
    labels,
    quantities,
    sampleWeight: X.map(() => random.below(4) / 3),
  };
}
const train = messy(1);
const fresh = messy(2);
const forest = (options = {}) =>
  tm.randomForestClassifier({ nEstimators: 6, ...options }).fit(train.X, train.labels);
const regressor = tm.randomForestRegressor({ nEstimators: 6 }).fit(train.X, train.quantities);
const boosted = tm
  .adaBoostClassifier({ nEstimators: 6, estimator: tm.decisionTreeClassifier({ maxDepth: 3 }) })
  .fit(train.X, train.labels);

const SCORERS = {
  accuracy: (model, X, y, options) => tm.accuracy(y, model.predict(X), options),
  balancedAccuracy: (model, X, y, options) => tm.balancedAccuracy(y, model.predict(X), options),
  f1: (model, X, y, options) => tm.f1Score(y, model.predict(X), options),
  logLoss: (model, X, y, options) => -tm.logLoss(y, model.predictProba(X), options),
  brier: (model, X, y, options) => -tm.brierScore(y, model.predictProba(X), options),
  rocAuc: (model, X, y, options) => tm.rocAuc(y, model.predictProba(X), options),
  precision: (model, X, y, options) => tm.precision(y, model.predict(X), options),
  averagePrecision: (model, X, y, options) =>
    tm.averagePrecision(y, model.predictProba(X), options),
};
const REGRESSION_SCORERS = {
  meanAbsoluteError: (model, X, y, options) => -tm.meanAbsoluteError(y, model.predict(X), options),
  rootMeanSquaredError: (model, X, y, options) =>
    -tm.rootMeanSquaredError(y, model.predict(X), options),
  r2: (model, X, y, options) => tm.r2Score(y, model.predict(X), options),
};

function expectBruteForce(model, { X, labels, quantities, sampleWeight }, metric) {
  const y = metric in REGRESSION_SCORERS ? quantities : labels;
  const used = Int32Array.from(X.keys()).filter((row) => sampleWeight[row] > 0);
  const donors = shuffleItems(used.slice(), new Random(deriveSeed(0, 0.5)));
  const score = (rows) =>
    (SCORERS[metric] ?? REGRESSION_SCORERS[metric])(model, rows, y, { sampleWeight });
  const options = { metric, sampleWeight, repeats: 1 };
  for (const { column, importance } of tm.permutationImportance(model, X, y, options).importances) {
    const shuffled = X.map((cells) => [...cells]);
    used.forEach((row, at) => (shuffled[row][column] = X[donors[at]][column]));
    expect(importance).toBeCloseTo(score(X) - score(shuffled), 10);
  }
}

test.each([
  ["a forest", forest()],
  ["soft leaves", forest({ minSamplesLeaf: 4 })],
  ["Forest-RC", forest({ combinationSize: 3 })],
  ["a majority", forest({ minSamplesLeaf: 4 }).withCombiner("majority")],
  ["a product", forest({ minSamplesLeaf: 4 }).withCombiner("product")],
  ["AdaBoost", boosted],
  ["AdaBoost's average", boosted.withCombiner("average")],
])("the weighted importances of %s equal shuffling by hand, under every metric", (_, model) => {
  for (const metric of Object.keys(SCORERS)) {
    expectBruteForce(model, fresh, metric);
  }
});

test("so do a regressor's, and those of more rows than one block holds", () => {
  for (const metric in REGRESSION_SCORERS) expectBruteForce(regressor, fresh, metric);
  expectBruteForce(regressor.withCombiner("median"), fresh, "r2");
  expectBruteForce(forest({ nEstimators: 600, maxDepth: 3 }), messy(3, 500), "brier");
});

test("out of bag, the shortcut equals asking the members again", () => {
  // A function as the combiner rules the shortcut out.
  const plain = regressor.withCombiner((predictions) => {
    return predictions.reduce((a, b) => a + b) / predictions.length;
  });
  const [fast, slow] = [regressor, plain].map((model) =>
    tm.permutationImportance(model, train.X, train.quantities),
  );
  expect(fast.source).toBe("outOfBag");
  fast.importances.forEach(({ importance }, rank) => {
    expect(importance).toBeCloseTo(slow.importances[rank].importance, 10);
  });
});

const flagged = Array.from({ length: 40 }, (_, row) => ({ idle: 0, flag: row % 2 ? 1 : "no" }));
const flags = flagged.map((_, row) => row % 2);
const mattering = (model, X) =>
  tm
    .permutationImportance(model, X, flags, { on: "heldOut" })
    .importances.map(({ name, importance }) => [name, importance > 0]);

test("a vote's columns are its members', whatever else the records hold", () => {
  const options = { categorical: ["flag"] };
  const estimators = [tm.decisionTreeClassifier(options), tm.naiveBayesClassifier(options)];
  const vote = tm.votingClassifier({ estimators }).fit(flagged, flags);
  const dated = flagged.map((record) => ({ when: new Date(0), ...record }));
  expect(mattering(vote, dated)).toEqual([
    ["flag", true],
    ["idle", false],
  ]);
});

test("a user's model may read values that ours refuse", () => {
  const dated = flags.map((flag) => ({ idle: 0, when: new Date(flag) }));
  const model = { predict: (rows) => rows.map(({ when }) => when.getTime()) };
  expect(mattering(model, dated)).toEqual([
    ["when", true],
    ["idle", false],
  ]);
});

test("a stack whose members read different columns is asked about all of them", () => {
  const X = flags.map((flag) => ({ idle: 0, flag }));
  const reading = (name) => ({
    fit: (rows, y) =>
      tm.decisionTreeClassifier().fit(
        rows.map((row) => ({ [name]: row[name] })),
        y,
      ),
  });
  const stack = tm.stackingClassifier({ estimators: ["idle", "flag"].map(reading) }).fit(X, flags);
  expect(mattering(stack, X)).toEqual([
    ["flag", true],
    ["idle", false],
  ]);
});
