// Files as other programs save them, and values that are not what they seem.
import { describe, expect, test } from "vitest";
import { parseInputs, parseTable } from "../../src/io/index.ts";
import { column, rowsOf } from "./helpers.ts";

const times = <T>(count: number, make: (row: number) => T) =>
  Array.from({ length: count }, (_, row) => make(row));
const file = (header: string, count: number, make: (row: number) => string) =>
  [header, ...times(count, make)].join("\n");
const notesOn = (cells: unknown[]) =>
  parseInputs(file("v,w", cells.length, (row) => `${cells[row]},1`)).notes.join(" ");

describe("row numbers", () => {
  const numbered = (name: string, number: (row: number) => number) =>
    file(`${name},a,y`, 40, (row) => `${number(row)},${row % 7},${row < 20 ? "p" : "q"}`);

  test.each(["rownames", "X", "rowid", "...1", "obs"])("under %s are left out", (name) => {
    for (const number of [(row) => row, (row) => row + 1, (row) => row + 1 + (row >> 3)]) {
      const { X, notes } = parseTable(numbered(name, number));
      expect(X.names).toEqual(["a"]);
      expect(notes.join()).toContain(name);
    }
  });

  test("are left out with no header, in training and after", () => {
    const text = numbered("", (row) => row + 1).replace(/.*\n/, "");
    const { X, layout } = parseTable(text);
    expect(X.columns).toBe(1);
    expect(parseTable(text, { like: layout }).X.data).toEqual(X.data);
  });

  test("are not years, a kept column or a lone input", () => {
    expect(parseTable(numbered("year", (row) => 1980 + row)).X.columns).toBe(2);
    expect(parseTable(numbered("day", Number), { keep: ["day"] }).X.columns).toBe(2);
    expect(parseTable(file("x,y", 40, (row) => `${row},${row}.5`)).X.columns).toBe(1);
  });
});

test("a rare open end is a level among a few counts, and its bound among many", () => {
  const counts = times(120, (row) => (row === 1 ? "3+" : `${row % 3}`));
  expect(column(counts)).toEqual(counts);
  expect(notesOn(counts)).toContain("categories");
  const ages = ["90+", "<18", "80 or more", ...times(30, (row) => `${20 + row}`)];
  expect(column(ages).slice(0, 4)).toEqual([90, 18, 80, 20]);
  expect(notesOn(ages)).toContain('"90+" on line 2 as 90');
});

test("a rare pair of cases is merged, with a note", () => {
  const agents = times(400, (row) => (row < 4 ? "KO" : row < 9 ? "Ko" : "Quarry"));
  expect(notesOn(agents)).toContain('"KO" into "Ko"');
});

test("NA among codes is a category, or gets a note", () => {
  expect(column(["NA", "NB", "NB1", "KA2"])).toEqual(["NA", "NB", "NB1", "KA2"]);
  expect(notesOn(["NA", "UK", "Peru", "Chad", "UK"])).toContain('"NA" is read as missing');
  expect(notesOn(["NA", "Europe", "Asia", "Asia"])).toContain('"NA" is read as missing');
  expect(notesOn(["NA", "red", "red", "blue"])).toBe("");
});

test.each([
  [-200, (row) => row / 20 - 1, true],
  [-99.9, (row) => row / 4 - 5, true],
  [999, (row) => 20 + (row % 50), true],
  [-1, (row) => 7 * row, true],
  [-1, (row) => row % 3, false],
  [-20, (row) => (row % 40) - 19, false],
  [99, (row) => row % 98, false],
])("%d as a sentinel, case %#", (sentinel, other, isNoted) => {
  const notes = notesOn(times(100, (row) => (row % 9 ? other(row) : sentinel)));
  expect(notes.includes(`${sentinel} recurs`)).toBe(isNoted);
});

