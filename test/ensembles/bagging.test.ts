import { describe, expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import { loadSegment } from "../../src/datasets/index.ts";
import { leftOutBy } from "../../src/ensembles/bags.ts";
import {
  baggingClassifier,
  baggingRegressor,
  decisionTreeClassifier,
  decisionTreeRegressor,
  deserialize,
  extraTreesClassifier,
  randomForestClassifier,
  serialize,
} from "../../src/index.ts";
import { makeData, shareRight, toMatrix, toRecords } from "../helpers.ts";
import { column, expectClose, fixedRegressor, total } from "./helpers.ts";

function bagsOf(options, X, y, sampleWeight?) {
  const calls: any[] = [];
  const estimator = {
    fit(rows, targets, fitOptions) {
      calls.push({ rows, targets, ...fitOptions });
      return fixedRegressor(0);
    },
  };
  baggingRegressor({ ...options, estimator }).fit(X, y, { sampleWeight });
  return calls;
}

describe("bags", () => {
  const ids = Array.from({ length: 200 }, (_, row) => row);
  const X = column(ids);

  test("a bootstrap has as many rows as the data, 63% of them distinct, and its own seed", () => {
    const calls = bagsOf({ nEstimators: 30 }, X, ids);
    for (const { rows, targets } of calls)
      expect([rows.length, rows.flat()]).toEqual([200, targets]);
    expect(total(calls.map(({ targets }) => new Set(targets).size)) / 6000).toBeCloseTo(0.633, 1);
    expect(new Set(calls.map(({ seed }) => seed)).size).toBe(30);
  });

  test("without replacement no row repeats", () => {
    const calls = bagsOf({ nEstimators: 5, bootstrap: false, sampleFraction: 0.25 }, X, ids);
    expect(calls.map(({ targets }) => [targets.length, new Set(targets).size])).toEqual(
      Array(5).fill([50, 50]),
    );
  });

  test("no bag is empty", () => {
    const calls = bagsOf(
      { nEstimators: 20, sampleFraction: 0.01 },
      X.slice(0, 5),
      ids.slice(0, 5),
      [0, 0, 0, 0, 1],
    );
    expect(calls.map(({ targets }) => targets)).toEqual(Array(20).fill([4]));
  });

  test("a user's learner gets rows in the user's form", () => {
    const firstOf = (rows) => bagsOf({ nEstimators: 1, bootstrap: false }, rows, ids)[0].rows;
    for (const rows of [X, toRecords(X), toMatrix(X)]) expect(firstOf(rows)).toEqual(rows);
  });

  const wrapped = { fit: (rows, y) => decisionTreeClassifier().fit(rows, y) };
  test.each([undefined, wrapped])(
    "columns stay aligned when a bag lacks a class (%#)",
    (estimator) => {
      const y = [..."aaaaabccccc"];
      const rows = X.slice(0, 11);
      const model = baggingClassifier({ estimator, sampleFraction: 4 / 11, nEstimators: 40 }).fit(
        rows,
        y,
      );
      expect(model.members.some((member) => !member.predict(rows).includes("b"))).toBe(true);
      const votes = model.members.map((member) => member.predict(rows));
      const shares = rows.map((_, row) =>
        [..."abc"].map((label) => votes.filter((vote) => vote[row] === label).length / 40),
      );
      expectClose(model.predictProba(rows), shares);
    },
  );
});

describe("weights", () => {
  const random = new Random(1);
  const [train, held] = [2000, 6000].map((length) => {
    const y = Array.from({ length }, () => +(random.uniform() < 0.05));
    return { y, X: y.map((label) => [0, 0, 0, 0].map(() => normal(random) + label)) };
  });
  const rare = held.X.filter((_, row) => held.y[row] === 1);
  const recallOf = (learner, sampleWeight?) =>
    total(learner.fit(train.X, train.y, { sampleWeight }).predict(rare)) / rare.length;
  const few = { nEstimators: 30 };

  test.each<any>([randomForestClassifier, extraTreesClassifier, baggingClassifier])(
    "heavier rows are recalled more often (%#)",
    (factory) => {
      const sampleWeight = train.y.map((label) => (label ? 19 : 1));
      expect(recallOf(factory(few), sampleWeight)).toBeGreaterThan(recallOf(factory(few)) + 0.12);
    },
  );

  test("balanced classes raise the rare class's recall", () => {
    const balanced = randomForestClassifier({ ...few, classWeight: "balanced" });
    expect(recallOf(balanced)).toBeGreaterThan(recallOf(randomForestClassifier(few)) + 0.12);
  });

  test("no member sees a row that it leaves out, and every row is left out by some", () => {
    const ids = Array.from({ length: 100 }, (_, row) => row);
    const sampleWeight = ids.map((row) => (row < 10 ? 1e6 : 1));
    const model = baggingRegressor({ nEstimators: 30 }).fit(column(ids), ids, { sampleWeight });
    const leftOut = model.members.map((_, member) => leftOutBy(model.bags, member));
    model.members.forEach((member, index) => {
      const seen = new Set(member.predict(column(ids)).map(Math.round));
      expect(ids.filter((row) => seen.has(row) && leftOut[index][row])).toEqual([]);
    });
    expect(ids.filter((row) => !leftOut.some((flags) => flags[row]))).toEqual([]);
  });

  test("one very heavy row does not crowd out the others", () => {
    const ids = Array.from({ length: 200 }, (_, row) => row);
    const weights = ids.map((row) => (row ? 1 : 1e9));
    const [{ targets }] = bagsOf({ nEstimators: 1 }, column(ids), ids, weights);
    expect(targets).toHaveLength(200);
  });
});

describe("forests", () => {
  test("a default forest averages at least 96.8% on the segment test set", () => {
    const { train, test: held } = loadSegment();
    const scores = [0, 1, 2, 3, 4].map((seed) =>
      shareRight(randomForestClassifier({ seed }).fit(train.X, train.y).predict(held.X), held.y),
    );
    expect(total(scores) / 5).toBeGreaterThanOrEqual(0.968);
  });

  test("Forest-RC beats Forest-RI on a slanted boundary", () => {
    const [train, held] = [200, 1000].map((rows) => makeData({ rows, columns: 3, seed: rows }).X);
    const sideOf = (row) => total(row) > 0;
    const [single, combined] = [1, 3].map((combinationSize) => {
      const learner = randomForestClassifier({ nEstimators: 40, maxFeatures: 3, combinationSize });
      return shareRight(learner.fit(train, train.map(sideOf)).predict(held), held.map(sideOf));
    });
    expect(combined).toBeGreaterThan(single + 0.02);
  });

  test.each([randomForestClassifier, extraTreesClassifier])(
    "a node keeps drawing until an input varies (%#)",
    (factory) => {
      const X = Array.from({ length: 20 }, (_, row) => [...Array(30).fill(1), row]);
      const y = X.map((_, row) => row % 2);
      const model = factory({ maxFeatures: 1, nEstimators: 3, bootstrap: false }).fit(X, y);
      for (const member of model.members) expect(member.predict(X)).toEqual(y);
    },
  );

  test("the first members are the smaller forest, and a new combiner keeps the trees", () => {
    const { X, labels } = makeData();
    const [small, large] = [3, 8].map((nEstimators) =>
      randomForestClassifier({ nEstimators }).fit(X, labels),
    );
    expect(large.take(3).predictProba(X)).toEqual(small.predictProba(X));
    expect(large.withCombiner("majority").members[7]).toBe(large.members[7]);
  });
});

test("a key that one record lacks stays optional for our models inside a user's learner", () => {
  const sparse = Array.from({ length: 12 }, (_, row) => (row > 0 ? { a: 0, b: row } : { a: 1 }));
  const filled = sparse.map(({ a, b = null }) => ({ a, b }));
  const y = sparse.map((_, row) => row * row);
  const estimator = { fit: (rows, targets) => decisionTreeRegressor().fit(rows, targets) };
  const learner = baggingRegressor({ estimator, nEstimators: 20 });
  const model = deserialize(serialize(learner.fit(sparse, y)));
  expect(model.predict(sparse)).toEqual(learner.fit(filled, y).predict(filled));
  expect(() => model.predict([{ b: 1 }])).toThrow('has no key "a"');
});
