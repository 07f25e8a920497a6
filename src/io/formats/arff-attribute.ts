import { show, showList } from "../../core/errors.ts";
import { dateParser } from "./arff-dates.ts";
import type { Tokens } from "./arff-tokens.ts";
import type { RawCell } from "./grid.ts";
import type { ColumnType } from "../layout.ts";

/** One column of an ARFF file. */
export interface Attribute {
  readonly name: string;
  readonly type: ColumnType;
  /** The value of a cell that a sparse row leaves out. */
  readonly zero: RawCell;
  /** What a cell may hold, in words. */
  readonly allowed: string;
  /** A cell's value; NaN if it is not allowed. */
  read(text: string): RawCell;
}

/** Where the hundred years start that a column's two-digit years stand for. */
export type FirstYearOf = (name: string) => number;

const ISO_FORMAT = "yyyy-MM-dd'T'HH:mm:ss";

/** A finite decimal number, or NaN. `Number` alone would also take "", "0x1F" and "Infinity". */
export function readDecimal(text: string): number {
  const value = /^[-+]?[\d.][\d.e+-]*$/i.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** Reads what follows `@attribute`. */
export function readAttribute(tokens: Tokens, firstYearOf: FirstYearOf): Attribute {
  const name = tokens.word("the attribute's name");
  if (tokens.take("{")) return { name, ...readNominal(tokens) };
  const type = tokens.word("the attribute's type");
  if (/^(?:numeric|real|integer)$/i.test(type)) {
    // Older files give a range, as in "real [0, 1]", which Weka passes over too.
    if (!/[[(]/.test(tokens.peek())) readEnd(tokens);
    return { name, type: "number", zero: 0, allowed: "a finite number", read: readDecimal };
  }
  if (/^string$/i.test(type)) {
    readEnd(tokens);
    return { name, type: "category", zero: NaN, allowed: "text", read: (text) => text };
  }
  if (/^date$/i.test(type)) return { name, ...readDateFormat(tokens, firstYearOf(name)) };
  throw tokens.error(
    /^relational$/i.test(type)
      ? `${show(name)} is a relational attribute, which is not supported. Flatten it first.`
      : `${show(type)} is not a type. Use numeric, real, integer, string, date or {a, b}, ` +
          "and put quotes around a name with spaces.",
  );
}

/** A declaration may end in the attribute's weight, as in {2.5}, for which trees have no use. */
function readEnd(tokens: Tokens): void {
  if (tokens.take("{")) {
    const weight = tokens.word("the attribute's weight");
    if (Number.isNaN(readDecimal(weight))) throw tokens.error(`${show(weight)} is not a weight.`);
    tokens.expect("}");
  }
  tokens.expect("");
}

function readNominal(tokens: Tokens): Omit<Attribute, "name"> {
  const values = new Set<string>();
  while (!tokens.take("}")) {
    values.add(tokens.word('a value or "}"'));
  }
  readEnd(tokens);
  const [zero = NaN] = values;
  const allowed = `one of ${showList([...values])}`;
  return { type: "category", zero, allowed, read: (text) => (values.has(text) ? text : NaN) };
}

function readDateFormat(tokens: Tokens, firstYear: number): Omit<Attribute, "name"> {
  const format = "{".includes(tokens.peek()) ? ISO_FORMAT : tokens.word("a date format");
  readEnd(tokens);
  const read = dateParser(format, firstYear);
  if (read) return { type: "date", zero: 0, allowed: `a date of the form ${show(format)}`, read };
  throw tokens.error(
    `the date format ${show(format)} is not supported. Its letters must be among GyMLdEaHkKhmsSXZ.`,
  );
}
