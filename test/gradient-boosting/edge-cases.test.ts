import { describe, expect, test } from "vitest";
// Workers run the built package.
import * as built from "../../dist/index.js";
import { normal, Random } from "../../src/core/random.ts";
import * as moot from "../../src/index.ts";
import { makeData } from "../helpers.ts";
import { closeTo, column, mean, oneTree, plain, rootMeanSquare, treesOf } from "./helpers.ts";

const { gradientBoostingClassifier: classifier, gradientBoostingRegressor: regressor } = moot;
const LOSSES = ["squaredError", "absoluteError", "huber", "quantile", "poisson"] as const;
const withLoss = (loss, options) =>
  regressor({ ...options, loss, ...(loss === "quantile" && { quantile: 0.8 }) });
const times = (count, make) => Array.from({ length: count }, (_, row) => make(row));
const neverRises = (losses) =>
  losses.every((loss, round) => round === 0 || loss <= losses[round - 1]);

describe("steps", () => {
  test("do not diverge on tiny, well-parted classes", () => {
    const random = new Random(1);
    const draw = (label) => [10 * label + normal(random), normal(random)];
    const y = Array.from({ length: 8000 }, (_, row) => (row < 3 ? 5 : row < 8 ? 6 : row % 5));
    const model = classifier({ ...plain, nEstimators: 30, learningRate: 0.5 }).fit(y.map(draw), y);
    expect(neverRises(model.trainingLoss)).toBe(true);
    const labels = [0, 1, 2, 3, 4, 5, 6];
    model.predictProba(labels.map((label) => [10 * label, 0])).forEach((row, label) => {
      expect(row[label]).toBeGreaterThan(0.99);
    });
  });

  test.each([...LOSSES, "two classes", "three classes"])(
    "never raise the training loss: %s",
    (loss) => {
      const { X, labels, quantities } = makeData({ classes: loss === "two classes" ? 2 : 3 });
      for (const learningRate of [0.1, 1, 5]) {
        const options = { ...plain, nEstimators: 25, maxLeafNodes: 4, learningRate };
        const { trainingLoss } = loss.endsWith("classes")
          ? classifier(options).fit(X, labels)
          : withLoss(loss, options).fit(X, quantities.map(Math.exp));
        expect(neverRises(trainingLoss)).toBe(true);
        expect(trainingLoss.at(-1)).toBeLessThan(0.9 * trainingLoss[0]);
      }
    },
  );

  test("leave the training loss that the model's predictions have", () => {
    const { X, quantities } = makeData();
    const model = regressor({ earlyStopping: false, nEstimators: 10, learningRate: 3 }).fit(
      X,
      quantities,
    );
    expect(model.trainingLoss[9]).toBeCloseTo(
      rootMeanSquare(model.predict(X), quantities) ** 2 / 2,
      9,
    );
  });

  test("follow the weighted median", () => {
    const model = withLoss("absoluteError", oneTree).fit(column([0, 0, 0]), [10, 20, 90], {
      sampleWeight: [2, 3, 2],
    });
    expect(model.predict([[0]])).toEqual([20]);
  });

  test("of a quantile leave that share of new rows below", () => {
    const [train, fresh] = [1, 2].map((seed) => makeData({ rows: 1500, seed }));
    const predictions = withLoss("quantile", {}).fit(train.X, train.quantities).predict(fresh.X);
    expect(mean(fresh.quantities.map((value, row) => +(value <= predictions[row])))).toBeCloseTo(
      0.8,
      1,
    );
  });

  test.each(["huber", "absoluteError"])("under %s ignore wild targets", (loss) => {
    const [train, fresh] = [1, 2].map((seed) => makeData({ rows: 600, seed }));
    const y = train.quantities.map((value, row) => (row % 20 === 0 ? 1e12 : value));
    expect(
      rootMeanSquare(withLoss(loss, {}).fit(train.X, y).predict(fresh.X), fresh.quantities),
    ).toBeLessThan(0.4);
  });

  test("start from a finite rate when the only count has almost no weight", () => {
    const sampleWeight = [1e-20, 0.3, 0.7, 1.9];
    const model = withLoss("poisson", oneTree).fit(column([0, 0, 0, 0]), [1, 0, 0, 0], {
      sampleWeight,
    });
    expect(model.predict([[0]])[0] * 2.9e20).toBeCloseTo(1);
  });

  test("refuse a negative count", () => {
    expect(() => withLoss("poisson", {}).fit(column([1, 2]), [1, -2])).toThrow(
      /row 1 is -2.*Poisson/,
    );
  });
});

