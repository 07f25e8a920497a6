import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import { treeRules, treeNodes } from "../../src/index.ts";
import { treeLearner } from "../../src/trees/decision-tree.ts";
import { bestRisk, meets, risk } from "./brute-force.ts";

const cellMakers = {
  continuous: (random) => normal(random),
  ties: (random) => random.below(5),
  manyTies: (random) => random.below(40),
  sparse: (random) => (random.below(3) ? 0 : normal(random)),
  verySparse: (random) => (random.below(7) ? 0 : normal(random)),
  fewCounts: (random) => (random.below(7) ? 1 : random.below(4)),
  mostlyMissing: (random) => (random.below(7) ? null : random.below(30)),
  twoValued: (random) => random.below(2),
  rareFlag: (random) => +(random.below(12) === 0),
  commonFlag: (random) => +(random.below(12) > 0),
  skewed: (random) => Math.exp(8 * normal(random)),
  categories: (random) => "abcdef"[random.below(6)],
  constant: () => 3,
};
const weightMakers = {
  equal: () => 1,
  counts: (random) => random.below(4),
  fractions: (random) => 0.01 + random.uniform(),
  uneven: (random) => random.uniform() ** 6,
};

const problems = (criterion, mostRows, weightings = Object.keys(weightMakers)) =>
  fc
    .record({
      seed: fc.nat(),
      rows: fc.integer({ min: 2, max: mostRows }),
      columns: fc.array(fc.constantFrom(...Object.keys(cellMakers)), {
        minLength: 1,
        maxLength: 3,
      }),
      missing: fc.constantFrom(0, 0, 0.05, 0.2),
      weighting: fc.constantFrom(...weightings),
      classes: fc.constantFrom(2, 3, 7),
      minSamplesLeaf: fc.constantFrom(1, 1, 3, 8),
    })
    .map(({ seed, rows, columns, missing, weighting, classes, minSamplesLeaf }) => {
      const random = new Random(seed);
      const X = Array.from({ length: rows }, () =>
        columns.map((kind) => (random.uniform() < missing ? null : cellMakers[kind](random))),
      );
      const y = X.map(([cell]) => {
        const signal = typeof cell === "number" && cell >= 1 ? 1 : 0;
        if (criterion === "squaredError") return signal + normal(random);
        return random.uniform() < 0.3 ? signal : random.below(classes);
      });
      const weights = X.map((_, row) => (row === 0 ? 1 : weightMakers[weighting](random)));
      return { X, y, weights, criterion, minSamplesLeaf };
    });

function grow({ X, y, weights, criterion, minSamplesLeaf }, strategy) {
  const task = criterion === "squaredError" ? "regression" : "classification";
  const learner = treeLearner("tree", task, { criterion, minSamplesLeaf, strategy });
  return learner.fit(X, y, { sampleWeight: weights });
}

function checkEveryNode(problem, tree) {
  const { X, y, weights } = problem;
  const nodes = treeNodes(tree);
  const predictions = tree.predict(X);
  const rowsAt = [[...X.keys()].filter((row) => weights[row] > 0)];
  nodes.forEach((node, index) => {
    const rows = rowsAt[index];
    expect(node.rows).toBe(rows.length);
    expect(node.weight).toBeCloseTo(
      rows.reduce((sum, row) => sum + weights[row], 0),
      9,
    );
    if (node.children.length === 0) {
      const isPure = rows.every((row) => y[row] === y[rows[0]]);
      expect(isPure || bestRisk(rows, problem) === Infinity).toBe(true);
      expect(rows.every((row) => predictions[row] === node.prediction)).toBe(true);
      return;
    }
    let reached = 0;
    for (const child of node.children) {
      rowsAt[child] = rows.filter((row) => meets(nodes[child].condition, X[row]));
      reached += risk(rowsAt[child], problem);
    }
    expect(reached).toBeCloseTo(bestRisk(rows, problem), 8);
  });
}

describe.each(["gini", "entropy", "squaredError"])("%s", (criterion) => {
  test.each([undefined, "sorted", "binned"])(
    "strategy %s equals brute force at every node",
    (strategy) => {
      fc.assert(
        fc.property(problems(criterion, 70), (problem) =>
          checkEveryNode(problem, grow(problem, strategy)),
        ),
        { numRuns: 80 * (+process.env.THOROUGH! || 1) },
      );
    },
  );

  // With very uneven weights, rounding may settle a tie between equally good cuts differently.
  test("every strategy grows the same tree on larger data", () => {
    fc.assert(
      fc.property(problems(criterion, 2500, ["equal", "counts", "fractions"]), (problem) => {
        const rules = treeRules(grow(problem, "sorted"));
        expect(treeRules(grow(problem, undefined))).toBe(rules);
        expect(treeRules(grow(problem, "binned"))).toBe(rules);
      }),
      { numRuns: 20 * (+process.env.THOROUGH! || 1) },
    );
  });
});
