import { expect, test } from "vitest";
import * as tm from "../../src/index.ts";
import { makeData } from "../helpers.ts";

const data = makeData({ rows: 90 });
const X = data.X.map(([a, b, c, d], row) => ({
  price: row % 9 === 0 ? null : 5000 + 300 * a,
  b,
  size: c > 0.5 ? "large" : c > -0.5 ? "medium" : "small",
  d,
  constant: 7,
}));
const pairs = data.quantities.map((value) => value > 0);
const near = (values) => values.map((value) => expect.closeTo(value, 9));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("partial dependence is the mean prediction with the column set by hand", () => {
  const forest = tm.randomForestRegressor({ nEstimators: 5 }).fit(X, data.quantities);
  const found = tm.partialDependence(forest, X, { columns: ["price"], gridSize: 6, curves: true });
  const byHand = found.grid[0].map((price) => forest.predict(X.map((row) => ({ ...row, price }))));
  expect(found.grid[0]).toHaveLength(6);
  expect(found.grid[0]).toEqual(found.grid[0].toSorted((a: any, b: any) => a - b));
  expect(found.mean).toEqual(near(byHand.map(mean)));
  expect(found.curves![4]).toEqual(byHand.map((outputs) => outputs[4]));
});

test.each([
  ["a forest", tm.randomForestClassifier({ nEstimators: 5, minSamplesLeaf: 3 })],
  ["a majority", tm.extraTreesClassifier({ nEstimators: 5, maxDepth: 4, combiner: "majority" })],
  ["boosted trees", tm.gradientBoostingRegressor({ nEstimators: 5, earlyStopping: false })],
  ["a median", tm.randomForestRegressor({ nEstimators: 5, combiner: "median" })],
])("the means of %s are those of its predictions at each pair of values", (_, learner: any) => {
  const isClassifier = learner.task === "classification";
  const model = learner.fit(X, isClassifier ? data.labels : data.quantities);
  const grid = [
    ["small", "unseen", "large"],
    [4000, 4900, 5100, 5300],
  ];
  const options = { columns: ["size", "price"], grid, ...(isClassifier && { label: "c1" }) };
  const byHand = grid[0].flatMap((size) =>
    grid[1].map((price) => {
      const rows = X.map((row) => ({ ...row, size, price }));
      return mean(isClassifier ? model.predictProba(rows).map((p) => p[1]) : model.predict(rows));
    }),
  );
  expect(new Set(byHand).size).toBeGreaterThan(1);
  expect(tm.partialDependence(model, X, options).mean).toEqual(near(byHand));
});

test("two columns, a category, a chosen grid and a chosen class", () => {
  const model = tm.logisticRegression().fit(X, data.labels);
  const options = { columns: ["size", 3], label: "c1" };
  expect(tm.partialDependence(model, X, options).grid[0]).toEqual(["large", "medium", "small"]);
  const found = tm.partialDependence(model, X, {
    ...options,
    grid: [
      ["small", "large"],
      [-1, 0, 1],
    ],
  });
  expect(found).toMatchObject({
    columns: ["size", "d"],
    types: ["category", "number"],
    scale: "probability",
  });
  const altered = X.map((row) => ({ ...row, size: "large", d: -1 }));
  expect(found.mean[3]).toBeCloseTo(mean(model.predictProba(altered).map((row) => row[1])), 12);
});

test("a column that is nearly all zeros keeps its other values in the grid", () => {
  const rows = Array.from({ length: 2000 }, (_, row) => [row < 1950 ? 0 : row]);
  const own = { predict: (given) => given.map(([x]) => 2 * x) };
  const { grid, mean: outputs } = tm.partialDependence(own, rows, { columns: [0] });
  expect(grid[0].length).toBeGreaterThan(8);
  expect(outputs).toEqual(near(grid[0].map((x: any) => 2 * x)));
});

test("bad columns are refused by name", () => {
  const tree = tm.decisionTreeClassifier().fit(X, pairs);
  const ask =
    (columns, rows = X) =>
    () =>
      tm.partialDependence(tree, rows, { columns });
  expect(ask(["prize"])).toThrow(/"prize", but the columns are "price"/);
  expect(ask(["b", 1])).toThrow(/twice/);
  expect(ask([])).toThrow(/one or two/);
  expect(ask(["price"], [X[0]])).toThrow(/holds no value/);
});

function evaluate({ intercept, coefficients }: tm.LinearCoefficients, row) {
  return coefficients.reduce(
    (sum, { name, category, coefficient, mean: standIn }) =>
      sum +
      coefficient * (category === undefined ? (row[name] ?? standIn) : +(row[name] === category)),
    intercept,
  );
}

test("linear coefficients give the model's output from the raw inputs", () => {
  const ridge = tm.ridgeRegression().fit(X, data.quantities);
  expect(X.map((row) => evaluate(tm.linearCoefficients(ridge), row))).toEqual(
    near(ridge.predict(X)),
  );

  const binary = tm.logisticRegression().fit(X, pairs);
  const logOdds = binary.predictProba(X).map(([no, yes]) => Math.log(yes / no));
  expect(X.map((row) => evaluate(tm.linearCoefficients(binary), row))).toEqual(near(logOdds));

  const many = tm.logisticRegression().fit(X, data.labels);
  const [first, second] = many.classes.map((label) =>
    evaluate(tm.linearCoefficients(many, { label }), X[1]),
  );
  const [shares] = many.predictProba([X[1]]);
  expect(first - second).toBeCloseTo(Math.log(shares[0] / shares[1]), 9);
  expect(() => tm.linearCoefficients(tm.decisionTreeClassifier().fit(X, pairs))).toThrow(
    /found a tree/,
  );
});

test("dates are shown as ISO text, and tried as the cells that X holds", () => {
  const rows = [3, 1, 2].map((day) => ({ day: new Date(Date.UTC(2024, 0, day)) }));
  const learner = { fit: () => ({ predict: (given) => given.map(({ day }) => day.getUTCDate()) }) };
  const model = tm.votingRegressor({ estimators: [learner] }).fit(rows, [3, 1, 2]);
  expect(tm.partialDependence(model, rows, { columns: ["day"] })).toMatchObject({
    types: ["date"],
    grid: [["2024-01-01", "2024-01-02", "2024-01-03"]],
    mean: near([1, 2, 3]),
  });
  expect(tm.shapValues(model, rows).inputs[0]).toEqual(["2024-01-03"]);
});
