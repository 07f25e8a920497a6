import { describe, expect, it } from "vitest";
import { stabilityOf } from "../../src/disagreement/stability.ts";
import * as moot from "../../src/index.ts";
import { makeData, toMatrix, toRecords } from "../helpers.ts";
import { spreadBy } from "./helpers.ts";

const { activeLearner } = moot;
const { X, labels, quantities } = makeData({ rows: 60 });
const forest = moot.randomForestClassifier({ nEstimators: 8 });
const mixed = [
  moot.decisionTreeClassifier(),
  moot.naiveBayesClassifier(),
  moot.kNeighborsClassifier(),
  moot.logisticRegression(),
];

function step(learner, y = labels, options = {}) {
  const asked = learner.query({ count: 5 });
  learner.teach(
    asked.indices,
    asked.indices.map((row) => y[row]),
    options,
  );
  return asked;
}

/** A user's own learner, which records what it is fitted on. */
function spy() {
  const fits = [];
  const fit = (rows, y) => {
    if (y.includes("poison")) throw new Error("cannot learn this");
    fits.push({ rows, y });
    return {
      classes: [...new Set(y)],
      predict: (some) => Array(some.rows ?? some.length).fill(y[0]),
    };
  };
  return { fits, fit };
}

describe("the loop", () => {
  it.each([
    ["a forest", { estimator: forest }],
    ["AdaBoost", { estimator: moot.adaBoostClassifier({ nEstimators: 5 }) }],
    ["a vote", { estimator: moot.votingClassifier({ estimators: mixed }) }],
    ["a stack", { estimator: moot.stackingClassifier({ estimators: mixed }) }],
    ["a list", { estimators: mixed }],
  ])("starts cold with %s, and takes classes as they come", (_, who) => {
    const learner = activeLearner({ ...who, pool: [[0], [1], [2], [3], [4]] });
    expect(learner.query({ count: 2 }).scores).toEqual([0, 0]);
    expect(learner.committee).toBeNull();
    expect(() => learner.predict([[0]])).toThrow(/call teach first/);
    learner.teach([0], ["a"]);
    expect(learner.query({ count: 9 }).indices.toSorted()).toEqual([1, 2, 3, 4]);
    learner.teach([4], ["c"]);
    expect(learner.classes).toEqual(["a", "c"]);
    expect(learner.query({ count: 9 }).indices.toSorted()).toEqual([1, 2, 3]);
    learner.teach([2], ["b"]);
    expect(learner.predictProba([[2]])[0]).toHaveLength(3);
  });

  it("keeps indices into the original pool", () => {
    const estimators = spreadBy(([x]) => x).map((model) => ({ fit: () => model }));
    const learner = activeLearner({
      estimators,
      task: "regression",
      pool: [[9], [1], [2], [3], [8]],
    });
    learner.teach([0], [1]);
    expect(learner.query()).toEqual({ indices: [4], scores: [8] });
    expect(learner.remaining).toEqual([1, 2, 3, 4]);
    learner.teach([4, 1, 2, 3], [1, 1, 1, 1]);
    expect(learner.query()).toEqual({ indices: [], scores: [] });
  });

  it("asks what a plain fit and query would", () => {
    const labelled = { X: X.slice(0, 20), y: labels.slice(0, 20) };
    const pool = X.slice(20);
    const options = { count: 6, ties: "first", strategy: "voteMargin", diverse: true };
    const learner = activeLearner({ estimator: forest, pool, labelled, ...options });
    expect(learner.query()).toEqual(moot.query(forest.fit(labelled.X, labelled.y), pool, options));
  });

  it("does regression", () => {
    const estimators = [moot.ridgeRegression(), moot.decisionTreeRegressor()];
    const learner = activeLearner({ estimators, weights: [3, 1], pool: X });
    step(learner, quantities);
    expect(step(learner, quantities).scores[0]).toBeGreaterThan(0);
    const [ridge, tree] = moot.memberVotes(learner.committee, [X[0]])[0];
    expect(learner.predict([X[0]])[0]).toBeCloseTo((3 * ridge + tree) / 4, 12);
  });

  it("gives identical learners different seeds", () => {
    const learner = activeLearner({
      estimators: [forest, forest],
      pool: X.slice(30),
      labelled: { X: X.slice(0, 30), y: labels.slice(0, 30) },
    });
    expect(learner.query({ strategy: "meanKl" }).scores[0]).toBeGreaterThan(0);
  });

  it("fits on only the new rows, on bootstraps, and on all again", () => {
    const [one, other] = [spy(), spy()];
    const learner = activeLearner({ estimators: [one, other], pool: X });
    const last = ({ fits }) => fits.at(-1).rows;
    learner.teachRows(X.slice(0, 20), labels.slice(0, 20));
    learner.teach([30], ["c0"], { onlyNew: true });
    expect(last(one)).toEqual([X[30]]);
    learner.rebag();
    const bag = last(one);
    expect(bag).toHaveLength(21);
    expect(new Set(bag.map(String)).size).toBeLessThan(21);
    expect(last(other)).not.toEqual(bag);
    learner.rebag();
    expect(last(one)).not.toEqual(bag);
    learner.refit();
    expect(last(one)).toEqual([...X.slice(0, 20), X[30]]);
    expect(learner.labelled.indices).toEqual([...Array(20).fill(null), 30]);
  });

  it("hands a matrix pool's rows over as a matrix, with new categories", () => {
    const own = spy();
    const pool = {
      ...toMatrix([
        [1, 5],
        [0, NaN],
      ]),
      names: ["kind", "size"],
      categories: [["p", "q"], null],
    };
    const learner = activeLearner({ estimators: [own, own], pool });
    learner.teach([0], ["a"]);
    learner.teachRows([{ size: null, kind: "r" }], ["b"]);
    const data = Float64Array.of(1, 5, 2, NaN);
    expect(own.fits.at(-1).rows).toEqual({ ...pool, data, categories: [["p", "q", "r"], null] });
    expect(learner.query().indices).toEqual([1]);
  });

  it("queries records that omit a key which all the labelled ones have", () => {
    const learner = activeLearner({
      estimator: forest,
      pool: [{ a: 1, b: "x" }, { a: 2, b: "y" }, { a: 3 }],
    });
    learner.teach([0, 1], [true, false]);
    expect(learner.query().indices).toEqual([2]);
  });
});

