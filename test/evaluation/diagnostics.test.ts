import { expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import { friedman1, twonorm, twonormPosterior } from "../../src/datasets/index.ts";
import { drawBag } from "../../src/ensembles/bags.ts";
import * as tm from "../../src/index.ts";
import { makeData, toMatrix, toRecords } from "../helpers.ts";

const { X, labels, quantities } = makeData();
const fresh = makeData({ seed: 2 });
const forest = tm.randomForestClassifier({ nEstimators: 8, minSamplesLeaf: 3 }).fit(X, labels);
const regressor = tm.randomForestRegressor({ nEstimators: 8 }).fit(X, quantities);
const neighbors = tm
  .baggingClassifier({ estimator: tm.kNeighborsClassifier(), nEstimators: 3 })
  .fit(X, labels);

test.each([
  [forest, labels],
  [forest.withCombiner("median"), labels],
  [neighbors, labels],
  [regressor, quantities],
])("out of bag, a row is predicted by the members that never saw it (%#)", (model, y) => {
  const bags = model.members.map((_, member) => drawBag(model.bags, member));
  const expected = X.map((cells, row) => {
    const voters = model.members.filter((_, member) => bags[member][row] === 0);
    return voters.length
      ? tm.committee(voters, { combiner: model.combiner }).predict([cells])[0]
      : null;
  });
  const { predictions, coverage } = tm.outOfBag(model, toMatrix(X), y);
  expect(predictions).toEqual(expected);
  expect(coverage).toBe(expected.filter((one) => one !== null).length / X.length);
  expect(() => tm.outOfBag(model, fresh.X, y)).toThrow(/trained on/);
});

test("out of bag, rows beyond the first block meet their own bags", () => {
  const large = makeData({ rows: 9000 });
  const model = tm.baggingRegressor({ nEstimators: 1 }).fit(large.X, large.quantities);
  const bag = drawBag(model.bags, 0);
  const expected = model.predict(large.X).map((value, row) => (bag[row] ? null : value));
  expect(tm.outOfBag(model, large.X, large.quantities).predictions).toEqual(expected);
});

test.each(["average", "majority", "product"] as const)(
  "the %s error curve matches take",
  (rule) => {
    const model = forest.withCombiner(rule);
    const options = { outOfBag: { X, y: labels }, test: { X: fresh.X, y: fresh.labels } };
    for (const point of tm.errorCurve(model, options).points) {
      const first = model.take(point.members);
      expect(point.outOfBag).toBeCloseTo(1 - tm.outOfBag(first, X, labels).score, 12);
      expect(point.test).toBeCloseTo(1 - tm.accuracy(fresh.labels, first.predict(fresh.X)), 12);
    }
  },
);

test("a regressor's error curve is the mean squared error of its first members, by their weights", () => {
  const bagged = tm.baggingRegressor({ nEstimators: 4 }).fit(X, quantities);
  const weights = [1, 3, 0, 2];
  const model = tm.committee(bagged.members, { weights });
  const answers = bagged.members.map((member) => member.predict(fresh.X));
  const { points } = tm.errorCurve(model, { test: { X: fresh.X, y: fresh.quantities } });
  expect(points).toHaveLength(4);
  for (const { members, test: error } of points) {
    const says = weights.slice(0, members);
    const means = fresh.X.map(
      (_, row) =>
        says.reduce((sum, say, at) => sum + say * answers[at][row], 0) /
        says.reduce((sum, say) => sum + say),
    );
    expect(error).toBeCloseTo(tm.meanSquaredError(fresh.quantities, means), 12);
  }
  for (const point of tm.errorCurve(bagged, { outOfBag: { X, y: quantities } }).points) {
    const { score } = tm.outOfBag(bagged.take(point.members), X, quantities, {
      metric: "meanSquaredError",
    });
    expect(point.outOfBag).toBeCloseTo(score, 12);
  }
});

test("two-class thresholds are the best of all, for each goal", () => {
  const y = (values) => values.map((value) => value > 1);
  const model = tm.randomForestClassifier({ nEstimators: 8 }).fit(X, y(quantities));
  const truth = y(fresh.quantities);
  const gain = (_, calls) =>
    -calls.reduce((sum, call, row) => sum + (call === truth[row] ? 0 : call ? 1 : 9), 0);
  const scores = model.predictProba(fresh.X).map((row) => row[1]);
  for (const [goal, merit] of [
    [{}, tm.accuracy],
    [{ metric: "f1" }, tm.f1Score],
    [{ metric: "balancedAccuracy" }, tm.balancedAccuracy],
    [
      {
        costs: [
          [0, 1],
          [9, 0],
        ],
      },
      gain,
    ],
  ]) {
    const tuned = model.withCombiner(tm.tuneThresholds(model, fresh.X, truth, goal));
    const all = [-1, ...scores].map((bar) =>
      merit(
        truth,
        scores.map((score) => score > bar),
      ),
    );
    expect(merit(truth, tuned.predict(fresh.X))).toBeCloseTo(Math.max(...all), 12);
  }
});

test("thresholds for many classes rescue classes that never win", () => {
  const probabilities = [
    [0.8, 0.1, 0.1],
    [0.6, 0.3, 0.1],
    [0.6, 0.1, 0.3],
  ];
  const classes = ["a", "b", "c"];
  const model = { classes, predict: () => ["a", "a", "a"], predictProba: () => probabilities };
  const combiner = tm.tuneThresholds(classes, probabilities);
  expect(tm.committee([model], { combiner }).predict([[0], [1], [2]])).toEqual(classes);
});

test("bias and variance obey their identities, and bagging cuts a deep tree's variance", () => {
  const squared = {
    train: friedman1({ rows: 100, seed: 1 }),
    test: friedman1({ rows: 100 }),
    rounds: 10,
  };
  const tree = tm.biasVariance(tm.decisionTreeRegressor(), squared);
  expect(tree.risk).toBeCloseTo(tree.bias + tree.variance, 9);
  expect(tm.biasVariance(tm.baggingRegressor({ nEstimators: 15 }), squared).variance).toBeLessThan(
    tree.variance / 2,
  );

  const options = {
    train: (round) => twonorm({ rows: 60, seed: round + 1 }),
    test: twonorm({ rows: 80 }),
    rounds: 9,
  };
  const learner = tm.randomForestClassifier({ nEstimators: 5 });
  const kl = tm.biasVariance(learner, { ...options, posterior: twonormPosterior(options.test.X) });
  expect(kl.variance).toBeGreaterThan(0.01);
  expect(kl.risk).toBeCloseTo(kl.bias + kl.variance, 9);
  const zeroOne = tm.biasVariance(learner, options);
  expect(zeroOne.risk).toBeLessThanOrEqual(zeroOne.bias + zeroOne.variance);
  expect(zeroOne.risk).toBeGreaterThan(zeroOne.bias);
});

test("diversity, strength and correlation match a hand calculation", () => {
  const member = (votes) => ({
    classes: [0, 1],
    predict: (rows) => rows.map(([row]) => votes[row]),
  });
  const pair = { members: [member([1, 1, 1, 0, 0]), member([1, 1, 0, 1, 0])] };
  const [rows, y] = [
    [[0], [1], [2], [3], [4]],
    [1, 1, 1, 1, 1],
  ];
  const near = (value) => expect.closeTo(value, 12);
  expect(tm.diversity(pair, rows, y)).toMatchObject({
    disagreement: near(0.4),
    qStatistic: near(1 / 3),
    kappa: near(1 / 6),
    doubleFault: near(0.2),
  });
  // The margins are 1, 1, 0, 0, −1, and each member's own have variance 0.96.
  expect(tm.strengthAndCorrelation(pair, rows, y)).toMatchObject({
    strength: near(0.2),
    correlation: near(0.56 / 0.96),
    errorBound: near(14),
    memberError: near(0.4),
  });
});

test("permutation importance ranks a weak flag above an id, unlike impurity importance", () => {
  const random = new Random(3);
  const y = Array.from({ length: 400 }, () => random.below(2));
  const rows = y.map((label) => ({
    id: random.uniform(),
    flag: random.uniform() < 0.75 ? label : 1 - label,
  }));
  const model = tm.randomForestClassifier({ nEstimators: 30 }).fit(rows, y);
  const { source, importances } = tm.permutationImportance(model, rows, y);
  expect([source, importances[0].name]).toEqual(["outOfBag", "flag"]);
  expect(tm.impurityImportance(model).importances[0].name).toBe("id");
});

test.each([
  [forest, toMatrix(fresh.X), fresh.labels, "logLoss"],
  [regressor, fresh.X, fresh.quantities, "r2"],
  [
    tm.randomForestClassifier({ nEstimators: 5, combinationSize: 2 }).fit(toRecords(X), labels),
    toRecords(fresh.X),
    fresh.labels,
    "accuracy",
  ],
])("the shortcut for trees equals predicting again (%#)", (model, rows, y, metric) => {
  const fast = tm.permutationImportance(model, rows, y, { metric }).importances;
  const slow = tm.permutationImportance(tm.committee([model]), rows, y, { metric }).importances;
  expect(fast[0].column).toBe(0);
  for (const { name, importance } of fast) {
    expect(slow.find((other) => other.name === name).importance).toBeCloseTo(importance, 10);
  }
});

test.each([tm.diversity, tm.strengthAndCorrelation])("%o takes an array of models", (measure) => {
  expect(measure(forest.members, fresh.X, fresh.labels)).toEqual(
    measure(forest, fresh.X, fresh.labels),
  );
  expect(() => measure(forest.members[0] as any, X, labels)).toThrow("This has no members");
});
