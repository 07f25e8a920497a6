import { describe, expect, test } from "vitest";
import { Dataset } from "../../src/core/data/dataset.ts";
import { Rows } from "../../src/core/data/rows.ts";

const schemaOf = (X) => Dataset.from(X, Array(X.length).fill(0), "regression").table().schema;
const gridOf = (rows: number, width: number, offset: number) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: width }, (_, column) => row * width + column + offset),
  );
const asRecords = (X) => X.map((row) => Object.fromEntries(row.map((x, at) => [`x${at}`, x])));

// Short, long, and too long to spread at once; of whole numbers and of fractions.
describe.each([
  [3, 0.5],
  [40, 0],
  [40, 0.5],
  [4100, 0],
])("rows of %d numbers from %d", (width, offset) => {
  const schema = schemaOf(gridOf(2, width, offset));
  const last = width - 1;
  const encode = (change: (row: unknown[]) => unknown) => {
    const X = gridOf(2, width, offset);
    change(X[1]);
    // Memory that an earlier prediction has used must not show through a hole.
    const room = new Float64Array(2 * width).fill(7);
    const { source, indices } = Rows.from(X);
    return source.encode(indices, schema, (() => room.buffer) as never);
  };

  test("are read as they are, frozen or not", () => {
    const expected = Float64Array.from(gridOf(2, width, offset).flat());
    expect(encode(() => {}).join()).toBe(expected.join());
    expect(encode(Object.freeze).join()).toBe(expected.join());
  });

  test("may have gaps and numbers as text", () => {
    for (const gap of [null, undefined, NaN, ""]) {
      expect(encode((row) => (row[last] = gap)).at(-1)).toBeNaN();
    }
    expect(encode((row) => Reflect.deleteProperty(row, last)).at(-1)).toBeNaN();
    expect(encode((row) => (row[last] = "2.5")).at(-1)).toBe(2.5);
  });

  test("have each bad cell named", () => {
    for (const bad of [Infinity, true, "0x10", [0.5], new Date(0)]) {
      expect(() => encode((row) => (row[last] = bad))).toThrow(`row 1, column ${last} is`);
    }
  });
});

test("wide records are read by name, and must have their keys", () => {
  const grid = gridOf(11, 130, 0.5);
  const X = asRecords(grid);
  const schema = schemaOf(X);
  X[9] = Object.fromEntries(Object.entries(X[9]).reverse());
  expect([...Rows.from(X).encoded(schema)]).toEqual(grid.flat());
  delete X[10].x77;
  expect(() => Rows.from(X).encoded(schema)).toThrow('row 10 has no key "x77"');
});

test("a bad cell far down a column is named by its row", () => {
  const schema = schemaOf([{ a: 1 }]);
  const a = Array.from({ length: 600 }, (_, row) => (row === 555 ? Infinity : row));
  expect(() => Rows.from({ a }).encoded(schema)).toThrow('row 555, column "a"');
});
