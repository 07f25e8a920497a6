import { describe, expect, test } from "vitest";
import { Dataset } from "../../src/core/data/dataset.ts";
import { normal, Random } from "../../src/core/random.ts";
import {
  committee,
  decisionTreeClassifier,
  decisionTreeRegressor,
  extraTreesClassifier,
  extraTreesRegressor,
  randomForestRegressor,
  treeNodes,
  treeRules,
} from "../../src/index.ts";
import { treeLearner } from "../../src/trees/decision-tree.ts";
import { impurityGains } from "../../src/trees/model/importance.ts";
import { countCandidates } from "../../src/trees/options.ts";
import { makeData } from "../helpers.ts";
import { meets } from "./brute-force.ts";

const rootTests = (forest) => forest.members.map((tree) => treeNodes(tree)[1].condition);
const shareOf = (items, holds) => items.filter(holds).length / items.length;

describe("maxFeatures", () => {
  test.each([
    ["sqrt", 99, 9],
    ["log2", 99, 6],
    ["third", 98, 32],
    ["third", 2, 1],
    ["all", 99, 99],
  ])("%s of %d columns is %d", (maxFeatures, columns, count) => {
    expect(countCandidates({ maxFeatures }, columns)).toBe(count);
  });

  test.each([1, 3])("%d of 4 columns include the best one that often", (maxFeatures) => {
    const { X } = makeData({ rows: 40 });
    const forest = randomForestRegressor({ maxFeatures, maxDepth: 1, nEstimators: 600 }).fit(
      X,
      X.map((row) => +(row[2] > 0)),
    );
    const share = shareOf(rootTests(forest), (test) => test.startsWith("x2"));
    expect(share).toBeCloseTo(maxFeatures / 4, 1);
  });

  test("a node draws on past columns that do not vary", () => {
    const y = [3, 1, 4, 1, 5, 9, 2, 6];
    const X = y.map((_, row) => [0, 0, 0, 0, row, 0, 0]);
    expect(decisionTreeRegressor({ maxFeatures: 1 }).fit(X, y).predict(X)).toEqual(y);
  });
});

describe("random cuts", () => {
  const stumps = extraTreesRegressor({ maxDepth: 1, nEstimators: 600 });

  // The values crowd at the low end, so a cut by rank would not pass.
  test.each([11, 2000])("are uniform over the range of %d values", (count) => {
    const y = Array.from({ length: count }, (_, row) => (row / (count - 1)) ** 3);
    const X = y.map((value) => [value]);
    const cuts = rootTests(stumps.fit(X, y)).map((test) => +test.split(" ")[2]);
    for (const point of [0.1, 0.5, 0.8]) {
      expect(shareOf(cuts, (cut) => cut < point)).toBeCloseTo(point, 1);
    }
  });

  test.each([
    ["two-valued", [0, 1, 0, 1]],
    ["sparse", [0, 0.2, 1, ...new Array(20).fill(0.5)]],
  ])("are uniform in a %s column", (_, y) => {
    const X = y.map((value) => [value]);
    const cuts = rootTests(stumps.fit(X, y)).map((test) => +test.split(" ")[2]);
    expect(shareOf(cuts, (cut) => cut < 0.3)).toBeCloseTo(0.3, 1);
  });

  test("draw every subset of categories equally often", () => {
    const forest = stumps.fit([["a"], ["b"], ["c"]], [0, 1, 10]);
    for (const [category, alone] of Object.entries({ a: 0, b: 1, c: 10 })) {
      const share = shareOf(forest.members, (tree) => tree.predict([[category]])[0] === alone);
      expect(share).toBeCloseTo(1 / 3, 1);
    }
  });

  test.each([
    ["the low values", [0, 0, 1, 1, 0, 0]],
    ["the high values", [0, 0, 1, 1, 1, 1]],
    ["neither", [0, 0, 0, 0, 1, 1]],
  ])("put missing values with %s if that fits best", (_, y) => {
    const X = [[0], [0], [1], [1], [null], [null]];
    expect(extraTreesClassifier({ maxDepth: 1, nEstimators: 1 }).fit(X, y).predict(X)).toEqual(y);
  });

  test.each([extraTreesClassifier, extraTreesRegressor])(
    "count in each node the rows that its rules send there (%#)",
    (factory) => {
      const random = new Random(4);
      const X = Array.from({ length: 1500 }, () => [
        normal(random),
        random.below(2),
        random.below(30),
        random.below(4) ? 0 : normal(random),
        random.below(5) ? random.below(9) : null,
        random.below(9) ? 0 : random.below(3) ? normal(random) : null,
        +(random.below(20) > 0),
        "abcd"[random.below(4)],
      ]);
      const y = X.map((row) => row[1] + random.below(3));
      const nodes = treeNodes(factory({ nEstimators: 1 }).fit(X, y).members[0]);
      const rowsAt = [X];
      nodes.forEach(({ children }, node) => {
        for (const child of children) {
          rowsAt[child] = rowsAt[node].filter((row) => meets(nodes[child].condition, row));
        }
      });
      expect(nodes.map(({ rows }) => rows)).toEqual(rowsAt.map((rows) => rows.length));
    },
  );
});

