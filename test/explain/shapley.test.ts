import { describe, expect, test } from "vitest";
import { Rows } from "../../src/core/data/rows.ts";
import { Random } from "../../src/core/random.ts";
import { gaussLegendre } from "../../src/explain/shapley/quadrature.ts";
import * as tm from "../../src/index.ts";
import { childOf, testOf } from "../../src/trees/model/nodes.ts";
import { makeData, toMatrix, toRecords } from "../helpers.ts";

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const near = (values, digits = 10) => values.map((value) => expect.closeTo(value, digits));
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));

/** Shapley's own formula, over every subset. `worth` takes a bit for each known column. */
function bySubsets(count: number, worth: (known: number) => number): number[] {
  const worths = Array.from({ length: 2 ** count }, (_, known) => worth(known));
  return Array.from({ length: count }, (_, column) =>
    total(
      worths.map((without, known) => {
        if ((known >> column) & 1) return 0;
        const size = known.toString(2).replaceAll("0", "").length;
        const chance = (factorial(size) * factorial(count - size - 1)) / factorial(count);
        return chance * (worths[known | (1 << column)] - without);
      }),
    ),
  );
}

/** A tree's expected output when it sees only the `known` columns of `row`. */
function worthOf(tree, row, outputOf) {
  const nodes = tm.treeNodes(tree);
  const cells = Rows.from([row]).encoded(tree.schema);
  const worth = (known, at = 0) => {
    const { children, weight } = nodes[at];
    if (children.length === 0) return outputOf(nodes[at]);
    const { column } = testOf(tree.flat.nodes, at) as any;
    if ((known >> column) & 1) return worth(known, childOf(tree.flat.nodes, at, cells, 0));
    return total(children.map((child) => (nodes[child].weight / weight) * worth(known, child)));
  };
  return worth;
}

const data = makeData({ rows: 150 });
const random = new Random(5);
const X = data.X.map((row) => ({
  a: random.share() < 0.15 ? null : row[0],
  b: row[1],
  city: random.share() < 0.1 ? null : "pqrst"[Math.floor(2.5 + Math.tanh(row[3]) * 2.4)],
  flag: row[2] + row[0] > 0,
  d: row[3],
}));
const { labels, quantities } = data;
const pairs = quantities.map((value) => (value > 0.3 ? "yes" : "no"));
const sampleWeight = X.map(() => 0.2 + random.share());
const asked = [...X.slice(0, 4), { a: null, b: NaN, city: "unseen", flag: true, d: 9 }];

function expectSubsets(found, trees, weights, outputOf) {
  expect(found.exact).toBe(true);
  asked.forEach((row, at) => {
    const worths = trees.map((tree) => worthOf(tree, row, outputOf));
    const worth = (known) => total(worths.map((own, tree) => weights[tree] * own(known)));
    expect(found.base).toBeCloseTo(worth(0), 10);
    expect(found.values[at]).toEqual(near(bySubsets(5, worth)));
  });
}

function expectSums({ base, values }, outputs) {
  expect(values.map((row) => base + total(row))).toEqual(near(outputs));
}

describe("exact values equal those from every subset", () => {
  test("a weighted regression tree with missing values and categories", () => {
    const tree = tm.decisionTreeRegressor().fit(X, quantities, { sampleWeight });
    const found = tm.shapValues(tree, asked);
    expectSubsets(found, [tree], [1], (leaf) => leaf.prediction);
    expect(found).toMatchObject({ scale: "prediction", columns: ["a", "b", "city", "flag", "d"] });
    expect(found.inputs.at(-1)).toEqual([null, null, "unseen", true, 9]);
  });

  test.each(["c0", "c2"])("a forest's probability of %s, averaged or voted", (label) => {
    const forest = tm.randomForestClassifier({ nEstimators: 4, maxDepth: 6 }).fit(X, labels);
    const explain = (combiner) => tm.shapValues(forest.withCombiner(combiner), asked, { label });
    const quarters = [0.25, 0.25, 0.25, 0.25];
    expectSubsets(
      explain("average"),
      forest.members,
      quarters,
      (leaf) => leaf.shares.get(label) ?? 0,
    );
    expectSubsets(
      explain("majority"),
      forest.members,
      quarters,
      (leaf) => +(leaf.prediction === label),
    );
  });

  test("AdaBoost's log odds", () => {
    const model = tm
      .adaBoostClassifier({ nEstimators: 6, estimator: tm.decisionTreeClassifier({ maxDepth: 3 }) })
      .fit(X, pairs);
    const found = tm.shapValues(model, asked);
    expect(found).toMatchObject({ scale: "logOdds", label: "yes" });
    expectSubsets(found, model.members, model.weights, (leaf) =>
      leaf.prediction === "yes" ? 2 : -2,
    );
    expectSums(
      found,
      model.predictProba(asked).map(([no, yes]) => Math.log(yes / no)),
    );
  });
});

