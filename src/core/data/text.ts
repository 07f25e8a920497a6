// The spellings that mean the same in every country. Local ones, such as 1.200,50, are io's.

const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const MONTH = /^(?:19|20)\d\d-\d\d$/;
const DATE =
  /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d)(?:(:\d\d)(?:[.,](\d+))?)? ?(?:Z|UTC|([-+]\d\d)(?::?(\d\d))?)?)?$/i;
const LONGEST_MISSING = 9;
const MISSING_MARKS = /^(?:|\?|\.|#?n\/a|n\.a|#na|<na>|<null>|\(null\)|\(blank\)|-|\\n|--+|[–—])$/;
const MISSING_WORDS = /^(?:na|-?nan|nat|null|none|nil|missing|undefined)$/;

/** Text without its padding and invisible characters, and with accents in one form. */
export function tidy(text: string): string {
  return text
    .replace(/[\0\u200B\u200E\u200F]/g, "")
    .trim()
    .normalize();
}

/** What all ways of typing one name or category share: "New  York." and "new york", 1.0 and 1. */
export function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/^'(?=[-+=@])/, "")
    .replace(/^(-?\d+)(?:\.0+|,00?)$/, "$1")
    .replace(/(?<=[\p{L}\d])\.$/u, "");
}

/** Whether tidy text stands for "no value" in a column of numbers or dates. */
export function spellsMissing(text: string): boolean {
  if (text.length > LONGEST_MISSING) return false;
  const folded = fold(text);
  return MISSING_MARKS.test(folded) || MISSING_WORDS.test(folded);
}

/** A finite decimal number, or NaN. `Number` alone would also take "", "0x1F" and "Infinity". */
export function readNumber(text: string): number {
  const value = NUMBER.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** ISO 8601 as whole milliseconds since 1970, or NaN. A time without a zone counts as UTC. */
export function readDate(text: string): number {
  const parts = DATE.exec(MONTH.test(text) ? `${text}-01` : text);
  if (!parts) return NaN;
  const [, date, day, time, seconds = ":00", fraction = "", hours = "+00", minutes = "00"] = parts;
  const midnight = Date.parse(date);
  // Some engines read 30 February as 1 March.
  if (new Date(midnight).getUTCDate() !== Number(day)) return NaN;
  if (!time) return midnight;
  const thousandths = fraction.padEnd(3, "0").slice(0, 3);
  return Date.parse(`${date}T${time}${seconds}.${thousandths}${hours}:${minutes}`);
}