describe("a failed teach changes nothing", () => {
  it.each([
    [(it) => it.teach([1, 60], ["a", "a"]), /60 is not an index/],
    [(it) => it.teach([1, 1], ["a", "a"]), /row 1 is labelled twice/],
    [(it) => it.teach([0], ["a"]), /row 0 is labelled twice/],
    [(it) => it.teach([1, 2], ["a"]), /teach needs one label a row, but got 1 for 2 rows/],
    [(it) => it.teach([1], [null]), /needs a target/],
    [(it) => it.teach([1], [7], { onlyNew: true }), /earlier labels are strings/],
    [(it) => it.relabel([1], ["a"]), /row 1 has no label/],
    [(it) => it.relabel([0], [7]), /earlier labels are strings/],
    [(it) => it.withdraw([0, null]), /row null has no label/],
    [(it) => it.withdraw([X[5]]), /row 0 has no label/],
    [(it) => it.teach([1], ["a"], { bagged: true }), /unknown option "bagged"/],
    [(it) => it.teachRows([[1]], ["a"]), /row 0 is an array of length 1/],
    [(it) => it.teachRows([[1, 2, 3, Infinity]], ["a"]), /column 3 is Infinity/],
    [(it) => it.teachRows([[1, 2, 3, "x"]], ["a"], { onlyNew: true }), /column 3/],
  ])("%#", (teach, message) => {
    const learner = activeLearner({ estimators: [forest, spy()], pool: X, count: 3 });
    learner.teach([0], ["a"]);
    const snapshot = () => [learner.save(), learner.query(), learner.remaining, learner.committee];
    const before = snapshot();
    expect(() => teach(learner)).toThrow(message);
    expect(snapshot()).toEqual(before);
  });

  it("refuses first rows that would leave the pool unreadable", () => {
    const learner = activeLearner({ estimator: forest, pool: X });
    expect(() => learner.teachRows([["w", "x", "y", "z"]], ["a"])).toThrow(/do not match the pool/);
    expect(learner.committee).toBeNull();
  });
});