test("small cases worked by hand", () => {
  const tree = tm.decisionTreeRegressor();
  const missing = tm.shapValues(tree.fit([[1], [2], [8], [NaN]], [0, 0, 4, 4]), [[NaN]]);
  expect(missing).toMatchObject({ base: 2, values: [near([2])] });
  const corners = [0, 1, 2, 3].map((bits) => [bits >> 1, bits & 1]);
  const both = tm.shapValues(tree.fit(corners, [0, 0, 0, 8]), [[1, 1]]);
  expect(both).toMatchObject({ base: 2, values: [near([3, 3])] });
});

test.each([100, 400])("a chain of %i splits adds up", (size) => {
  const rows = Array.from({ length: size + 1 }, (_, row) =>
    Array.from({ length: size }, (__, column) => +(row === column)),
  );
  const y = rows.map((_, row) => +(row === size));
  const tree = tm.decisionTreeRegressor().fit(rows, y);
  expect(tree.depth).toBe(size);
  expectSums(tm.shapValues(tree, rows.slice(-20)), y.slice(-20));
  expect(total(tm.shapValues(tree, rows.slice(-1)).values[0])).toBeCloseTo(size / (size + 1), 12);
});

test("many classes' scores give AdaBoost's probabilities through the softmax", () => {
  const model = tm.adaBoostClassifier({ nEstimators: 8 }).fit(X, labels);
  const odds = model.classes.map((label) => {
    const { base, values, scale } = tm.shapValues(model, [X[0]], { label });
    expect(scale).toBe("log");
    return Math.exp(base + total(values[0]));
  });
  expect(odds.map((one) => one / total(odds))).toEqual(near(model.predictProba([X[0]])[0]));
});

test("thresholds, nesting and reordered columns keep the values exact", () => {
  const forest = tm.randomForestClassifier({ nEstimators: 5, maxDepth: 4 }).fit(X, pairs);
  const other = tm.decisionTreeClassifier().fit(
    X.map(({ d, b }) => ({ d, b })),
    pairs,
  );
  const thresholds = [1, 3];
  for (const model of [
    forest.withCombiner(tm.sumThreshold({ positive: "yes", threshold: 0.2 })),
    forest.withCombiner(tm.sumThreshold({ positive: "yes", of: "probabilities" })),
    forest.withCombiner(tm.classThresholds({ thresholds, of: "majority" })),
    tm.committee([forest], { combiner: tm.classThresholds({ thresholds }) }),
    tm.committee([other, forest], { weights: [1, 2] }),
  ]) {
    const found = tm.shapValues(model, X);
    expect(found.exact).toBe(true);
    expectSums(
      found,
      model.predictProba(X).map(([, yes]) => yes),
    );
  }
  const { values, columns } = tm.shapValues(tm.committee([other, forest], { weights: [1, 0] }), X);
  const [d, b] = tm.shapValues(other, X).values[0];
  expect(columns).toEqual(["a", "b", "city", "flag", "d"]);
  expect(values[0]).toEqual(near([0, b, 0, 0, d]));
});

