import { describe, expect, expectTypeOf, test } from "vitest";
import * as moot from "../../src/index.ts";
import { deserialize, readMetadata, serialize, TreemootError, treeRules } from "../../src/index.ts";
import { makeData } from "../helpers.ts";
import { fitOn, learners, messyData, observe } from "./models.ts";

const data = messyData();
const fresh = [...messyData(30, 2).X, { a: null, b: null, shade: "unseen", flag: null }];
const reload = (model): any => deserialize(serialize(model));

describe("a loaded model", () => {
  test.each(Object.keys(learners))("is the same %s, and stores as the same bytes", (name) => {
    const model = fitOn(learners[name]);
    const bytes = serialize(model);
    const loaded = deserialize(bytes);
    expect(observe(loaded, fresh)).toStrictEqual(observe(model, fresh));
    expect(serialize(loaded)).toEqual(bytes);
    expect(Object.isFrozen(loaded)).toBe(true);
  });

  test.each(["forest", "forest-rc"])(
    "gives the same out-of-bag results and importances: %s",
    (name) => {
      const model: any = fitOn(learners[name]);
      const y = model.task === "regression" ? data.quantities : data.labels;
      const loaded = reload(model);
      expect(moot.outOfBag(loaded, data.X, y)).toStrictEqual(moot.outOfBag(model, data.X, y));
      expect(() => moot.outOfBag(loaded, data.X.toReversed(), y)).toThrow(TreemootError);
      expect(moot.impurityImportance(loaded)).toStrictEqual(moot.impurityImportance(model));
    },
  );

  test("joins members that know different classes and columns", () => {
    const tree = moot.decisionTreeClassifier();
    const joined = moot.committee(
      [tree.fit([{ a: 0 }, { a: 1 }], ["x", "y"]), tree.fit([{ b: 0 }, { b: 1 }], ["y", "z"])],
      { combiner: "max" },
    );
    const rows = [{ a: 0, b: 1 }];
    expect(observe(reload(joined), rows)).toStrictEqual(observe(joined, rows));
  });

  test("shares what was equal, whether or not it was one object", () => {
    const fit = () => fitOn(learners["forest-rc"]);
    const once = fit();
    const bytes = serialize(moot.committee([fit(), fit()]));
    expect(bytes).toEqual(serialize(moot.committee([once, once])));
    const trees = (deserialize(bytes) as any).members.flatMap((forest) => forest.members);
    expect(new Set(trees.map((tree) => tree.schema)).size).toBe(1);
    expect(new Set(trees.map((tree) => tree.flat.nodes.scaling)).size).toBe(1);
  });

  test.each([
    [[10, 2, 33]],
    [["0", "1", "true"]],
    [[true, false, true]],
    [[-1, 5e-324, 1e308]],
    [["__proto__", "", "\ud800 lone \u0000"]],
  ])("keeps the labels and categories %j", (labels: any[]) => {
    const X = labels.map((label) => ({ ["__proto__"]: label }));
    const model = moot.decisionTreeClassifier({ categorical: [0] }).fit(X, labels);
    expect(reload(model).predict(X)).toStrictEqual(labels);
    expect(reload(model).columns).toStrictEqual(model.columns);
  });

  test("keeps extreme thresholds and values", () => {
    const X = [[NaN], [-1e308], [-0], [5e-324], [1e308]];
    const model = moot.decisionTreeRegressor().fit(X, [9, 1, -0, 2, 3]);
    expect(treeRules(model)).toContain("is missing");
    expect(observe(reload(model), X)).toStrictEqual(observe(model, X));
  });

  test("can come from a view into a larger buffer, or from an ArrayBuffer", () => {
    const bytes = serialize(fitOn(learners.tree));
    const view = Buffer.concat([Buffer.of(1, 2, 3), bytes]).subarray(3);
    const loaded = deserialize(view);
    view.fill(0);
    expect(serialize(loaded)).toEqual(bytes);
    expect(serialize(deserialize(bytes.buffer))).toEqual(bytes);
  });
});