describe("bins", () => {
  test("follow the weights, and a row of weight 0 moves no edge", () => {
    const learner = regressor({ ...oneTree, maxBins: 2 });
    const model = learner.fit(column([1, 2, 3, 4, 1.2]), [0, 1, 2, 6, 9], {
      sampleWeight: [5, 1, 1, 1, 0],
    });
    expect(model.predict(column([1, 1.4, 1.6, 4]))).toEqual(closeTo([0, 0, 3, 3]));
  });

  test.each([
    ["steps of the golden ratio", (row) => (row * 0.6180339887) % 1],
    ["a cycle of eight", (row) => ((row % 8) + row / 2 ** 15) / 8],
  ])("cover a column that follows %s", (_, valueAt) => {
    for (const length of [8192, 2 ** 15]) {
      const x = Array.from({ length }, (_, row) => valueAt(row));
      const model = regressor({ ...oneTree, maxLeafNodes: 255 }).fit(column(x), x);
      expect(rootMeanSquare(model.predict(column(x)), x)).toBeLessThan(0.002);
    }
  });

  test("part numbers that differ only beyond single precision", () => {
    const X = column([16777216, 16777217]);
    expect(regressor(oneTree).fit(X, [0, 1]).predict(X)).toEqual([0, 1]);
  });

  test("keep a flag that only three of many rows have", () => {
    const y = Array.from({ length: 50_000 }, (_, row) => +(row % 20_001 === 7));
    expect(
      regressor(oneTree)
        .fit(column(y), y)
        .predict([[0], [1]]),
    ).toEqual(closeTo([0, 1]));
  });

  test("give missing values their own side, or else the larger", () => {
    const fit = (x, y) =>
      regressor({ ...oneTree, maxLeafNodes: 2 })
        .fit(column(x), y)
        .predict([[null], [1e308]]);
    expect(fit([1, 2, 8, null], [0, 0, 4, 4])).toEqual([4, 4]);
    expect(fit([1, 2, 8, null], [0, 0, 4, 0])).toEqual([0, 4]);
    expect(fit([1, 2, 8, null], [0, 0, 0, 4])).toEqual([4, 0]);
    expect(fit([1, 2, 3, 8], [0, 0, 0, 4])).toEqual([0, 4]);
    expect(fit([1, 6, 7, 8], [0, 4, 4, 4])).toEqual([4, 4]);
  });
});

describe("scale", () => {
  const { X, quantities } = makeData({ rows: 200 });

  test.each(LOSSES.slice(0, 4))("of the target or the weights changes nothing else: %s", (loss) => {
    const learner = withLoss(loss, { nEstimators: 15 });
    const expected = closeTo(learner.fit(X, quantities).predict(X), 5);
    for (const [factor, shift] of [
      [1e-9, 0],
      [1e120, 0],
      [1, 1e9],
    ]) {
      const model = learner.fit(
        X,
        quantities.map((value) => factor * value + shift),
      );
      expect(model.predict(X).map((value) => (value - shift) / factor)).toEqual(expected);
    }
    expect(learner.fit(X, quantities, { sampleWeight: X.map(() => 1e6) }).predict(X)).toEqual(
      expected,
    );
  });

  test("of one target does not hide the others", () => {
    const x = Array.from({ length: 2000 }, (_, row) => (row === 0 ? -1 : row % 10));
    const model = regressor(oneTree).fit(
      column(x),
      x.map((value) => (value < 0 ? 1e12 : value)),
    );
    expect(model.predict(column([0, 3, 9]))).toEqual(closeTo([0, 3, 9], 4));
  });
});

