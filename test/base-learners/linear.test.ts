import { expect, test } from "vitest";
import { logisticRegression, ridgeRegression } from "../../src/base-learners/index.ts";
import { Dataset } from "../../src/core/data/dataset.ts";
import { makeData } from "../helpers.ts";
import { expectClose, fitBag, outputs } from "./helpers.ts";

test("least squares is exact, even with columns that repeat each other", () => {
  const X = makeData().X.map(([a, b], row) => [a, b, a + b, a, "uv"[row % 2]]);
  const y = X.map(([a, b], row) => 3 * a - b + (row % 2) + 5);
  expectClose(ridgeRegression({ alpha: 0 }).fit(X, y).predict(X), y, 1e-9);
});

test("with too many categories to factor, each one's residuals still balance its penalty", () => {
  const { X: numbers, quantities: y } = makeData({ rows: 3000 });
  const X = numbers.map((row, index) => [...row, `id${index % 1000}`]);
  const model = ridgeRegression({ alpha: 2 }).fit(X, y);
  const residuals = model.predict(X).map((value, row) => y[row] - value);
  const at = (category) => model.predict([[0, 0, 0, 0, category]])[0];
  for (const id of [0, 17, 999]) {
    const total = residuals[id] + residuals[id + 1000] + residuals[id + 2000];
    expect(total).toBeCloseTo(2 * (at(`id${id}`) - at(null)), 5);
  }
});

test("ridge reaches the optimum on columns that nearly repeat each other", () => {
  const { X: steps, quantities: y } = makeData({ rows: 150, columns: 200 });
  const X = steps.map((row) => row.map((step) => row[0] + step / 1000));
  const predictions = ridgeRegression({ alpha: 1e-12 }).fit(X, y).predict(X);
  expectClose(predictions, y, 1e-4);
});

test.each([
  ["ridge", ridgeRegression({ alpha: 3 }), "quantities"],
  ["logistic", logisticRegression({ tol: 1e-16 }), "labels"],
])("%s fits wide data as it fits the same rows in a tall bag", (_, learner, target) => {
  const data = makeData({ rows: 30, columns: 50 });
  const rows = data.X.map((row, index) => [...row, "uv"[index % 2]]);
  const repeats = rows.map((_, row) => (row < 14 ? 3 : 0));
  const copy = (items) => items.flatMap((item, row) => Array(repeats[row]).fill(item));
  const tall = learner.fit(copy(rows), copy(data[target]));
  const wide = fitBag(learner, rows, data[target], repeats);
  expectClose(outputs(wide, rows), outputs(tall, rows), 1e-6);
});

test("least squares on wide data with repeated rows goes through every row", () => {
  const { X, quantities } = makeData({ rows: 12, columns: 80 });
  const model = ridgeRegression({ alpha: 0 }).fit([...X, ...X], [...quantities, ...quantities]);
  expectClose(model.predict(X), quantities, 1e-8);
});

test.each([2, 6])("the default tolerance is close to the optimum with %d classes", (classes) => {
  const { X, labels } = makeData({ rows: 2000, columns: 9, classes });
  X.forEach((row, index) => row.push(+(index % 700 === 0), row[0] + 0.01 * row[1]));
  const fit = (options) => outputs(logisticRegression(options).fit(X, labels), X);
  expectClose(fit({}), fit({ tol: 1e-16 }), 3e-3);
});

test("separable classes with almost no penalty give confident, finite answers", () => {
  const X = Array.from({ length: 90 }, (_, row) => [row]);
  const y = X.map(([x]) => Math.floor(x / 30));
  const model = logisticRegression({ C: 1e12 }).fit(X, y);
  expectClose(
    outputs(model, X),
    y.flatMap((label) => [0, 1, 2].map((c) => +(c === label))),
    1e-3,
  );
});

test("wide, separable data converges in a few steps", () => {
  const { X, labels } = makeData({ rows: 60, columns: 3000, classes: 2 });
  const fit = (options) => outputs(logisticRegression(options).fit(X, labels), X);
  expectClose(fit({ maxIter: 30 }), fit({ tol: 1e-16 }), 1e-5);
});

test("class weights multiply the row weights", () => {
  const { X, labels } = makeData();
  const sampleWeight = labels.map((label) => (label === "c1" ? 5 : 1));
  const weighted = logisticRegression({ classWeight: { c1: 5 } }).fit(X, labels);
  expect(outputs(weighted, X)).toEqual(
    outputs(logisticRegression().fit(X, labels, { sampleWeight }), X),
  );
  const balanced = logisticRegression({ classWeight: "balanced" }).fit([[1], [1], [1]], [0, 0, 1]);
  expectClose(outputs(balanced, [[1]]), [0.5, 0.5], 1e-12);
});

test("training pauses often, with progress that never falls", () => {
  const { X, labels } = makeData({ rows: 3000 });
  const data = Dataset.from(X, labels, "classification");
  const learner = logisticRegression();
  const progress = [...learner.train(data, learner.wholeSample(data, {}))];
  expect(progress.length).toBeGreaterThan(20);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBeLessThan(1);
});