describe("a fit that fails", () => {
  const pool = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
    [2, 0],
    [2, 2],
    [3, 0],
  ];
  const options = {
    estimator: moot.adaBoostClassifier({ estimator: moot.decisionTreeClassifier({ maxDepth: 1 }) }),
    pool,
  };

  it("keeps the labels, goes on asking, and says why", () => {
    const learner = activeLearner(options);
    learner.teach([0, 1, 2, 3], ["a", "b", "b", "a"]);
    for (const one of [learner, activeLearner({ ...options, state: learner.save() })]) {
      expect(one.labelled.y).toEqual(["a", "b", "b", "a"]);
      expect(one.fitError.message).toMatch(/no better than chance/);
      expect(one.query({ count: 9 }).indices.toSorted()).toEqual([4, 5, 6]);
      expect(() => one.predict(pool)).toThrow(/last fit failed.*no better than chance/);
      one.teach([4, 6], ["b", "b"]);
      expect([one.fitError, ...one.predict([[3, 0]])]).toEqual([null, "b"]);
    }
  });

  it("may be a user's own, but a bad option is still thrown", () => {
    const learner = activeLearner({ estimators: [forest, spy()], pool });
    learner.teach([0], ["poison"]);
    expect(learner.fitError.message).toBe("cannot learn this");
    const estimator = moot.randomForestClassifier({ categorical: [9] });
    expect(() => activeLearner({ estimator, pool }).teach([0], ["a"])).toThrow(/categorical/);
  });
});

describe("a campaign", () => {
  const taught = (indices, y) => {
    const learner = activeLearner({ estimator: forest, pool: X });
    learner.teach(indices, y);
    return learner;
  };

  it("corrects and withdraws labels as if they had never been given", () => {
    const learner = taught([0, 1, 2, 3], ["a", "skip", "b", "b"]);
    learner.relabel([2], ["a"]);
    learner.withdraw([1]);
    expect(learner.predictProba(X)).toEqual(taught([0, 2, 3], ["a", "a", "b"]).predictProba(X));
    expect(learner.remaining).toContain(1);
    learner.withdraw([0, 2, 3]);
    expect([learner.committee, learner.remaining.length]).toEqual([null, 60]);
  });

  it("has a stability that is high for a learned rule, and low for coin flips", () => {
    const pool = makeData({ rows: 200 }).X;
    const stability = (labelOf) => {
      const learner = activeLearner({
        estimator: moot.randomForestClassifier({ nEstimators: 20 }),
        pool,
      });
      const indices = [...Array(80).keys()];
      learner.teach(indices, indices.map(labelOf));
      return learner.stability();
    };
    const middle = pool.map(([x]) => x).toSorted((a, b) => a - b)[100];
    expect(stability((row) => pool[row][0] > middle)).toBeGreaterThan(0.85);
    expect(stability((row) => row % 2)).toBeLessThan(0.6);
    expect(stability(() => "same")).toBeNull();
  });

  it("measures stability by Cohen's κ", () => {
    // They agree on 3 of 4, and would by chance on 1/2.
    expect(stabilityOf("classification", [0, 0, 1, 1], [[0, 1, 1, 1]])).toBe(0.5);
  });

  it("does not offer rows that came labelled, until they are withdrawn", () => {
    const records = toRecords(X);
    const pool = records.map((record, id) => ({ id, ...record }));
    const labelled = { X: records.slice(3), y: labels.slice(3) };
    const learner = activeLearner({ estimator: forest, pool, labelled });
    expect(learner.query({ count: 9 }).indices.toSorted()).toEqual([0, 1, 2]);
    learner.relabel([records[3]], ["new"]);
    learner.withdraw([records[7]]);
    expect([learner.labelled.y[0], learner.remaining]).toEqual(["new", [0, 1, 2, 7]]);
  });
});