describe("combinations", () => {
  const { X, quantities } = makeData({ rows: 50, columns: 2 });
  const shifted = X.map(([a, b]) => [a + 100, b - 7]);
  const means = [0, 1].map((column) => shifted.reduce((sum, row) => sum + row[column], 0) / 50);

  test("every tree centres the inputs on all the rows, and takes a missing one for the mean", () => {
    const forest = randomForestRegressor({ combinationSize: 2, nEstimators: 5 }).fit(
      shifted,
      quantities,
    );
    for (const test of rootTests(forest)) {
      expect(+/x0 - ([\d.]+)/.exec(test)![1]).toBeCloseTo(means[0], 9);
    }
    expect(forest.predict(shifted.map(([, b]) => [null, b]))).toEqual(
      forest.predict(shifted.map(([, b]) => [means[0], b])),
    );
  });

  test("a missing category is told from every other", () => {
    const rows = ["a", "b", null].map((category) => [category, 0]);
    const learner = decisionTreeRegressor({ combinationSize: 2, maxFeatures: 50 });
    const tree = learner.fit(rows, [1, 2, 3]);
    expect(tree.predict(rows)).toEqual([1, 2, 3]);
    for (const { condition } of treeNodes(tree).slice(1)) expect(condition).toContain(" * ");
  });

  test("the inputs share a split's gain", () => {
    const tree = decisionTreeRegressor({ combinationSize: 2 }).fit(X, quantities);
    const mean = quantities.reduce((sum, value) => sum + value) / 50;
    const variance = quantities.reduce((sum, value) => sum + (value - mean) ** 2, 0) / 50;
    expect(impurityGains(tree).reduce((sum, gain) => sum + gain)).toBeCloseTo(variance, 9);
  });
});

describe("ties", () => {
  test("of two equal cuts the lower wins, halfway between its neighbours", () => {
    const tree = decisionTreeClassifier().fit([[0], [2], [4], [6]], [0, 1, 1, 0]);
    expect(treeNodes(tree)[1].condition).toBe("x0 <= 1");
  });

  test("a missing value goes left between children of equal weight", () => {
    const tree = decisionTreeRegressor().fit([[0], [1]], [5, 7]);
    expect(tree.predict([[null]])).toEqual([5]);
  });

  test("a tied leaf votes for the first class", () => {
    for (const y of ["ab", "ba"]) {
      const tree = decisionTreeClassifier().fit([[0], [0]], [...y]);
      expect(tree.predict([[0]])).toEqual(["a"]);
    }
  });
});

