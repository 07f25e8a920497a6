import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Dataset } from "../../src/core/data/dataset.ts";
import { friedman1, waveform } from "../../src/datasets/index.ts";
import {
  adaBoostClassifier,
  adaBoostRegressor,
  classThresholds,
  decisionTreeClassifier,
  decisionTreeRegressor,
} from "../../src/index.ts";
import { makeData, shareRight } from "../helpers.ts";
import { column, expectClose, fixedRegressor, nearestRow, total } from "./helpers.ts";

const line = (length) => column(Array.from({ length }, (_, x) => x));
const tree = (maxDepth) => decisionTreeClassifier({ maxDepth });

describe("the equations", () => {
  test("three rounds match a hand calculation", () => {
    const y = [1, 1, 1, -1, -1, -1, -1, 1, 1, -1];
    const rounds: any[] = [];
    const model = adaBoostClassifier({
      nEstimators: 3,
      onRound: (round) => rounds.push(round),
    }).fit(line(10), y);
    // x ≤ 2 is +1 and misses rows 7 and 8; x ≤ 6 is −1 and misses rows 0, 1, 2 and 9 (4/16);
    // x ≤ 8 is +1 and misses rows 3 to 6 (4/24).
    expectClose(model.errors, [1 / 5, 1 / 4, 1 / 6]);
    expectClose(
      model.weights,
      [4, 3, 5].map((odds) => Math.log(odds) / 2),
    );
    expectClose(rounds[0].rowWeights, Array(10).fill(0.1));
    expectClose(
      rounds[1].rowWeights,
      [1, 1, 1, 1, 1, 1, 1, 4, 4, 1].map((part) => part / 16),
    );
    expectClose(
      rounds[1].nextRowWeights,
      [3, 3, 3, 1, 1, 1, 1, 4, 4, 3].map((part) => part / 24),
    );
    expect(rounds.map(({ member }) => member)).toEqual(model.members);
    expect(model.predict(line(10))).toEqual(y);
    // Members 0 and 2 vote +1 at x = 0, so its odds are 4 × 5 to 3.
    expectClose(model.predictProba([[0]]), [3 / 23, 20 / 23]);
    expect(model.stopReason).toBe("completed");
  });

  const peer = JSON.parse(
    readFileSync(new URL("fixtures/scikit-learn.json", import.meta.url), "utf8"),
  );
  test.each<any>(peer.cases)("case %# matches scikit-learn round by round", (expected) => {
    const { maxDepth, learningRate, weighted, y } = expected;
    const learner = adaBoostClassifier({
      estimator: tree(maxDepth),
      nEstimators: 25,
      learningRate,
    });
    const model = learner.fit(peer.X, y, { sampleWeight: weighted ? peer.weights : undefined });
    expectClose(model.errors, expected.errors);
    expectClose(
      model.weights.map((say) => 2 * say),
      expected.weights,
    );
    expect(model.predict(peer.X)).toEqual(expected.predictions);
  });

  const losses = { linear: (r) => r, square: (r) => r * r, exponential: (r) => 1 - Math.exp(-r) };
  test.each(Object.keys(losses))(
    "AdaBoost.R2 follows Drucker's steps with %s loss",
    (loss: any) => {
      const { X, quantities: y } = makeData();
      const model = adaBoostRegressor({ loss, nEstimators: 6, learningRate: 0.5 }).fit(X, y);
      expect(model.members).toHaveLength(6);
      const outputs = model.members.map((member) => member.predict(X));
      let weights = y.map(() => 1 / y.length);
      outputs.forEach((output, round) => {
        expectClose(
          output,
          decisionTreeRegressor({ maxDepth: 3 }).fit(X, y, { sampleWeight: weights }).predict(X),
        );
        const residuals = y.map((target, row) => Math.abs(target - output[row]));
        const rowLosses = residuals.map((residual) =>
          losses[loss](residual / Math.max(...residuals)),
        );
        const error = total(rowLosses.map((value, row) => value * weights[row]));
        const beta = error / (1 - error);
        expectClose([model.errors[round], model.weights[round]], [error, -Math.log(beta) / 4]);
        const next = weights.map((weight, row) => weight * beta ** (0.5 * (1 - rowLosses[row])));
        weights = next.map((weight) => weight / total(next));
      });
      const medians = y.map((_, row) => {
        const values = outputs.map((output) => output[row]);
        const sayUpTo = (value) =>
          total(model.weights.filter((__, member) => values[member] <= value));
        return Math.min(...values.filter((value) => sayUpTo(value) >= total(model.weights) / 2));
      });
      expect(model.predict(X)).toEqual(medians);
    },
  );

  test("resampling draws rows by their weights, and scores the member on all rows", () => {
    const y = Array.from({ length: 2000 }, (_, row) => +(row < 200));
    const samples: number[][] = [];
    const estimator = {
      fit(_, drawn) {
        const label = samples.push(drawn) - 1;
        return { predict: (rows) => rows.map(([x]) => (x < 1000 ? label : 0)) };
      },
    };
    const model = adaBoostClassifier({ estimator, sampling: "resample", nEstimators: 2 }).fit(
      line(2000),
      y,
    );
    expect(samples.map(({ length }) => length)).toEqual([2000, 2000]);
    expectClose(
      samples.map((drawn) => total(drawn) / 2000),
      [0.1, 0.5],
      0.03,
    );
    expectClose(model.errors, [0.1, 800 / 3600]);
  });
});