test.each([...LOSSES, "classes"])("a monotonic column never breaks its order: %s", (loss) => {
  const { X, quantities } = makeData({ rows: 300 });
  const holed = X.map((row, at) =>
    row.map((cell, place) => ((at + place) % 7 === 0 ? null : cell)),
  );
  const y = quantities.map((value, row) =>
    Math.exp(value / 2 + Math.sin(3 * X[row][0]) - X[row][1]),
  );
  const options = {
    nEstimators: 20,
    learningRate: 0.3,
    monotonic: { 0: "increasing", 1: "decreasing" },
  } as const;
  const model =
    loss === "classes"
      ? classifier(options).fit(
          holed,
          y.map((value) => value > 1),
        )
      : withLoss(loss, options).fit(holed, y);
  for (const [place, sign] of [
    [0, 1],
    [1, -1],
  ]) {
    for (const row of holed.slice(0, 15)) {
      const line = Array.from({ length: 60 }, (_, step) => row.with(place, sign * (3 - step / 10)));
      const outputs =
        loss === "classes" ? model.predictProba(line).map(([, p]) => p) : model.predict(line);
      expect(neverRises(outputs)).toBe(true);
      expect(outputs[0]).toBeGreaterThan(outputs[59]);
    }
  }
});

test.each([
  ["increasing", -5],
  ["decreasing", 5],
])("a column that is %s still parts its missing values from the rest", (direction, effect) => {
  const X = column([1, 1, 1, null, null]);
  const learner = regressor({ ...oneTree, monotonic: { 0: direction } });
  const y = [0, 0, 0, effect, effect];
  expect(learner.fit(X, y).predict(X)).toEqual(closeTo(y));
});

test("monotonic refuses what has no order", () => {
  const X = [
    { size: 1, shade: "red" },
    { size: 2, shade: "blue" },
    { size: 3, shade: "red" },
  ];
  const fit = (factory, monotonic) => () => factory({ monotonic }).fit(X, [0, 1, 2]);
  expect(fit(regressor, { shade: "increasing" })).toThrow(/"shade", whose categories/);
  expect(fit(regressor, { sise: "increasing" })).toThrow(/"sise", but the columns are/);
  expect(fit(classifier, { size: "increasing" })).toThrow(/3 classes/);
});

describe("categories of many levels", () => {
  const table = (seed, effect) => {
    const random = new Random(seed);
    const X = Array.from({ length: 1500 }, () => ({
      x: normal(random),
      code: `k${random.below(300)}`,
    }));
    const y = X.map(
      ({ x, code }) => x + effect * Math.sin(Number(code.slice(1)) ** 2) + 0.5 * normal(random),
    );
    return { X, y };
  };
  const errorWith = (effect, options = {}) => {
    const [train, fresh] = [table(1, effect), table(2, effect)];
    return rootMeanSquare(regressor(options).fit(train.X, train.y).predict(fresh.X), fresh.y);
  };

  test("are not memorised, even without early stopping", () => {
    expect(errorWith(0, { earlyStopping: false })).toBeLessThan(0.57);
  });

  test("are learned where they carry signal", () => {
    // Without the column the error would be 1.5.
    expect(errorWith(2)).toBeLessThan(0.85);
  });

  test("are ranked for each class, and survive saving", () => {
    const X = Array.from({ length: 900 }, (_, row) => [`k${row % 90}`]);
    const model = classifier({ nEstimators: 20 }).fit(
      X,
      X.map((_, row) => row % 3),
    );
    const rows = [["k0"], ["k31"], ["k89"], ["new"], [null]];
    expect(model.predict(rows).slice(0, 3)).toEqual([0, 1, 2]);
    expect(moot.deserialize(moot.serialize(model)).predictProba(rows)).toEqual(
      model.predictProba(rows),
    );
  });
});