describe("saved state", () => {
  const gaps = X.map((row, index) => row.with(1, index % 3 ? row[1] : NaN));
  it.each([
    ["arrays", gaps, {}],
    ["records", toRecords(gaps), { bootstrap: true }],
    ["a matrix", toMatrix(gaps), { onlyNew: true }],
  ])("resumes %s from JSON to the same queries", (_, pool, how) => {
    const learner = activeLearner({ estimator: forest, pool, seed: 3 });
    step(learner);
    step(learner, labels, how);
    const state = JSON.parse(JSON.stringify(learner.save()));
    expect(state).toEqual(learner.save());
    const resumed = activeLearner({ estimator: forest, pool, state });
    for (let round = 0; round < 3; round++) {
      expect(step(resumed, labels, how)).toEqual(step(learner, labels, how));
    }
    expect(resumed.predictProba(pool)).toEqual(learner.predictProba(pool));
  });

  it("is refused if damaged, or with another pool", () => {
    const learner = activeLearner({ estimator: forest, pool: X });
    step(learner);
    const resume = (pool, changes) => () =>
      activeLearner({ estimator: forest, pool, state: { ...learner.save(), ...changes } });
    expect(resume(X.slice(1))).toThrow(/pool of 60 rows/);
    expect(resume(X.toReversed())).toThrow(/another pool/);
    expect(resume(X, { version: 2 })).toThrow(/version is 2/);
    expect(resume(X, { labels: [] })).toThrow(/damaged/);
  });
});

it("refuses a committee that cannot disagree, and a strategy for the other task", () => {
  const start = (options) => () =>
    activeLearner({ pool: X, labelled: { X, y: labels }, ...options });
  expect(start({})).toThrow(/either estimator/);
  expect(start({ estimators: [forest] })).toThrow(/two or more/);
  expect(start({ estimator: moot.decisionTreeClassifier() })).toThrow(/must be an ensemble/);
  expect(start({ estimator: forest, strategy: "predictionStd" })).toThrow(/needs regressors/);
});

const stack = moot.stackingClassifier({ estimators: mixed });
it.each([
  ["a stack", stack],
  ["a vote that holds a stack", moot.votingClassifier({ estimators: [forest, stack] })],
  ["bagged stacks", moot.baggingClassifier({ estimator: stack, nEstimators: 6 })],
])("starts %s from one label, and rebags it on two", (_, estimator) => {
  const learner = activeLearner({ estimator, pool: X });
  learner.teach([0], ["a"]);
  expect(learner.predict([X[9]])).toEqual(["a"]);
  learner.teach([1], ["c"]);
  for (let round = 0; round < 6; round++) learner.rebag();
  expect(learner.classes).toEqual(["a", "c"]);
});

describe("classes that are named in advance", () => {
  const classes = ["fair", "fraud"];
  const weighted = moot.randomForestClassifier({ nEstimators: 8, classWeight: { fraud: 20 } });
  const combiner = moot.sumThreshold({ positive: "fraud", threshold: 0.2 });

  it.each([
    { estimator: weighted },
    { estimator: moot.adaBoostClassifier({ combiner }) },
    { estimators: [weighted, stack, ...mixed] },
  ])("may be weighted or thresholded before they are taught (%#)", (options) => {
    const learner = activeLearner({ ...options, classes, pool: X });
    learner.teach([0, 1], ["fair", "fair"]);
    expect(learner.classes).toEqual(classes);
    expect(learner.predictProba([X[0]])).toEqual([[1, 0]]);
    learner.teach([2, 3], ["fraud", "error"]);
    expect(learner.classes).toEqual(["error", "fair", "fraud"]);
    expect(learner.labelled.y).toEqual(["fair", "fair", "fraud", "error"]);
  });

  it("must suit the labels and the task", () => {
    const learner = activeLearner({ estimator: forest, classes, pool: X });
    expect(() => learner.teach([0], [1])).toThrow('classes has "fair", but the labels are numbers');
    const estimator = moot.randomForestRegressor();
    expect(() => activeLearner({ estimator, classes, pool: X })).toThrow("the task is regression");
  });
});
