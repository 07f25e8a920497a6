import { tidy } from "../../core/data/text.ts";

/** Tidy text, without the quotes that a space after the delimiter hid from the parser. */
export function tidyCell(cell: string): string {
  const text = tidy(cell);
  return /^\s+".*"\s*$/s.test(cell) ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}
