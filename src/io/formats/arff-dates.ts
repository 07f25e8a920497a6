import { parse } from "date-fns/parse";

/** The letters of Java's SimpleDateFormat that mean the same to date-fns, and its zone, Z. */
const SUPPORTED = /^[GyMLdEaHkKhmsSXZ]+$/;
const FIELDS = ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds", "Milliseconds"];
/** Two-digit years fall in the hundred years around this one: 1969 to 2068, as in CSV. */
const PIVOT_YEAR = 2019;

/**
 * A function from text in a SimpleDateFormat `format` to milliseconds since 1970, or to NaN.
 * Gives `null` for a format that it cannot read.
 */
export function dateParser(format: string): ((text: string) => number) | null {
  const runs = format.match(/'[^']*'|([a-z])\1*/gi) ?? [];
  if (!runs.every((run) => run.startsWith("'") || SUPPORTED.test(run))) return null;
  const pattern = format.replace(/'[^']*'|Z+/g, (run) => (run.startsWith("'") ? run : "XX"));
  const reference = utcDate(Date.UTC(PIVOT_YEAR, 0));
  return (text) => {
    try {
      return parse(text, pattern, reference).getTime();
    } catch {
      // date-fns throws for fields that contradict each other, such as "HH" with "a".
      return NaN;
    }
  };
}

/** A date whose local time is UTC. date-fns then parses alike in every time zone. */
function utcDate(time: number): Date {
  class UtcDate extends Date {}
  const methods = UtcDate.prototype as unknown as Record<string, unknown>;
  for (const field of FIELDS) {
    methods[`get${field}`] = methods[`getUTC${field}`];
    methods[`set${field}`] = methods[`setUTC${field}`];
  }
  return new UtcDate(time);
}