describe("early stopping", () => {
  const { X, labels, quantities } = makeData({ rows: 300 });

  test("trains on twelve rows, on one, and with a class of one row", () => {
    const x = Array.from({ length: 12 }, (_, row) => row);
    const model = classifier().fit(
      column(x),
      x.map((row) => (row === 5 ? "rare" : row < 5 ? "low" : "high")),
    );
    expect(model.predict([[0], [11]])).toEqual(["low", "high"]);
    expect(model.predictProba([[5]])[0][2]).toBeGreaterThan(0.01);
    expect(
      regressor()
        .fit([[1]], [7])
        .predict([[2]]),
    ).toEqual([7]);
  });

  test("averages the folds' models, which stop when their patience runs out", () => {
    const halves = [0, 1].map((half) => X.map((_, row) => row).filter((row) => row % 2 === half));
    const folds = [
      { train: halves[0], test: halves[1] },
      { train: halves[1], test: halves[0] },
    ];
    const model = regressor({ learningRate: 0.3, earlyStopping: { folds, patience: 7 } }).fit(
      X,
      quantities,
    );
    const own = model.members.map((member) => member.predict(X));
    expect(model.predict(X)).toEqual(closeTo(X.map((_, row) => (own[0][row] + own[1][row]) / 2)));
    for (const { heldOutLoss } of model.members)
      expect(heldOutLoss.at(-8)).toBe(Math.min(...heldOutLoss));
  });

  test("scores a fold by its own rows' steps, and stores the steps of all rows", () => {
    // Each fold has 16 rows on each side, with targets of ±2 in one fold and ±6 in the other.
    const x = Array.from({ length: 64 }, (_, row) => (row & 1 ? 1 : -1));
    const halves = [0, 32].map((start) => Array.from({ length: 32 }, (_, at) => start + at));
    const folds = [0, 1].map((fold) => ({ train: halves[fold], test: halves[1 - fold] }));
    const options = { nEstimators: 1, learningRate: 1, l2Regularization: 0 };
    const model = regressor({ ...options, earlyStopping: { folds } }).fit(
      column(x),
      x.map((side, row) => side * (row < 32 ? 2 : 6)),
    );
    // The root's step of 0 counts as 16 rows, so the folds predict ±1 and ±3.
    expect(model.heldOutLoss).toEqual(closeTo([((6 - 1) ** 2 + (2 - 3) ** 2) / 4]));
    expect(model.predict(column([-1, 1]))).toEqual(closeTo([-4, 4].map((y) => (y * 32) / 48)));
  });

  test("keeps a group's rows together", () => {
    // Each group repeats one row with a target of pure noise, which only a leak could predict.
    const groups = X.map((_, row) => row % 60);
    const [rows, y] = [groups.map((group) => X[group]), groups.map((group) => X[60 + group][0])];
    const lowest = (folds) =>
      Math.min(
        ...regressor({ nEstimators: 150, earlyStopping: { folds } }).fit(rows, y).heldOutLoss,
      );
    expect(lowest(moot.groupFolds({ groups }))).toBeGreaterThan(3 * lowest(5));
  });

  test("by folds in time learns the latest rows too", () => {
    const times = X.map((_, row) => row);
    const model = regressor({ earlyStopping: { folds: moot.timeFolds() } }).fit(
      column(times),
      times,
    );
    expect(model.members).toEqual([]);
    expect(model.predict([[299]])[0]).toBeGreaterThan(285);
  });

  test("ends soon on classes that are well apart", () => {
    const y = X.map((_, row) => row % 3);
    expect(classifier().fit(column(y), y).heldOutLoss.length).toBeLessThan(400);
  });

  test("can be turned off", () => {
    const model = classifier({ earlyStopping: false, nEstimators: 7, maxDepth: 2 }).fit(X, labels);
    expect([model.rounds, model.trainingLoss.length, model.heldOutLoss]).toEqual([7, 7, []]);
    expect(treesOf(model).map(({ depth }) => depth)).toEqual(Array(21).fill(2));
  });
});

