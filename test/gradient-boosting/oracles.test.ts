import { describe, expect, test } from "vitest";
import { normal, Random } from "../../src/core/random.ts";
import { binNumbers } from "../../src/gradient-boosting/inputs/bins.ts";
import {
  BinaryLogLoss,
  MulticlassLogLoss,
} from "../../src/gradient-boosting/losses/class-losses.ts";
import { gradientOf, pack } from "../../src/gradient-boosting/growing/packing.ts";
import { weightedQuantile } from "../../src/gradient-boosting/losses/quantile.ts";
import * as regression from "../../src/gradient-boosting/losses/regression-losses.ts";
import { boostingRows } from "../../src/gradient-boosting/rows.ts";
import { thin } from "../../src/gradient-boosting/growing/thinning.ts";
import { reserveWorkspace, work } from "../../src/gradient-boosting/workspace.ts";
import { gradientBoostingClassifier, gradientBoostingRegressor } from "../../src/index.ts";
import recorded from "./fixtures/scikit-learn.json" with { type: "json" };
import { closeTo, column, mean, oneTree, plain } from "./helpers.ts";

const total = (rows, of) => rows.reduce((sum, row) => sum + of(row), 0);

/** Every way to part `rows` on one column: by a threshold with missing values on either side, or by a subset. */
function* partitions(X, rows, at) {
  const values = [...new Set(rows.map((row) => X[row][at]))];
  if (values.some((value) => typeof value === "string")) {
    for (let set = 1; set < 2 ** (values.length - 1); set++) {
      yield (row) => ((set >> values.indexOf(X[row][at])) & 1) === 1;
    }
    return;
  }
  for (const cut of values.filter((value) => value !== null)) {
    for (const side of [true, false])
      yield (row) => (X[row][at] === null ? side : X[row][at] <= cut);
  }
}

/** A leaf-wise tree by exhaustive search, as each row's prediction. */
function bruteForce(X, y, weights, { maxLeafNodes, minSamplesLeaf, l2Regularization }) {
  const all = y.map((_, row) => row);
  const offset = total(all, (row) => weights[row] * y[row]) / total(all, (row) => weights[row]);
  const pull = (rows) => total(rows, (row) => weights[row] * (y[row] - offset));
  const step = (rows) => pull(rows) / (total(rows, (row) => weights[row]) + l2Regularization);
  const bestSplit = (rows) => {
    let best = { rows, gain: 0, sides: [] };
    for (let at = 0; at < X[0].length; at++) {
      for (const isLeft of partitions(X, rows, at)) {
        const sides = [rows.filter(isLeft), rows.filter((row) => !isLeft(row))];
        if (sides.some((side) => side.length < minSamplesLeaf)) continue;
        const gain = total(sides, (side) => pull(side) * step(side)) - pull(rows) * step(rows);
        if (gain > best.gain) best = { rows, gain, sides };
      }
    }
    return best;
  };
  const leaves = [bestSplit(all)];
  while (leaves.length < maxLeafNodes && leaves.sort((a, b) => b.gain - a.gain)[0].gain > 0) {
    leaves.push(...leaves.shift().sides.map(bestSplit));
  }
  const predictions = [];
  for (const { rows } of leaves) for (const row of rows) predictions[row] = offset + step(rows);
  return predictions;
}