test.each([0, 1, 2])("an unseen category follows the heavier child (%d)", (heavy) => {
  const X = [["a"], ["b"], ["c"]];
  const sampleWeight = X.map((_, row) => (row === heavy ? 5 : 1));
  const tree = decisionTreeRegressor().fit(X, [0, 1, 10], { sampleWeight });
  expect(tree.predict([["new"]])).toEqual(tree.predict([X[heavy]]));
});

test("rows far lighter than the rest still get the best split among themselves", () => {
  const X = [0, 1, 2, 3, 4, 5, 6].map((value) => [value]);
  const sampleWeight = X.map(([value]) => (value === 0 ? 1 : 1e-200));
  const tree = decisionTreeClassifier().fit(X, [..."abbbccc"], { sampleWeight });
  expect(tree.leafCount).toBe(3);
});

test("among many categories and classes, the split serves the heaviest class", () => {
  // Class 0 fills every other category, and twelve light classes are spread over the rest.
  const X = Array.from({ length: 1440 }, (_, row) => [`k${row % 12}`]);
  const y = X.map((_, row) => (row % 2 === 0 ? 0 : 1 + (row % 12)));
  const many = y.map((label, row) => (label > 0 && row % 24 >= 12 ? label + 100 : label));
  const [, ...leaves] = treeNodes(decisionTreeClassifier({ maxDepth: 1 }).fit(X, many));
  expect(leaves.map(({ shares }) => shares.get(0) ?? 0).sort()).toEqual([0, 1]);
});

test("a tie between equal columns goes to the first drawn, however they are searched", () => {
  const { X, quantities } = makeData({ rows: 600, columns: 1 });
  const twins = X.map(([value]) => [value, value, value]);
  const rulesOf = (strategy) =>
    treeRules(treeLearner("tree", "regression", { maxDepth: 4, strategy }).fit(twins, quantities));
  expect(rulesOf("binned")).toBe(rulesOf("sorted"));
  for (let seed = 0; seed < 8; seed++) {
    const rootOf = (maxFeatures) =>
      treeRules(decisionTreeRegressor({ maxDepth: 1, maxFeatures, seed }).fit(twins, quantities));
    expect(rootOf(3)).toBe(rootOf(1));
  }
});

test("a tree's draws do not depend on the trees grown before it", () => {
  const { X, quantities } = makeData();
  const learner = decisionTreeRegressor({ maxFeatures: 1 });
  const data = Dataset.from(X, quantities, "regression");
  const grow = () => treeRules(learner.train(data, learner.wholeSample(data, {})).next().value);
  expect(grow()).toBe(grow());
});

test("the 32nd category is not taken for an unseen one", () => {
  const X = Array.from({ length: 320 }, (_, row) => [`k${10 + (row % 32)}`]);
  const y = X.map(([category]) => +(category === "k41"));
  const tree = decisionTreeRegressor().fit(X, y);
  expect(tree.predict([["k41"], ["new"], [null]])).toEqual([1, 0, 0]);
});

test("the best cut that minSamplesLeaf allows is found inside a bin of one class", () => {
  const X = Array.from({ length: 3000 }, (_, row) => [row]);
  for (const minSamplesLeaf of [101, 203, 307]) {
    for (const isRare of [(row) => row < 20, (row) => row >= 2980]) {
      const y = X.map(([row]) => isRare(row));
      const nodes = treeNodes(decisionTreeClassifier({ maxDepth: 1, minSamplesLeaf }).fit(X, y));
      expect(Math.min(nodes[1].rows, nodes[2].rows)).toBe(minSamplesLeaf);
    }
  }
});

test("rows so wide that a block takes several tiles reach their own leaves", () => {
  const [rows, columns] = [64, 17_000];
  const y = Array.from({ length: rows }, (_, row) => row);
  const data = new Float64Array(rows * columns);
  for (const row of y) data[row * columns] = row;
  const X = { data, rows, columns };
  // One tree reads the rows where they lie, and many read a copy.
  const tree = decisionTreeRegressor().fit(X, y);
  expect(tree.predict(X)).toEqual(y);
  expect(committee(new Array(512).fill(tree)).predict(X)).toEqual(y);
});
