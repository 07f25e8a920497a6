import { describe, expect, test } from "vitest";
import {
  baggingRegressor,
  committee,
  decisionTreeClassifier,
  decisionTreeRegressor,
  TreemootError,
} from "../../src/index.ts";

const learner = decisionTreeClassifier();
const matrix = (values, columns, more = {}) => ({
  data: Float64Array.from(values),
  rows: values.length / columns,
  columns,
  ...more,
});

describe("records", () => {
  const model = learner.fit(
    [
      { age: 20, pay: 9 },
      { pay: 9, age: 60 },
      { age: 61, pay: 1, bonus: 2 },
    ],
    ["young", "old", "poor"],
  );

  test("are matched by name, and extra keys are ignored", () => {
    expect(model.columns.map(({ name }) => name)).toEqual(["age", "pay", "bonus"]);
    const rows = [
      { pay: 9, age: 20 },
      { id: new Date(), age: 60, note: [], pay: 9 },
    ];
    expect(model.predict(rows)).toEqual(["young", "old"]);
    expect(model.predict(matrix([9, 20, 9, 60], 2, { names: ["pay", "age"] }))).toEqual([
      "young",
      "old",
    ]);
  });

  test("need every key that all the training records had", () => {
    expect(() => model.predict([{ age: 1, pay: null }, { age: 1 }])).toThrow(
      /row 1 has no key "pay"/,
    );
    expect(() => model.predict(matrix([1], 1, { names: ["age"] }))).toThrow(/no column "pay"/);
  });

  test("may use names that objects inherit", () => {
    const X = JSON.parse('[{"__proto__": 1, "x": 0}, {"__proto__": 2, "x": 0, "toString": 3}]');
    expect(learner.fit(X, ["a", "b"]).predict(X)).toEqual(["a", "b"]);
  });

  test("are refused by a model whose columns have no names", () => {
    expect(() => learner.fit([[1], [2]], [0, 1]).predict([{ x: 1 }])).toThrow(/without names/);
  });
});

test("a matrix's categories are matched by value, not by code", () => {
  const model = learner.fit(matrix([0, 1], 1, { categories: [["red", "blue"]] }), ["stop", "go"]);
  expect(model.predict(matrix([0, 1], 1, { categories: [["blue", "red"]] }))).toEqual([
    "go",
    "stop",
  ]);
  expect(model.predict([["red"]])).toEqual(["stop"]);
});

test("a column that was all missing in training accepts anything later", () => {
  const model = learner.fit(
    [
      [1, null],
      [2, null],
    ],
    [0, 1],
  );
  expect(
    model.predict([
      [1, "a"],
      [2, 5],
    ]),
  ).toEqual([0, 1]);
});

test("no rows to predict gives no predictions", () => {
  expect(learner.fit([{ x: 1 }], ["a"]).predict([])).toEqual([]);
});

test.each([
  [
    [10, 2, 33],
    [2, 10, 33],
  ],
  [
    ["1", "0", "10"],
    ["0", "1", "10"],
  ],
  [
    [true, false, true],
    [false, true],
  ],
  [
    [1, -1, 1],
    [-1, 1],
  ],
  [
    ["constructor", "__proto__", ""],
    ["", "__proto__", "constructor"],
  ],
])("the labels %j come back as given", (y, classes) => {
  const X = [[1], [2], [3]];
  const model = learner.fit(X, y);
  expect(model.classes).toEqual(classes);
  expect(model.predict(X)).toEqual(y);
});

test.each([
  [[[1, 2], [3]], [0, 1], /row 1 has 1 values, but 2 are needed/],
  [[[1], [2]], [0], /y has 1 values, but X has 2 rows/],
  [[], [], /X has no rows/],
  [[[], []], [0, 1], /X has no columns/],
  [[1, 2], [0, 1], /row 0 is 1, but it must be an array or a record/],
  [[[1], { x: 2 }], [0, 1], /row 1 is an object, but it must be an array/],
  [[[1], [Infinity]], [0, 1], /row 1, column 0 is Infinity/],
  [[Float64Array.of(1), Float64Array.of(-Infinity)], [0, 1], /row 1, column 0 is -Infinity/],
  [matrix([1, 2, 3, 4, NaN, Infinity], 3), [0, 1], /row 1, column 2 is Infinity/],
  [{ ...matrix([1, 2, 3, 4], 2), rows: 3 }, [0, 1, 1], /4 values, which is not rows × columns/],
  [[{ x: 1 }, { x: "two" }], [0, 1], /row 1, column "x" is "two", but that column holds number/],
  [[["one"], [2]], [0, 1], /row 1, column 0 is 2.* such as "one"/],
  [[[1], [true]], [0, 1], /row 1, column 0 is true/],
  [[{ day: new Date(NaN) }], [0], /column "day" is an invalid Date/],
  [[[2n ** 53n + 1n]], [0], /the bigint 9007199254740993, but no number equals it/],
  [[[1], [2]], [0, null], /y at row 1 is null/],
  [[[1], [2]], [0, NaN], /y at row 1 is NaN/],
  [[[1], [2]], [0, "0"], /y at row 1 is "0", but labels must be of one type/],
  [[[1], [2]], "ab", /y must be an array/],
])("bad input %# is refused by place", (X, y, message) => {
  expect(() => learner.fit(X, y)).toThrow(message);
  expect(() => learner.fit(X, y)).toThrow(TreemootError);
});

