// A row has one answer, whether it is a line of a file or a record, and however the model was trained.
import { autoType, csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import * as moot from "../../src/index.ts";
import { parseInputs, parseTable } from "../../src/io/index.ts";

const line = (row) =>
  [
    row % 9 ? (row * 37) % 101 : ["", "NA", "?"][(row % 27) / 9],
    `2024-0${1 + (row % 9)}-1${row % 7} 10:${10 + (row % 50)}:00.${row % 10}Z`,
    ["Rome ", "Oslo", "Rome", " Bern", ""][row % 5],
    ["True", "False", "False", ""][row % 4],
    `00${row % 3}`,
  ].join();
const header = "size,sold,city,lift,zone";
const rows = Array.from({ length: 120 }, (_, row) => row);
const y = rows.map((row) => Math.sin(row) + (row % 5) + (row % 4) + (row % 3));
const inputs = [header, ...rows.map(line)].join("\n");
const table = parseTable(
  [`${header},y`, ...rows.map((row) => `${line(row)},${y[row]}`)].join("\n"),
  { categorical: ["zone"] },
);
const later = `${inputs}\n7,2025-01-01,ROME,false,2\n8,2023-05-05T01:00+02:00,Graz,TRUE,009`;

test.each([
  ["a file", table.X],
  ["text records", csvParse(inputs)],
])("a model trained on %s", (_, X) => {
  const model = moot.deserialize(
    moot.serialize(moot.extraTreesRegressor({ nEstimators: 8 }).fit(X, y)),
  );
  expect(model.columns.map(({ type }) => type)).toEqual([
    "number",
    "date",
    "category",
    "boolean",
    "category",
  ]);
  const expected = model.predict(parseInputs(later, { like: model }).X);
  const typed = csvParse(later, autoType);
  for (const form of [csvParse(later), typed, JSON.parse(JSON.stringify(typed))]) {
    expect(model.predict(form)).toEqual(expected);
  }
});
