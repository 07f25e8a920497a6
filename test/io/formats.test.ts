// The files were written by pandas, pyarrow and openpyxl: see fixtures/make.py.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  parseInputs,
  parseInputsAsync,
  parseTable,
  parseTableAsync,
  readInputsAsync,
  readTable,
  readTableAsync,
} from "../../src/io/index.ts";
import { rowsOf } from "./helpers.ts";

const at = (name: string) => new URL(`fixtures/${name}`, import.meta.url);
const csv = readTable(at("loans.csv"));

test.each(readdirSync(at("")).filter((name) => /^loans.*(?<!csv)$/.test(name)))(
  "%s reads as the CSV does",
  async (name) => {
    const table = await readTableAsync(at(name));
    expect([table.X.names, rowsOf(table), table.y]).toEqual([csv.X.names, rowsOf(csv), csv.y]);
    const inputs = await readInputsAsync(at(name), { like: csv.layout });
    expect(inputs.X.data).toEqual(csv.X.data);
    expect(inputs.cellsAt([0], ["id", "city"])).toEqual([["901", "Oslo"]]);
  },
);

test("bytes of another realm are bytes", () => {
  const bytes = runInNewContext("Uint8Array").from(readFileSync(at("loans.csv")));
  expect(parseTable(bytes).y).toEqual(csv.y);
});

describe("workbooks", () => {
  test("rows keep their numbers, and the other sheets are named", async () => {
    const { lines, notes } = await readTableAsync(at("loans.xlsx"));
    expect([...lines]).toEqual([4, 5, 6, 7, 8]);
    expect(notes[0]).toMatch(/"Loans", "Shifts".*sheet option/);
    await expect(readTableAsync(at("loans.xlsx"), { sheet: "x" })).rejects.toThrow('"Shifts"');
  });

  test("times of day are hours", async () => {
    const { X } = await readTableAsync(at("loans.xlsx"), { sheet: "shifts" });
    expect([...X.data]).toEqual(Array.from({ length: 12 }, (_, hour) => hour + 0.5));
  });
});

describe("JSON", () => {
  test.each([
    '{"a":[1,2],"b":["x",null]}',
    '\uFEFF{ "count": 2,\r\n "results": [\r\n{"a":1,"b":"x"},\r\n{"a":"2"}\r\n] }',
    '{"a":1,"b":"x"}\r\n\r\n{"b":null,"a":2}\r\n',
    '[[1,"x"],[2,null]]',
    '[{"a": 1, "b": "x"}, {"a": 2, "b": NaN}]',
    '[1,"x"]\n[2,null]',
  ])("%j", (text) => expect(rowsOf(parseInputs(text)).flat()).toEqual([1, "x", 2, null]));

  test("a long id keeps its digits", () => {
    const inputs = parseInputs('{"id":12345678901234567891,"a":0.12345678901234568}');
    expect(inputs.cellsAt([0])).toEqual([["12345678901234567891", "0.12345678901234568"]]);
  });

  test("a nested value is refused only where it is used", () => {
    const text = '[{"a":1,"tags":["x"]}]';
    expect(() => parseInputs(text)).toThrow(/Row 1, column "tags".*ignore option/);
    expect(parseInputs(text, { ignore: ["tags"] }).X.names).toEqual(["a"]);
  });

  test.each([
    ['{"a":1}\n{"a":', /Line 2 is not valid JSON/],
    ['[{"a":1},]', /not valid JSON/],
    ['[{"a":1},3]', /row 2 is 3/],
    ['{"a":[1],"b":[1,2]}', /"b" has 2 values/],
    ['// rows\n[{"a":1}]', /not valid JSON/],
    ["[]", /no rows/],
  ])("refuses %j", (text, message) => expect(() => parseInputs(text)).toThrow(message));

  test("a header in brackets is no JSON", () => {
    expect(parseInputs("[a],[b]\n1,2").X.names).toEqual(["[a]", "[b]"]);
  });
});

describe("refusals", () => {
  test.each(["far-cell.xlsx", "long-run.parquet"])("%s stands for too much", async (name) => {
    await expect(readTableAsync(at(name))).rejects.toMatchObject({ code: "tooLarge" });
  });

  test("so does a workbook that unpacks to too much", async () => {
    const zip = Buffer.from(zipSync({ "xl/sheet.xml": randomBytes(300_000) }));
    zip.writeUInt32LE(2 ** 28 + 1, zip.indexOf("PK\x01\x02") + 24);
    await expect(parseTableAsync(zip)).rejects.toThrow("256 MiB");
  });

  test.each(["loans.xlsx", "loans-zstd.parquet"])("%s, cut short or not awaited", async (name) => {
    await expect(parseInputsAsync(readFileSync(at(name)).subarray(0, 900))).rejects.toThrow(
      "damaged",
    );
    expect(() => readTable(at(name))).toThrow("readTableAsync");
  });

  test("a compressed file is named as such", () => {
    expect(() => parseTable(gzipSync("a,b\n1,2"))).toThrow("compressed");
  });
});
