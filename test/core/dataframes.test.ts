import * as arrow from "apache-arrow";
import * as aq from "arquero";
import { describe, expect, test } from "vitest";
import { toSource } from "../../src/core/data/features.ts";
import * as moot from "../../src/index.ts";

const records = Array.from({ length: 300 }, (_, row) => ({
  size: row % 13 ? ((row * 37) % 101) / 4 : null,
  rooms: BigInt(row % 5),
  sold: row % 17 ? new Date(Date.UTC(2024, 0, (row * 7) % 90)) : null,
  lift: row % 3 === 0,
  city: ["Rome", "Tromsø", null, "Oslo"][(row % 7) % 4],
}));
const y = records.map(
  ({ size, rooms, sold, lift, city }) =>
    size + Number(rooms) + +sold / 1e9 + +lift + (city?.length ?? 0),
);
const columns = Object.fromEntries(
  Object.keys(records[0]).map((name) => [name, records.map((record) => record[name])]),
);
const arrowOf = (text, date) => {
  const types = {
    size: new arrow.Float64(),
    rooms: new arrow.Int64(),
    sold: date,
    lift: new arrow.Bool(),
    city: text,
  };
  return new arrow.Table(
    Object.fromEntries(
      Object.entries(types).map(([name, type]) => [
        name,
        arrow.vectorFromArray(columns[name], type),
      ]),
    ),
  );
};
const plain = arrowOf(new arrow.Utf8(), new arrow.TimestampMicrosecond());
const coded = arrowOf(
  new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()),
  new arrow.DateDay(),
);
const inChunks = (table) => table.slice(0, 3).concat(table.slice(3, 101), table.slice(101));
const shuffled = [
  ...records.map((record, at) => ({ ...record, at })),
  { ...records[1], at: -1 },
].reverse();

const forest = moot.randomForestRegressor({ nEstimators: 4 });
const model = forest.fit(records, y);

describe.each([
  ["columns", columns],
  [
    "typed columns",
    {
      ...columns,
      size: Float64Array.from(columns.size, (size) => size ?? NaN),
      rooms: BigInt64Array.from(columns.rooms),
    },
  ],
  ["Arrow", plain],
  ["Arrow in chunks", inChunks(plain)],
  ["Arrow with large text", arrowOf(new arrow.LargeUtf8(), new arrow.DateMillisecond())],
  ["Arrow with a dictionary, in chunks", inChunks(coded)],
  ["Arrow from a file", arrow.tableFromIPC(arrow.tableToIPC(coded))],
  ["Arquero", aq.from(records)],
  [
    "Arquero, filtered and ordered",
    aq.from(shuffled).filter("d.at >= 0").orderby("at").select(aq.not("at")),
  ],
  ["Arquero from Arrow", aq.fromArrow(arrow.tableToIPC(plain))],
])("%s", (_, X) => {
  test("train and predict as records do", async () => {
    expect(moot.serialize(forest.fit(X, y))).toEqual(moot.serialize(model));
    expect(model.predict(X)).toEqual(model.predict(records));
    expect((await moot.fitAsync(forest, X, y)).predict(records)).toEqual(model.predict(records));
  });

  test("are split, shuffled and labelled as records are", () => {
    const outcome = (inputs) => {
      const { train, test: held } = moot.trainTestSplit(inputs, y);
      const near = moot.kNeighborsRegressor().fit(train.X, train.y);
      const learner = moot.activeLearner({ estimator: forest, pool: inputs });
      learner.teach([1, 2, 3, 4, 5], y.slice(1, 6));
      return [
        moot.permutationImportance(near, held.X, held.y),
        learner.query({ count: 3, diverse: true }),
      ];
    };
    expect(outcome(X)).toEqual(outcome(records));
  });
});

test.each([
  ["columns", columns],
  ["Arrow", plain],
  ["Arquero", aq.from(records)],
])("a user's own code gets %s as records", async (_, X) => {
  const roomsOf = (rows) => rows.map(({ rooms }) => Number(rooms));
  const own = {
    fit(rows, targets) {
      expect(roomsOf(rows)).toHaveLength(targets.length);
      return { predict: roomsOf };
    },
  };
  const bagging = moot.baggingRegressor({ estimator: own, nEstimators: 2 }).fit(X, y);
  expect(bagging.predict(X)).toEqual(roomsOf(records));
  const stack = moot.stackingRegressor({
    estimators: [forest],
    finalEstimator: own,
    passthrough: true,
  });
  expect(stack.fit(X, y).predict(X)).toEqual(roomsOf(records));
  expect(await moot.fitAsync({ fit: roomsOf }, X, y)).toEqual(roomsOf(records));

  const strategy = (_, rows) => roomsOf(rows);
  const learner = moot.activeLearner({ estimators: [own, forest], pool: X, strategy });
  learner.teach([1, 2], y.slice(1, 3));
  expect(learner.labelled.X).toEqual(records.slice(1, 3));
  expect(learner.query().scores).toEqual([4]);
});

test("Arrow's decimals, half floats and fine timestamps keep their values", () => {
  const words = BigInt64Array.of(12345n, 0n, -7n, -1n);
  const table = new arrow.Table({
    price: arrow.makeVector(
      arrow.makeData({
        type: new arrow.Decimal(2, 10, 128),
        length: 2,
        data: new Uint32Array(words.buffer),
      }),
    ),
    half: arrow.vectorFromArray([1.5, null], new arrow.Float16()),
    count: arrow.vectorFromArray([null, 7], new arrow.Int8()),
    when: arrow.makeVector(
      arrow.makeData({
        type: new arrow.TimestampNanosecond(),
        data: BigInt64Array.of(1_706_659_200_001_999_999n, -1n),
      }),
    ),
  });
  expect(toSource(table).cut(Int32Array.of(0, 1))).toEqual({
    price: [123.45, -0.07],
    half: [1.5, null],
    count: Float64Array.of(NaN, 7),
    when: [new Date("2024-01-31T00:00:00.001Z"), new Date(-1)],
  });
});

test("extra columns are not read, and their order does not matter", () => {
  const { size, ...rest } = columns;
  expect(model.predict({ ...rest, data: records.map(() => ({})), rows: y, size })).toEqual(
    model.predict(records),
  );
  expect(model.predict(plain.slice(0, 0))).toEqual([]);
});

test.each([
  [{ ...columns, lift: [true] }, /"lift" has 1 values, but "size" has 300/],
  [{ ...columns, lift: true }, /"lift" is true, but it must be an array/],
  [records[0], /For a single record, pass \[record\]/],
  [plain.select(["size", "city"]), /no column "rooms"/],
  [plain.select(["size", "size"]), /two columns called "size"/],
  [
    { ...columns, size: new Float64Array(300).fill(Infinity, 299) },
    /row 299, column "size" is Infinity/,
  ],
])("bad columns %# are refused", (X, message) => {
  expect(() => model.predict(X)).toThrow(message);
});
