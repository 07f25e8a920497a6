// Amounts whose unit is a word, and times of day. One cell cannot tell 12 kg from flat 12 B; a column can.

/** The unit of times such as 13:45 and 1:45:30 pm, which are read as hours. */
export const CLOCK = "h:mm";
const TIME = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?:\s?([ap])\.?m\.?)?$/i;
const SUFFIXED = /^[-−+]?\d(?:[\d.,'’\s]*\d)?\s?([\p{L}°][\p{L}°²³/. ]{0,9})$/u;
const PREFIXED = /^([A-Z]{3})\s?[-−]?\d[\d.,'’\s]*$/;
const LONGEST_AMOUNT = 40;

/** The unit that a text would have as an amount: "kg", "CHF" or "h:mm". */
export function unitOf(text: string): string | undefined {
  if (text.length > LONGEST_AMOUNT) return undefined;
  if (TIME.test(text)) return CLOCK;
  // The k of 12k is part of the number.
  return /\d[kKMB]$/.test(text) ? undefined : (SUFFIXED.exec(text) ?? PREFIXED.exec(text))?.[1];
}

/** The unit that all of `texts` have, if they are amounts. */
export function sharedUnit(texts: readonly string[]): string | undefined {
  const unit = unitOf(texts[0]);
  if (unit === undefined || !texts.every((text) => unitOf(text) === unit)) return undefined;
  // Letters in front make a code, such as KLM 1234, unless they name a currency.
  const isCode = texts[0].startsWith(unit) && !Intl.supportedValuesOf("currency").includes(unit);
  return isCode ? undefined : unit;
}

/** A time in hours, or NaN. */
export function readTime(text: string): number {
  const [, hours, minutes, seconds = 0, half] = TIME.exec(text) ?? [];
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return hour + Number(minutes) / 60 + Number(seconds) / 3600;
}