describe("a tree", () => {
  const cells = {
    dense: (random) => random.below(20),
    holes: (random) => (random.share() < 0.2 ? null : random.below(9)),
    sparse: (random) => (random.share() < 0.85 ? 0 : random.below(9) - 4),
    flag: (random) => random.below(2),
  };

  test.each([
    [60, 3],
    [300, 9],
    [2500, 5],
    [150, 40],
  ])("of %i rows and %i columns is the one that brute force finds", (rows, columns) => {
    for (let seed = 0; seed < (rows > 1000 ? 2 : 6); seed++) {
      const random = new Random(seed);
      const makers = Object.values(cells);
      const X = Array.from({ length: rows }, () =>
        Array.from({ length: columns }, (_, at) => makers[(at + seed) % 4](random)),
      );
      const y = X.map(
        (row) => Math.sin(row[0] ?? 5) * (row[1] ?? -3) + (row.at(-1) ?? 9) + normal(random),
      );
      const raw = y.map(() => (seed % 2 ? 0.2 + random.share() : 1));
      const sampleWeight = raw.map((weight) => weight / mean(raw));
      const options = { maxLeafNodes: 6, minSamplesLeaf: 1 + 4 * seed, l2Regularization: seed % 3 };
      const model = gradientBoostingRegressor({ ...oneTree, ...options }).fit(X, y, {
        sampleWeight,
      });
      expect(model.predict(X)).toEqual(closeTo(bruteForce(X, y, sampleWeight, options)));
    }
  });

  test("finds the best subset of well-filled categories", () => {
    const random = new Random(3);
    const effects = { a: 3, b: -2, c: 2.5, d: 0, e: -3, null: 4 };
    const X = column(Array.from({ length: 600 }, () => [..."abcde", null][random.below(6)]));
    const y = X.map(([level]) => effects[level] + normal(random));
    const options = { maxLeafNodes: 3, minSamplesLeaf: 1, l2Regularization: 0 };
    const model = gradientBoostingRegressor({ ...oneTree, ...options }).fit(X, y);
    expect(model.predict(X)).toEqual(
      closeTo(
        bruteForce(
          X,
          y,
          y.map(() => 1),
          options,
        ),
      ),
    );
  });

  test.each([20, 1024, 1500])(
    "keeps %i rows in a leaf, and no more than it must",
    (minSamplesLeaf) => {
      const X = column(
        Array.from(
          { length: 4000 },
          (_, row) => +(row >= minSamplesLeaf - 1) + +(row >= minSamplesLeaf),
        ),
      );
      const y = X.map(([x]) => +(x === 0));
      const options = { ...oneTree, minSamplesLeaf, maxLeafNodes: 2 };
      const predictions = gradientBoostingRegressor(options).fit(X, y).predict(X);
      expect(predictions.filter((value) => value === predictions[0])).toHaveLength(minSamplesLeaf);
    },
  );
});

describe("the first rounds", () => {
  test("of a regressor match a hand calculation", () => {
    // From the mean, 5, round 1 cuts at 3.5 with steps −2 and 6. That leaves −4, 0, 1, 3, so round 2
    // cuts at 1.5 with steps −4 and 4/3.
    const X = column([1, 2, 3, 4]);
    const options = { ...plain, nEstimators: 2, learningRate: 0.5, maxLeafNodes: 2 };
    const model = gradientBoostingRegressor(options).fit(X, [0, 4, 5, 11]);
    expect(model.take(1).predict(X)).toEqual(closeTo([4, 4, 4, 8]));
    expect(model.predict(X)).toEqual(closeTo([2, 14 / 3, 14 / 3, 26 / 3]));
    expect(model.trainingLoss[0]).toBeCloseTo((16 + 0 + 1 + 9) / 8);
  });

  test("of a classifier match a hand calculation", () => {
    // p = ¼, so each curvature is 3/16. The gradients sum to ½ on the left and −½ on the right.
    const model = gradientBoostingClassifier(oneTree).fit(column([0, 0, 1, 1]), [
      "a",
      "a",
      "a",
      "b",
    ]);
    const odds = [Math.exp(-4 / 3) / 3, Math.exp(4 / 3) / 3];
    expect(model.predictProba([[0], [1]]).map(([, b]) => b)).toEqual(
      closeTo(odds.map((own) => own / (1 + own))),
    );
  });

  test.each(Object.entries(recorded.cases))(
    "match scikit-learn's for %s",
    (name, { y, output }) => {
      const options = {
        ...plain,
        nEstimators: 5,
        learningRate: 0.1,
        maxLeafNodes: 5,
        minSamplesLeaf: 8,
        l2Regularization: 1.5,
      };
      const isClassifier = name.endsWith("Classes");
      const learner = isClassifier
        ? gradientBoostingClassifier(options)
        : gradientBoostingRegressor({ ...options, loss: name });
      const model = learner.fit(recorded.X, y, { sampleWeight: recorded.weights });
      const rows = recorded.X.slice(0, 40);
      expect(isClassifier ? model.predictProba(rows).flat() : model.predict(rows)).toEqual(
        closeTo(output, 6),
      );
    },
  );
});

