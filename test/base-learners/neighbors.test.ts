import fc from "fast-check";
import { expect, test } from "vitest";
import { kNeighborsClassifier, kNeighborsRegressor } from "../../src/base-learners/index.ts";
import { mergeEqualRows } from "../../src/base-learners/neighbors/points.ts";
import { normal, Random } from "../../src/core/random.ts";
import { makeData } from "../helpers.ts";
import { expectClose, fitBag } from "./helpers.ts";

const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

/** Measures every row. The last column is categorical. */
function bruteForce(X, y, count) {
  const variances = X[0].slice(0, -1).map((_, column) => {
    const center = mean(X.map((row) => row[column]));
    return mean(X.map((row) => (row[column] - center) ** 2)) || Infinity;
  });
  return (query) => {
    const distances = X.map((row) =>
      variances.reduce(
        (total, variance, column) => total + (row[column] - query[column]) ** 2 / variance,
        row.at(-1) === query.at(-1) ? 0 : 2,
      ),
    );
    const last = distances.toSorted((a, b) => a - b)[count - 1];
    const inside = y.filter((_, row) => distances[row] < last * (1 - 1e-9));
    const tied = y.filter((_, row) => Math.abs(distances[row] - last) <= last * 1e-9);
    return (inside.reduce((a, b) => a + b, 0) + (count - inside.length) * mean(tied)) / count;
  };
}

test("the search finds what measuring every row finds", () => {
  const shape = fc.record({
    rows: fc.integer({ min: 40, max: 700 }),
    columns: fc.oneof(fc.integer({ min: 1, max: 56 }), fc.constantFrom(3, 12, 70, 410)),
    count: fc.integer({ min: 1, max: 20 }),
    correlation: fc.constantFrom(0, 3),
    steps: fc.constantFrom(1, 1e6),
    kinds: fc.constantFrom(1, 3),
    seed: fc.nat(),
  });
  const agrees = fc.property(shape, ({ rows, columns, count, correlation, steps, kinds, seed }) => {
    const random = new Random(seed);
    const all = Array.from({ length: rows + 10 }, (_, row) => {
      const shared = correlation * normal(random);
      const draw = () => Math.round(steps * (shared + normal(random)));
      return [...Array.from({ length: columns }, draw), `k${row % kinds}`];
    });
    const X = all.slice(0, rows);
    const y = X.map(() => normal(random));
    const far = all[0].map((cell) => (typeof cell === "number" ? -40 * cell : cell));
    const queries = [...all.slice(-26), far];
    const model = kNeighborsRegressor({ nNeighbors: count }).fit(X, y);
    expectClose(model.predict(queries), queries.map(bruteForce(X, y, count)), 1e-9);
  });
  fc.assert(agrees, { seed: 1, numRuns: 80 });
});

test("rows that tie for the last place share it, whatever their order", () => {
  const learner = kNeighborsRegressor({ nNeighbors: 2 });
  expectClose(learner.fit([[0], [1], [-1], [7]], [0, 10, 30, 99]).predict([[0]]), [10], 1e-12);
  expectClose(learner.fit([[7], [-1], [1], [0]], [99, 30, 10, 0]).predict([[0]]), [10], 1e-12);
});

test("a row takes a seat for each time it was drawn", () => {
  const bag = fitBag(
    kNeighborsRegressor({ nNeighbors: 3 }),
    [[0], [1], [2]],
    [0, 30, 99],
    [2, 4, 1],
  );
  expectClose(bag.predict([[0]]), [10], 1e-12);
});

test("weights scale the votes and leave the neighbours alone", () => {
  const model = kNeighborsClassifier({ nNeighbors: 2 }).fit([[0], [1], [9]], ["a", "b", "c"], {
    sampleWeight: [1, 3, 100],
  });
  expectClose(model.predictProba([[0]])[0], [0.25, 0.75, 0], 1e-12);
});

test("by distance, a training row gets its own target back", () => {
  const { X, quantities } = makeData();
  const model = kNeighborsRegressor({ weights: "distance" }).fit(X, quantities);
  expectClose(model.predict(X), quantities, 1e-12);
});

test("any two distinct values are told apart", () => {
  const X = [[1800000001], [1800000002]];
  expect(kNeighborsClassifier({ nNeighbors: 1 }).fit(X, [0, 1]).predict(X)).toEqual([0, 1]);
});

test("equal rows are one point, however many, and keep all their votes", () => {
  const X = Array.from({ length: 6000 }, (_, row) => [row % 3, row % 4 ? "uvw"[row % 4] : null]);
  const y = X.map((_, row) => row % 5);
  const sampleWeight = X.map((_, row) => 1 + (row % 7));
  const classifier = kNeighborsClassifier().fit(X, y, { sampleWeight });
  const points = mergeEqualRows(classifier.parts, 5);
  expect([points.count, points.starts.at(-1)]).toEqual([9, 45]);

  const totals = [0, 0, 0, 0, 0];
  for (let row = 1; row < X.length; row += 12) totals[y[row]] += sampleWeight[row];
  const shares = totals.map((total) => total / mean(totals) / 5);
  expectClose(classifier.predictProba([[1, "v"]])[0], shares, 1e-12);
  expectClose(
    kNeighborsRegressor()
      .fit(X, y, { sampleWeight })
      .predict([[1, "v"]]),
    [5 * mean(shares.map((share, target) => share * target))],
    1e-12,
  );
});
