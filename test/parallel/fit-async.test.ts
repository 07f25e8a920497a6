import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
// Workers run the built package.
import * as moot from "../../dist/index.js";
import { PooledWorker } from "../../dist/parallel/pooled-worker.js";
import { makeData, toMatrix, toRecords } from "../helpers.ts";

const { fitAsync, serialize } = moot;
const { X, labels, quantities } = makeData({ rows: 80 });
const coded = X.map((row) => [...row, Math.round(row[0])]);

let workers: any[];
let membersFromWorkers: number;
let jobs: any[];

function watch(worker) {
  workers.push(worker);
  worker.on(
    "message",
    ({ results }) => (membersFromWorkers += results?.filter(Boolean).length ?? 0),
  );
  const post = worker.postMessage.bind(worker);
  worker.postMessage = (order) => {
    if (order.data) jobs.push({ ...order.data, ...order.fits[0].setup });
    post(order);
  };
}

beforeEach(async () => {
  await PooledWorker.stopIdle();
  [workers, jobs, membersFromWorkers] = [[], [], 0];
  process.on("worker", watch);
});

afterEach(async () => {
  await PooledWorker.stopIdle();
  process.off("worker", watch);
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  // A worker that has stopped has no thread.
  expect(workers.filter(({ threadId }) => threadId !== -1)).toEqual([]);
});

/** Makes every job look long: each look at the clock finds it a minute later. */
function hurryClock() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 60_000));
}

/** Options under which a tiny job goes to workers: the calling thread dawdles until they have it. */
function onWorkers(count: number, onProgress: (fraction: number) => void = () => {}) {
  hurryClock();
  let delay = 10;
  return {
    workers: count,
    onProgress(fraction: number) {
      onProgress(fraction);
      if (workers.length === 0 || jobs.length > 0) return;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.min((delay *= 3), 3000));
    },
  };
}

function expectSteadyProgress(seen: number[]) {
  expect(seen.length).toBeGreaterThan(2);
  expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
  expect(seen.at(-1)).toBe(1);
}

const forest = moot.randomForestClassifier({ nEstimators: 40 });

