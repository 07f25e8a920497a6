import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import * as tm from "../../src/index.ts";
import { makeData, toMatrix, toRecords } from "../helpers.ts";

const { X, labels, quantities } = makeData({ rows: 300 });
const fresh = makeData({ rows: 300, seed: 2 });
const random = new Random(5);
const coins = X.map(() => random.below(2));
const forest = tm.randomForestClassifier({ nEstimators: 15 });
const tree = tm.decisionTreeClassifier();
const bayes = tm.naiveBayesClassifier();
const stack = tm.stackingClassifier({ estimators: [forest, bayes], folds: 2 });
const refusal = /rows that the model was trained on.*\(learner, X, y\)/;

describe.each(
  [
    tree,
    forest,
    bayes,
    stack,
    tm.adaBoostClassifier({ nEstimators: 5 }),
    tm.kNeighborsClassifier(),
    tm.logisticRegression(),
    tm.votingClassifier({ estimators: [forest, tree] }),
  ].map((learner) => [learner.name, learner] as const),
)("%s", (_, learner) => {
  const model = learner.fit(toRecords(X), labels);

  test("refuses its training rows in another order, also when saved or joined", () => {
    const loaded = tm.deserialize(tm.serialize(model));
    for (const subject of [model, loaded, tm.committee([loaded])]) {
      for (const tool of [tm.permutationImportance, tm.tuneThresholds] as any[]) {
        expect(() => tool(subject, toMatrix(X.toReversed()), labels.toReversed())).toThrow(refusal);
      }
    }
    expect(() => tm.diversity([model, loaded], X.toReversed(), labels.toReversed())).toThrow(
      refusal,
    );
  });

  test("refuses a part of them and a table that holds them, but takes fresh rows", () => {
    expect(() => tm.tuneThresholds(model, X.slice(200), labels.slice(200))).toThrow(refusal);
    const [more, moreLabels] = [
      [...fresh.X, ...X],
      [...fresh.labels, ...labels],
    ];
    expect(() => tm.tuneThresholds(model, more, moreLabels)).toThrow(refusal);
    expect(tm.permutationImportance(model, fresh.X, fresh.labels, { repeats: 1 }).source).toBe(
      "heldOut",
    );
  });
});

test("regressors, fitAsync's models and a forest's members know their rows", async () => {
  const ridge = await tm.fitAsync(tm.ridgeRegression(), X, quantities);
  expect(() => tm.permutationImportance(ridge, X, quantities)).toThrow(refusal);
  const { members } = await tm.fitAsync(forest, X, labels);
  expect(() => tm.strengthAndCorrelation(members, X, labels)).toThrow(refusal);
});

test("rows of weight 0 are not training rows", () => {
  const sampleWeight = X.map((_, row) => +(row < 150));
  const model = tree.fit(X, labels, { sampleWeight });
  expect(() => tm.tuneThresholds(model, X, labels)).toThrow(refusal);
  const rest = { sampleWeight: sampleWeight.map((weight) => 1 - weight) };
  expect(tm.permutationImportance(model, X, labels, rest).source).toBe("heldOut");
});

test.each([2, 4, 7, 12])(
  "fresh rows of %i levels that repeat training rows by chance pass",
  (levels) => {
    for (let round = 0; round < 10; round++) {
      const draw = () => X.map(() => [0, 1, 2].map(() => random.below(levels)));
      const [train, held] = [draw(), draw()];
      const [y, truth] = [train, held].map((rows) => rows.map(([first]) => first % 2));
      expect(
        tm.permutationImportance(bayes.fit(train, y), held, truth, { repeats: 1 }).baseline,
      ).toBeGreaterThan(0);
    }
  },
);

test("a vote among forests works out of bag", () => {
  const model = forest.fit(X, coins);
  expect(tm.outOfBag(tm.committee([model]), X, coins)).toEqual(tm.outOfBag(model, X, coins));
  expect(tm.permutationImportance(tm.committee([model]), X, coins).baseline).toBe(
    tm.outOfBag(model, X, coins).score,
  );
  const vote = tm.votingClassifier({ estimators: [forest, forest] }).fit(X, coins);
  const { source, baseline } = tm.permutationImportance(vote, X, coins, { repeats: 1 });
  expect(source).toBe("outOfBag");
  expect(baseline).toBeLessThan(0.6);
});

test("test rows are checked wherever they are passed", () => {
  const train = { X, y: labels };
  const model = forest.fit(X, labels);
  expect(() => tm.errorCurve(model, { test: train })).toThrow(/trained on.*as train/);
  expect(tm.errorCurve(model, { train }).points.at(-1)!.train).toBeCloseTo(
    1 - tm.accuracy(labels, model.predict(X)),
  );
  expect(() => tm.compareCombiners(tree, X, labels, { test: train })).toThrow(/trained on/);
  expect(() => tm.biasVariance(tree, { train, test: train })).toThrow(/trained on/);
});