describe("estimates", () => {
  const estimators = [tm.decisionTreeClassifier({ maxDepth: 3 }), tm.naiveBayesClassifier()];
  const forest = tm.randomForestClassifier({ nEstimators: 3 }).fit(X, pairs);
  test.each([
    ["Forest-RC", tm.randomForestClassifier({ nEstimators: 3, combinationSize: 2 }).fit(X, pairs)],
    ["a stack", tm.stackingClassifier({ estimators, passthrough: true }).fit(X, pairs)],
    ["a median", forest.withCombiner("median")],
    ["a lone vote", tm.committee([forest], { combiner: "majority" })],
  ])("%s adds up, for one row or many", (_, model) => {
    for (const rows of [asked.slice(0, 1), X.slice(0, 12)]) {
      const found = tm.shapValues(model, rows, { permutations: 30 });
      expect(found).toMatchObject({ exact: false, scale: "probability" });
      expectSums(
        found,
        model.predictProba(rows).map(([, yes]) => yes),
      );
    }
  });

  const formula = ([a, b, c]) => a * b * c + 2 * a;
  const background = data.X.slice(0, 10);
  test("they approach the values from every subset, and follow the seed", () => {
    const own = { predict: (rows) => rows.map(formula) };
    const row = data.X[20];
    const mix = (other, known) => other.map((cell, at) => ((known >> at) & 1 ? row[at] : cell));
    const worth = (known) => total(background.map((other) => formula(mix(other, known)))) / 10;
    const explain = (seed) => tm.shapValues(own, [row], { background, permutations: 20_000, seed });
    expect(explain(0).values[0]).toEqual(near(bySubsets(4, worth), 2));
    expect(explain(0).values[0][3]).toBe(0);
    expect(explain(1)).toEqual(explain(1));
    expect(explain(1).values).not.toEqual(explain(0).values);
    expect(() => tm.shapValues(own, [row])).toThrow(/typical rows as background/);
  });

  test("a user's model gets rows in the form that it was asked in", () => {
    const expected = tm.shapValues(
      { predict: (rows: any) => rows.map(formula) },
      background,
    ).values;
    const ofRecords = { predict: (rows) => rows.map(({ f0, f1, f2 }) => formula([f0, f1, f2])) };
    const ofMatrix = {
      predict: ({ data: cells, rows }: any) =>
        Array.from({ length: rows }, (_, at) => formula(cells.subarray(4 * at))),
    };
    expect(tm.shapValues(ofRecords, toRecords(background)).values).toEqual(expected);
    expect(tm.shapValues(ofMatrix, toMatrix(background)).values).toEqual(expected);
  });
});

test("the class to explain must be clear", () => {
  const tree = tm.decisionTreeClassifier().fit(X, labels);
  expect(() => tm.shapValues(tree, X)).toThrow(/label must name.*"c0", "c1"/);
  expect(() => tm.shapValues(tree, X, { label: "c9" })).toThrow(/got "c9"/);
  expect(tm.shapValues(tree, [], { label: "c0" }).values).toEqual([]);
});

test.each([1, 2, 7, 60])("%i points integrate every power that they should", (count) => {
  const { points, weights } = gaussLegendre(count);
  for (const power of [0, count, 2 * count - 1]) {
    expect(total(points.map((t, at) => weights[at] * t ** power))).toBeCloseTo(1 / (power + 1), 13);
  }
});

describe("gradient boosting", () => {
  const few = { nEstimators: 6, minSamplesLeaf: 3, maxLeafNodes: 8 };
  test("its values equal those from every subset", () => {
    const model = tm.gradientBoostingRegressor({ ...few, earlyStopping: false }).fit(X, quantities);
    const { terms, sum } = model.treeSet();
    const found = tm.shapValues(model, asked);
    const [trees, weights] = [terms.map(({ tree }) => tree), terms.map(({ weight }) => weight)];
    expectSubsets(
      { ...found, base: found.base - sum!.offset[0] },
      trees,
      weights,
      (leaf) => leaf.prediction,
    );
  });

  test("they add up under each link, with a category of many levels", () => {
    const rows = [...X, ...X].map((row, at) => ({
      ...row,
      code: `k${Math.round(12 * quantities[at % 150])}`,
    }));
    const twice = (values) => [...values, ...values];
    const binary = tm.gradientBoostingClassifier(few).fit(rows, twice(pairs));
    expect(binary.treeSet().terms[0].rankings).toBeDefined();
    const logOdds = binary.predictProba(rows).map(([no, yes]) => Math.log(no / yes));
    expectSums(tm.shapValues(binary, rows, { label: "no" }), logOdds);

    const counts = tm
      .gradientBoostingRegressor({ ...few, loss: "poisson" })
      .fit(rows, twice(quantities).map(Math.exp));
    expect(tm.shapValues(counts, rows).scale).toBe("log");
    expectSums(tm.shapValues(counts, rows), counts.predict(rows).map(Math.log));

    const many = tm.gradientBoostingClassifier(few).fit(rows, twice(labels));
    const [first, second] = many.classes.map((label) => tm.shapValues(many, [rows[0]], { label }));
    const [shares] = many.predictProba([rows[0]]);
    const gap = first.base + total(first.values[0]) - second.base - total(second.values[0]);
    expect(gap).toBeCloseTo(Math.log(shares[0] / shares[1]), 10);
  });
});
