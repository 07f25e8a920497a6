import { expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import * as tm from "../../src/index.ts";

/** The noise is ten times as large at the "rough" site, which says nothing of the mean. */
function draw(rows, seed) {
  const random = new Random(seed);
  const X = Array.from({ length: rows }, () => ({
    x: random.share(),
    site: random.below(2) ? "calm" : "rough",
  }));
  return { X, y: X.map(({ x, site }) => 5 * x + (site === "calm" ? 0.1 : 1) * normal(random)) };
}
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const covered = (intervals, y) =>
  intervals.map(({ low, high }, row) => +(low <= y[row] && y[row] <= high));
const zero = { fit: () => ({ predict: (rows) => rows.map(() => 0) }) };
const [train, fresh] = [draw(1200, 1), draw(3000, 2)];

test.each([tm.randomForestRegressor({ nEstimators: 30 }), tm.ridgeRegression()])(
  "intervals around $name reach their coverage, follow the noise, and survive a file",
  (estimator) => {
    const model = tm.conformalRegressor({ estimator }).fit(train.X, train.y);
    expect(model.predict(fresh.X)).toEqual(estimator.fit(train.X, train.y).predict(fresh.X));
    for (const coverage of [0.5, 0.9]) {
      const hits = covered(model.predictInterval(fresh.X, { coverage }), fresh.y);
      expect(Math.abs(mean(hits) - coverage)).toBeLessThan(0.04);
    }
    const intervals = model.predictInterval(fresh.X);
    const at = (site, values) => mean(values.filter((_, row) => fresh.X[row].site === site));
    const widths = intervals.map(({ low, high }) => high - low);
    expect(at("calm", widths)).toBeLessThan(at("rough", widths) / 5);
    const loaded = tm.deserialize(tm.serialize(model), { kind: "conformal" });
    expect(loaded.predictInterval(fresh.X)).toEqual(intervals);
  },
);

// One training set of this size moves a site's coverage by about 2 points, so several are averaged.
test("the noisy rows are covered about as often as the calm ones", () => {
  const learner = tm.conformalRegressor({ estimator: tm.ridgeRegression() });
  const runs = [3, 4, 5, 6, 7, 8, 9, 10].map((seed) => {
    const { X, y } = draw(1200, seed);
    return covered(learner.fit(X, y).predictInterval(fresh.X), fresh.y);
  });
  const at = (site) =>
    mean(runs.flatMap((hits) => hits.filter((_, row) => fresh.X[row].site === site)));
  expect(at("rough")).toBeGreaterThan(0.885);
  expect(at("calm")).toBeLessThan(0.925);
  expect(at("calm")).toBeGreaterThan(0.885);
});

test("the margin is the ⌈(n + 1) × coverage⌉th error, and too few rows are refused", () => {
  const y = Array.from({ length: 19 }, (_, row) => (row + 1) * (-1) ** row);
  const X = y.map(() => [0]);
  const model = tm.conformalRegressor({ estimator: zero }).fit(X, y);
  const highAt = (coverage) => model.predictInterval([[0]], { coverage })[0].high;
  expect([0.5, 0.51, 0.9, 0.95].map(highAt)).toEqual([10, 11, 18, 19]);
  expect(() => highAt(0.99)).toThrow(/at least 99 held-out rows.*at most 0.95/);
  expect(() => highAt(90)).toThrow(/coverage must be/);
});

test("a constant target has intervals of no width", () => {
  const model = tm.conformalRegressor({ estimator: tm.decisionTreeRegressor() }).fit(
    train.X,
    train.y.map(() => 3),
  );
  expect(model.predictInterval([fresh.X[0]])).toEqual([{ low: 3, high: 3 }]);
});

test("with grouped folds, the intervals hold for new groups", () => {
  const visits = (seed) => {
    const patients = draw(150, seed);
    const groups = Array.from({ length: 900 }, (_, row) => row % 150);
    return { groups, X: groups.map((at) => patients.X[at]), y: groups.map((at) => patients.y[at]) };
  };
  const { X, y, groups } = visits(4);
  const estimator = tm.randomForestRegressor({ nEstimators: 10 });
  const model = tm.conformalRegressor({ estimator, folds: tm.groupFolds({ groups }) }).fit(X, y);
  expect(mean(covered(model.predictInterval(fresh.X), fresh.y))).toBeGreaterThan(0.86);
});

test("it is explained as its base model is", () => {
  const estimator = tm.randomForestRegressor({ nEstimators: 3, maxDepth: 4 });
  const model = tm.conformalRegressor({ estimator }).fit(train.X, train.y);
  const rows = fresh.X.slice(0, 3);
  expect(tm.shapValues(model, rows)).toEqual(tm.shapValues(model.baseModel, rows));
  expect(tm.impurityImportance(model)).toEqual(tm.impurityImportance(model.baseModel));
});