describe("on workers", () => {
  test.each([1, 2, 3])("13 trees on %i give the bytes that fit gives", async (count) => {
    const learner = moot.randomForestClassifier({ nEstimators: 13 });
    const model = await fitAsync(learner, X, labels, onWorkers(count));
    expect(serialize(model)).toEqual(serialize(learner.fit(X, labels)));
    expect(workers).toHaveLength(count);
    expect(membersFromWorkers).toBeGreaterThan(0);
  });

  const nested = moot.stackingClassifier({
    estimators: [
      moot.adaBoostClassifier({
        nEstimators: 2,
        estimator: moot.decisionTreeClassifier({ maxDepth: 2, categorical: [4] }),
      }),
      moot.kNeighborsClassifier(),
      moot.naiveBayesClassifier(),
    ],
    folds: 2,
  });
  test.each([
    [
      "Forest-RC",
      moot.randomForestRegressor({ nEstimators: 30, combinationSize: 2, categorical: [4] }),
    ],
    [
      "extra trees",
      moot.extraTreesClassifier({ nEstimators: 30, classWeight: new Map([["c0", 3]]) }),
    ],
    ["nested learners", moot.baggingClassifier({ nEstimators: 12, estimator: nested })],
  ])("%s with weights and a seed", async (_, learner: any) => {
    const y = learner.task === "regression" ? quantities : labels;
    const options = { sampleWeight: X.map((_, row) => (row % 5) / 3), seed: 9 };
    const seen: number[] = [];
    const threads = onWorkers(2, (fraction) => seen.push(fraction));
    const model: any = await fitAsync(learner, toRecords(coded), y, { ...options, ...threads });
    expect(serialize(model)).toEqual(serialize(learner.fit(toRecords(coded), y, options)));
    expect(membersFromWorkers).toBeGreaterThan(0);
    expect(new Set(model.members.map((member) => member.schema)).size).toBe(1);
    expect([model, ...model.members].every(Object.isFrozen)).toBe(true);
    expectSteadyProgress(seen);
  });

  const boosted = moot.adaBoostClassifier({ nEstimators: 20 });
  const coder = moot.decisionTreeClassifier({ categorical: [4] });
  test.each([
    ["a vote", moot.votingClassifier({ estimators: [boosted, coder, boosted, forest, coder] })],
    ["a vote of one forest", moot.votingClassifier({ estimators: [forest] })],
    ["a stack", moot.stackingClassifier({ estimators: [boosted, coder, forest] })],
  ])("%s gives the bytes that fit gives", async (_, learner: any) => {
    const seen: number[] = [];
    const model = await fitAsync(
      learner,
      coded,
      labels,
      onWorkers(2, (done) => seen.push(done)),
    );
    expect(serialize(model)).toEqual(serialize(learner.fit(coded, labels)));
    expect(membersFromWorkers).toBeGreaterThan(0);
    expectSteadyProgress(seen);
  });

  const timeless = (result) =>
    JSON.stringify(result, (key, value) => (/seconds/i.test(key) ? undefined : value));
  test.each<any>([
    ["crossValidate", boosted, () => ({ folds: 8 })],
    ["compareCombiners", { boosted, forest }, () => ({ folds: 4 })],
    [
      "compareCombiners",
      { forest },
      () => ({ test: { X: X.map((row) => row.map((cell) => cell + 0.1)), y: [...labels] } }),
    ],
  ])(
    "%sAsync gives the same result, whatever becomes of its inputs",
    async (name, learner, make) => {
      const [rows, y, options] = [structuredClone(X), [...labels], make()];
      const pending = moot[`${name}Async`](learner, rows, y, { ...options, ...onWorkers(1) });
      for (const list of [...rows, y, ...(options.test?.X ?? []), options.test?.y]) list?.fill(0);
      expect(timeless(await pending)).toBe(timeless(moot[name](learner, X, labels, make())));
      expect(membersFromWorkers).toBeGreaterThan(0);
    },
  );

  test("tune gives the same trials, failed ones included", async () => {
    const space = { maxFeatures: [1, 2, 99], maxDepth: [1, 2, 3] };
    const run = (options) =>
      moot.tune(moot.decisionTreeClassifier(), X, labels, { space, ...options });
    expect(timeless(await run(onWorkers(1)))).toBe(timeless(await run({ workers: 0 })));
    expect(membersFromWorkers).toBeGreaterThan(0);
  });

  test("a fit that fails on a worker rejects with its own error", async () => {
    const broken = moot.decisionTreeClassifier({ classWeight: { unknown: 2 } });
    const learner = moot.votingClassifier({ estimators: [boosted, broken] });
    const fitting = fitAsync(learner, X, labels, onWorkers(2));
    await expect(fitting).rejects.toBeInstanceOf(moot.TreemootError);
    await expect(fitting).rejects.toThrow(/classWeight names "unknown"/);
    expect(jobs).toHaveLength(1);
  });

  test.each([true, false])(
    "the data is shared if it can be (%s), or else copied",
    async (canShare) => {
      if (!canShare) vi.stubGlobal("crossOriginIsolated", false);
      const matrix = toMatrix(X);
      const fitting = fitAsync(forest, matrix, labels, onWorkers(1));
      matrix.data.fill(0);
      expect(serialize(await fitting)).toEqual(serialize(forest.fit(X, labels)));
      const [, , { values, derived }] = jobs[0].tables[0];
      const arrays = [
        values,
        derived.get("codes").codes,
        jobs[0].targets.values,
        jobs[0].sample.weights,
      ];
      for (const { buffer } of arrays) expect(buffer instanceof SharedArrayBuffer).toBe(canShare);
    },
  );

  test("in a job of a few seconds, the calling thread takes one worker's place", async () => {
    const options = onWorkers(2);
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => (now += 20));
    const model = await fitAsync(forest, X, labels, options);
    expect(serialize(model)).toEqual(serialize(forest.fit(X, labels)));
    expect(workers).toHaveLength(1);
    expect(membersFromWorkers).toBeGreaterThan(0);
  });

  test("an abort rejects with its reason", async () => {
    const controller = new AbortController();
    const reason = new Error("enough");
    const options = onWorkers(
      1,
      () => jobs.length > 0 && setImmediate(() => controller.abort(reason)),
    );
    const learner = moot.randomForestClassifier({ nEstimators: 10_000 });
    await expect(
      fitAsync(learner, X, labels, { ...options, signal: controller.signal }),
    ).rejects.toBe(reason);
  });

  test("an error in onProgress ends the fit", async () => {
    const options = onWorkers(1, () => {
      if (workers.length > 0) throw new RangeError("mine");
    });
    await expect(fitAsync(forest, X, labels, options)).rejects.toThrow(RangeError);
  });

  test("a worker's death rejects", async () => {
    const options = onWorkers(1, () => jobs.length > 0 && workers[0].terminate());
    const learner = moot.randomForestClassifier({ nEstimators: 10_000 });
    await expect(fitAsync(learner, X, labels, options)).rejects.toThrow(/a worker died/);
  });

  test("workers that cannot start are an error only if they were asked for", async () => {
    hurryClock();
    const { getBuiltinModule } = process;
    const Worker = vi.fn(function () {
      throw new Error("not allowed");
    });
    vi.spyOn(process, "getBuiltinModule").mockImplementation((name) =>
      name === "node:worker_threads" ? { Worker } : getBuiltinModule(name),
    );
    expect(serialize(await fitAsync(forest, X, labels))).toEqual(serialize(forest.fit(X, labels)));
    expect(Worker).toHaveBeenCalled();
    await expect(fitAsync(forest, X, labels, { workers: 2 })).rejects.toThrow(
      /could not start \(not allowed\)/,
    );
  });

  test("they start under the parent's flags, and let the process end", () => {
    const program = `
      import { fitAsync, randomForestClassifier } from "${new URL("../../dist/index.js", import.meta.url)}";
      const controller = new AbortController();
      process.on("worker", (worker) => worker.on("message", ({ kind }) => kind === "trained" && controller.abort(kind)));
      const X = Array.from({ length: 500 }, (_, row) => [row]);
      const learner = randomForestClassifier({ nEstimators: 100000 });
      await fitAsync(learner, X, X.map(([row]) => row % 3), { workers: 2, signal: controller.signal }).catch(console.log);`;
    const flags = ["--max-old-space-size=512", "--input-type=module", "-e", program];
    expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("trained\n");
  });
});

