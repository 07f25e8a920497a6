import { expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import { treeRules } from "../../src/index.ts";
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
        treeLearner("tree", task, { criterion, strategy, maxDepth: 5 }).fit(X, y, { sampleWeight }),
      ),
    );
    expect(bundled).toBe(sorted);
  },
);

test("random cuts on unranked columns part the rows as their thresholds say", () => {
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
