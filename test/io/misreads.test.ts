import { expect, test } from "vitest";
import { parseInputs, parseTable } from "../../src/io/index.ts";
import { column, rowsOf } from "./helpers.ts";

function readAfter(trained, later) {
  const { layout } = parseTable(`x,y\n${trained},a\n${trained},b\n`);
  return parseInputs(`x\n${later}\n`, { like: JSON.parse(JSON.stringify(layout)) }).X.data[0];
}

test.each([
  ["12%", "0.15", 0.15],
  ["0.12", "15%", 0.15],
  ["120%", "150%", 1.5],
  ["$12", "15", 15],
  ["12", "$15", 15],
  ["12%", "n/a", NaN],
])("after %s in training, %s is %d", (trained, later, value) => {
  expect(readAfter(trained, later)).toBe(value);
});

test.each([
  ["12%", "15", 'Write it with "%"'],
  ["12", "15%", "Write it without a unit"],
  ["$12", "15 €", 'Write it with "$"'],
])("after %s in training, %s is refused", (trained, later, advice) => {
  expect(() => readAfter(trained, later)).toThrow(
    `"${later}" is in another unit than training's numbers. ${advice}`,
  );
});

test("empty rows get a note only where they part rows from their lines", () => {
  expect(parseInputs("\na,b\n1,2\n3,4\n\n,\n").notes).toEqual([]);
  const { notes, lines } = parseInputs("a,b\n1,2\n,\n\n3,4\n");
  expect(notes).toEqual(["Skipped 2 empty rows inside the table."]);
  expect([...lines]).toEqual([2, 5]);
});

test("cellsAt gives chosen columns", () => {
  expect(parseInputs("a,b,c\n1,2,03\n4,5,06\n").cellsAt([1], ["c", 0])).toEqual([["06", "4"]]);
});

test("dashes under the header are no row, but further down they are missing values", () => {
  expect([...parseInputs("a,b\n-,\n1,2\n-,-\n3,4\n").lines]).toEqual([3, 4, 5]);
});

test("an id that becomes the target by coming last gets a note", () => {
  const text = "x,id\n1,a7\n2,b8\n3,c9\n";
  expect(parseTable(text).notes).toEqual([expect.stringContaining("looks like an id")]);
  expect(parseTable(text, { target: "id" }).notes).toEqual([]);
});

test.each([
  ["x;y\n1.200,5;a\n3.400,25;b\n", undefined],
  ["x;y\n12,5;a\n3400;b\n", undefined],
  ["x;y\n1.200;a\n950;b\n", "," as const],
])("after the decimal comma of %j, 5.900 is not taken for 5.9", (text, decimal) => {
  const like = JSON.parse(JSON.stringify(parseTable(text, { decimal }).layout));
  expect(() => parseInputs("x\n5.900\n", { like })).toThrow("Set the decimal option");
  expect(parseInputs("x\n5.900\n", { like, decimal: "," }).X.data[0]).toBe(5900);
  expect(parseInputs("x\n5.9\n", { like }).X.data[0]).toBe(5.9);
});

test.each([
  ["Wednesday, January 31, 2024", Date.UTC(2024, 0, 31)],
  ["Wed, 31 Jan 2024 10:30:00 GMT", Date.UTC(2024, 0, 31, 10, 30)],
  ["March 2024", Date.UTC(2024, 2)],
  ["Mar-2024", Date.UTC(2024, 2)],
  ["Jan-24", Date.UTC(2024, 0)],
  ["Sep '98", Date.UTC(1998, 8)],
  ["03/2024", Date.UTC(2024, 2)],
  ["2024-Q2", Date.UTC(2024, 3)],
  ["Q4 2023", Date.UTC(2023, 9)],
  ["2024-Mar-05", Date.UTC(2024, 2, 5)],
  ["Mar-05-2024", Date.UTC(2024, 2, 5)],
  ["Jan 24", "Jan 24"],
  ["Model 2024", "Model 2024"],
])("%s is read as %s", (text, value) => {
  expect(column([text])).toEqual([value]);
});

test("dates above numbers are column names", () => {
  const inputs = parseInputs("shop,2024-01,Feb 2024\na,1,2\nb,3,4\na,5,6\n");
  expect(inputs.header).toEqual(["shop", "2024-01", "Feb 2024"]);
  expect(rowsOf(inputs)[0]).toEqual(["a", 1, 2]);
});

