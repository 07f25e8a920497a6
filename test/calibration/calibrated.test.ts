import { expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import * as tm from "../../src/index.ts";
import { makeData } from "../helpers.ts";

const sigmoid = (x) => 1 / (1 + Math.exp(-x));
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

/** A learner that ignores its training, and gives the second class `chanceOf` the first input. */
const fixed = (chanceOf) => ({
  fit: () => ({
    classes: [0, 1],
    predict: (rows) => rows.map(([x]) => +(chanceOf(x) > 0.5)),
    predictProba: (rows) => rows.map(([x]) => [chanceOf(-x), chanceOf(x)]),
  }),
});
const chancesOf = (model, xs) => model.predictProba(xs.map((x) => [x])).map((row) => row[1]);

function draw(rows, truth) {
  const random = new Random(3);
  const X = Array.from({ length: rows }, () => [6 * random.share() - 3]);
  return { X, y: X.map(([x]) => +(random.share() < truth(x))) };
}

test("the sigmoid undoes overconfidence and bias", () => {
  const { X, y } = draw(6000, (x) => sigmoid(x - 1));
  const estimator = fixed((x) => sigmoid(8 * x));
  const model = tm.calibratedClassifier({ estimator }).fit(X, y);
  expect(model.method).toBe("sigmoid");
  expect(chancesOf(model, [-2, 0, 1, 2.5])).toEqual(near([-3, -1, 0, 1.5].map(sigmoid), 1.3));
  expect(model.predict([[0.5], [1.5]])).toEqual([0, 1]);
});

test("the default turns isotonic where no sigmoid fits", () => {
  const stairs = (x) => (x < -2 ? 0.02 : x < 2.5 ? 0.5 : 0.98);
  const { X, y } = draw(3000, stairs);
  const model = tm.calibratedClassifier({ estimator: fixed(sigmoid) }).fit(X, y);
  expect(model.method).toBe("isotonic");
  expect(chancesOf(model, [-2.5, 0, 2.8])).toEqual(near([0.02, 0.5, 0.98], 1));
});

test("isotonic regression pools tied scores and violators, by weight, and is never certain", () => {
  const learner = tm.calibratedClassifier({ estimator: fixed(sigmoid), method: "isotonic" });
  const tied = learner.fit([[1], [1], [1], [2]], [1, 1, 1, 0]);
  expect(chancesOf(tied, [0, 1, 1.5, 2, 9])).toEqual(near([0.75, 0.75, 0.75, 0.75, 0.75], 12));
  const weighted = learner.fit([[1], [2], [3], [4], [5]], [0, 1, 0, 1, 1], {
    sampleWeight: [1, 1, 3, 1, 1],
  });
  expect(chancesOf(weighted, [1, 2, 3, 5])).toEqual(near([1 / 13, 0.25, 0.25, 12 / 13], 12));
});

test.each([1e-6, 1, 600])("scores of ±%d give Platt's targets, whatever their scale", (scale) => {
  const y = [0, 0, 0, 1, 1, 1, 1, 1];
  const X = y.map((label) => [2 * label - 1]);
  const model = tm.calibratedClassifier({ estimator: fixed((x) => sigmoid(scale * x)) }).fit(X, y);
  expect(chancesOf(model, [-1, 1])).toEqual(near([1 / 5, 6 / 7], 4));
});

const { X, labels } = makeData({ rows: 300 });
const forest = tm.randomForestClassifier({ nEstimators: 15 });

test("many classes: a tree's log loss falls, and its base model is the plain fit", () => {
  const fresh = makeData({ rows: 500, seed: 2 });
  for (const estimator of [tm.decisionTreeClassifier(), forest]) {
    const model = tm.calibratedClassifier({ estimator }).fit(X, labels);
    const [before, after] = [model.baseModel, model].map((one) =>
      tm.logLoss(fresh.labels, one.predictProba(fresh.X)),
    );
    expect(after).toBeLessThan(Math.min(before, 0.75));
    expect(tm.serialize(model.baseModel)).toEqual(tm.serialize(estimator.fit(X, labels)));
  }
});

test("a bagged model is not refitted, unless folds are given", () => {
  let fits = 0;
  const counted = { fit: (rows, y) => (fits++, tm.naiveBayesClassifier().fit(rows, y)) };
  const estimator = tm.baggingClassifier({ estimator: counted, nEstimators: 4 });
  tm.calibratedClassifier({ estimator }).fit(X, labels);
  expect(fits).toBe(4);
  tm.calibratedClassifier({ estimator, folds: 2 }).fit(X, labels);
  expect(fits).toBe(4 + 3 * 4);
});

test.each([forest, tm.extraTreesClassifier({ nEstimators: 5 })])(
  "coin flips stay coin flips under $name",
  (estimator) => {
    const random = new Random(1);
    const flips = X.map(() => random.below(2));
    const model = tm.calibratedClassifier({ estimator }).fit(X, flips);
    expect(tm.logLoss(flips, model.predictProba(X))).toBeGreaterThan(0.55);
    expect(() => tm.permutationImportance(model, X, flips)).toThrow(/trained on/);
  },
);

test("a class of one row has some chance, and one of no weight has none", () => {
  const y = ["gone", "lone", ...labels.slice(2)];
  const sampleWeight = y.map((label) => +(label !== "gone"));
  for (const method of ["sigmoid", "isotonic"] as const) {
    const model = tm
      .calibratedClassifier({ estimator: tm.logisticRegression(), method })
      .fit(X, y, { sampleWeight });
    const [gone, lone] = model.predictProba([X[1]])[0].slice(3);
    expect(gone).toBe(0);
    expect(lone).toBeGreaterThan(0);
    expect(lone).toBeLessThan(0.05);
  }
});

test("it nests in a bag and a vote, and comes back from a file", () => {
  const estimator = tm.calibratedClassifier({ estimator: tm.naiveBayesClassifier() });
  const estimators = [estimator, tm.baggingClassifier({ estimator, nEstimators: 2 })];
  const model = tm.votingClassifier({ estimators }).fit(X, labels);
  expect(tm.deserialize(tm.serialize(model)).predictProba(X)).toEqual(model.predictProba(X));
});

test("with changes one option and keeps the rest", () => {
  const learner = tm.calibratedClassifier({ estimator: forest }).with({ method: "isotonic" });
  expect(learner.fit(X, labels)).toMatchObject({
    method: "isotonic",
    baseModel: { kind: "bagging" },
  });
});
