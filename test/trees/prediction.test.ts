import { describe, expect, test } from "vitest";
import { Dataset } from "../../src/core/data/dataset.ts";
import { Random } from "../../src/core/random.ts";
import {
  decisionTreeClassifier,
  decisionTreeRegressor,
  extraTreesRegressor,
  randomForestClassifier,
  randomForestRegressor,
  treeDot,
  treeNodes,
  treeRules,
} from "../../src/index.ts";
import { makeData, shareRight } from "../helpers.ts";
import { meets } from "./brute-force.ts";

/** Follows the printed conditions. */
function readOff(nodes, cells) {
  let node = nodes[0];
  while (node.children.length > 0) {
    node = nodes[node.children.find((child) => meets(nodes[child].condition, cells))];
  }
  return node.prediction;
}

function messyRows(rows, seed, categories) {
  const random = new Random(seed);
  const { X, quantities } = makeData({ rows, seed });
  const cells = X.map((row) => [...row, ...categories.map((count) => `k${random.below(count)}`)]);
  return { X: cells.map((row) => row.map((cell) => (random.below(8) ? cell : null))), quantities };
}

describe.each([[[]], [[3, 31]], [[4, 90]]])("with category counts %j", (categories) => {
  const train = messyRows(300, 1, categories);
  const fresh = messyRows(
    203,
    2,
    categories.map((count) => count + 2),
  ).X;

  test.each([randomForestRegressor, extraTreesRegressor])(
    "batches and single rows follow the printed rules (%#)",
    (factory) => {
      const forest = factory({ nEstimators: 3 }).fit(train.X, train.quantities);
      const trees = forest.members.map((tree) => treeNodes(tree));
      const expected = fresh.map(
        (row) => trees.reduce((sum, nodes) => sum + readOff(nodes, row), 0) / 3,
      );
      expect(forest.predict(fresh)).toEqual(expected);
      expect(fresh.map((row) => forest.predict([row])[0])).toEqual(expected);
    },
  );

  test("two forests that take turns on a few rows answer as their trees do in a batch", () => {
    const forests = [11, 16].map((nEstimators) =>
      randomForestRegressor({ nEstimators, seed: nEstimators }).fit(train.X, train.quantities),
    );
    const expected = forests.map((forest) => forest.predict(fresh));
    for (let turn = 0; turn < 40; turn++) {
      // Long runs let a forest settle in the tile, from which the other, or a batch, then evicts it.
      const which = turn % 2;
      for (let first = 0, count = 1 + (turn % 7); first < 5 * turn; first += count) {
        const rows = fresh.slice(first, first + count);
        expect(forests[which].predict(rows)).toEqual(expected[which].slice(first, first + count));
        if (first === 150) forests[1 - which].members[0].predict(fresh);
      }
    }
  });

  test("a pruned tree follows its printed rules", () => {
    const tree = decisionTreeRegressor({ ccpAlpha: 1e-4 }).fit(train.X, train.quantities);
    const whole = decisionTreeRegressor().fit(train.X, train.quantities);
    expect(tree.leafCount).toBeLessThan(whole.leafCount);
    const nodes = treeNodes(tree);
    expect(tree.predict(fresh)).toEqual(fresh.map((row) => readOff(nodes, row)));
  });

  test("a tree of combinations sends each training row back to its own leaf", () => {
    const X = train.X.map((row, index) => [...row, index]);
    const tree = decisionTreeRegressor({ combinationSize: 3, maxFeatures: 2 }).fit(
      X,
      train.quantities,
    );
    expect(tree.predict(X)).toEqual(train.quantities);
  });
});

test("a forest of over half a million nodes answers single rows as it does a batch", () => {
  const { X, quantities } = makeData({ rows: 2200, columns: 3 });
  const forest = randomForestRegressor({ nEstimators: 200 }).fit(X, quantities);
  expect(forest.members.reduce((sum, tree) => sum + 2 * tree.leafCount, 0)).toBeGreaterThan(
    530_000,
  );
  const rows = X.slice(0, 500);
  expect(rows.map((row) => forest.predict([row])[0])).toEqual(forest.predict(rows));
});

