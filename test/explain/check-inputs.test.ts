import fc from "fast-check";
import { expect, test } from "vitest";
import * as moot from "../../src/index.ts";

const tree = moot.decisionTreeClassifier();
const X = [
  { age: 20, city: "Oslo", joined: "2024-01-01", debt: null },
  { age: 60, city: "Rome", joined: "2024-06-30", debt: 5 },
];
const model = moot.deserialize(moot.serialize(tree.fit(X, [0, 1])));

test("finds unseen categories, new gaps and values out of range", () => {
  const batch = [
    { age: 61, city: "rome ", joined: new Date("2025-01-01"), debt: null },
    { age: "", city: "Bern", joined: "2024-03-01", debt: 5 },
    { age: -1, city: "N/A", joined: "2024-06-30", debt: 5 },
  ];
  const findings = moot.checkInputs(model, batch);
  expect(findings).toMatchObject([
    { kind: "newGap", column: "age", rows: [1], values: [] },
    { kind: "outOfRange", column: "age", rows: [0, 2], values: [61, -1] },
    { kind: "unseenCategory", column: "city", rows: [1], values: ["Bern"] },
    { kind: "newGap", column: "city", rows: [2] },
    { kind: "outOfRange", column: "joined", rows: [0], values: ["2025-01-01T00:00:00.000Z"] },
  ]);
  expect(findings[1].message).toBe(
    `Column "age": 2 rows have a value outside training's 20 to 60: 61, -1.`,
  );
});

test("finds nothing in the training rows, whose range is hardly wider than they are", () => {
  const cells = fc.array(fc.double({ noNaN: true, noDefaultInfinity: true }), { minLength: 1 });
  const property = fc.property(cells, (values) => {
    const rows = values.map((value) => [value]);
    const fitted = moot.deserialize(
      moot.serialize(
        tree.fit(
          rows,
          values.map(() => 0),
        ),
      ),
    );
    expect(moot.checkInputs(fitted, rows)).toEqual([]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const [low, high] = fitted.columns[0].range;
    expect(Math.max(least - low, high - most)).toBeLessThanOrEqual(
      (most - least || Math.abs(most)) / 50,
    );
  });
  fc.assert(property, { seed: 1 });
});

test("takes for new only what no member of a committee saw", () => {
  const members = ["Oslo", "Rome"].map((city) => tree.fit([[city]], [0]));
  expect(moot.checkInputs(moot.committee(members), [["Oslo"], ["Bern"], ["Rome"]])).toMatchObject([
    { kind: "unseenCategory", column: 0, rows: [1] },
  ]);
});

test("refuses what predict refuses, and what is no fitted model", () => {
  expect(() => moot.checkInputs(model, [{ ...X[0], age: "old" }])).toThrow(/"age" is "old"/);
  expect(() => moot.checkInputs(tree, X)).toThrow(/needs a fitted model/);
});
