import { expect, test } from "vitest";
import * as tm from "../../src/index.ts";
import { makeData } from "../helpers.ts";

const ids = Array.from({ length: 30 }, (_, row) => [row]);
const y = ids.map(([row]) => (row === 0 ? "rare" : row < 10 ? "a" : "b"));

/** The rows that each fold trains on and tests. */
function spyOn(options) {
  const folds = [];
  const fit = (train) => ({
    predict(rows) {
      folds.push({ train: train.flat(), test: rows.flat() });
      return rows.map(() => "b");
    },
  });
  tm.crossValidate({ fit }, ids, y, options);
  return folds;
}

test("repeated folds are stratified, test each row once a repeat, and survive a rare class", () => {
  const folds = spyOn({ folds: tm.kFold({ repeats: 2 }) });
  for (const { train, test } of folds) {
    expect(new Set([...train, ...test]).size).toBe(30);
    expect([train.length, test.filter((row) => y[row] === "b").length]).toEqual([24, 4]);
  }
  expect(new Set(folds.slice(0, 5).flatMap(({ test }) => test)).size).toBe(30);
  expect(folds[0].test).not.toEqual(folds[5].test);
});

test("groups stay whole, time runs forwards, and rows of weight 0 take no part", () => {
  for (const { train, test } of spyOn({
    folds: tm.groupFolds({ groups: ids.map(([row]) => row % 7) }),
  })) {
    expect(test.filter((row) => train.some((other) => other % 7 === row % 7))).toEqual([]);
  }
  const timed = spyOn({ folds: tm.timeFolds({ count: 3, gap: 2 }) });
  expect(timed.map(({ train, test }) => test[0] - train.at(-1))).toEqual([3, 3, 3]);
  const used = spyOn({ sampleWeight: ids.map(([row]) => row % 2) })
    .flatMap(Object.values)
    .flat();
  expect(used.every((row) => row % 2 === 1)).toBe(true);
  expect(() => spyOn({ folds: [{ train: [1, 2], test: [2] }] })).toThrow(/row 2/);
});

test("trainTestSplit keeps the shares, and a lone row trains", () => {
  const { train, test } = tm.trainTestSplit(ids, y, { testFraction: 0.3 });
  expect(train.y).toContain("rare");
  expect(test.y.join("")).toBe("aaabbbbbb");
  expect(test.X.flat()).toEqual(test.rows);
  expect(new Set([...train.rows, ...test.rows]).size).toBe(30);
});

const { X, labels } = makeData();
const forest = tm.randomForestClassifier({ nEstimators: 10, minSamplesLeaf: 3 });

test("entries match crossValidate", () => {
  const learners = { forest, stump: tm.decisionTreeClassifier({ maxDepth: 1 }) };
  const { entries, best } = tm.compareCombiners(learners, X, labels);
  expect(entries[1].scores).toEqual(tm.crossValidate(forest, X, labels).scores);
  expect(entries.at(-1).combiner).toBeNull();
  expect(entries.at(-1).difference.mean).toBeCloseTo(entries.at(-1).mean - best.mean, 12);
});

test("where the rows of a fold score alike, the interval is Nadeau and Bengio's", () => {
  const learner = { fit: () => ({ predict: (rows) => rows.map(() => 0) }) };
  const misses = ids.map(([row]) => Math.sqrt(100 + Math.floor(row / 6)));
  const options = { folds: tm.kFold({ shuffle: false }), metric: "meanSquaredError" as const };
  const { low } = tm.crossValidate(learner, ids, misses, options);
  expect(low).toBeCloseTo(102 - 2.776445 * Math.sqrt((1 / 5 + 1 / 4) * 2.5), 5);
});

test("on a test set, entries match withCombiner, and thresholds come from training rows", () => {
  const { X: testX, labels: testY } = makeData({ seed: 2, rows: 500 });
  const options = { test: { X: testX, y: testY }, combiners: ["product", "tuned"] as const };
  const [product, tuned] = tm.compareCombiners(forest, X, labels, options).entries;
  const model = forest.fit(X, labels);
  const scoreOf = (combiner) => tm.accuracy(testY, model.withCombiner(combiner).predict(testX));
  expect(product.mean).toBe(scoreOf("product"));
  expect(tuned.mean).toBe(scoreOf(tm.tuneThresholds(model, X, labels)));
  const binomial = 1.96 * Math.sqrt((product.mean * (1 - product.mean)) / 500);
  expect(Math.abs((product.high - product.mean) / binomial - 1)).toBeLessThan(0.3);
});

test("tuning without bags gains nothing on labels that are noise", () => {
  const noise = makeData({ seed: 5, classes: 2 }).labels;
  const boosted = tm.adaBoostClassifier({ nEstimators: 5 });
  expect(tm.compareCombiners(boosted, X, noise, { combiners: ["tuned"] }).best.mean).toBeLessThan(
    0.62,
  );
});

test("leave-one-out regression names a metric that one row defines", () => {
  const leaveOneOut = () => tm.crossValidate(tm.ridgeRegression(), [[0], [1], [2]], [0, 1, 2]);
  expect(leaveOneOut).toThrow(/r2 needs at least 2 rows .* meanSquaredError does not/);
});

test("out-of-fold probabilities are those of each fold's own model", () => {
  const X = Array.from({ length: 12 }, (_, row) => [row, row % 5]);
  const y = X.map((_, row) => (row === 0 ? "a" : row % 3 ? "b" : "c"));
  const folds = [{ train: [3, 4, 5, 6, 7, 8, 9], test: [0, 1, 2] }];
  const learner = tm.naiveBayesClassifier();
  const { classes, probabilities } = tm.crossValidate(learner, X, y, { folds });
  const [expected] = learner.fit(X.slice(3, 10), y.slice(3, 10)).predictProba([X[1]]);
  expect(classes).toEqual(["a", "b", "c"]);
  expect(probabilities![1]).toEqual([0, ...expected].map((share) => expect.closeTo(share, 9)));
  expect(probabilities![3]).toBeNull();
});