describe("given a learner", () => {
  const halves = [0, 1].map((side) => [...X.keys()].filter((row) => row % 2 === side));
  const folds = [0, 1].map((side) => ({ train: halves[side], test: halves[1 - side] }));
  const pick = (list, rows) => rows.map((row) => list[row]);
  const byHand = (measure) =>
    folds.map(({ train, test }) =>
      measure(forest.fit(pick(X, train), pick(labels, train)), pick(X, test), pick(labels, test)),
    );

  test.each([
    [
      "importance",
      (...given: [any, any, any]) => tm.permutationImportance(...given).importances[0].importance,
    ],
    ["diversity", (...given: [any, any, any]) => tm.diversity(...given).kappa],
    ["strength", (...given: [any, any, any]) => tm.strengthAndCorrelation(...given).strength],
  ])("%s is the mean over the folds", (_, measure: any) => {
    const [first, second] = byHand(measure);
    expect(measure(forest, X, labels, { folds })).toBeCloseTo((first + second) / 2, 12);
  });

  test("thresholds are those of the out-of-fold probabilities", () => {
    const probabilities = byHand((model, rows) => model.predictProba(rows)).flat();
    const truth = folds.flatMap(({ test }) => pick(labels, test));
    expect(tm.tuneThresholds(forest, X, labels, { folds })).toEqual(
      tm.tuneThresholds(truth, probabilities),
    );
  });

  test("the error curve ends at the cross-validated error", () => {
    const { points } = tm.errorCurve(forest, { train: { X, y: labels }, folds });
    expect(points.at(-1)!.test).toBeCloseTo(
      1 - tm.crossValidate(forest, X, labels, { folds }).mean,
      12,
    );
  });

  test("coin flips score as chance, for a user's learner too", () => {
    const own = { fit: (rows, y) => tree.fit(rows, y) };
    const { source, baseline } = tm.permutationImportance(own, X, coins);
    expect(source).toBe("crossValidation");
    expect(baseline).toBeLessThan(0.6);
  });
});

test.each([2, 3])("thresholds for %i classes apply to a model's own probabilities", (classes) => {
  const [train, held] = [1, 2].map((seed) => makeData({ rows: 200, classes, seed }));
  const bagged = forest.fit(train.X, train.labels);
  const boosted = tm.adaBoostClassifier({ nEstimators: 9 }).fit(train.X, train.labels);
  const models = [stack.fit(train.X, train.labels), bagged.withCombiner("product"), boosted];
  for (const model of [
    ...models,
    boosted.withCombiner("average"),
    bayes.fit(train.X, train.labels),
  ] as any[]) {
    const combiner = tm.tuneThresholds(model, held.X, held.labels);
    for (const tuned of [
      tm.committee([model], { combiner }),
      model.withCombiner?.(combiner),
    ].filter(Boolean)) {
      const loaded = tm.deserialize(tm.serialize(tuned));
      expect(loaded.predictProba(held.X).flat()).toEqual(
        model
          .predictProba(held.X)
          .flat()
          .map((p) => expect.closeTo(p, 12)),
      );
      expect(tm.accuracy(held.labels, loaded.predict(held.X))).toBeGreaterThanOrEqual(
        tm.accuracy(held.labels, model.predict(held.X)),
      );
    }
  }
});

test("a perfect score on 20 rows has Clopper and Pearson's interval", () => {
  const y = Array.from({ length: 20 }, (_, row) => row % 2);
  const { mean, low } = tm.crossValidate(
    tree,
    y.map((label) => [label]),
    y,
  );
  expect([mean, low]).toEqual([1, expect.closeTo(0.8316, 4)]);
});

test("folds without the rare class do not count as an F1 of 0", () => {
  const y = Array.from({ length: 60 }, (_, row) => +(row < 3));
  expect(
    tm.crossValidate(
      tree,
      y.map((label) => [label]),
      y,
      { metric: "f1" },
    ).mean,
  ).toBe(1);
});

test("0 and −0 are one value, and a sign is otherwise seen", () => {
  const model = tree.fit([[0], [1], [null]], [0, 1, 1]);
  expect(() => tm.tuneThresholds(model, [[NaN], [-0], [1]], [1, 0, 1])).toThrow(refusal);
  expect(tm.permutationImportance(model, [[NaN], [0], [-1]], [1, 0, 1]).source).toBe("heldOut");
});
