import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { csvFormat, csvParse } from "d3-dsv";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readDate } from "../../src/core/data/text.ts";
import * as moot from "../../src/index.ts";

const tree = moot.decisionTreeRegressor();
const alone = (cells) => cells.map((x) => ({ x }));
/** A tree that answers with the place of the training cell that it takes a cell for. */
const placer = (cells, options = {}) => {
  const model = moot.decisionTreeRegressor(options).fit(alone(cells), [...cells.keys()]);
  return (...asked) => model.predict(alone(asked));
};
const columnOf = (cells, options = {}) =>
  moot.decisionTreeRegressor(options).fit(alone(cells), [...cells.keys()]).columns[0];
const count = (length) => Array.from({ length }, (_, at) => at);

afterEach(() => vi.unstubAllEnvs());

describe("the type of a column", () => {
  test.each([
    [["3.5", " -2 ", "1e3", "", "NA", "?"], "number", null],
    [["", "1", 2, 3n], "number", null],
    [["2024-01-31", "2024-02-01 10:30", "null"], "date", null],
    [["2024-01-31", new Date(0)], "date", null],
    [[runInNewContext("new Date(5)")], "date", null],
    [["TRUE", "false", true, "NA"], "boolean", [false, true]],
    [["007", "12"], "category", ["007", "12"]],
    [["9007199254740993", "1"], "category", ["1", "9007199254740993"]],
    [["1", "2", "3+"], "category", ["1", "2", "3+"]],
    [["0x10", "Infinity"], "category", ["0x10", "Infinity"]],
    [["Rome ", "Rome", "", "NA", "Aa", "AA"], "category", ["AA", "Aa", "NA", "Rome"]],
    [["", null], "category", []],
  ])("%#: is read off its cells", (cells, type, categories) => {
    expect(columnOf(cells)).toMatchObject({ type, categories });
  });

  test("is a category where categorical says so, and then keeps every digit", () => {
    const cells = ["3.5", 2n ** 53n + 1n, 4n, new Date(0)];
    expect(columnOf(cells, { categorical: ["x"] }).categories).toEqual([
      4,
      "1970-01-01T00:00:00.000Z",
      "3.5",
      "9007199254740993",
    ]);
    expect(placer(cells, { categorical: ["x"] })(...cells)).toEqual([0, 1, 2, 3]);
  });

  test.each([
    [
      [...count(20).map(String), "unknown"],
      /row 20, column "x" is "unknown", but that column holds numbers/,
    ],
    [
      [...count(20).map((day) => `2024-02-${day + 10}`), "2024-02-30"],
      /"2024-02-30", but that column holds dates/,
    ],
    [count(20).map((at) => `$${at}`), /row 0.*treemoot\/io/],
    [count(20).map((at) => (990 + at).toLocaleString("en")), /row 10.*"1,000".*treemoot\/io/],
    [count(20).map((at) => `${at + 1}/01/2024`), /treemoot\/io/],
    [count(20).map((at) => `${at + 1}-Jan-24`), /treemoot\/io/],
    [count(20).map((at) => `March ${at + 1}, 2024`), /treemoot\/io/],
    [count(20).map((at) => String(new Date(1e9 * at))), /treemoot\/io/],
    [count(20).map((at) => new Date(1e9 * at).toUTCString()), /treemoot\/io/],
  ])("%#: is not taken for categories because of a stray or a local spelling", (cells, message) => {
    expect(() => columnOf(cells)).toThrow(message);
    expect(columnOf(cells, { categorical: ["x"] }).categories).toHaveLength(cells.length);
  });

  test("is that of the whole, for a bag that happens to hold only digits", () => {
    const X = alone([..."1212121212", "3+"]);
    const estimator = { fit: (rows, y) => tree.fit(rows, y) };
    const bagging = moot.baggingRegressor({ estimator, nEstimators: 12 }).fit(X, count(11));
    const columns = bagging.members.map((member) => member.columns[0]);
    expect(columns.some(({ categories }) => !categories.includes("3+"))).toBe(true);
    expect(bagging.predict(X)).toHaveLength(11);
  });
});

