import { describe, expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import {
  adaBoostRegressor,
  baggingRegressor,
  decisionTreeClassifier,
  decisionTreeRegressor,
  extraTreesRegressor,
  outOfBag,
  r2Score,
  randomForestClassifier,
  randomForestRegressor,
  treeNodes,
} from "../../src/index.ts";
import { shareRight } from "../helpers.ts";
import { meets } from "./brute-force.ts";

/** Two numbers, and a level (or with `levels` 0, a third number) that adds `effect` times a normal. */
function table(levels, effect, rows, seed) {
  const effects = new Random(99);
  const byLevel = Array.from({ length: levels }, () => effect * normal(effects));
  const random = new Random(seed);
  const X = [];
  const y = [];
  for (let row = 0; row < rows; row++) {
    const [a, b, share] = [normal(random), normal(random), random.uniform()];
    const level = Math.floor(share * levels);
    X.push([a, b, levels ? `L${level}` : share]);
    y.push(a + Math.abs(b) + (byLevel[level] ?? 0) + 0.5 * normal(random));
  }
  return { X, y };
}

function testScore(learner, levels, effect, rows) {
  const [train, held] = [1, 2].map((seed) => table(levels, effect, rows, seed));
  return r2Score(held.y, learner.fit(train.X, train.y).predict(held.X));
}

describe.each([
  ["a tree", decisionTreeRegressor({ minSamplesLeaf: 3 })],
  ["bagging", baggingRegressor({ nEstimators: 15 })],
  ["a forest", randomForestRegressor({ nEstimators: 20 })],
  ["Forest-RC", randomForestRegressor({ nEstimators: 15, combinationSize: 2, maxFeatures: 3 })],
  ["extra trees", extraTreesRegressor({ nEstimators: 20 })],
  ["AdaBoost", adaBoostRegressor({ nEstimators: 20 })],
])("%s", (_, learner) => {
  test("loses no more to a noise column of many levels than to a numeric one", () => {
    const numeric = testScore(learner, 0, 0, 600);
    for (const levels of [50, 450, 5000]) {
      expect(testScore(learner, levels, 0, 600)).toBeGreaterThan(numeric - 0.03);
    }
  });

  // The levels hold 0.7 of the variance, and the numbers 0.25.
  test("learns 200 levels that carry signal", () => {
    expect(testScore(learner, 200, 2, 1600)).toBeGreaterThan(0.65);
  });
});

test("out of bag, coin flips score no better than chance", () => {
  const random = new Random(4);
  const { X } = table(500, 0, 3000, 3);
  const y = X.map(() => random.below(2));
  const { score } = outOfBag(randomForestClassifier({ nEstimators: 30 }).fit(X, y), X, y);
  expect(Math.abs(score - 0.5)).toBeLessThan(0.025);
});

test("an effect that shows only within groups is found there", () => {
  const random = new Random(5);
  const X = Array.from({ length: 3000 }, () => [random.below(2), `L${random.below(100)}`]);
  const y = X.map(([group, level]) => group ^ (+level.slice(1) & 1));
  const tree = decisionTreeClassifier().fit(X.slice(0, 2000), y.slice(0, 2000));
  expect(shareRight(tree.predict(X.slice(2000)), y.slice(2000))).toBeGreaterThan(0.97);
});

test("the printed subsets route the training rows, and an unseen level gets a middling value", () => {
  const { X, y } = table(100, 3, 800, 1);
  const tree = decisionTreeRegressor({ maxDepth: 4, minSamplesLeaf: 20 }).fit(X, y);
  const nodes = treeNodes(tree);
  const rowsAt = [X];
  nodes.forEach(({ rows, children }, index) => {
    expect(rowsAt[index]).toHaveLength(rows);
    expect(rows).toBeGreaterThanOrEqual(20);
    for (const child of children) {
      rowsAt[child] = rowsAt[index].filter((cells) => meets(nodes[child].condition, cells));
    }
  });
  expect(nodes[1].condition).toMatch(/^x2 (not )?in \{"L\d+", /);
  expect(Math.abs(tree.predict([[0, 0.8, "new"]])[0] - nodes[0].prediction)).toBeLessThan(1.5);
});

test.each([1, -1])("an unseen level goes to the side nearer the mean (%d)", (sign) => {
  // The missing value is one row among the high levels, and no guide to other rows.
  const X = Array.from({ length: 400 }, (_, row) => [row === 0 ? null : `L${row % 40}`]);
  const y = X.map((_, row) => (row % 4 === 0 ? sign : 0));
  const tree = decisionTreeRegressor({ maxDepth: 1 }).fit(X, y);
  expect(tree.predict([["new"]])[0]).toBeCloseTo(0, 1);
});

test.each([decisionTreeClassifier, decisionTreeRegressor])(
  "thin levels compete with the gain that would repeat, not the gain seen (%#)",
  (factory) => {
    // The number explains 0.25 of the variance and the levels 0.18, but on two rows each they show more.
    const random = new Random(6);
    const X = Array.from({ length: 2000 }, (_, row) => [random.below(2), `L${row >> 1}`]);
    const y = X.map(
      ([flag], row) => +(random.uniform() < 0.5 * flag + 0.42 * ((row >> 1) & 1) + 0.04),
    );
    const [, left] = treeNodes(factory({ maxDepth: 1 }).fit(X, y));
    expect(left.condition).toMatch(/^x0/);
  },
);

test("the best subset of many levels that leaves enough rows is found", () => {
  const X = Array.from({ length: 400 }, (_, row) => [`L${row % 40}`]);
  const y = X.map((_, row) => (row % 40 === 0 ? 1000 : row % 40));
  expect(decisionTreeRegressor({ maxDepth: 1, minSamplesLeaf: 50 }).fit(X, y).leafCount).toBe(2);
});

test("32 levels are searched exactly if they are well filled, and 16 however thin", () => {
  const leafCount = (levels, rows) => {
    const X = Array.from({ length: rows }, (_, row) => [`L${row % levels}`]);
    const y = X.map((_, row) => +(row === 0));
    return decisionTreeClassifier({ maxDepth: 1 }).fit(X, y).leafCount;
  };
  expect([leafCount(32, 320), leafCount(16, 16)]).toEqual([2, 2]);
  expect([leafCount(33, 330), leafCount(32, 319), leafCount(17, 17)]).toEqual([1, 1, 1]);
});

test("hundreds of classes, each known by a level of three rows, are told apart", () => {
  const X = Array.from({ length: 900 }, (_, row) => [`L${row % 300}`]);
  const y = X.map((_, row) => row % 300);
  expect(shareRight(decisionTreeClassifier().fit(X, y).predict(X), y)).toBe(1);
});

test("an unseen level is taken for the one nearest the mean, even on the lighter side", () => {
  const X = Array.from({ length: 800 }, (_, row) => [`L${row % 40}`]);
  const y = X.map((_, row) => (row % 40 < 14 ? -6.5 : row % 40 < 16 ? -2 : 4));
  const stump = decisionTreeRegressor({ maxDepth: 1 }).fit(X, y);
  expect(stump.predict([["new"]])).toEqual(stump.predict([["L14"]]));
});

test("a column of noise levels is not split, even with nothing else to try", () => {
  for (let seed = 0; seed < 40; seed++) {
    const { X, y } = table(100, 0, 500, seed);
    expect(
      decisionTreeRegressor().fit(
        X.map((row) => [row[2]]),
        y,
      ).leafCount,
    ).toBe(1);
  }
});
