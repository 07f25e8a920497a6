import { describe, expect, test } from "vitest";
import { decisionTreeClassifier, decisionTreeRegressor, treeNodes } from "../../src/index.ts";
import { makeData } from "../helpers.ts";
import { meets, risk } from "./brute-force.ts";

const { X, labels, quantities } = makeData({ rows: 60 });
const weights = X.map((_, row) => 1 + (row % 3));
const total = weights.reduce((sum, weight) => sum + weight);

describe.each([
  ["gini", decisionTreeClassifier, labels],
  ["entropy", decisionTreeClassifier, labels],
  ["squaredError", decisionTreeRegressor, quantities],
])("%s", (criterion, factory, y) => {
  /** The tree's nodes, each with its impurity recounted from the rows, as a share of all weight. */
  function grow(options) {
    const nodes = treeNodes(
      factory({ criterion, ...options }).fit(X, y, { sampleWeight: weights }),
    );
    const rowsAt = [[...X.keys()]];
    return nodes.map((node, index) => {
      for (const child of node.children) {
        rowsAt[child] = rowsAt[index].filter((row) => meets(nodes[child].condition, X[row]));
      }
      return { ...node, risk: risk(rowsAt[index], { y, weights, criterion }) / total };
    });
  }
  const leavesOf = (nodes) => nodes.filter(({ children }) => children.length === 0);

  test("depth and size limits hold, and bind", () => {
    expect(Math.max(...grow({ maxDepth: 3 }).map(({ depth }) => depth))).toBe(3);
    expect(Math.min(...grow({ minSamplesLeaf: 5 }).map(({ rows }) => rows))).toBe(5);
    const nodes = grow({ minSamplesSplit: 15 });
    expect(nodes.every(({ rows, children }) => children.length === 0 || rows >= 15)).toBe(true);
    expect(leavesOf(nodes).every(({ rows, risk }) => rows < 15 || risk < 1e-12)).toBe(true);
  });

  test("minImpurityDecrease is in the usual units", () => {
    const [root, left, right] = grow({ maxDepth: 1 });
    const gain = root.risk - left.risk - right.risk;
    expect(grow({ minImpurityDecrease: gain * 0.9999 }).length).toBeGreaterThan(1);
    expect(grow({ minImpurityDecrease: gain * 1.0001 })).toHaveLength(1);
  });

  test.each([0.002, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 5])(
    "ccpAlpha %d gives the cheapest of all subtrees",
    (ccpAlpha) => {
      const full = grow({ maxDepth: 4 });
      const costsOf = (index) => {
        const { risk, children } = full[index];
        if (children.length === 0) return [risk + ccpAlpha];
        const [lefts, rights] = children.map(costsOf);
        return [risk + ccpAlpha, ...lefts.flatMap((left) => rights.map((right) => left + right))];
      };
      const pruned = leavesOf(grow({ maxDepth: 4, ccpAlpha }));
      const cost = pruned.reduce((sum, { risk }) => sum + risk + ccpAlpha, 0);
      expect(cost).toBeCloseTo(Math.min(...costsOf(0)), 10);
    },
  );
});

test("a split that gains exactly minImpurityDecrease is made, but not kept at that price", () => {
  const leafCount = (options) => decisionTreeClassifier(options).fit([[0], [1]], [0, 1]).leafCount;
  expect(leafCount({ minImpurityDecrease: 0.5 })).toBe(2);
  expect(leafCount({ ccpAlpha: 0.5 })).toBe(1);
});

test("pruning counts the gains of both branches", () => {
  // XOR: the root gains nothing, and each child 0.25.
  const corners = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const leafCount = (ccpAlpha) =>
    decisionTreeClassifier({ ccpAlpha }).fit(corners, [0, 1, 1, 0]).leafCount;
  expect([leafCount(0.16), leafCount(0.17)]).toEqual([4, 1]);
});

test.each([
  [{ maxFeatures: 5 }, /maxFeatures is 5, but X has only 4 columns/],
  [{ combinationSize: 5 }, /combinationSize is 5, but X has only 4 columns/],
  [{ maxFeatures: 0.5 }, /maxFeatures must be a whole number .* got 0.5/],
  [{ criterion: "squaredError" }, /criterion must be one of "gini", "entropy"/],
  [{ maxdepth: 3 }, /unknown option "maxdepth". The options are criterion, maxDepth/],
  [{ categorical: [9] }, /categorical names column 9, but X has columns 0 to 3/],
])("%j is refused", (options, message) => {
  expect(() => decisionTreeClassifier(options).fit(X, labels)).toThrow(message);
});