describe("as a member of the library, it", () => {
  const { X, labels } = makeData({ rows: 200 });
  const fresh = makeData({ seed: 2 });
  const model = classifier({ nEstimators: 30 }).fit(X, labels);

  test("has an error curve that agrees with take", () => {
    const curve = moot.errorCurve(model, { test: { X: fresh.X, y: fresh.labels } });
    const wrong = (count) =>
      mean(
        model
          .take(count)
          .predict(fresh.X)
          .map((label, row) => +(label !== fresh.labels[row])),
      );
    expect(curve.points.map((point) => point.test)).toEqual(
      closeTo(curve.points.map(({ members }) => wrong(members))),
    );
  });

  test("predicts the same for a batch as for its rows one by one", () => {
    const messy = X.map(([a, b, c], row) => [
      row % 6 ? a : null,
      `k${Math.round(2 * b)}`,
      `c${Math.round(12 * c)}`,
      `r${row % 70}`,
      row % 3 ? 0 : Math.round(3 * (a + b)),
    ]);
    for (const maxLeafNodes of [2, 32, 33]) {
      const own = classifier({ nEstimators: 6, maxLeafNodes, minSamplesLeaf: 1 }).fit(
        messy.slice(40),
        labels.slice(40),
      );
      expect(own.predictProba(messy)).toEqual(messy.map((row) => own.predictProba([row])[0]));
    }
  });

  test("grows the same trees while other fits take turns with it", async () => {
    const learner = classifier({ nEstimators: 5 });
    const alone = moot.serialize(learner.fit(X, labels));
    // Progress is reported between rounds.
    const onProgress = () =>
      void regressor(oneTree).fit(
        X.slice(9),
        labels.slice(9).map((_, row) => row % 7),
      );
    const paused = await moot.fitAsync(learner, X, labels, { onProgress });
    expect(moot.serialize(paused)).toEqual(alone);
  });

  test("ranks the columns that matter first, and knows its training rows", () => {
    const first = ({ importances }) => importances.slice(0, 2).map((own) => own.column);
    expect(first(moot.impurityImportance(model))).toEqual([0, 3]);
    expect(first(moot.permutationImportance(model, fresh.X, fresh.labels))).toEqual([0, 3]);
    expect(() => moot.permutationImportance(model.take(5), X, labels)).toThrow(/train/);
  });

  test("is questioned through its folds' models, never its rounds", () => {
    expect(moot.memberVotes(model, fresh.X)[0]).toHaveLength(5);
    expect(() => moot.query(model.members[0], fresh.X)).toThrow(/member/);
  });

  test("raises a rare class's recall by its weight", () => {
    const y = X.map(([a, b], row) => a + X[199 - row][2] + b / 9 > 1.8);
    const found = (classWeight) =>
      classifier({ nEstimators: 30, classWeight }).fit(X, y).predict(fresh.X).filter(Boolean)
        .length;
    expect(found("balanced")).toBeGreaterThan(found(undefined) + 5);
  });

  test("gives the same bytes on two workers", async () => {
    const pooled = await built.fitAsync(
      built.gradientBoostingClassifier({ nEstimators: 30 }),
      X,
      labels,
      { workers: 2 },
    );
    expect(Buffer.compare(built.serialize(pooled), moot.serialize(model))).toBe(0);
  });
});

