// JSON and JSON Lines, in the shapes that APIs, pandas, polars and R write.
import { tidy } from "../../core/data/text.ts";
import { show, TreemootError } from "../../core/errors.ts";
import { isRecord } from "../../core/options.ts";
import type { Settings } from "../options.ts";
import { counted } from "../wording.ts";
import { chunksOf, type Content, linesOf, LONGEST_ROW, piecesOf } from "./content.ts";
import { type CellGrid, checkSize, columnGrid, rawCell } from "./grid.ts";

/** A document is parsed whole, on the heap. JSON Lines are parsed one by one. */
const LONGEST_DOCUMENT = 2 ** 27;

/** Rows of any shape, each with its line or, in a document, its number. */
type Entries = () => Iterable<[line: number, row: unknown]>;

/** The first line and some more, unless that line is too long for a row. */
function openingOf(content: Content, settings: Settings): string {
  let opening = "";
  for (const chunk of chunksOf(content, settings)) {
    opening += chunk;
    if (/[\r\n]./.test(chunk) || opening.length > LONGEST_ROW) break;
  }
  return opening.trimStart();
}

export function isJson(content: Content, settings: Settings): boolean {
  return /^(?:\[\s*(?:[[{]|\]\s*$)|\{\s*["}]|\[[^\n]*,[^\n]*\]\s*\n\s*\[[-\d"])/.test(
    // Under a comment or a fence it is invalid JSON, but should be refused as that.
    openingOf(content, settings)
      .slice(0, 10_000)
      .replace(/^(?:(?:\/[/*]|#|```).*\s+)+/, ""),
  );
}

export function jsonGrid(content: Content, settings: Settings): CellGrid {
  // In a document, no value starts a line right after another has ended.
  if (/^[^\r\n]*[\]}]\s*[\r\n]\s*[[{]/.test(openingOf(content, settings))) {
    return rowGrid(function* () {
      for (const [line, text] of linesOf(piecesOf(content, settings))) {
        if (text.trim()) yield [line, parse(text, `Line ${line}`)];
      }
    }, "line");
  }
  if (content.length > LONGEST_DOCUMENT) {
    throw new TreemootError(
      "The file is larger than the limit of 128 MiB for one JSON document. Write it as JSON Lines.",
      { code: "tooLarge" },
    );
  }
  return documentGrid(parse([...chunksOf(content, settings)].join(""), "The file"));
}

function parse(text: string, subject: string): unknown {
  // JSON.parse would round a long id and refuse Python's NaN, so those are read as text.
  const exact = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)/.test(text)
    ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|[-+.\w]+/g, (token) =>
        /^-?(?:\d{16,}|NaN|Infinity)$/.test(token) ? `"${token}"` : token,
      )
    : text;
  try {
    return JSON.parse(exact.trim());
  } catch (cause) {
    throw new TreemootError(`${subject} is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

function documentGrid(document: unknown): CellGrid {
  const numbered =
    (rows: unknown[]): Entries =>
    () =>
      rows.map((row, at) => [at + 1, row]);
  if (Array.isArray(document)) return rowGrid(numbered(document), "row");
  const fields = document as Record<string, unknown>;
  const { columns, data } = fields;
  if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0]))
    return rowGrid(numbered(data), "row", columns.map(String));
  const values = Object.values(fields);
  // An API wraps its records, as in { "count": 2, "results": [{ … }, { … }] }.
  const wrapped = values.filter((value) => Array.isArray(value) && isRecord(value[0]));
  if (wrapped.length === 1) return rowGrid(numbered(wrapped[0] as unknown[]), "row");
  const names = Object.keys(fields);
  if (values.length > 0 && values.every(Array.isArray)) return columnGrid(names, values);
  if (values.length > 0 && values.every(isRecord)) {
    // pandas keys each column's values by the rows' index.
    const keyed = values as Record<string, unknown>[];
    const index = [...new Set(keyed.flatMap(Object.keys))];
    checkSize(index.length, names.length);
    return columnGrid(
      names,
      keyed.map((column) => index.map((key) => column[key])),
    );
  }
  return rowGrid(numbered([document]), "row");
}

/** Rows that are all records, or all arrays. A key that a record lacks is a missing value. */
function rowGrid(entries: Entries, rowName: "line" | "row", header?: string[]): CellGrid {
  const positions = new Map<string, number>();
  let areArrays: boolean | undefined;
  let width = header?.length;
  let rowCount = 0;
  for (const [line, row] of entries()) {
    areArrays ??= Array.isArray(row);
    if (areArrays ? Array.isArray(row) && row.length === (width ??= row.length) : isRecord(row)) {
      if (!areArrays) addKeys(positions, Object.keys(row as object));
      checkSize(++rowCount, width ?? positions.size);
      continue;
    }
    const expected = areArrays ? `an array of ${counted(width as number, "value")}` : "an object";
    throw new TreemootError(
      `The JSON in ${rowName} ${line} is ${show(row)}, but each row must be ${expected}.`,
    );
  }
  if (rowCount === 0) throw new TreemootError("The file has no rows.", { code: "noLabels" });
  const keys = [...positions.keys()];
  return {
    names: areArrays ? (header ?? new Array(width).fill("")) : keys.map(tidy),
    hasHeader: !areArrays || header !== undefined,
    rowName,
    scan(visit) {
      for (const [line, row] of entries()) {
        if (areArrays) visit((row as unknown[]).map(rawCell), line, 1);
        else {
          const cells = new Array(keys.length).fill(NaN);
          for (const [key, value] of Object.entries(row as object))
            cells[positions.get(key) as number] = rawCell(value);
          visit(cells, line, 1);
        }
      }
      return [];
    },
  };
}

function addKeys(positions: Map<string, number>, keys: readonly string[]): void {
  for (const key of keys) if (!positions.has(key)) positions.set(key, positions.size);
}