test("Forest-RC follows a slanted boundary better than Forest-RI, whatever the inputs' units", () => {
  const slanted = (seed) => {
    const { X } = makeData({ rows: 300, columns: 3, seed });
    return {
      X: X.map(([a, b, c]) => [a * 1e6, b * 1e-6 + 1, c]),
      y: X.map(([a, b, c]) => a + b + c > 0),
    };
  };
  const [train, held] = [slanted(1), slanted(2)];
  const score = (combinationSize) =>
    shareRight(
      randomForestClassifier({ combinationSize, maxFeatures: 3 })
        .fit(train.X, train.y)
        .predict(held.X),
      held.y,
    );
  expect(score(3)).toBeGreaterThan(score(1) + 0.02);
});

test("a printed combination gives the value that predict compares", () => {
  const { X, labels } = makeData({ rows: 80 });
  const tree = decisionTreeRegressor({ combinationSize: 2, maxDepth: 1 }).fit(
    X,
    labels.map((label) => +label[1]),
  );
  const [, left, right] = treeNodes(tree);
  const [sum, threshold] = left.condition!.split(" <= ");
  const valueOf = (row) =>
    [...sum.matchAll(/(\S+) \* \(x(\d) (.) (\S+)\)/g)].reduce(
      (total, [, factor, column, sign, centre]) =>
        total + +factor * (row[+column] + +`${sign}${centre}`),
      0,
    );
  expect(tree.predict(X)).toEqual(
    X.map((row) => (valueOf(row) <= +threshold ? left : right).prediction),
  );
});

test("two trees that pause in the same workspace grow as they would alone", () => {
  const learner = decisionTreeRegressor({ maxDepth: 9 });
  const sets = [1, 2].map((seed) => makeData({ rows: 12_000, columns: 50, seed }));
  const trainings = sets.map(({ X, quantities }) => {
    const data = Dataset.from(X, quantities, "regression");
    return learner.train(data, learner.wholeSample(data, {}));
  });
  expect(trainings.map((training) => training.next().done)).toEqual([false, false]);
  trainings.forEach((training, index) => {
    const { X, quantities } = sets[index];
    expect(treeRules(training.next().value)).toBe(treeRules(learner.fit(X, quantities)));
  });
});

test("names and labels stay text in rules and in DOT", () => {
  const name = 'a"]; evil [label="\\N &lt;\n';
  const tree = decisionTreeClassifier().fit([{ [name]: 1 }, { [name]: 2 }], ['x"y', "<b>"]);
  expect(treeRules(tree).split("\n")).toHaveLength(2);
  const dot = treeDot(tree);
  expect(dot).toContain(String.raw`\\\\N &amp;lt;`);
  expect(dot.replace(/"(?:[^"\\]|\\.)*"/g, "…").split("\n")).toEqual([
    "digraph tree {",
    "  node [shape=box];",
    "  0 [label=…];",
    "  0 -> 1 [label=…];",
    "  0 -> 2 [label=…];",
    "  1 [label=…, style=bold];",
    "  2 [label=…, style=bold];",
    "}",
    "",
  ]);
});

test("a prediction made while another reads its rows disturbs neither", () => {
  const X = [0, 1, 2, 3].map((value) => ({ a: value, b: 0 }));
  const tree = decisionTreeRegressor().fit(X, [0, 1, 2, 3]);
  const nested = X.map(({ a }) => ({
    a,
    get b() {
      return tree.predict([{ a: 3, b: 0 }])[0];
    },
  }));
  expect(tree.predict(nested)).toEqual([0, 1, 2, 3]);
});

test("a lopsided tree follows its printed rules, with missing values too", () => {
  const X = Array.from({ length: 200 }, (_, row) => [row % 50 === 1 ? null : row]);
  const tree = decisionTreeRegressor().fit(
    X,
    X.map((_, row) => row % 2),
  );
  expect(tree.depth).toBeGreaterThan(100);
  const nodes = treeNodes(tree);
  expect(tree.predict(X)).toEqual(X.map((row) => readOff(nodes, row)));
});
