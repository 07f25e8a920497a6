import { show } from "../errors.ts";
import { isDate, toLabel } from "./cells.ts";
import type { Column, ColumnDetails } from "./column.ts";
import { exactNumber, isLabel, type Label } from "./labels.ts";
import { categoryMatcher, spellsBoolean, truthOf } from "./match-category.ts";
import { fold, readDate, readNumber, spellsMissing, tidy } from "./text.ts";

/** Gives a cell that is not missing its number, which may be NaN, or says why it has none. */
export type CellReader = (cell: unknown) => number | string;

/** So many short texts of a column are remembered, as a variant spelling mostly recurs. */
const REMEMBERED = 1024;
const LONGEST_REMEMBERED = 100;
const MAY_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2}\.\d{3}$/;
export const LOCAL_ADVICE = "For local spellings, read the file with treemoot/io.";

/** Whether every finite number in this column stands for itself. */
export function takesAnyNumber({ categories, unit, missing }: Column): boolean {
  return categories === null && unit !== "%" && !missing?.length;
}

export function cellReader(column: Column): CellReader {
  if (column.spelling === "strict") return strictReader(column);
  if (column.categories) return remembering(categoryReader(column, column.categories));
  return column.type === "date" ? remembering(dateReader(column)) : numberReader(column);
}

/** Whether a label is one of the column's own spellings of a missing value. */
function sentinelTest({ missing = [] }: ColumnDetails): (label: Label) => boolean {
  if (missing.length === 0) return () => false;
  const texts = new Set(missing.map((text) => fold(tidy(text))));
  const numbers = new Set(missing.map(readNumber).filter(Number.isFinite));
  return (label) =>
    typeof label === "number" ? numbers.has(label) : texts.has(fold(tidy(String(label))));
}

/** Whether a label that is no category of the column says that there is no value. */
export function gapTest(column: ColumnDetails): (label: Label) => boolean {
  if (column.spelling === "strict") return () => false;
  const isSentinel = sentinelTest(column);
  return (label) => isSentinel(label) || (typeof label === "string" && spellsMissing(tidy(label)));
}

function numberReader(column: Column): CellReader {
  const { unit = "", hasDecimalComma, range = [0, 0] } = column;
  const [isSentinel, isGap] = [sentinelTest(column), gapTest(column)];
  const wrongType = `that column holds numbers${unit && ` in ${show(unit)}`}.`;
  // 3 beside training's 1% to 20% would be a hundred times too large.
  const largest = Math.max(-range[0], range[1]);
  const limit = unit !== "%" ? Infinity : largest > 1 ? 2 * largest : 1;
  const checked = (value: number): number | string => {
    if (isSentinel(value)) return NaN;
    if (Math.abs(value) <= limit) return value;
    return `that column holds percentages. Write "${value}%", or the share ${value / 100}.`;
  };
  const readPlain = (text: string): number =>
    hasDecimalComma && MAY_BE_THOUSANDS.test(text) ? NaN : readNumber(text);
  const readAmount = (text: string): number => {
    if (!unit || !(text.startsWith(unit) || text.endsWith(unit))) return NaN;
    const digits = text.replace(unit, "").trim();
    const value = readPlain(digits);
    // Moving the point rounds once, and a division would round twice.
    return unit === "%" && !Number.isNaN(value) ? readNumber(`${digits}e-2`) : value;
  };
  return (cell) => {
    if (typeof cell === "bigint") {
      const value = exactNumber(cell);
      if (!Number.isNaN(value)) return checked(value);
      return "no number equals it. Round it with Number(), or list the column in categorical.";
    }
    if (typeof cell !== "string")
      return Number.isFinite(cell) ? checked(cell as number) : wrongType;
    let value = readPlain(cell);
    if (!Number.isNaN(value)) return checked(value);
    const text = tidy(cell);
    if (isGap(text)) return NaN;
    if (!Number.isNaN((value = readPlain(text)))) return checked(value);
    if (!Number.isNaN((value = readAmount(text)))) return isSentinel(value) ? NaN : value;
    if (MAY_BE_THOUSANDS.test(text)) {
      return `training had decimal commas, so it has two readings. Pass a number. ${LOCAL_ADVICE}`;
    }
    return /\d/.test(text) ? `${wrongType} ${LOCAL_ADVICE}` : wrongType;
  };
}

function dateReader(column: Column): CellReader {
  const isGap = gapTest(column);
  return (cell) => {
    let time = NaN;
    if (isDate(cell)) time = cell.getTime();
    else if (typeof cell === "bigint") time = exactNumber(cell);
    else if (isLabel(cell) && isGap(cell)) return NaN;
    else if (typeof cell === "string") time = readDate(tidy(cell));
    else if (typeof cell === "number") time = cell;
    if (Number.isFinite(time)) return time;
    return `that column holds dates. Pass a Date, or ISO 8601 text such as "2024-01-31". ${LOCAL_ADVICE}`;
  };
}

function categoryReader(column: Column, categories: readonly Label[]): CellReader {
  const match = categoryMatcher(categories, column.spelling);
  const [isSentinel, isGap] = [sentinelTest(column), gapTest(column)];
  const wrongType = `that column holds ${column.type === "boolean" ? "boolean" : typesOf(categories)} values.`;
  let kinds: Set<string> | undefined;
  // What is unlike every category, such as 5 among cities, is a mistake and not merely unseen.
  const isPlausible = (cell: unknown, label: Label): boolean => {
    if (column.type === "boolean") return truthOf(label) !== undefined;
    kinds ??= new Set(categories.flatMap((category) => [typeof category, kindOf(category)]));
    return kinds.size === 0 || kinds.has(typeof cell) || kinds.has(kindOf(label));
  };
  return (cell) => {
    const label = toLabel(cell);
    if (label === undefined) return wrongType;
    if (isSentinel(label)) return NaN;
    return match(label) ?? (isGap(label) || isPlausible(cell, label) ? NaN : wrongType);
  };
}

/** What a label says, whatever its JavaScript type. */
function kindOf(label: Label): string {
  const text = tidy(String(label));
  if (!Number.isNaN(readNumber(text))) return "number";
  if (!Number.isNaN(readDate(text))) return "date";
  return spellsBoolean(text) ? "boolean" : "string";
}

function strictReader({ categories }: Column): CellReader {
  const types = new Set(categories?.map((category) => typeof category) ?? ["number"]);
  const wrongType = `that column holds ${[...types].join(" or ")} values.`;
  return (cell) =>
    isLabel(cell) && (types.has(typeof cell) || types.size === 0) ? NaN : wrongType;
}

function typesOf(categories: readonly Label[]): string {
  return [...new Set(categories.map((category) => typeof category))].join(" or ");
}

function remembering(read: CellReader): CellReader {
  const known = new Map<unknown, number | string>();
  return (cell) => {
    if (
      typeof cell === "object" ||
      (typeof cell === "string" && cell.length > LONGEST_REMEMBERED)
    ) {
      return read(cell);
    }
    let value = known.get(cell);
    if (value === undefined) {
      if (known.size === REMEMBERED) known.clear();
      known.set(cell, (value = read(cell)));
    }
    return value;
  };
}