describe("a diagnostic on workers gives what it does alone, though its rows then change", () => {
  const boosted = moot.adaBoostClassifier({ nEstimators: 4 });
  const held = makeData({ rows: 30, seed: 7 });
  const fresh = (round: number) => {
    const drawn = makeData({ rows: 40, seed: 10 + round });
    return { X: drawn.X, y: drawn.labels };
  };
  const onFolds = (rows, options) => [boosted, rows, labels, { folds: 8, ...options }];
  const inRounds = (train, options) => [
    boosted,
    { train, test: { X: held.X, y: held.labels }, rounds: 20, ...options },
  ];
  test.each([
    ["diversity", onFolds],
    ["strengthAndCorrelation", onFolds],
    ["tuneThresholds", onFolds],
    ["permutationImportance", onFolds],
    ["errorCurve", (X, options) => [boosted, { train: { X, y: labels }, folds: 8, ...options }]],
    ["biasVariance", (X, options) => inRounds({ X, y: labels }, options)],
    ["biasVariance", (_, options) => inRounds(fresh, options)],
  ])("%s (%#)", async (name, argumentsOf) => {
    const expected = moot[name](...argumentsOf(X, {}));
    const rows = structuredClone(X);
    const seen: number[] = [];
    const threads = onWorkers(1, (done) => seen.push(done));
    const result = moot[`${name}Async`](...argumentsOf(rows, threads));
    for (const row of rows) row.fill(0);
    expect(await result).toEqual(expected);
    expect(membersFromWorkers).toBeGreaterThan(0);
    expectSteadyProgress(seen);
  });

  test("bad options are refused by name", async () => {
    const run = (options) => moot.diversityAsync(boosted, X, labels, options);
    await expect(run({ workers: -1 })).rejects.toThrow(/diversityAsync.*workers/);
    await expect(run({ fold: 3 })).rejects.toThrow(/fold/);
    await expect(moot.biasVarianceAsync(boosted, {} as never)).rejects.toThrow(/test must be/);
  });
});

