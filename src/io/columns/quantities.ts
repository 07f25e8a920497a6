// Turns the cells of number and date columns into numbers, or says which cell stands in the way.
import { spellsMissing } from "../../core/data/text.ts";
import { show } from "../../core/errors.ts";
import type { ColumnCells, Word } from "./column-cells.ts";
import { type DateOrder, firstYearOf, readWrittenDate } from "../spelling/dates.ts";
import type { LayoutColumn } from "../layout.ts";
import { boundIn, type DecimalMark, type Sighting } from "../spelling/numbers.ts";

function cite({ intake }: ColumnCells, { text, line }: Sighting): string {
  return `${show(text.trim())} on ${intake.rowName ?? "line"} ${line}`;
}

/** The decimal mark of the file as a whole, if its number columns agree on one. */
export function commonMark(columns: readonly ColumnCells[]): DecimalMark | undefined {
  const hasPoint = columns.some(({ reader }) => reader.needsPoint);
  const hasComma = columns.some(({ reader }) => reader.needsComma);
  if (hasPoint === hasComma) return undefined;
  return hasPoint ? "." : ",";
}

/** What is known of a column's decimal mark, apart from its own cells. */
interface MarkHints {
  readonly given?: DecimalMark;
  readonly common?: DecimalMark;
  readonly delimiter?: string;
  /** Whether the column had a decimal comma in training. */
  readonly hadComma?: boolean;
}

/** A column's decimal mark: the one `given`, or that which it or else its file shows. */
export function settleMark(
  cells: ColumnCells,
  { given, common, delimiter, hadComma }: MarkHints,
): DecimalMark {
  const { needsPoint, needsComma, doubtful, hasDoubtfulComma } = cells.reader;
  const contrary = given === "." ? needsComma : needsPoint;
  if (given && contrary)
    throw cells.error(contrary, `is not a number with the decimal mark ${show(given)}.`);
  if (needsPoint && needsComma) {
    throw cells.error(
      needsComma,
      `has a decimal comma, but ${cite(cells, needsPoint)} has a decimal point. Use one of them.`,
    );
  }
  const mark = given ?? (needsPoint && ".") ?? (needsComma && ",") ?? common;
  if (mark) return mark;
  if (!doubtful) return ".";
  // 1.234 may well be over a thousand in a file with semicolons, or with tabs and beside 950.
  const hasHundreds = cells.numbers.some((value) => Number.isInteger(value) && value >= 100);
  const mayBeThousands = hadComma || delimiter === ";" || (delimiter === "\t" && hasHundreds);
  if (!hasDoubtfulComma && !mayBeThousands) return ".";
  throw cells.error(
    doubtful,
    `could have a decimal mark or a thousands separator. Set ${cells.intake.wording.name("decimal")} to "." or ",".`,
  );
}

function strayError(cells: ColumnCells, stray: Word, kind: string, isTypeFixed: boolean): Error {
  const advice = isTypeFixed
    ? `the column held ${kind}s in training. Correct it, or list it in ${cells.intake.wording.name("missing")}.`
    : `the column holds ${kind}s. Correct or remove it, list it in ${cells.intake.wording.name("missing")}, ` +
      `or list the column in ${cells.intake.wording.name("categorical")}.`;
  return cells.error(stray, `is not a ${kind}, but ${advice}`);
}

/** `isTypeFixed` says that the type comes from training, not from this file. */
export function toNumbers(cells: ColumnCells, isTypeFixed: boolean, notes: string[]): Float64Array {
  const bounds = cells.words.map((word) => {
    if (spellsMissing(word.text)) return NaN;
    const bound = cells.reader.readWritten(boundIn(word.text) ?? "", word.line);
    if (Number.isNaN(bound)) throw strayError(cells, word, "number", isTypeFixed);
    return bound;
  });
  const open = bounds.findIndex((bound) => !Number.isNaN(bound));
  if (open >= 0) {
    notes.push(
      `Column ${show(cells.intake.name)}: open-ended values are read as their bounds, such as ${cite(cells, cells.words[open])} as ${bounds[open]}.`,
    );
  }
  const { units, bare } = cells.reader;
  const [first, second = units.has("%") ? bare : undefined] = units.values();
  if (second)
    throw cells.error(
      second,
      `is in another unit than ${cite(cells, first)}. Use one unit in a column.`,
    );
  return cells.resolve(bounds);
}