test("records from d3.csvParse give the model that typed records do", () => {
  const typed = count(60).map((row) => ({
    size: row % 11 ? ((row * 37) % 60) / 8 : null,
    sold: new Date(Date.UTC(2024, 0, (row * 7) % 60)),
    lift: row % 3 === 0,
    city: ["Rome", "Oslo", null][(row % 7) % 3],
  }));
  const y = typed.map(({ size, sold, lift }) => size + sold.getUTCDate() + 9 * +lift);
  const forest = moot.randomForestRegressor({ nEstimators: 5 });
  expect(moot.serialize(forest.fit(csvParse(csvFormat(typed)), y.map(String)))).toEqual(
    moot.serialize(forest.fit(typed, y)),
  );
});

describe("a cell to predict", () => {
  test.each(["UTC", "Asia/Tokyo", "America/Los_Angeles"])("is the same date in %s", (zone) => {
    vi.stubEnv("TZ", zone);
    const noon = Date.UTC(2024, 0, 31, 12);
    const place = placer([noon - 1, noon, noon + 1].map((time) => new Date(time)));
    const spellings = [
      new Date(noon),
      noon,
      BigInt(noon),
      "2024-01-31T12:00",
      "2024-01-31 12:00:00",
      "2024-01-31T12:00:00.000999Z",
      "2024-01-31 13:00:00+01",
      "2024-01-31T06:30-0530",
      " 2024-01-31 12:00:00 UTC",
    ];
    expect(place(...spellings)).toEqual(spellings.map(() => 1));
  });

  test("any instant's ISO text is that instant", () => {
    const dates = fc.date({
      min: new Date("0001-01-01"),
      max: new Date("9999-12-31"),
      noInvalidDate: true,
    });
    fc.assert(
      fc.property(dates, (date) => readDate(date.toISOString()) === date.getTime()),
      { seed: 1 },
    );
  });

  test("is matched with a category whatever its padding, case or type", () => {
    expect(placer(["Oslo", "Rome", "Café"])("rome ", "ROME", "Cafe\u0301")).toEqual([1, 1, 2]);
    expect(placer(["001", "003", "007"])(3, 7n, "3", "3.0")).toEqual([1, 2, 1, 1]);
    expect(placer([1, 2, 3], { categorical: ["x"] })("2", 3n)).toEqual([1, 2]);
    expect(placer(["No", "Yes"])(true, false, 1, "TRUE")).toEqual([1, 0, 1, 1]);
    expect(placer([false, true])("True", 1, 0n, "f")).toEqual([1, 1, 0, 0]);
  });

  test("is missing if it is blank, unseen or could be either of two categories", () => {
    expect(placer(["Aa", "AA", null])("Aa", "AA", "aa", "", "b")).toEqual([0, 1, 2, 2, 2]);
    expect(placer(["001", "002", null])(99, "099")).toEqual([2, 2]);
    expect(placer([1, 2, null])("", " ", "N/A", "2")).toEqual([2, 2, 2, 1]);
  });

  test.each([
    [[1, 2], "abc"],
    [[1, 2], "1.200,50"],
    [[1, 2], "0x10"],
    [[1, 2], "1e999"],
    [[1, 2], true],
    [[1, 2], new Date(0)],
    [[new Date(0)], "31/01/2024"],
    [[new Date(0)], "2023-02-29"],
    [[new Date(0)], "2024-01-01T25:00"],
    [[new Date(0)], "20240131"],
    [[new Date(0)], Infinity],
    [[true, false], "maybe"],
    [[true, false], 2],
    [["Rome"], 5],
    [["Rome"], new Date(0)],
    [["Rome"], {}],
  ])("%#: is refused if it cannot be of the column's type", (cells, cell) => {
    expect(() => placer(cells)(null, cell)).toThrow(
      expect.objectContaining({ name: "TreemootError", row: 1, column: "x" }),
    );
  });
});