describe("the file", () => {
  const { X, labels, quantities } = makeData({ rows: 1000, columns: 20 });
  const categories = X.map((row) => row.map((cell) => `v${Math.round(4 * cell)}`));
  const sampleWeight = X.map((row) => Math.exp(row[1]));

  test.each([
    ["3 classes", moot.randomForestClassifier, {}, X, labels],
    ["500 classes", moot.randomForestClassifier, {}, X, X.map((_, row) => row % 500)],
    ["regression", moot.randomForestRegressor, {}, X, quantities],
    ["categories", moot.randomForestRegressor, {}, categories, quantities],
    ["Forest-RC", moot.randomForestRegressor, { combinationSize: 3 }, X, quantities],
  ])("takes at most 20 bytes a node for %s", (_, factory: any, options, X, y) => {
    const forest = factory({ nEstimators: 4, maxFeatures: 2, ...options }).fit(X, y, {
      sampleWeight,
    });
    const nodes = forest.members.reduce((all, tree) => all + 2 * tree.leafCount - 1, 0);
    expect(serialize(forest).length / nodes).toBeLessThanOrEqual(20);
  });

  test("holds no training rows of a forest", () => {
    const forest = moot.randomForestClassifier({ nEstimators: 5 }).fit(data.X, data.labels);
    const bytes = Buffer.from(serialize(forest));
    const isStored = ({ a }) =>
      bytes.includes(Buffer.from(Float64Array.of(a).buffer)) || bytes.includes(String(a));
    expect(data.X.filter(isStored)).toEqual([]);
  });

  test("carries metadata, and refuses what JSON would lose", () => {
    const model = fitOn(learners.ridge);
    const metadata = { target: "prïce", columns: [1, null, { on: true }] };
    expect(readMetadata(serialize(model, { metadata }))).toEqual(metadata);
    expect(readMetadata(serialize(model))).toBeUndefined();
    const loop: any = {};
    loop.self = loop;
    for (const bad of [{ when: new Date() }, [NaN], new Map(), { f() {} }, [undefined], 1n, loop]) {
      expect(() => serialize(model, { metadata: bad })).toThrow(/metadata must be JSON/);
    }
  });
});

describe("a user's own code", () => {
  test("combiner functions are supplied at load, outermost first", () => {
    const first = (predictions) => predictions[0];
    const last = (predictions) => predictions.at(-1);
    const forest: any = fitOn(learners["forest-rc"]);
    const model = moot.committee([forest.withCombiner(last), forest], { combiner: first });
    const bytes = serialize(model);
    expect(() => deserialize(bytes)).toThrow(/combiners: \[yourFunction\]/);
    expect(() => deserialize(bytes, { combiners: [first] })).toThrow(/item 1/);
    expect(deserialize(bytes, { combiners: [first, last] }).predict(fresh)).toEqual(
      forest.members[2].predict(fresh),
    );
  });

  test("models go through saveModel and loadModel", () => {
    const constant = (value) => ({ value, predict: (X) => X.map(() => value) });
    const estimator = { fit: (_, y) => constant(y[0] + y.at(-1)) };
    const model = fitOn(moot.baggingRegressor({ estimator, nEstimators: 5 }));
    expect(() => serialize(model)).toThrow(/saveModel/);
    const bytes = serialize(model, { saveModel: (own: any) => own.value });
    expect(() => deserialize(bytes)).toThrow(/loadModel/);
    expect(() => deserialize(bytes, { loadModel: () => ({}) as any })).toThrow(/must be a model/);
    expect(deserialize(bytes, { loadModel: constant }).predict(fresh)).toEqual(
      model.predict(fresh),
    );
  });

  test("a learner is not a model", () => {
    expect(() => serialize(learners.tree as any)).toThrow(/call fit first/);
  });
});

test("labels and kind narrow the type, with a check", () => {
  const bytes = serialize(fitOn(learners.forest));
  const forest = deserialize(bytes, { labels: ["c0", "c1", "c2"], kind: "bagging" });
  expectTypeOf(forest.take(1).predict(fresh)).toEqualTypeOf<("c0" | "c1" | "c2")[]>();
  expect(deserialize(bytes, { labels: "string" }).classes).toEqual(["c0", "c1", "c2"]);
  expect(() => deserialize(bytes, { labels: ["c0", "c1"] })).toThrow(/can predict "c2"/);
  expect(() => deserialize(bytes, { labels: "number" })).toThrow(TreemootError);
  expect(() => deserialize(bytes, { kind: "tree" })).toThrow(/the model's is "bagging"/);
  const ridge = serialize(fitOn(learners.ridge));
  expect(deserialize(ridge, { labels: "number" }).task).toBe("regression");
  expect(() => deserialize(ridge, { labels: [1, 2] })).toThrow(/is a regressor/);
});