/** How a number column is written, to hold later files against. */
export function notationOf({
  reader,
  numbers,
}: ColumnCells): Pick<LayoutColumn, "unit" | "hasDecimalComma" | "holdsShares"> {
  const [unit = ""] = reader.units.keys();
  const hasDecimalComma = reader.needsComma !== undefined || reader.mark === "," || undefined;
  return { unit, hasDecimalComma, holdsShares: !numbers.some((value) => Math.abs(value) > 1) };
}

/** 0.12 may stand for 12%, and 12 for $12. But 12 beside 12% would be a hundred times too large. */
export function checkUnit(cells: ColumnCells, trained: LayoutColumn): void {
  const { unit, holdsShares } = notationOf(cells);
  if (trained.unit === undefined || unit === trained.unit) return;
  if (unit === "" && (trained.unit !== "%" || holdsShares)) return;
  if (trained.unit === "" && (unit !== "%" || trained.holdsShares)) return;
  const { units, bare } = cells.reader;
  const [sighting = bare as Sighting] = units.values();
  const wanted = trained.unit === "" ? "without a unit" : `with ${show(trained.unit)}`;
  throw cells.error(
    sighting,
    `is in another unit than training's numbers. Write it ${wanted}, as they were.`,
  );
}

/** Dates as milliseconds since 1970. `trained` is the column as training had it. */
export function toDates(
  cells: ColumnCells,
  given?: DateOrder,
  trained?: LayoutColumn,
): { values: Float64Array; dateOrder?: DateOrder; firstYear?: number } {
  let dates = cells.words.map(({ text }) => readWrittenDate(text, trained?.firstYear));
  const firstYear = trained ? trained.firstYear : firstYearOf(dates);
  if (!trained) {
    dates = dates.map((date, at) =>
      date?.isYearShort ? readWrittenDate(cells.words[at].text, firstYear) : date,
    );
  }
  const shown: Partial<Record<DateOrder | "neither", Word>> = {};
  cells.words.forEach((word, at) => {
    const { dayFirst, monthFirst } = dates[at] ?? { dayFirst: NaN, monthFirst: NaN };
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) {
      if (!spellsMissing(word.text)) throw strayError(cells, word, "date", !!trained);
    } else if (Number.isNaN(monthFirst)) shown.dayFirst ??= word;
    else if (Number.isNaN(dayFirst)) shown.monthFirst ??= word;
    else if (dayFirst !== monthFirst) shown.neither ??= word;
  });
  const contrary = given === "dayFirst" ? shown.monthFirst : shown.dayFirst;
  if (given && contrary) throw cells.error(contrary, `is not a date in the order ${show(given)}.`);
  if (shown.dayFirst && shown.monthFirst) {
    throw cells.error(
      shown.monthFirst,
      `has the month first, but ${cite(cells, shown.dayFirst)} has the day first.`,
    );
  }
  const dateOrder =
    given ??
    (shown.dayFirst && "dayFirst") ??
    (shown.monthFirst && "monthFirst") ??
    trained?.dateOrder;
  if (shown.neither && !dateOrder) {
    throw cells.error(
      shown.neither,
      `could have the day or the month first. Set ${cells.intake.wording.name("dateOrder")} to "dayFirst" or "monthFirst".`,
    );
  }
  return {
    values: cells.resolve(dates.map((date) => date?.[dateOrder ?? "dayFirst"] ?? NaN)),
    dateOrder,
    firstYear,
  };
}