test.each(["", "Title,,\n"])("a remark beside a narrow table does not hide its header", (title) => {
  const { y } = parseTable(`${title}a,y,\n1,p,\n2,q,\n3,q,check\n4,p,\n`, { target: "y" });
  expect(y).toEqual(["p", "q", "q", "p"]);
});

test("skipping past the end is not called an empty file", () => {
  expect(() => parseTable("a,y\n1,p\n", { skipLines: 5 })).toThrow("nothing below line 5");
});

const numbered = (name, cell) =>
  parseTable(
    `${name},x,y\n${Array.from({ length: 20 }, (_, row) => `${cell(row)},${row % 3},${row < 10}\n`).join("")}`,
  );

test.each(["No.", "S.No", "ID_number", "Serial number"])(
  "%s is left out only if it counts the rows",
  (name) => {
    expect(numbered(name, (row) => row + 1).X.names).toEqual(["x"]);
    expect(numbered(name, (row) => row * row).X.names).toEqual([name, "x"]);
  },
);

test.each([
  ["#.5 kg", 1.5, 3.5],
  ["#,5m²", 1.5, 3.5],
  ["CHF #'000", 1000, 3000],
  ["#:30", 1.5, 3.5],
  ["#:15:00 PM", 13.25, 15.25],
  ["KLM #", "KLM 1", "KLM 3"],
  ["#k", "1k", "3k"],
])("a column of %s starts with %s, and a later file gives %s", (form, first, later) => {
  const cell = (number) => `"${form.replace("#", number)}"`;
  const table = numbered("v", (row) => cell(1 + (row % 12)));
  expect(rowsOf(table)[0][0]).toBe(first);
  const like = JSON.parse(JSON.stringify(table.layout));
  expect(rowsOf(parseInputs(`v,x\n${cell(3)},0`, { like }))).toEqual([[later, 0]]);
});

test("amounts in several units are never read as one", () => {
  const { notes } = numbered("v", (row) => `${row % 15} ${row % 15 ? "kg" : "g"}`);
  expect(notes).toEqual([expect.stringContaining("write it in one unit")]);
  const { layout } = numbered("v", (row) => `${row % 15} kg`);
  expect(() => parseInputs("v,x\n500 g,0", { like: layout })).toThrow('"500 g" is not a number');
});

test.each([
  ["38 55 68 69 99 04", [1938, 1955, 1968, 1969, 1999, 2004]],
  ["50 62", [1950, 1962]],
  ["24 39 54", [2024, 2039, 2054]],
  ["99", [1999]],
])("the years %s stay together, also in a later file", (years, expected) => {
  const cells = years.split(" ").map((year) => `1/31/${year}`);
  const { layout, X } = parseInputs(`v\n${cells.join("\n")}`);
  expect([...X.data]).toEqual(expected.map((year) => Date.UTC(year, 0, 31)));
  for (const [at, cell] of cells.entries())
    expect(column([cell], { like: layout })).toEqual([X.data[at]]);
});

test.each([
  ["East Total,,30", "West Total,,12", "Grand Total,,42"],
  ["Subtotal,,30", "Subtotal,,12", "Total,,42"],
  ["East,Total,30", "West,Total,12", "Total,,42"],
  ["Total for East,,30.1", ",Sum:,12", ""],
])("subtotals such as %s are no data", (east, west, all) => {
  const text = `area,item,sales\nEast,a,10\nEast,b,20\n${east}\nWest,a,12\n${west}\n${all}\n`;
  const { y, notes } = parseTable(text, { task: "regression" });
  expect(y).toEqual([10, 20, 12]);
  expect(notes).toEqual([expect.stringContaining("Skipped the totals on line 4 and")]);
  expect([...parseInputs(text).skippedAbove]).toEqual([[5, 1]]);
});

test("a category called Total Loss is data, though one of its rows happens to be a sum", () => {
  const text = "damage,cars\nMinor,1\nMinor,1\nTotal Loss,2\nMinor,3\nTotal Loss,1\nTotal Loss,\n";
  expect(parseInputs(text).X.rows).toBe(6);
});

test("regression takes a target of dates, and says why it refuses one of words", () => {
  const task = "regression";
  expect(parseTable("x,y\n1,1970-01-02\n2,1970-01-01\n", { task }).y).toEqual([86_400_000, 0]);
  expect(() => parseTable("x,y\n1,no\n2,yes\n", { task })).toThrow("regression needs numbers");
});
