import { expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import { treeNodes, treeRules } from "../../src/index.ts";
import { treeLearner } from "../../src/trees/decision-tree.ts";

test.each([
  ["gini", 2],
  ["gini", 5],
  ["entropy", 3],
  ["squaredError", 0],
] as const)(
  "bundled columns give the tree that sorting does: %s, %i classes",
  (criterion, classes) => {
    const random = new Random(1);
    const levels = [2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 5, 40, 4, 16, 16, 16, 15, 2, 7];
    const X = Array.from({ length: 3001 }, () =>
      levels.map((count, column) =>
        column > 8 && column % 2 === 0 && random.below(9) === 0 ? NaN : random.below(count),
      ),
    );
    const y = X.map((row) => {
      const sum = row.reduce(
        (sum, cell, column) => sum + (cell / levels[column] || 0),
        normal(random) / 4,
      );
      return classes ? Math.floor(Math.abs(sum) / 2) % classes : sum;
    });
    const sampleWeight = X.map(() => random.below(5) * random.uniform());
    const task = classes ? "classification" : "regression";
    const [bundled, sorted] = ([undefined, "sorted"] as const).map((strategy) =>
      treeRules(
        treeLearner("tree", task, {
          criterion,
          strategy,
          maxDepth: 5,
          categorical: [9, 10, 18],
        }).fit(X, y, { sampleWeight }),
      ),
    );
    expect(bundled).toBe(sorted);
  },
);

test("random cuts on linear codes part the rows as their thresholds say", () => {
  const random = new Random(2);
  const X = Array.from({ length: 300 }, () =>
    Array.from({ length: 64 }, (_, column) =>
      column % 8 === 0
        ? random.below(3)
        : column % 8 === 1 && random.below(9) === 0
          ? NaN
          : normal(random),
    ),
  );
  const y = X.map(() => random.below(3));
  const learner = treeLearner("tree", "classification", { randomCuts: true, maxFeatures: 2 });
  expect([...learner.fit(X, y).predict(X)]).toEqual(y);
});

test.each([
  ["a large offset", (signal: number) => 1e9 + signal / 1000],
  ["one group far from the rest", (signal: number, flag: number) => signal + 1e12 * flag],
])("subtracted histograms give the tree that sorting does, for targets with %s", (_, target) => {
  const random = new Random(3);
  const X = Array.from({ length: 2000 }, () =>
    [2, 2, 3, 9, 60, 2].map((count) => random.below(count)),
  );
  // A twin ties with every cut of its column, and rounding must not pick the winner.
  for (const row of X) row.push(8 - row[3]);
  const y = X.map((row) => target(row[3] + row[4] / 9 + normal(random), row[0]));
  const [subtracted, sorted] = ([undefined, "sorted"] as const).map((strategy) =>
    treeNodes(treeLearner("tree", "regression", { strategy, maxDepth: 6 }).fit(X, y)),
  );
  expect(subtracted).toEqual(sorted);
});

test.each([2, 4, 0])("random cuts are those that the values give: %i classes", (classes) => {
  const random = new Random(4);
  const X = Array.from({ length: 1500 }, () => [
    normal(random),
    Math.exp(5 * normal(random)),
    random.below(600),
    random.below(3) ? normal(random) : 1,
    random.below(6) ? 0 : normal(random),
    random.below(6) ? NaN : normal(random),
  ]);
  const y = X.map(([a, , , d]) =>
    classes ? Math.floor(Math.abs(a + normal(random))) % classes : a * d,
  );
  const task = classes ? "classification" : "regression";
  const learner = treeLearner("tree", task, { randomCuts: true, maxFeatures: 3 });
  // One far row of no weight crowds the others into a few codes, or one, so that values must tell.
  const sampleWeight = [...X.map(() => 1), 0];
  const crowded = [1e3, 1e30].map((far) =>
    treeRules(learner.fit([...X, X[0].map(() => far)], [...y, y[0]], { sampleWeight })),
  );
  // A strategy passes over the rare rows' short cut too.
  const plain = treeLearner("tree", task, { randomCuts: true, maxFeatures: 3, strategy: "sorted" });
  const rules = treeRules(learner.fit(X, y));
  expect(crowded).toEqual([rules, rules]);
  expect(rules).toBe(treeRules(plain.fit(X, y)));
});

test.each([2, 5, 0])("wide sparse rows give the tree that sorting does: %i classes", (classes) => {
  const random = new Random(5);
  const rareCells = [
    () => Math.exp(normal(random)),
    () => normal(random),
    () => 1,
    () => (random.below(3) ? random.below(40) : NaN),
  ];
  const X = Array.from({ length: 1200 }, () =>
    Array.from({ length: 24 }, (_, column) =>
      random.below(5 + column) ? (column === 7 ? NaN : 0) : rareCells[column % 4](),
    ),
  );
  const y = X.map((row) => {
    const sum = row.reduce((total, cell) => total + (Math.sign(cell) || 0), normal(random));
    return classes ? Math.floor(Math.abs(sum)) % classes : sum;
  });
  const task = classes ? "classification" : "regression";
  const [sparse, sorted] = ([undefined, "sorted"] as const).map((strategy) =>
    treeLearner("tree", task, { strategy, maxFeatures: 8 }).fit(X, y),
  );
  expect(treeRules(sparse)).toBe(treeRules(sorted));
  expect(treeNodes(sparse).length).toBeGreaterThan(200);
});

test.each([Number.MIN_VALUE, 1e-190, 1, Number.MAX_VALUE / 150])(
  "steps of %d are put in order",
  (step) => {
    const X = Array.from({ length: 300 }, (_, row) => [(((row * 77) % 300) - 150) * step]);
    const y = X.map((_, row) => ((row * 77) % 300) >> 5);
    for (const randomCuts of [false, true]) {
      const tree = treeLearner("tree", "classification", { randomCuts }).fit(X, y);
      expect([...tree.predict(X)]).toEqual(y);
      if (!randomCuts) expect(tree.leafCount).toBe(10);
    }
  },
);