describe("idle workers", () => {
  test("serve the next job, on other data, with the same bytes", async () => {
    const entropy = forest.with({ criterion: "entropy" });
    await fitAsync(entropy, X, labels, onWorkers(1));
    for (const [learner, y] of [
      [moot.adaBoostRegressor({ nEstimators: 3 }), quantities],
      [entropy.with({ nEstimators: 2 }), labels.toReversed()],
    ] as any) {
      membersFromWorkers = 0;
      const bagging = y === quantities ? moot.baggingRegressor : moot.baggingClassifier;
      const bagged: any = bagging({ estimator: learner, nEstimators: 6 });
      const model = await fitAsync(bagged, coded, y, { workers: 1 });
      expect(serialize(model)).toEqual(serialize(bagged.fit(coded, y)));
      expect(membersFromWorkers).toBeGreaterThan(0);
    }
    expect(workers).toHaveLength(1);
  });

  test("two jobs at once do not share one", async () => {
    await fitAsync(forest, X, labels, onWorkers(1));
    const tables = [X, coded];
    const models = await Promise.all(
      tables.map((rows) => fitAsync(forest, rows, labels, { workers: 1 })),
    );
    expect(models.map((model) => serialize(model))).toEqual(
      tables.map((rows) => serialize(forest.fit(rows, labels))),
    );
    expect(workers).toHaveLength(2);
  });

  test("one that has died is replaced", async () => {
    await fitAsync(forest, X, labels, onWorkers(1));
    await workers[0].terminate();
    const model = await fitAsync(forest, X, labels, { workers: 1 });
    expect(serialize(model)).toEqual(serialize(forest.fit(X, labels)));
    expect(workers).toHaveLength(2);
  });

  test("stop after a few seconds", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await fitAsync(forest, X, labels, onWorkers(1));
    const terminate = vi.spyOn(workers[0], "terminate");
    vi.advanceTimersByTime(1000);
    expect(terminate).not.toHaveBeenCalled();
    vi.advanceTimersByTime(4000);
    expect(terminate).toHaveBeenCalled();
    await once(workers[0], "exit");
  });

  test("keep nothing of the data", async () => {
    // Node may crash if a worker is stopped during a snapshot.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const secrets = labels.map((label) => `confidential ${label}`);
    await fitAsync(forest, X, secrets, onWorkers(1));
    expect(membersFromWorkers).toBeGreaterThan(0);
    // An empty run is answered only after the order to forget.
    workers[0].postMessage({ fits: [] });
    await once(workers[0], "message");
    const heap = await text(await workers[0].getHeapSnapshot());
    expect([heap.includes("randomForestClassifier"), heap.includes("confidential")]).toEqual([
      true,
      false,
    ]);
  });

  test("leave the process nothing to wait for", () => {
    const program = `
      import { fitAsync, randomForestClassifier } from "${new URL("../../dist/index.js", import.meta.url)}";
      let [now, worker] = [0];
      performance.now = () => (now += 60_000);
      process.on("worker", (started) => (worker = started));
      await fitAsync(randomForestClassifier(), [[0], [1]], [0, 1], { workers: 1 });
      process.on("beforeExit", () => console.log(worker.threadId > 0));`;
    const flags = ["--input-type=module", "-e", program];
    expect(execFileSync(process.execPath, flags, { encoding: "utf8" })).toBe("true\n");
  });
});

describe("on the calling thread", () => {
  test("a small job starts no workers", async () => {
    let now = 0;
    vi.spyOn(performance, "now").mockImplementation(() => (now += 0.5));
    await fitAsync(forest, X, labels, { workers: 4 });
    expect(now).toBeGreaterThan(50);
    expect(workers).toEqual([]);
  });

  const usersLearner = { fit: (X, y, options) => moot.decisionTreeClassifier().fit(X, y, options) };
  test.each([
    ["workers: 0", forest, 0],
    ["AdaBoost", moot.adaBoostClassifier({ nEstimators: 10 }), 2],
    ["stacking", moot.stackingClassifier({ estimators: [moot.naiveBayesClassifier()] }), 0],
    ["a user's learner", moot.baggingClassifier({ estimator: usersLearner, nEstimators: 5 }), 2],
  ])("%s: progress, abort, and safety from later changes", async (_, learner: any, count) => {
    hurryClock();
    for (const toForm of [structuredClone, toRecords, toMatrix]) {
      const [rows, y, sampleWeight] = [toForm(X) as any, [...labels], X.map(() => 1)];
      const seen: number[] = [];
      const onProgress = (fraction) => seen.push(fraction);
      const fitting = fitAsync(learner, rows, y, { workers: count, sampleWeight, onProgress });
      for (const list of [y, sampleWeight, rows.data ?? []]) list.fill(0);
      if (!rows.data) for (const row of rows) for (const key in row) row[key] = 0;
      expect(serialize(await fitting)).toEqual(serialize(learner.fit(toForm(X), labels)));
      expectSteadyProgress(seen);
    }
    const controller = new AbortController();
    setImmediate(() => controller.abort("stop"));
    await expect(
      fitAsync(learner, X, labels, { workers: count, signal: controller.signal }),
    ).rejects.toBe("stop");
    expect(workers).toEqual([]);
  });

  test("a user's learner can be fitted by itself", async () => {
    expect((await fitAsync(usersLearner, X, labels)).predict(X)).toEqual(labels);
  });

  test("bad input rejects by name", async () => {
    await expect(fitAsync(forest, X, labels, { workers: 1.5 })).rejects.toThrow(/workers must be/);
    await expect(fitAsync(forest, X, labels, { threads: 2 } as any)).rejects.toThrow(/"threads"/);
    await expect(fitAsync(forest, X, labels.slice(1))).rejects.toThrow(/y has 79 values/);
    await expect(fitAsync({} as any, X, labels)).rejects.toThrow(/must be a learner/);
    await expect(fitAsync(forest, X, labels, { signal: AbortSignal.abort("no") })).rejects.toBe(
      "no",
    );
  });
});
