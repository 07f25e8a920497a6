/** Arial's letter widths are known, and most systems have it or a font of the same widths. */
export const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";
/** CSS that scales any other font until its digits are as wide as Arial's. */
export const FONT_FIT = "font-size-adjust: ch-width 0.556";
export const FONT_SIZE = 12;

/** No line is wide enough for more letters than this, so the rest is never measured. */
const MOST_LETTERS = 2000;

/** Characters that XML cannot hold, even when escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function withoutControls(text: string): string {
  return text.replace(NOT_XML, "\ufffd");
}

/** `text` as the content of an HTML element. */
export function escapeHtml(text: string): string {
  return withoutControls(text).replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

function letterWidth(letter: string): number {
  if (/[ijl.,:;'|!ftI ]/.test(letter)) return 0.28;
  if (/[r()[\]{}"/*-]/.test(letter)) return 0.35;
  if (/[mwMW@%…]/.test(letter)) return 0.92;
  if (/[A-Z&]/.test(letter)) return 0.72;
  if (letter < "\u0080") return 0.57;
  return letter < "\u1100" ? 0.68 : 1.1;
}

/** About how many pixels `text` takes. Node has no fonts to measure with. */
export function textWidth(text: string, size: number = FONT_SIZE): number {
  let width = 0;
  for (const letter of text.slice(0, MOST_LETTERS)) width += letterWidth(letter);
  return width * size;
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, textWidth(text)), 0);
}

/** `text` on one line of `width` pixels. It loses its middle, since names often differ at the end. */
export function shorten(text: string, width: number, size: number = FONT_SIZE): string {
  const line = text.replace(/\s/g, " ");
  if (textWidth(line, size) <= width) return line;
  const letters = [...line.slice(0, MOST_LETTERS), ...line.slice(MOST_LETTERS).slice(-100)];
  let [head, tail] = ["", ""];
  for (let room = width - size, step = 0; letters.length > 0; step++) {
    const fromEnd = step % 3 === 2;
    const letter = (fromEnd ? letters.pop() : letters.shift()) as string;
    room -= textWidth(letter, size);
    if (room < 0) break;
    if (fromEnd) tail = letter + tail;
    else head += letter;
  }
  return `${head}…${tail}`;
}

/** `text` broken at spaces into at most `mostLines` lines of `width` pixels. */
export function wrap(text: string, width: number, size: number, mostLines: number): string[] {
  const lines: string[] = [];
  for (const word of text.slice(0, MOST_LETTERS).match(/\S+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    const joins =
      lines.length === mostLines || (lines.length > 0 && textWidth(longer, size) <= width);
    if (joins) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => shorten(line, width, size));
}

/** `items` on as many lines of `width` pixels as they need. None is broken. */
export function fillLines(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const longer = `${lines.at(-1)} ${item}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(item);
  }
  return lines.map((line) => shorten(line, width));
}

/** `value` to `digits` significant digits. Whole digits are never rounded away. */
export function formatNumber(value: number, digits: number = 3): string {
  const size = Math.abs(value);
  if (size >= 1000 && size < 1e15) {
    const decimals = Math.max(0, digits - 1 - Math.floor(Math.log10(size)));
    return value.toLocaleString("en-US", { maximumFractionDigits: decimals });
  }
  return String(+value.toPrecision(digits));
}
