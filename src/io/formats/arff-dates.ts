// ARFF's date formats are those of Java's SimpleDateFormat, which JavaScript's date libraries read
// differently: there a field's width matters, and S is a fraction of a second.
import { monthNamed, yearFrom } from "../spelling/dates.ts";

/** Java's hundred years start 80 before the day it runs. Fixed, they give the same table every day. */
export const JAVA_FIRST_YEAR = 1947;
const ZONE = "Z|GMT|UTC|(?:GMT)?[-+]\\d\\d?(?::?\\d\\d)?";
const WORDS: Readonly<Record<string, string>> = {
  G: "AD|BC",
  M: "[a-z]{3,9}",
  E: "(?:sun|mon|tue|wed|thu|fri|sat)(?:day|sday|nesday|rsday|urday)?",
  a: "[AP]M",
  X: ZONE,
  Z: ZONE,
};
const RANGES = Object.entries({
  y: [1, 9999],
  H: [0, 23],
  k: [1, 24],
  K: [0, 11],
  h: [1, 12],
  m: [0, 59],
  s: [0, 59],
  S: [0, 999],
});

const isNumeric = (run = ""): boolean => /^(?:[ydHkKhmsS]+|MM?)$/.test(run);

/**
 * A function from text in `format` to milliseconds since 1970, or to NaN. Gives `null` for a format
 * that it cannot read. A year of two digits is one of the hundred from `firstYear`.
 */
export function dateParser(format: string, firstYear: number): ((text: string) => number) | null {
  const runs = (format.match(/'(?:[^']|'')*'|([a-zA-Z])\1*|./g) ?? []).map((run) =>
    /^L/.test(run) ? "M".repeat(run.length) : run,
  );
  const fields = runs.filter((run) => /^[a-z]/i.test(run));
  if (!fields.every((run) => isNumeric(run) || run[0] in WORDS)) return null;
  const parts = runs.map((run, at) => {
    // The count of letters matters only where it parts two numbers.
    if (isNumeric(run))
      return isNumeric(runs[at + 1]) ? `(\\d{${run.length}})` : " *(\\d{1,9})(?!\\d)";
    if (run[0] in WORDS) return ` *(${WORDS[run[0]]})`;
    const literal = run === "''" ? "'" : run.replace(/^'(.*)'$/, "$1").replaceAll("''", "'");
    return literal.replace(/[^\w\s]/g, "\\$&");
  });
  const pattern = new RegExp(`^${parts.join("")}$`, "i");
  const mayBeShort = fields.some((run) => /^yy?$/.test(run));
  return (text) => {
    const found = pattern.exec(text.replace(/ +/g, " "));
    if (!found) return NaN;
    const values = Object.fromEntries(fields.map((run, at) => [run[0], found[at + 1]]));
    if (mayBeShort && values.y.length === 2) values.y = String(yearFrom(firstYear, +values.y));
    return instantOf(values);
  };
}

/** From each letter's text. As in Java, what the format lacks is that of 1 January 1970. */
function instantOf(values: Readonly<Record<string, string | undefined>>): number {
  const isOutside = ([letter, [least, most]]: (typeof RANGES)[number]): boolean =>
    Number(values[letter]) < least || Number(values[letter]) > most;
  if (RANGES.some(isOutside)) return NaN;
  const { G = "AD", y = 1970, M = "1", d = 1, a = "AM", m = 0, s = 0, S = 0 } = values;
  const { H = values.k, h = values.K ?? 0, X = values.Z ?? "Z" } = values;
  const month = Number(monthNamed(M) ?? M) - 1;
  const date = new Date(0);
  date.setUTCFullYear(/BC/i.test(G) ? 1 - +y : +y, month, +d);
  if (date.getUTCMonth() !== month || date.getUTCDate() !== +d) return NaN;
  const hour = H === undefined ? (+h % 12) + (/PM/i.test(a) ? 12 : 0) : +H % 24;
  const [, sign = "+", hours = 0, minutes = 0] = /([-+])(\d\d?):?(\d\d)?$/.exec(X) ?? [];
  return date.setUTCHours(hour, +m - Number(sign + (60 * +hours + +minutes)), +s, +S);
}
