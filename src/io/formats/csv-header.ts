import { show, TreemootError } from "../../core/errors.ts";
import type { CsvRecord } from "./csv-records.ts";
import { isDate } from "../spelling/dates.ts";
import { spellsMissing } from "../spelling/missing.ts";
import { readWrittenNumber } from "../spelling/numbers.ts";
import { tidy } from "../spelling/text.ts";
import type { Wording } from "../wording.ts";

function isNumber(text: string): boolean {
  return readWrittenNumber(text) !== null;
}

export function isQuantity(text: string): boolean {
  return isNumber(text) || isDate(text);
}

/** Whether the first record is like those below it, and so is no header. */
export function startsWithData([first, ...rest]: CsvRecord[], wording: Wording): boolean {
  const cells = first.cells.map(tidy);
  const below = rest.filter((record) => record.cells.some((cell, at) => cell !== first.cells[at]));
  const quantities: number[] = [];
  let wordCount = 0;
  let familiarCount = 0;
  for (const [column, cell] of cells.entries()) {
    if (spellsMissing(cell)) continue;
    if (isNumber(cell)) {
      quantities.push(Number(cell));
      continue;
    }
    const values = below
      .map((record) => tidy(record.cells[column] ?? ""))
      .filter((text) => !spellsMissing(text));
    // A word above numbers or dates is a name, and so is a date above numbers.
    const unlike = values.filter(isDate(cell) ? isNumber : isQuantity);
    if (values.length > 0 && unlike.length >= values.length / 2) return false;
    if (isDate(cell)) {
      quantities.push(NaN);
      continue;
    }
    wordCount++;
    if (values.includes(cell)) familiarCount++;
  }
  if (quantities.length === 0) return familiarCount > wordCount / 2;
  if (familiarCount > 0 || below.length === 0) return true;

  // Numbers that name columns count from 0, as pandas writes them, or rise, as years do.
  if (quantities.length > 2 && quantities.every((value, at) => value === at)) return false;
  const isRising = quantities.every((value, at) => at === 0 || value > quantities[at - 1]);
  if (wordCount === 0 || !isRising) return true;
  throw new TreemootError(
    `Line ${first.line} (${show(cells.join(", "))}) could be column names or data. ` +
      `Set ${wording.switched("header", true)} or ${wording.switched("header", false)}.`,
  );
}