describe("extremes", () => {
  test("probabilities are confident with ten classes, and the prediction is their argmax", () => {
    const X = line(100);
    const y = X.map(([x]) => Math.floor(x / 10));
    const model = adaBoostClassifier({ estimator: tree(3) }).fit(X, y);
    expect(model.predict(X)).toEqual(y);
    expect(model.predictProba(X).every((shares, row) => shares[y[row]] > 0.9)).toBe(true);
  });

  test("a perfect member's error counts as half a row, and boosting starts again", () => {
    const y = [0, 0, 1, 1, 1, 1];
    const scripts = [[0, 0, 1, 1, 1, 0], y, [0, 0, 1, 1, 0, 1]];
    const given: number[][] = [];
    const estimator = {
      fit(_, __, { sampleWeight }) {
        const script = scripts[given.push(sampleWeight) - 1];
        return { predict: (rows) => rows.map(([x]) => script[x]) };
      },
    };
    const model = adaBoostClassifier({ estimator, nEstimators: 3 }).fit(line(6), y);
    expectClose(model.errors, [1 / 6, 0, 1 / 6]);
    expectClose(
      model.weights,
      [5, 11, 5].map((odds) => Math.log(odds) / 2),
    );
    expect([given[2], model.stopReason]).toEqual([Array(6).fill(1), "completed"]);
  });

  test.each([6, undefined])("trees of depth %s boost as well as shallow ones", (depth) => {
    const held = waveform({ rows: 1000, seed: 99 });
    const scores = [0, 1, 2].map((seed) => {
      const { X, y } = waveform({ rows: 150, seed });
      const model = adaBoostClassifier({ estimator: tree(depth) }).fit(X, y);
      expect(model.predict(X)).toEqual(y);
      return shareRight(model.predict(held.X), held.y);
    });
    expect(total(scores) / 3).toBeGreaterThan(0.79);
  });

  test("full-grown regression trees boost to far better than one tree", () => {
    const [{ X, y }, held] = [200, 1000].map((rows) => friedman1({ rows, seed: rows }));
    const estimator = decisionTreeRegressor();
    const [alone, boosted] = [estimator, adaBoostRegressor({ estimator })].map((learner) =>
      total(
        learner
          .fit(X, y)
          .predict(held.X)
          .map((value, row) => (value - held.y[row]) ** 2),
      ),
    );
    expect(boosted).toBeLessThan(0.7 * alone);
  });

  test("it can pause while it scores a member", () => {
    let asked = 0;
    const predict = (rows) => ((asked += rows.length), rows.map(([x]) => +(x > 10)));
    const learner = adaBoostClassifier({ estimator: { fit: () => ({ predict }) }, nEstimators: 1 });
    const data = Dataset.from(
      line(2000),
      line(2000).map(([x]) => +(x > 9)),
      "classification",
    );
    const pauses = Array.from(learner.train(data, learner.wholeSample(data, {})), () => asked);
    expect(pauses.find((count) => count > 0)).toBeLessThan(100);
    expect(asked).toBe(2000);
  });

  test.each(["reweight", "resample"])("XOR with stumps is a clear error (%s)", (sampling: any) => {
    const fit = () =>
      adaBoostClassifier({ sampling }).fit(
        [
          [0, 0],
          [0, 1],
          [1, 0],
          [1, 1],
        ],
        [0, 1, 1, 0],
      );
    expect(fit).toThrow(/no better than chance.*0\.5.*stronger estimator/);
  });

  test("stumps carry on with four equal classes", () => {
    const y = line(40).map(([x]) => Math.floor(x / 10));
    const model = adaBoostClassifier().fit(line(40), y);
    expect([model.errors[0], model.members.length]).toEqual([expect.closeTo(0.5), 50]);
  });

  test("a member that repeats the last one is at chance, and is dropped", () => {
    const model = adaBoostClassifier().fit(column(Array(7).fill(0)), [0, 0, 0, 0, 0, 1, 1]);
    expect([model.stopReason, model.members.length]).toEqual(["noBetterThanChance", 1]);
    expectClose(model.predictProba([[0]]), [5 / 7, 2 / 7]);
  });

  test("a regressor whose first loss is too high stands alone", () => {
    const model = adaBoostRegressor().fit(column([0, 0]), [1, 3]);
    expect([model.stopReason, model.predict([[0]])]).toEqual(["noBetterThanChance", [2]]);
  });

  test.each([5, 1000])("every output is finite at rate %i", (learningRate) => {
    const y = [0, 0, 1, 0, 1, 1];
    const options = { learningRate, nEstimators: 500 };
    const model = adaBoostClassifier(options).fit(line(6), y);
    const regressor = adaBoostRegressor({
      ...options,
      estimator: decisionTreeRegressor({ maxDepth: 1 }),
    }).fit(line(6), y);
    const outputs = [
      model.weights,
      model.errors,
      model.predictProba(line(6)),
      regressor.weights,
      regressor.predict(line(6)),
    ];
    expect(outputs.flat(2).every(Number.isFinite)).toBe(true);
  });

  test("a broken member is named", () => {
    const learner = adaBoostRegressor({ estimator: { fit: () => fixedRegressor(NaN) } });
    expect(() => learner.fit(line(3), [1, 2, 3])).toThrow(/member 0.*NaN/);
  });
});

