import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadSegment } from "../../src/datasets/index.ts";
import { formatCsv, parseInputs, parseTable, readTable } from "../../src/io/index.ts";
import { rowsOf } from "./helpers.ts";

const clean = "size,city,class\n1.5,Oslo,yes\n-2,Rome,no\n,Oslo,no\n4,Rome,yes\n";
const rows = [
  [1.5, "Oslo"],
  [-2, "Rome"],
  [null, "Oslo"],
  [4, "Rome"],
];
const body = clean.slice(clean.indexOf("\n") + 1);

describe("files as people save them", () => {
  it.each(
    Object.entries({
      clean,
      "byte-order mark": `\uFEFF${clean}`,
      CRLF: clean.replaceAll("\n", "\r\n"),
      CR: clean.replaceAll("\n", "\r"),
      "mixed line ends": clean.replace("\n", "\r\n"),
      tabs: clean.replaceAll(",", "\t"),
      "decimal commas": clean.replaceAll(",", ";").replace(".", ","),
      "sep line": `sep=|\n${clean.replaceAll(",", "|")}`,
      title: `Sales, 2024\n\n${clean}`,
      "padded titles": `Sales,,\nBy:,us,\n,,\n${clean}`,
      "empty rows": clean.replaceAll("\n", "\n,,\n  \n"),
      "empty columns": clean.replace(/^(.+)$/gm, ",$1,,"),
      padding: clean.replaceAll(",", " , "),
      "padded quotes": clean.replace(/,(\w+)/g, ', "$1"'),
      "letter case": clean.replace("4,Rome,yes", "4,ROME,Yes."),
      "spelled missing": clean.replace("\n,", "\n#N/A,"),
      totals: `${clean}Total,,\n`,
      "two files joined": clean.replace("\n4", "\nsize,city,class\n4"),
      "row numbers": clean
        .trim()
        .split("\n")
        .map((line, at) => `${at || ""},${line}`)
        .join("\n"),
    }),
  )("%s", (_, text) => {
    for (const content of [text, new TextEncoder().encode(text)]) {
      const table = parseTable(content);
      expect([table.X.names, rowsOf(table), table.y]).toEqual([
        ["size", "city"],
        rows,
        ["yes", "no", "no", "yes"],
      ]);
    }
  });

  it.each([
    ["", /empty/],
    ["a,b\n", /no rows/],
    ["a:b\n1:2\n", /delimiter option/],
    [`${clean}5,Oslo\n`, /Line 6 .* has 2 cells, but line 1 has 3/],
    [`${clean}5,Oslo, Norway,no\n`, /Line 6 .* has 4 cells/],
    [`${clean}5,"Oslo,no\n6,Rome,no\n`, /Line 6 has a quote/],
    [`size,class\n${body}`, /Line 1 has 2 cells, but the rows below it have 3/],
    [`size,size,class\n${body}`, /Columns 1 and 2 are both named "size"/],
    [`size,city,class\ncm,,\n${body}`, /Line 2, column "size": "cm" is not a number/],
    [`${clean}1,"a\nb",no\n\noops,Rome,no`, /Line 9, column "size": "oops"/],
    ["2019,2020,class\n1,2,a\n3,4,a\n", /header option/],
    [new Uint8Array([97, 44, 98, 10, 233, 44, 49]), /not UTF-8/],
  ])("refuses %j", (content, message) => expect(() => parseTable(content)).toThrow(message));

  it("says what it skipped, and where each row was", () => {
    const { notes, lines } = parseTable(`Sales\n${clean}5,Oslo,\nTotal,,\n`);
    expect(notes.join()).toMatch(
      /"Sales".*totals on line 8.*1 row with no "class", first on line 7/,
    );
    expect([...lines]).toEqual([3, 4, 5, 6]);
  });

  it("loses no row of a file without a header", () => {
    const table = parseTable(body);
    expect([table.X.names, rowsOf(table)]).toEqual([undefined, rows]);
    expect(parseTable(`,,no\n${body}`).X.rows).toBe(5);
    expect(parseTable("a,x,p\nb,x,q\na,y,q\nb,y,p\n").X.rows).toBe(4);
    expect(parseTable("0,1,2\n5,6,7\n0,1,2\n").X.rows).toBe(2);
  });

  it("finds a header with gaps, and one whose rows are mostly empty", () => {
    expect(parseTable("a,,,d\n1,2,3,4\n5,6,7,8").X.names).toEqual(["a", "x1", "x2"]);
    expect(parseTable("a,,,d\n3,2,1,p\n5,6,7,q\n5,6,7,q").X.rows).toBe(3);
    expect(parseInputs("a,b,c\n1,,\n2,,\n").X.rows).toBe(2);
  });

  it("tells totals from a category called Total", () => {
    expect(parseTable("kind;y\nA;1.000,5\nA;2\nTotal;1.002,5").y).toEqual([1000.5, 2]);
    expect(parseTable("kind,y\nPart,1\nTotal,2\nPart,1\nTotal,3").X.rows).toBe(4);
    expect(parseTable("kind,y\nTotal,2\nPart,1\nTotal,3").X.rows).toBe(3);
    expect(parseTable("kind,x,y\nPart,4,0\nNone,5,1\nTotal,2,1").X.rows).toBe(3);
  });

  it("reads quoted line breaks across the pieces of a large file", () => {
    const text = `n,note,y\r\n${Array.from({ length: 30_000 }, (_, n) => `${n},"é\r\n""x"",\r\nz",a\r\n`).join("")}`;
    const table = parseTable(new TextEncoder().encode(text), { keep: ["n"] });
    expect(table.X.categories).toEqual([null, ['é\n"x",\nz']]);
    expect(table.lines).toHaveLength(30_000);
    expect(table.lines.every((line, n) => line === 2 + 3 * n && table.X.data[2 * n] === n)).toBe(
      true,
    );
  });

  it("reads a path, and names it in errors", () => {
    const table = readTable("data/segment-test.csv");
    expect({ X: rowsOf(table), y: table.y }).toEqual(loadSegment().test);
    expect(() => readTable("absent.csv")).toThrow("absent.csv: There is no such file.");
    expect(() => readTable("data/segment-test.csv", { target: "z" })).toThrow(/^data.*column "z"/);
  });

  it("gives a table or a TreemootError for any text", () => {
    const part = fc.constantFrom(...',,,;\t\n\n\r" .-%12a'.split(""), "NA", "1/2/2020", "Total");
    fc.assert(
      fc.property(fc.string({ unit: part, maxLength: 40, size: "max" }), (text) => {
        try {
          const { X, y } = parseTable(text);
          return X.rows === y.length && !y.includes(undefined as any);
        } catch (error: any) {
          return error.name === "TreemootError";
        }
      }),
      { seed: 1, numRuns: 1500 },
    );
  });
});

describe("formatCsv", () => {
  it("disarms formulas and leaves numbers alone", () => {
    expect(
      formatCsv([
        ["=1+1", "@a", "-2+3", " =x", "a;=b", "=a\nb"],
        [-2, "-2.5", "+", null, NaN, true],
      ]),
    ).toBe(`"'=1+1","'@a","'-2+3","' =x","a;=b","'=a\nb"\n-2,-2.5,+,,,true\n`);
  });

  it("writes what reads back as the same categories", () => {
    const { layout } = parseTable('a,y\n=x,1\n"b,""c",0');
    const text = formatCsv([
      ["a", "y"],
      ["=x", 1],
      ['b,"c', 0],
    ]);
    expect(rowsOf(parseInputs(text, { like: layout }))).toEqual([["=x"], ['b,"c']]);
  });
});