describe("a file's details", () => {
  const trained = (values, details, categories = null) => {
    const X = {
      data: Float64Array.from(values),
      rows: values.length,
      columns: 1,
      names: ["x"],
      categories: [categories],
      details: [details],
    };
    const fitted = tree.fit(X, [...values.keys()]);
    const model = moot.deserialize(moot.serialize(fitted));
    expect(model.columns).toEqual(fitted.columns);
    expect(model.columns[0]).toMatchObject(details);
    return (...cells) => model.predict(alone(cells));
  };

  test("make numbers dates, and keep their notation", () => {
    const place = trained([0, 86_400_000], { type: "date", notation: { order: ["day"] } });
    expect(place("1970-01-02", new Date(0))).toEqual([1, 0]);
  });

  test("allow the column's own unit, and no other", () => {
    const place = trained([0.01, 0.07, 0.2], { unit: "%" });
    expect(place("7%", "20 %", 0.07, "0.01")).toEqual([1, 2, 1, 0]);
    for (const cell of [3, "3", 3n])
      expect(() => place(cell)).toThrow(/Write "3%", or the share 0.03/);
    expect(trained([5, 12], { unit: "$" })("$12", 12)).toEqual([1, 1]);
    expect(() => trained([5, 12], { unit: "kg" })("12 g")).toThrow(/numbers in "kg"/);
  });

  test("keep a sentinel missing", () => {
    const place = trained([1, 2, NaN], { missing: ["-999", "Refused"] });
    expect(place(-999, "-999.0", "refused", -998)).toEqual([2, 2, 2, 0]);
  });

  test("refuse text that a decimal comma makes ambiguous", () => {
    const place = trained([1.2, 1200], { hasDecimalComma: true });
    expect(place(1.2, "1200", "1.25")).toEqual([0, 1, 0]);
    expect(() => place("1.200")).toThrow(/two readings/);
  });

  test("keep declared categories, and their letter case on request", () => {
    expect(trained([0, 1, NaN], {}, ["1", "2"])(2, 1.6)).toEqual([1, 2]);
    expect(trained([0, 1, NaN], { spelling: "keepCase" }, ["a", "b"])("b ", "B")).toEqual([1, 2]);
  });
});

test("a model from format 1 converts nothing, even when it is saved again", () => {
  const old = moot.deserialize(
    readFileSync(new URL("../persistence/fixtures/forest.moot", import.meta.url)),
  );
  for (const model of [old, moot.deserialize(moot.serialize(old))]) {
    const row = model.columns.map(({ categories }) => categories?.[0] ?? 1);
    const text = row.findIndex((cell) => typeof cell === "string");
    const number = model.columns.findIndex(({ type }) => type === "number");
    const answer = (column, cell) => model.predictProba([row.with(column, cell)]);
    expect(answer(text, `${row[text]} `)).toEqual(answer(text, null));
    expect(moot.checkInputs(model, [row.with(text, `${row[text]} `)])).toMatchObject([
      { kind: "unseenCategory" },
    ]);
    for (const cell of ["1", "", 1n]) expect(() => answer(number, cell)).toThrow(/holds number/);
  }
});

test("an active learner keeps dates and bigints through JSON, and gives them back", () => {
  const pool = count(20).map((day) => ({
    when: new Date(Date.UTC(2024, 0, day)),
    size: BigInt(day % 3),
  }));
  const options = { estimator: moot.randomForestRegressor({ nEstimators: 5 }), pool };
  const learner = moot.activeLearner(options);
  learner.teach([0, 9], ["1.5", 2n]);
  learner.teachRows([pool[19]], [3]);
  const resumed = moot.activeLearner({
    ...options,
    state: JSON.parse(JSON.stringify(learner.save())),
  });
  expect(resumed.labelled).toMatchObject({ X: [pool[0], pool[9], pool[19]], y: [1.5, 2, 3] });
  expect(resumed.remaining).toHaveLength(17);
  expect(resumed.query({ count: 3, diverse: true })).toEqual(
    learner.query({ count: 3, diverse: true }),
  );
});

test("a range and a gap are found in whichever row they are", () => {
  for (const odd of count(40)) {
    const X = count(40).map((row) => (row === odd ? [-50, 50, null] : [0, 0, 0]));
    const { columns } = tree.fit(X, count(40));
    expect(columns.slice(0, 2).flatMap(({ range }) => range)).toEqual([-50, 0, 0, 50]);
    expect(columns.map(({ hasMissing }) => hasMissing)).toEqual([false, false, true]);
  }
});
