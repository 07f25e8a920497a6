import { describe, expect, expectTypeOf, test } from "vitest";
import * as moot from "../../src/index.ts";
import { drawSettings } from "../../src/tuning/draw.ts";
import { withSettings } from "../../src/tuning/settings.ts";
import { makeData } from "../helpers.ts";
import { fitOn, learners, messyData } from "../persistence/models.ts";

const { crossValidate, decisionTreeClassifier, defaultSpace, kNeighborsRegressor, tune } = moot;
const { X, labels, quantities } = makeData({ rows: 150, seed: 3 });
const here = { workers: 0 };

describe("with", () => {
  test("gives the model of the factory, and leaves the first learner alone", () => {
    const first = moot.randomForestClassifier({ nEstimators: 3, maxDepth: 1, seed: 2 });
    const changed = first.with({ maxDepth: undefined, minSamplesLeaf: 4 });
    const direct = moot.randomForestClassifier({ nEstimators: 3, minSamplesLeaf: 4, seed: 2 });
    expect(moot.serialize(changed.fit(X, labels))).toEqual(moot.serialize(direct.fit(X, labels)));
    expect(first.options).toEqual({ nEstimators: 3, maxDepth: 1, seed: 2 });
    expectTypeOf(changed).toEqualTypeOf(first);
  });

  test.each(Object.entries(learners))("with no change, %s makes the same model", (_, learner) => {
    expect(moot.serialize(fitOn(learner.with({})))).toEqual(moot.serialize(fitOn(learner)));
  });

  test("checks the options as the factory does", () => {
    const tree = decisionTreeClassifier();
    // @ts-expect-error -- no such option
    expect(() => tree.with({ depth: 2 })).toThrow(/decisionTreeClassifier: unknown option "depth"/);
    expect(() => tree.with({ maxDepth: 0 })).toThrow(/maxDepth must be/);
    expect(() => tree.with(3 as any)).toThrow(/options must be an object/);
  });
});

describe("spaces", () => {
  test("a range is covered evenly, on its own scale", () => {
    const space = { a: { low: 0, high: 10 }, b: { low: 1e-5, high: 1e5, log: true } };
    const drawn: any[] = drawSettings(space, 10, 1);
    const tenths = (of) => drawn.map((one) => Math.floor(of(one))).sort();
    const all = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    expect(tenths(({ a }) => a)).toEqual(all);
    expect(tenths(({ b }) => Math.log10(b) + 5)).toEqual(all);
  });

  test("a small space is tried whole, each point once", () => {
    const drawn = drawSettings({ a: ["x", "y"], b: { low: 1, high: 3, integer: true } }, 20, 0);
    expect(drawn.map(({ a, b }) => `${a}${b}`).sort()).toEqual("x1 x2 x3 y1 y2 y3".split(" "));
  });

  test("a narrow range is not rounded away", () => {
    expect(drawSettings({ a: { low: 0.9991, high: 0.9992 } }, 10, 0)).toHaveLength(10);
  });

  test("dotted names reach inner learners, lists and defaults", () => {
    const vote = moot.votingClassifier({
      estimators: [moot.logisticRegression({ tol: 0.1 }), moot.adaBoostClassifier()],
    });
    const changes = { "estimators.0.C": 3, "estimators.1.estimator.maxDepth": 4, "weights.1": 2 };
    const { estimators, weights }: any = withSettings(vote, changes).options;
    expect(estimators[0].options).toEqual({ tol: 0.1, C: 3 });
    expect(estimators[1].options.estimator.options).toEqual({ maxDepth: 4 });
    expect(weights).toEqual([1, 2]);
    expect(Object.keys(defaultSpace(vote))).toEqual(expect.arrayContaining(Object.keys(changes)));
  });

  test.each(Object.entries(learners))("the default space of %s works", async (_, learner) => {
    const data = messyData();
    const y = learner.task === "regression" ? data.quantities : data.labels;
    const { trials } = await tune(learner, data.X, y, { trials: 3, folds: 2, ...here });
    expect(trials.map(({ status }) => status)).toEqual(Array(3).fill("complete"));
  });
});

