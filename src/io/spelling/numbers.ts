import { CLOCK, readTime, unitOf } from "./units.ts";

/** The character before a number's fraction. The other one may separate thousands. */
export type DecimalMark = "." | ",";

/** A number as people write it. A reading that the text does not allow is NaN. */
export interface WrittenNumber {
  /** The value if the decimal mark is a point. */
  readonly point: number;
  /** The value if the decimal mark is a comma. */
  readonly comma: number;
  /** A currency sign, "%" or "". */
  readonly unit: string;
}

const LONGEST_NUMBER = 400;
const DECORATED =
  /^([-+]?) ?((?:[A-Z]{1,2}(?=\$))?\p{Sc}|) ?(-?)([\d.,](?:[\d.,' ]*[\d.,])?)(?:e([-+]?\d+))? ?(\p{Sc}|%|)(-?)$/iu;
// Thousands come in threes or, as in India, in twos before the last three.
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:(?:[,' ]\d{3})+|(?:,\d\d)+,\d{3}))(?:\.(\d*))?$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/;

/** Reads 1,234.5, 1.234,5, 1 234, $12, 12 €, 12%, (12), 12- and −12; otherwise gives `null`. */
export function readWrittenNumber(cell: string): WrittenNumber | null {
  if (cell.length > LONGEST_NUMBER || /[²³¹⁰-₉]/.test(cell)) return null;
  const text = cell.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("’", "'");
  const parts = DECORATED.exec(text.replace(/^(\p{Sc}? ?)\((.*)\)$/u, "-$1$2"));
  if (!parts) return null;
  const [, sign, prefix, innerSign, digits, exponent = "0", suffix, lastSign] = parts;
  const signs = sign + innerSign + lastSign;
  if (signs.length > 1 || (prefix && suffix) || !/\d/.test(digits)) return null;
  const power = Number(exponent) - (suffix === "%" ? 2 : 0);
  const valueBy = (pattern: RegExp): number => {
    const [, whole, fraction = ""] = pattern.exec(digits) ?? [];
    if (whole === undefined) return NaN;
    const value = Number(`${signs}${whole.replace(/\D/g, "")}.${fraction}e${power}`);
    return Number.isFinite(value) ? value : NaN;
  };
  const [point, comma] = [valueBy(WITH_POINT), valueBy(WITH_COMMA)];
  return Number.isNaN(point) && Number.isNaN(comma)
    ? null
    : { point, comma, unit: prefix + suffix };
}

/** The number in an open-ended value such as 3+, <5 or "10 or more"; otherwise `undefined`. */
export function boundIn(text: string): string | undefined {
  const [, after, before] =
    /^(?:[<>]=?|[≤≥]|over|under|(?:more|less) than) ?(\S+)$|^(\S+?) ?(?:\+|(?:or|and) (?:more|less|over|under|older))$/i.exec(
      text.slice(0, LONGEST_NUMBER),
    ) ?? [];
  const bound = after ?? before;
  return bound && readWrittenNumber(bound) ? bound : undefined;
}

/** A cell, for a message. */
export interface Sighting {
  readonly text: string;
  readonly line: number;
}

const [SPACE, COMMA, MINUS, POINT, ZERO, LETTER_E] = [32, 44, 45, 46, 48, 101];
/** Up to this many digits, the digits and the power of ten are exact, so one division rounds rightly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = [
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/** Reads one column's numbers, and remembers what they show about how the column is written. */
export class NumberReader {
  /** The first number that makes sense only with a decimal point. */
  needsPoint?: Sighting;
  /** The first number that makes sense only with a decimal comma. */
  needsComma?: Sighting;
  /** The first number, such as 1,234, whose value depends on the mark. */
  doubtful?: Sighting;
  /** Whether a doubtful number has a comma. */
  hasDoubtfulComma = false;
  /** The first number other than 0 that has no unit. */
  bare?: Sighting;
  readonly units = new Map<string, Sighting>();
  /** Whether a number such as 007, or one too long for a double, would lose its spelling. */
  hasCodes = false;
  /** The mark by which doubtful numbers are read. */
  readonly mark: DecimalMark;
  /** The column's unit, where that is known. Only then may it be a word. */
  readonly #unit: string | undefined;

  constructor(mark: DecimalMark, unit?: string) {
    this.mark = mark;
    this.#unit = unit;
  }

  /** The quick way, for digits with a sign, a mark and an exponent at most. Otherwise NaN. */
  readPlain(text: string, line: number): number {
    let start = 0;
    while (start < text.length && text.charCodeAt(start) === SPACE) start++;
    const isNegative = start < text.length && text.charCodeAt(start) === MINUS;
    if (isNegative) start++;
    let digits = 0;
    let markAt = -1;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if ((code === POINT || code === COMMA) && markAt < 0) markAt = end;
      else if ((code | SPACE) === LETTER_E) break;
      else return NaN;
    }
    const wholeLength = (markAt < 0 ? end : markAt) - start;
    const fractionLength = markAt < 0 ? 0 : end - markAt - 1;
    if (wholeLength === 0 || (markAt >= 0 && fractionLength === 0)) return NaN;
    const hasComma = markAt >= 0 && text.charCodeAt(markAt) === COMMA;
    let value =
      (isNegative ? -digits : digits) / POWERS_OF_TEN[Math.min(fractionLength, EXACT_DIGITS)];
    if (end < text.length || wholeLength + fractionLength > EXACT_DIGITS) {
      value = Number(hasComma ? text.replace(",", ".") : text);
      if (!Number.isFinite(value)) return NaN;
    }

    const startsWithZero = text.charCodeAt(start) === ZERO;
    if (markAt < 0) {
      if ((startsWithZero && wholeLength > 1) || wholeLength > EXACT_DIGITS) this.hasCodes = true;
    } else if (fractionLength === 3 && wholeLength <= 3 && !startsWithZero && end === text.length) {
      this.doubtful ??= { text, line };
      this.hasDoubtfulComma ||= hasComma;
      if (hasComma !== (this.mark === ",")) value = isNegative ? -digits : digits;
    } else if (hasComma) this.needsComma ??= { text, line };
    else this.needsPoint ??= { text, line };
    if (value !== 0) this.bare ??= { text, line };
    return value;
  }

  /** Reads a number in any form; otherwise NaN. */
  readWritten(text: string, line: number): number {
    const written = readWrittenNumber(text) ?? this.#readAmount(text);
    if (!written) return NaN;
    const { point, comma, unit } = written;
    if (unit === "" && point !== 0) this.bare ??= { text, line };
    if (unit !== "" && !this.units.has(unit)) this.units.set(unit, { text, line });
    if (Number.isNaN(comma)) {
      this.needsPoint ??= { text, line };
      return point;
    }
    if (Number.isNaN(point)) {
      this.needsComma ??= { text, line };
      return comma;
    }
    if (point !== comma) {
      this.doubtful ??= { text, line };
      this.hasDoubtfulComma ||= text.includes(",");
    }
    return this.mark === "." ? point : comma;
  }

  #readAmount(text: string): WrittenNumber | null {
    const unit = this.#unit;
    if (!unit || unitOf(text) !== unit) return null;
    if (unit === CLOCK) return { point: readTime(text), comma: readTime(text), unit };
    const written = readWrittenNumber(text.replace(unit, "").trim());
    return written && { ...written, unit };
  }
}