describe("a loss", () => {
  const losses = {
    squared: (rows) => new regression.SquaredError(rows),
    absolute: (rows) => new regression.AbsoluteError(rows),
    quantile: (rows) => new regression.QuantileLoss(rows, 0.8),
    Huber: (rows) => new regression.HuberLoss(rows),
    Poisson: (rows) => new regression.PoissonLoss(rows),
    binary: (rows) => new BinaryLogLoss(rows),
    multiclass: (rows) => new MulticlassLogLoss(rows, 3),
  };

  test.each(Object.entries(losses))(
    "has the derivatives of finite differences: %s",
    (name, make) => {
      const targets = Float64Array.from([0, 1, 2, 1, 0, 2, 2], (target) =>
        name === "binary" ? target % 2 : target,
      );
      const loss = make(boostingRows(targets, Float64Array.of(1, 1, 2, 0.5, 3, 1, 1)));
      const leaves = Uint16Array.from(targets.keys());
      const output = loss.scores.length - 1;
      reserveWorkspace(7, output + 1);
      work.leaves.set(leaves, 7 * output);
      const lossAfter = (steps) => (loss.add(output, steps), loss.total(0, 7));
      lossAfter(Float64Array.of(0.3, -0.4, 0.25, 3.5, -0.1, 0.6, -2.2));
      loss.derive(output);
      for (const row of leaves) {
        const nudge = (size) => lossAfter(targets.map((_, at) => (at === row ? size : 0)));
        const [above, below, here] = [nudge(1e-4), nudge(-2e-4), nudge(1e-4)];
        expect(work.gradients[row]).toBeCloseTo((above - below) / 2e-4, 6);
        if (!loss.bestStep)
          expect(work.curvatures[row]).toBeCloseTo((above + below - 2 * here) / 1e-8, 4);
      }
    },
  );
});

describe("thinning", () => {
  test("keeps the sums of each kind of row, the rows that stand out, and every row on the list", () => {
    const rows = Array.from({ length: 30_000 }, (_, row) => row);
    const gradients = rows.map((row) => (row % 1000 === 0 ? 50 : [-1, 0.1, 2][row % 3]));
    reserveWorkspace(rows.length, 1);
    work.lists.set(rows);
    work.gradients.set(gradients);
    work.curvatures.fill(1);
    const { count, chances } = thin(rows.length, 12_000, rows.length, 1);
    const { gradientUnit, curvatureUnit } = pack({ start: 0, end: count }, 0, 2, chances);
    const kept = [...work.lists.subarray(0, count)];
    expect(count).toBeLessThan(12_000);
    expect([...work.lists.slice(0, rows.length).sort()]).toEqual(rows);
    for (const gradient of [-1, 0.1, 2, 50]) {
      const own = (row) => gradients[row] === gradient;
      const sum = total(kept.filter(own), (row) => work.packed[row]);
      const size = rows.filter(own).length;
      const digits = gradient === 50 ? 2 : 1;
      expect((gradientOf(sum) * gradientUnit) / gradient / size).toBeCloseTo(1, digits);
      expect(((sum - gradientOf(sum)) * curvatureUnit) / size).toBeCloseTo(1, digits);
    }
  });

  test.each([1, 45_000])(
    "finds the cut, and all the rows' means, with leaves of %i",
    (minSamplesLeaf) => {
      const x = Array.from({ length: 100_000 }, (_, row) => row % 100);
      const y = x.map((value, row) => +(value >= 47) + Math.sin(row));
      const model = gradientBoostingRegressor({ ...oneTree, maxLeafNodes: 2, minSamplesLeaf }).fit(
        column(x),
        y,
      );
      const means = [false, true].map((side) => mean(y.filter((_, row) => x[row] >= 47 === side)));
      expect(model.predict(column([46, 47]))).toEqual(closeTo(means));
    },
  );
});

test("a weighted quantile is the one that sorting finds", () => {
  const random = new Random(5);
  for (let trial = 0; trial < 200; trial++) {
    const values = Float64Array.from({ length: 1 + random.below(30) }, () => random.below(12));
    const weights = values.map(() => 1 + random.below(4));
    const share = (1 + random.below(7)) / 8;
    const repeated = [...values]
      .flatMap((value, at) => Array(weights[at]).fill(value))
      .sort((a, b) => a - b);
    expect(weightedQuantile(values, weights, Int32Array.from(values.keys()), share)).toBe(
      repeated[Math.ceil(share * repeated.length) - 1],
    );
  }
});

test("bins are about equally full, and a common value takes only one", () => {
  const random = new Random(6);
  const values = Float64Array.from({ length: 30_000 }, (_, row) => (row % 2 ? 0 : normal(random)));
  const { bins, binCount } = binNumbers(
    0,
    values,
    boostingRows(
      values,
      values.map(() => 1),
    ),
    21,
  );
  const counts = Array(binCount).fill(0);
  for (const bin of bins) counts[bin]++;
  const [missing, ...rest] = counts.sort((a, b) => a - b).slice(0, -1);
  expect(missing).toBe(0);
  expect(rest.filter((count) => count > 600)).toHaveLength(18);
  expect(Math.max(...rest)).toBeLessThan((1.25 * 15_000) / 18);
});