describe("tune", () => {
  const choices = [1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 110];
  const space = { nNeighbors: choices };

  test.each(["r2", "meanSquaredError"] as const)("finds the best %s of a grid", async (metric) => {
    const start = kNeighborsRegressor({ nNeighbors: 120 });
    const options = { metric, seed: 4, sampleWeight: X.map((_, row) => row % 3) };
    const { learner, best, trials } = await tune(start, X, quantities, {
      ...options,
      space,
      ...here,
    });
    const scoreOf = (one) => crossValidate(one, X, quantities, options);
    const all = choices.map((nNeighbors) => scoreOf(start.with({ nNeighbors })).mean);
    expect(best.score).toBe(metric === "r2" ? Math.max(...all) : Math.min(...all));
    expect(scoreOf(learner).mean).toBe(best.score);
    for (const { learner, scores } of trials) {
      expect(scores).toEqual(scoreOf(learner).scores.slice(0, scores.length));
    }
    // 11 rivals, then 6, then 3. The hopeless starting learner goes to the end.
    expect(
      trials
        .map(({ scores }) => scores.length)
        .sort()
        .join(""),
    ).toBe("111112225555");
    expect(trials[0]).toMatchObject({ learner: start, settings: {}, status: "complete" });
  });

  test("keeps the starting learner against worse and equal rivals", async () => {
    const start = kNeighborsRegressor();
    const space = { nNeighbors: [5, 100, 110] };
    expect((await tune(start, X, quantities, { space, ...here })).learner).toBe(start);
  });

  test("the seed settles the search, and later changes to the inputs do not reach it", async () => {
    const [rows, y, sampleWeight] = [structuredClone(X), [...labels], X.map(() => 1)];
    const run = async (...[rows, y, more]) =>
      (await tune(decisionTreeClassifier(), rows, y, { trials: 5, ...here, ...more })).trials.map(
        ({ settings, scores }) => [settings, scores],
      );
    const pending = run(rows, y, { sampleWeight });
    rows.forEach((row) => row.fill(0));
    y.reverse();
    sampleWeight.fill(0, 20);
    expect(await pending).toEqual(await run(X, labels));
    expect(await run(X, labels, { seed: 1 })).not.toEqual(await pending);
  });

  test.each([0, 1])(
    "a trial that fails leaves the others running (%i workers)",
    async (workers) => {
      const forest = moot.randomForestClassifier({ nEstimators: 2 });
      const { trials } = await tune(forest, X, labels, {
        space: { maxFeatures: [1, 99] },
        workers,
      });
      const failed = trials.filter(({ status }) => status === "failed");
      expect(failed).toMatchObject([{ settings: { maxFeatures: 99 }, score: NaN }]);
      expect(failed[0].error!.message).toMatch(/maxFeatures is 99/);
      expect(trials.filter(({ status }) => status === "complete")).toHaveLength(2);
    },
  );

  test("folds that do not define the metric drop no trial", async () => {
    const rowsOf = (test) => ({ test, train: [...X.keys()].filter((row) => !test.includes(row)) });
    const folds = [rowsOf([0]), rowsOf([...X.keys()].slice(0, 50))];
    const { trials } = await tune(kNeighborsRegressor(), X, quantities, { space, folds, ...here });
    expect(new Set(trials.map(({ status }) => status))).toEqual(new Set(["complete"]));
  });

  test("progress rises to 1, and an abort stops it", async () => {
    const seen: number[] = [];
    await tune(decisionTreeClassifier(), X, labels, { onProgress: (done) => seen.push(done) });
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
    expect(seen.at(-1)).toBe(1);
    expect(seen.at(-2)).toBeGreaterThan(0.95);
    const controller = new AbortController();
    const onProgress = (done) => done > 0.1 && controller.abort(new Error("enough"));
    const options = { signal: controller.signal, onProgress };
    await expect(tune(decisionTreeClassifier(), X, labels, options)).rejects.toThrow("enough");
  });

  test.each<any>([
    [{ space: {} }, /space is empty/],
    [{ space: { depth: [1] } }, /unknown option "depth"/],
    [{ space: { maxDepth: [] } }, /space.maxDepth must be an array of at least one/],
    [{ space: { maxDepth: 3 } }, /space.maxDepth must be/],
    [{ space: { maxDepth: { low: 1, high: 9 } } }, /maxDepth must be a whole number/],
    [{ space: { ccpAlpha: { low: 0, high: 1, log: true } } }, /low must be a number above 0/],
    [{ space: { ccpAlpha: { low: 2, high: 1 } } }, /high must be a number of at least low/],
    [{ space: { "estimator.C": [1] } }, /"estimator.C", but estimator has no options/],
    [{ space: { maxFeatures: [98, 99] } }, /maxFeatures is 9\d, but X has only/],
    [{ metric: "r2" }, /metric is "r2"/],
    [{ trials: 0 }, /trials must be/],
  ])("%j is refused", async (options, message) => {
    await expect(tune(decisionTreeClassifier(), X, labels, options)).rejects.toThrow(message);
  });

  test("a user's own learner is refused", async () => {
    await expect(tune({ fit() {} } as any, X, labels)).rejects.toThrow(/a built-in learner/);
  });
});