describe("at the defaults, it", () => {
  test("finds nothing in many levels that are all balanced", () => {
    const model = classifier().fit(
      times(600, (row) => [`k${row % 60}`]),
      times(600, (row) => Math.floor(row / 60) % 2),
    );
    expect(Math.min(...model.heldOutLoss)).toBeGreaterThan(0.69);
  });

  test("keeps a class that one fold neither learns nor tests", () => {
    const rows = times(300, (row) => row);
    const folds = times(5, (k) => ({
      test: rows.slice(60 * k, 60 * k + 60),
      train: rows.filter((row) => row < 60 * k - 10 || row >= 60 * k + 70),
    }));
    const model = classifier({ earlyStopping: { folds } }).fit(
      column(rows),
      rows.map((row) => row >= 62 && row < 68),
    );
    expect(model.predictProba([[64]])[0][1]).toBeGreaterThan(0.005);
  });

  test.each([
    ["that decay to nothing", (row) => 0.4 ** (799 - row)],
    ["of which one is vast", (row) => (row === 0 ? 1e7 : 1)],
  ])("learns under weights %s", (_, weightOf) => {
    const x = times(800, (row) => row % 3);
    const model = regressor({ nEstimators: 150 }).fit(column(x), x, {
      sampleWeight: times(800, weightOf),
    });
    expect(model.predict([[1]])[0]).toBeCloseTo(1, 0);
  });

  test("learns small targets beside a group of large ones", () => {
    const X = times(1000, (row) => [(row * 0.618034) % 1, (row * 0.414214) % 1, +(row < 100)]);
    const y = X.map(([x, , isLarge]) => (isLarge ? 1e6 : 10 * x));
    expect(
      rootMeanSquare(regressor({ nEstimators: 400 }).fit(X, y).predict(X.slice(100)), y.slice(100)),
    ).toBeLessThan(0.5);
  });

  test.each([
    ["squaredError", [1e12]],
    ["squaredError", [1e12, 999999, -1e9]],
    ["poisson", [1e12]],
  ])("under %s learns small targets beside %j", (loss, wild) => {
    const X = times(400, (row) => [(row * 0.618034) % 1, (row * 0.414214) % 1]);
    const y = X.map(([x], row) => wild[row] ?? 10 * x);
    const predicted = withLoss(loss, { nEstimators: 80 }).fit(X, y).predict(X.slice(3));
    expect(rootMeanSquare(predicted, y.slice(3))).toBeLessThan(0.3);
  });

  test.each([
    ["that doubles", (row) => 2 ** row],
    ["of four claims among zeros", (row) => [5000, 900, 30, 1][row] ?? 0],
  ])("keeps a long tail %s, which has no wide gap", (_, targetOf) => {
    const y = times(40, targetOf);
    expect(
      regressor({ nEstimators: 1 })
        .fit(column(y.map(() => 0)), y)
        .predict([[0]])[0] / mean(y),
    ).toBeCloseTo(1);
  });

  test("gives the weighted median of three rows", () => {
    const model = withLoss("absoluteError", {}).fit(column([1, 1, 1]), [10, 20, 90], {
      sampleWeight: [2, 3, 2],
    });
    expect(model.predict([[1]])).toEqual([20]);
  });

  test("learns tiny rates", () => {
    const x = times(300, (row) => 1 + (row % 5));
    const model = withLoss("poisson", { nEstimators: 150 }).fit(
      column(x),
      x.map((value) => value * 1e-6),
    );
    expect(model.predict([[5]])[0] * 1e6).toBeCloseTo(5, 0);
  });

  test("bins by a heavy row among very many", () => {
    const x = times(50_000, (row) => row);
    const sampleWeight = x.map((row) => (row === 10 ? 1e6 : 1));
    const model = regressor({ ...oneTree, maxBins: 2 }).fit(column(x), x, { sampleWeight });
    const [heavy, later, last] = model.predict([[10], [15_000], [49_999]]);
    expect([heavy < later, later]).toEqual([true, last]);
  });
});

describe("a very long table", () => {
  const rowCount = 100_000;
  const stump = { earlyStopping: false, nEstimators: 1, learningRate: 1, maxLeafNodes: 2 } as const;

  test("learns a flag of just enough rows under a robust loss", () => {
    const flags = times(rowCount, (row) => +(row < 24));
    const y = flags.map((flag, row) => (flag ? 100 : row % 3));
    const model = regressor({ ...stump, loss: "absoluteError" }).fit(column(flags), y);
    expect(model.predict([[0], [1]])).toEqual([1, 100]);
  });

  test("learns from the light rows beside one of vast weight", () => {
    const x = times(rowCount, (row) => row % 2);
    const sampleWeight = times(rowCount, (row) => (row === 0 ? 1e9 : 1));
    const model = regressor(stump).fit(column(x), x, { sampleWeight });
    expect(model.predict([[0], [1]])).toEqual(closeTo([0, 1], 6));
  });
});
