import fc from "fast-check";
import { expect, it } from "vitest";
import { parseInputs, parseTable } from "../../src/io/index.ts";
import { rowsOf } from "./helpers.ts";

const header = `% A comment
@RELATION 'a test'
@attribute 'the size' REAL % a remark
@Attribute note string
@attribute day date "dd/MM/yyyy HH:mm Z"
@attribute class{no, 'it\\'s 5%', "?", No}
@data
`;
const file = `${header}1.5, 'a, b\\n', "02/01/2024 03:00 +0100", 'it\\'s 5%' % why
?\tNA\t?\t'?', {0.5}

{1 NA}, {3}
{0 -2e1, 2 ?, 3 No}
`;

it("reads quoting, comments, missing values, every type, sparse rows and weights", () => {
  const table = parseTable(file);
  expect(table.X.names).toEqual(["the size", "note", "day"]);
  expect(rowsOf(table)).toEqual([
    [1.5, "a, b\n", Date.UTC(2024, 0, 2, 2)],
    [null, "NA", null],
    [0, "NA", 0],
    [-20, null, null],
  ]);
  expect(table.y).toEqual(["it's 5%", "?", "no", "No"]);
  expect(table.sampleWeight).toEqual([1, 0.5, 3, 1]);
  expect([...table.lines]).toEqual([8, 9, 11, 12]);
  expect(rowsOf(parseTable(file, { like: table.layout }))).toEqual(rowsOf(table));
});

it("reads CSV like ARFF, and ARFF like CSV", () => {
  const arff = "@relation r\n@attribute a {1,2}\n@attribute y {0,1}\n@data\n2,1\n1,0";
  const csv = "a,y\n2.0,1\n1,0";
  expect(parseTable(csv, { like: parseTable(arff).layout }).y).toEqual(["1", "0"]);
  expect(rowsOf(parseInputs(arff, { like: parseTable(csv).layout }))).toEqual([[2], [1]]);
});

it.each([
  [`${header}x,a,?,no`, /Line 8: "the size" is "x", but it must be a finite number/],
  [`${header}1,a,?,NO`, /"class" is "NO", but it must be one of/],
  [`${header}1,a,'31/02/2024 00:00 +0000',no`, /must be a date/],
  [`${header}1,a,?`, /expected a value for "class"/],
  [`${header}1,{,?,no`, /expected a value for "note"/],
  [`${header}1,a,?,no,5`, /to end after 4 values/],
  [`${header}1,'a,?,no`, /never closed/],
  [`${header}{1 a, 0 2}`, /Indices must rise/],
  [`${header}{4 a}`, /from 0 to 3/],
  [`${header}{0 1}, {-1}`, /weight is "-1"/],
  ["@relation r\n@attribute bag relational", /relational attribute/],
  ["@relation r\n@attribute d date YYYY", /not supported/],
  ["@relation r\n@attribute a real", /no @data/],
])("refuses bad file %#", (text, message) => expect(() => parseTable(text)).toThrow(message));

it("refuses a small sparse file that stands for a huge table", () => {
  const attributes = Array.from({ length: 20_000 }, (_, n) => `@attribute a${n} real\n`).join("");
  expect(() => parseTable(`${attributes}@data\n${"{}\n".repeat(20_000)}`)).toThrow(/limits/);
});

it("reads back any values, dense or sparse", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab ,'\"\\%{}?\n\té") });
  const row = fc.tuple(
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
    text,
    fc.boolean(),
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (rows) => {
      const lines = rows.map(([x, y, isSparse]) => {
        const quoted = JSON.stringify(y);
        return isSparse ? `{${x ? `0 ${x},` : ""}1 ${quoted}}` : `${x},${quoted}`;
      });
      const table = parseTable(
        `@attribute x real\n@attribute y string\n@data\n${lines.join("\n")}`,
      );
      expect([[...table.X.data], table.y]).toEqual([rows.map(([x]) => x), rows.map(([, y]) => y)]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it("gives a sound table or a TreemootError for any damage", () => {
  const insert = fc.constantFrom(
    "",
    ..."{}',\"%?\\\n 9-aZ\0",
    "@data",
    "1e999",
    "date",
    "@attribute ",
  );
  const edit = fc.tuple(fc.nat(file.length), fc.nat(4), insert);
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce(
        (t, [at, cut, part]) => t.slice(0, at) + part + t.slice(at + cut),
        file,
      );
      try {
        const table = parseTable(text);
        return rowsOf(table).length === table.y.length && !table.X.data.includes(Infinity);
      } catch (error: any) {
        return error.name === "TreemootError";
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