test("a category of another type is a mistake, not an unseen value", () => {
  const model = learner.fit([["a"], ["b"]], [0, 1]);
  expect(() => model.predict([[1]])).toThrow(/is 1, but that column holds string values/);
});

test("a regressor refuses labels, and has no probabilities", () => {
  expect(() => decisionTreeRegressor().fit([[1]], ["a"])).toThrow(/must be a finite number/);
  expect(() =>
    decisionTreeRegressor()
      .fit([[1]], [1])
      .predictProba([[1]]),
  ).toThrow(/regressor/);
});

test.each([
  [[1], /sampleWeight must be an array of 2 numbers; got 1/],
  [[1, -1], /sampleWeight at index 1 is -1/],
  [[0, 0], /sampleWeight is all zeros/],
])("the weights %j are refused", (sampleWeight, message) => {
  expect(() => learner.fit([[1], [2]], [0, 1], { sampleWeight })).toThrow(message);
});

test("a user's learner may read values that ours cannot, but rows must still be sound", () => {
  const X = [1, 2, 3, 4].map((day) => ({ when: { day } }));
  const estimator = { fit: () => ({ predict: (rows) => rows.map(({ when }) => when.day) }) };
  const bagging = baggingRegressor({ estimator, nEstimators: 2 });
  expect(bagging.fit(X, [1, 2, 3, 4]).predict(X)).toEqual([1, 2, 3, 4]);
  expect(() => bagging.fit([[1], [Infinity]], [1, 2])).toThrow(/row 1, column 0 is Infinity/);
});

describe("long rows and records", () => {
  const WIDTH = 200;
  const rowWith = (last) => [...Array.from({ length: WIDTH - 1 }, () => 0.5), last];
  const recordOf = (row) => Object.fromEntries(row.map((cell, column) => [`x${column}`, cell]));
  const X = [0, 1, null].map(rowWith);
  const y = ["low", "high", "missing"];

  test.each([(row) => row, recordOf])("keep their numbers and gaps (%#)", (form) => {
    const rows = [-0.5, 7, null, undefined, NaN].map((last) => form(rowWith(last)));
    const tree = learner.fit(X.map(form), y);
    expect(tree.predict(rows)).toEqual(["low", "high", "missing", "missing", "missing"]);
  });

  test.each(["a", true, Infinity, [1]])("refuse the cell %j", (cell) => {
    expect(() => learner.fit(X, y).predict([rowWith(cell)])).toThrow(/row 0, column 199 is/);
  });

  test("may be typed arrays of whole numbers", () => {
    const rows = [0, 1].map((last) => Int32Array.from(rowWith(last)));
    expect(learner.fit(X, y).predict(rows)).toEqual(["low", "high"]);
  });
});

test("members that order their columns differently take records, and refuse bare rows", () => {
  const values = [0, 1];
  const forwards = learner.fit(
    values.map((p) => ({ p, q: 0 })),
    values,
  );
  const backwards = learner.fit(
    values.map((p) => ({ q: 0, p })),
    values,
  );
  const joined = committee([forwards, backwards]);
  expect(joined.predictProba([{ p: 1, q: 0 }])).toEqual([[0, 1]]);
  expect(joined.predictProba(matrix([1, 0], 2, { names: ["p", "q"] }))).toEqual([[0, 1]]);
  expect(() => joined.predict([[1, 0]])).toThrow(/member 1 orders its columns differently/);
  expect(() => joined.predict(matrix([1, 0], 2))).toThrow(/Pass records/);
});
