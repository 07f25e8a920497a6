import { expect, test } from "vitest";
import {
  decisionTreeClassifier,
  decisionTreeRegressor,
  deserialize,
  randomForestClassifier,
  serialize,
  treeRules,
} from "../../src/index.ts";
import { makeData } from "../helpers.ts";

const closeTo = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 12)));

test("a leaf follows Laplace's rule", () => {
  const X = [[0], [0], [0], [1], [1], [1], [1], [2]];
  const tree = decisionTreeClassifier({ leafSmoothing: 1 }).fit(X, [..."aaabbbca"]);
  expect(tree.predictProba([[0], [1], [2]])).toEqual(
    closeTo([
      [4 / 6, 1 / 6, 1 / 6],
      [1 / 7, 4 / 7, 2 / 7],
      [2 / 4, 1 / 4, 1 / 4],
    ]),
  );
});

test.each([1, 1e6])("weights set the shares, and rows the evidence (scale %d)", (scale) => {
  const tree = decisionTreeClassifier({ leafSmoothing: 0.5 }).fit([[0], [0]], ["a", "b"], {
    sampleWeight: [3 * scale, scale],
  });
  expect(tree.predictProba([[0]])).toEqual(closeTo([[2 / 3, 1 / 3]]));
});

const { X, labels } = makeData({ rows: 200 });
const held = makeData({ rows: 300, seed: 2 });

test.each([{}, { ccpAlpha: 0.01 }])("rules and votes stay the same with %j", (options) => {
  const [plain, smooth] = [0, 2].map((leafSmoothing) =>
    decisionTreeClassifier({ ...options, leafSmoothing }).fit(X, labels),
  );
  expect(treeRules(smooth)).toBe(treeRules(plain));
  expect(smooth.predict(held.X)).toEqual(plain.predict(held.X));
});

test("the product of a smoothed forest is that of its trees", () => {
  const learner = randomForestClassifier({ nEstimators: 8, leafSmoothing: 1, combiner: "product" });
  const smooth = learner.fit(X, labels);
  const each = smooth.members.map((tree) => tree.predictProba(held.X));
  const expected = held.X.map((_, row) => {
    const products = [0, 1, 2].map((label) => each.reduce((all, own) => all * own[row][label], 1));
    return products.map((product) => product / (products[0] + products[1] + products[2]));
  });
  expect(smooth.predictProba(held.X)).toEqual(closeTo(expected));
});

test("a smoothed forest is saved whole", () => {
  const learner = randomForestClassifier({ nEstimators: 4, leafSmoothing: 0.3, maxDepth: 4 });
  const forest = learner.fit(X, labels);
  const loaded = deserialize(serialize(forest));
  expect(loaded.predictProba(held.X)).toEqual(forest.predictProba(held.X));
  expect(serialize(loaded)).toEqual(serialize(forest));
});

test("bad values, regression and too many classes are refused", () => {
  expect(() => decisionTreeClassifier({ leafSmoothing: -1 })).toThrow(/from 0 to 1000/);
  expect(() => decisionTreeRegressor({ leafSmoothing: 1 })).toThrow(/unknown option/);
  expect(() => decisionTreeClassifier({ leafSmoothing: 1 }).fit(X, [...X.keys()])).toThrow(
    /at most 100 classes, but y has 200/,
  );
});
