import { readDate } from "../../core/data/text.ts";

/** Whether 01/02/2024 is in February (`"dayFirst"`) or in January (`"monthFirst"`). */
export type DateOrder = "dayFirst" | "monthFirst";

/** Milliseconds since 1970 under each order; NaN where that order gives no real date. */
export interface WrittenDate extends Readonly<Record<DateOrder, number>> {
  readonly year: number;
  /** Whether the year was written with two digits. */
  readonly isYearShort: boolean;
}

/** A column of two-digit years is taken to be centred in the hundred years from this one. */
const EARLIEST_MIDDLE = 1945;
const LONGEST_DATE = 60;
const TIME =
  /(?:T|,? )(\d\d?):(\d\d(?::\d\d(?:[.,]\d+)?)?) ?([ap]m)? ?(?:Z|UTC|GMT)?([-+]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_AND_MONTH = /^((?:19|20)\d\d)[-/](0[1-9]|1[0-2])$/;
const MONTH_AND_YEAR = /^(0?[1-9]|1[0-2])[-/]((?:19|20)\d\d)$/;
const YEAR_AND_QUARTER = /^((?:19|20)\d\d)[- /]?Q([1-4])$/i;
const QUARTER_AND_YEAR = /^Q([1-4])[- /]((?:19|20)\d\d)$/i;
const YEAR_AND_NAME = /^((?:19|20)\d\d)[- /]([a-z]{3,9})(?:[- /](\d\d?))?$/i;
const YEAR_LAST = /^(\d\d?)([-/])(\d\d?)\2(\d{4}|\d\d)$/;
// Short forms with dots, such as 1.2.10, are more often version numbers.
const DOTTED = /^(?=.{8})(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i;
const NAME_AND_DAY = /^([a-z]{3,9})\.?[- /](\d\d?)(?:st|nd|rd|th)?,?[- /](\d{4}|\d\d)$/i;
// Spreadsheets write a month as Jan-24. With a space, the number is more often a day.
const NAME_AND_YEAR = /^([a-z]{3,9})\.?(?:[- /](?=19|20)(?=\d{4})|[-/]| ?['’])(\d{4}|\d\d)$/i;
const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /i;

/** Where nothing says otherwise, two-digit years run from here, as in POSIX. */
export const FIRST_YEAR = 1969;

/**
 * Reads a date, with or without a time; gives `null` for text of another shape. A time without a
 * zone counts as UTC, so that a file gives the same numbers on every machine.
 */
export function readWrittenDate(cell: string, firstYear: number = FIRST_YEAR): WrittenDate | null {
  if (cell.length > LONGEST_DATE) return null;
  const text = cell.normalize("NFKC").replace(WEEKDAY, "");
  const time = TIME.exec(text);
  const date = time ? text.slice(0, time.index) : text;
  const found = partsOf(date);
  if (!found) return null;
  const [written, month, day, isEitherWay] = found;
  if (month === null) return null;
  const isYearShort = written.length === 2;
  const year = isYearShort ? yearFrom(firstYear, Number(written)) : Number(written);
  const instant = (...rest: string[]): number => {
    const iso = [String(year).padStart(4, "0"), ...rest.map((part) => part.padStart(2, "0"))];
    return readDate(`${iso.join("-")}T${time ? isoTime(time) : "00:00Z"}`);
  };
  const dayFirst = instant(month, day);
  return { dayFirst, monthFirst: isEitherWay ? instant(day, month) : dayFirst, year, isYearShort };
}

function partsOf(
  date: string,
): [year: string, month: string | null, day: string, isEitherWay?: true] | null {
  const quarter = (number: string): string => String(3 * Number(number) - 2);
  let parts: RegExpExecArray | null;
  if ((parts = YEAR_FIRST.exec(date))) return [parts[1], parts[3], parts[4]];
  if ((parts = YEAR_LAST.exec(date))) return [parts[4], parts[3], parts[1], true];
  if ((parts = DOTTED.exec(date))) return [parts[3], parts[2], parts[1]];
  if ((parts = YEAR_AND_MONTH.exec(date))) return [parts[1], parts[2], "1"];
  if ((parts = MONTH_AND_YEAR.exec(date))) return [parts[2], parts[1], "1"];
  if ((parts = YEAR_AND_QUARTER.exec(date))) return [parts[1], quarter(parts[2]), "1"];
  if ((parts = QUARTER_AND_YEAR.exec(date))) return [parts[2], quarter(parts[1]), "1"];
  if ((parts = YEAR_AND_NAME.exec(date))) return [parts[1], monthNamed(parts[2]), parts[3] ?? "1"];
  if ((parts = DAY_AND_NAME.exec(date))) return [parts[3], monthNamed(parts[2]), parts[1]];
  if ((parts = NAME_AND_DAY.exec(date))) return [parts[3], monthNamed(parts[1]), parts[2]];
  if ((parts = NAME_AND_YEAR.exec(date))) return [parts[2], monthNamed(parts[1]), "1"];
  return null;
}

/** The year, among the hundred from `first`, that ends as `year` does. */
export function yearFrom(first: number, year: number): number {
  return first + ((((year - first) % 100) + 100) % 100);
}

/**
 * The first of the hundred years around a column's dates. No fixed century suits both dates of birth
 * and dates of maturity, so years of two digits are taken to lie as close together as they can.
 */
export function firstYearOf(dates: readonly (WrittenDate | null)[]): number | undefined {
  const known = dates.filter((date) => date !== null);
  const full = known.filter(({ isYearShort }) => !isYearShort);
  const years = [...new Set((full.length > 0 ? full : known).map(({ year }) => year))];
  if (years.sort((a, b) => a - b).length === 0) return undefined;
  if (full.length > 0) return Math.floor((years[0] + years[years.length - 1]) / 2) - 49;
  const gaps = years.map((year, at) => (years[at + 1] ?? years[0] + 100) - year);
  const widest = Math.max(...gaps);
  const first = years[gaps.indexOf(widest)] + Math.ceil(widest / 2);
  return yearFrom(EARLIEST_MIDDLE - 50, first);
}

/** Whether the text is a real date under either order. */
export function isDate(text: string): boolean {
  const date = readWrittenDate(text);
  return date !== null && !(Number.isNaN(date.dayFirst) && Number.isNaN(date.monthFirst));
}

function isoTime([, hours, rest, half, zone = "Z"]: RegExpExecArray): string {
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : hours;
  return `${String(hour).padStart(2, "0")}:${rest}${zone}`;
}

/** The number, from 1, of the month with this English name, whole or short. */
export function monthNamed(name: string): string | null {
  const text = name.toLowerCase().replace(/^sept$/, "sep");
  const at = MONTHS.findIndex((month) => month === text || month.slice(0, 3) === text);
  return at < 0 ? null : String(at + 1);
}