describe("the model", () => {
  const { X, labels } = makeData();
  const model = adaBoostClassifier({ nEstimators: 12 }).fit(X, labels);

  test("take gives the model that fewer rounds give", () => {
    const shorter = adaBoostClassifier({ nEstimators: 5 }).fit(X, labels);
    expect(model.take(5).errors).toEqual(shorter.errors);
    expect(model.take(5).predictProba(X)).toEqual(shorter.predictProba(X));
  });

  test("K counts only the classes that have weight", () => {
    const sampleWeight = [...X.map(() => 1), 0];
    const padded = adaBoostClassifier({ nEstimators: 12 }).fit([...X, X[0]], [...labels, "z"], {
      sampleWeight,
    });
    expectClose(padded.weights, model.weights);
  });

  test("class thresholds divide its own probabilities", () => {
    const moved = model.withCombiner(classThresholds({ thresholds: [1, 1, 1] }));
    expect([moved.kind, moved.errors]).toEqual(["adaBoost", model.errors]);
    expectClose(moved.predictProba(X), model.predictProba(X));
  });

  test("it boosts a learner that ignores weights, by resampling", () => {
    const boosted = adaBoostClassifier({
      estimator: nearestRow,
      sampling: "resample",
      nEstimators: 4,
    }).fit(X, labels);
    expect(shareRight(boosted.predict(X), labels)).toBeGreaterThan(1 - boosted.errors[0]);
  });

  test("it aligns members that know fewer classes", () => {
    const estimator = {
      fit: (rows, y) => tree(1).fit(rows.slice(1), y.slice(1)),
    };
    const boosted = adaBoostClassifier({ estimator, nEstimators: 1 }).fit(line(5), [
      "a",
      "b",
      "b",
      "c",
      "c",
    ]);
    expectClose(boosted.errors, [0.2]);
  });
});

test.each([{}, { ccpAlpha: 0.004 }, { classWeight: { a: 0 } }, { combinationSize: 2 }])(
  "a round's error is that of the member's own predictions, for a tree with %o",
  (options) => {
    const X = Array.from({ length: 400 }, (_, row) => [
      row % 11 ? Math.sin(row) : NaN,
      `level ${(row * row) % 47}`,
      row % 7 ? 0 : row,
    ]);
    const y = X.map((_, row) => "abbc"[(((row * row) % 47) + +(Math.sin(row) > 0.5)) % 4]);
    const errors: number[][] = [];
    adaBoostClassifier({
      estimator: decisionTreeClassifier({ maxDepth: 3, ...options }),
      nEstimators: 4,
      onRound: ({ member, error, rowWeights }) => {
        const predicted = member.predict(X);
        const wrong = rowWeights.filter((_, row) => predicted[row] !== y[row]);
        errors.push([error, wrong.reduce((total, weight) => total + weight, 0)]);
      },
    }).fit(X, y, { sampleWeight: X.map((_, row) => row % 5) });
    expect(errors.length).toBeGreaterThan(1);
    for (const [reported, found] of errors) expect(reported).toBeCloseTo(found, 12);
  },
);
