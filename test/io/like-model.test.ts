// A model knows how its training file was read, so a line and a record give it the same row.
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  decisionTreeRegressor,
  deserialize,
  randomForestRegressor,
  serialize,
} from "../../src/index.ts";
import { parseInputs, parseTable } from "../../src/io/index.ts";
import { treemoot, workspace } from "../cli/helpers.ts";

const lines = Array.from({ length: 40 }, (_, row) => {
  const [day, rate] = [1 + ((row * 7) % 28), 1 + (row % 20)];
  const city = ["Rome ", "oslo", "Oslo"][row % 3];
  return `${900 + row};${day + rate + row},5;${day}/03/55;${rate}%;${city};${row % 2 ? "True" : "False"};${row % 5 || -999}`;
});
const text = ["id;price;born;rate;city;insured;rooms", ...lines].join("\n");
const table = parseTable(text, { target: "price", task: "regression", missing: ["-999"] });
const model = deserialize(
  serialize(randomForestRegressor({ nEstimators: 10 }).fit(table.X, table.y)),
);
const later = (cells: string) =>
  parseInputs(`born;rate;city;insured;rooms\n${cells}`, { like: model }).X;
const { file } = workspace();

test("a saved model reads its training file as training did", () => {
  const again = parseTable(text, { like: model });
  expect([again.X.data, again.y, again.target]).toEqual([table.X.data, table.y, "price"]);
  const headless = parseTable(lines.join("\n"), { like: model, header: false });
  expect([headless.X.data, headless.y]).toEqual([table.X.data, table.y]);
});

test("a line, a line of JSON and a record agree", () => {
  const record = {
    born: new Date("1955-03-02"),
    rate: 0.03,
    city: "ROME ",
    insured: true,
    rooms: -999,
  };
  const X = later("02/03/55;3%;Rome;TRUE;-999");
  expect([...X.data]).toEqual([+record.born, 0.03, 0, 1, NaN]);
  for (const born of [record.born, +record.born])
    expect(parseInputs(JSON.stringify({ ...record, born }), { like: model }).X.data).toEqual(
      X.data,
    );
  expect(model.predict([record])).toEqual(model.predict(X));
});

test.each([
  ["02/03/55;3;Rome;True;1", /"rate".*another unit/],
  ["02/03/55;3%;Rome;maybe;1", /"insured".*not true or false/],
])("refuses %s", (cells, message) => expect(() => later(cells)).toThrow(message));

test("the command reads dates for a program's model, from a table or from records", async () => {
  const records = [2020, 2021].map((year) => ({ born: new Date(`${year}-06-01`) }));
  const fromRecords = decisionTreeRegressor().fit(records, [1, 2]);
  const predicted = async (fitted, content) =>
    (await treemoot(["predict", file("m", serialize(fitted)), file("new.csv", content)])).out;
  expect(await predicted(fromRecords, "born\n31 May 2021\n")).toBe("prediction\n2\n");
  expect(await predicted(model, text)).toBe(`prediction\n${model.predict(table.X).join("\n")}\n`);
});

test("a file of format 1 from the command is still read by its stored layout", async () => {
  // A tree that tells January (a) from June (b), trained on dates with the day first.
  const old = join(import.meta.dirname, "../cli/fixtures/format-1.model");
  const rows = file("days.csv", "day,rate\n06/01/2024,5%\n01/06/2024,5%");
  expect((await treemoot(["predict", old, rows])).out).toBe("prediction\na\nb\n");
});