describe("the table's shape", () => {
  test.each([
    ["aligned", "  1.5  20.25  3\n 11.5   2.5   4 \n  2.5   7     5\n", {}],
    ["aligned, by name", "a     b  c\n1.5  20.25  3\n11.5 2.5 4\n2.5 7 5", { delimiter: " " }],
    ["aligned, then a tab", "1.5   20.25\t3\n11.5   2.5\t4\n2.5   7\t5", {}],
    ["R's row names", '"a","b","c"\n"1",1.5,20.25,3\n"2",11.5,2.5,4\n"4",2.5,7,5', {}],
    ["R's write.table", '"a" "b" "c"\n"x 1" 1.5 20.25 3\n"y" 11.5 2.5 4\n"z" 2.5 7 5', {}],
  ])("%s", (_, text, options) => {
    expect(rowsOf(parseInputs(text, options)).flat()).toEqual([
      1.5, 20.25, 3, 11.5, 2.5, 4, 2.5, 7, 5,
    ]);
  });

  test.each([
    "city\nNew York\nNew York",
    "start date\n31 Jan 2024\n2 Feb 2024",
    "net pay\n1 200\n3 400",
  ])("%j is one column", (text) => expect(parseInputs(text).header).toHaveLength(1));

  test("single spaces may enclose an empty cell", () => {
    const inputs = parseInputs("a b c\n1  3\n4 5 6\n7 8 9", { delimiter: " " });
    expect(rowsOf(inputs)[0]).toEqual([1, null, 3]);
  });

  test("pandas's numbered columns are a header", () => {
    const { X, y } = parseTable(",0,1\n0,1.5,2.5\n1,3.5,4.5\n2,5.5,6.5");
    expect([X.names, y]).toEqual([["0"], [2.5, 4.5, 6.5]]);
  });

  test("the error for two headers gives advice that works", () => {
    const text = file(
      ",V1,V2,T\nID,limit,age,late",
      12,
      (row) => `${row},500,${20 + row},${row % 2}`,
    );
    expect(() => parseTable(text, { target: "late" })).toThrow("the skipLines option to 1");
    expect(parseTable(text, { skipLines: 1 }).X.names).toEqual(["limit", "age"]);
  });
});

describe("encodings", () => {
  const text = "temp (°C),price\r\n1.5,€2\r\n2.5,€4\r\n";
  test.each([
    ["windows-1252", Buffer.from(text.replaceAll("€", "\x80"), "latin1")],
    ["utf-16le", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["utf-16be", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ])("%s", (encoding, bytes) => {
    expect(() => parseTable(bytes)).toThrow("the encoding option");
    expect(parseTable(bytes, { encoding })).toEqual(parseTable(text));
  });

  test("characters and line ends survive the cuts in a long file", () => {
    const long = `v,w\r\n${"€é,1\r\n".repeat(100_000)}`;
    const { X, lines } = parseInputs(Buffer.from(long));
    expect([X.categories![0], lines.at(-1)]).toEqual([["€é"], 100_001]);
  });

  test("an unknown one is refused", () => {
    expect(() => parseTable(text, { encoding: "ansi" })).toThrow(/encoding.*windows-1252/);
  });
});

describe("ARFF as Weka reads it", () => {
  test.each([
    ["numeric", "{p,q}", "1,,p\n,2,q"],
    ["numeric {2.5}", "{p,q} {0.5}", "1,p\n2,q"],
    ["integer (0,10)", "string {2}", "1,p\n2,q"],
  ])("%s, %s, %j", (a, c, rows) => {
    const { X, y } = parseTable(
      `@relation r\n@attribute a ${a}\n@attribute c ${c}\n@data\n${rows}`,
    );
    expect([...X.data, ...y]).toEqual([1, 2, "p", "q"]);
  });

  test.each([
    ["d/M/y", "2/1/20", "2020-01-02"],
    ["ss.S", "05.123", "1970-01-01T00:00:05.123Z"],
    ["ss.SSS", "05.7", "1970-01-01T00:00:05.007Z"],
    ["dd MMM yyyy", "02 January 2020", "2020-01-02"],
    ["dd.MM.yy", "02.01.2020", "2020-01-02"],
    ["yyMMdd", "500103", "1950-01-03"],
    ["EEE, MMMM d, ''yy h:mm a Z", "Thursday, Jan 2, '20 12:30 AM -0130", "2020-01-02T02:00Z"],
  ])("the date format %s", (format, text, iso) => {
    const { X } = parseInputs(`@relation r\n@attribute a date "${format}"\n@data\n"${text}"`);
    expect(X.data[0]).toBe(Date.parse(iso));
  });

  test("two-digit years are training's, whichever file is ARFF", () => {
    const arff = '@relation r\n@attribute Day date "dd.MM.yy"\n@data\n03.01.50\n03.01.30';
    const csv = "day\n03.01.50\n03.01.30";
    const yearsOf = (text, like) =>
      Array.from(parseInputs(text, { like }).X.data, (time) => new Date(time).getUTCFullYear());
    expect(yearsOf(csv, parseInputs(arff).layout)).toEqual([1950, 2030]);
    const births = parseInputs("day\n03.01.25\n03.01.55\n03.01.75\n03.01.95").layout;
    expect(yearsOf(arff, births)).toEqual([1950, 1930]);
    // As in a model file of format 1.
    const stored = { named: true, columns: [{ name: "Day", role: "input", type: "date" }] };
    expect(yearsOf(arff, stored)).toEqual([2050, 2030]);
  });
});
