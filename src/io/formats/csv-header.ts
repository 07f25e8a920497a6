import { spellsMissing } from "../../core/data/text.ts";
import { show, TreemootError } from "../../core/errors.ts";
import type { CsvRecord } from "./csv-records.ts";
import { isDate } from "../spelling/dates.ts";
import { readWrittenNumber } from "../spelling/numbers.ts";
import { tidyCell } from "../spelling/text.ts";
import type { Settings } from "../options.ts";
import type { Wording } from "../wording.ts";

function isNumber(text: string): boolean {
  return readWrittenNumber(text) !== null;
}

export function isQuantity(text: string): boolean {
  return isNumber(text) || isDate(text);
}

/** Whether the first record is like those below it, and so is no header. */
export function startsWithData([first, ...rest]: CsvRecord[], wording: Wording): boolean {
  const cells = first.cells.map(tidyCell);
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
      .map((record) => tidyCell(record.cells[column] ?? ""))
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
  const countsFromZero = quantities.every((value, at) => value === at);
  const isAboveIndex = cells[0] === "" && below.every((record) => record.cells[0] !== "");
  if (countsFromZero && isAboveIndex && below.length > 0) return false;
  if (familiarCount > 0 || below.length === 0) return true;

  // Numbers that name columns count from 0, as pandas writes them, or rise, as years do.
  if (quantities.length > 2 && countsFromZero) return false;
  const isRising = quantities.every((value, at) => at === 0 || value > quantities[at - 1]);
  if (wordCount === 0 || !isRising) return true;
  throw new TreemootError(
    `Line ${first.line} (${show(cells.join(", "))}) could be column names or data. ` +
      `Set ${wording.switched("header", true)} or ${wording.switched("header", false)}.`,
  );
}

/** Whether the first record names every column but the first, which names the rows. */
export function namesRowsBelow([first, ...rest]: CsvRecord[], length: number): boolean {
  const rowNames = rest.map(({ cells }) => tidyCell(cells[0]));
  return (
    first.cells.length === length - 1 &&
    length > 2 &&
    rest.length > 1 &&
    first.cells.every((cell) => tidyCell(cell) !== "" && !isQuantity(cell)) &&
    !/^(?:id|name)$/i.test(first.cells[0]) &&
    rest.every(({ cells }) => cells.length === length) &&
    rest.some(({ cells }) => tidyCell(cells[length - 1]) !== "") &&
    new Set(rowNames).size === rest.length &&
    // Whole numbers in any order could be the halves of 12,5 with no quotes around it.
    rowNames.every(
      (name, at) =>
        !isNumber(name) || (/^\d+$/.test(name) && (at === 0 || +name > +rowNames[at - 1])),
    ) &&
    // So could the header itself be a title above the true one.
    !isSecondHeader(rest[0], rest.slice(1), [])
  );
}

/** Whether `record` has a word in each column where the rows `below` hold numbers or dates. */
function isSecondHeader(
  record: CsvRecord,
  below: CsvRecord[],
  missing: readonly string[],
): boolean {
  const isValue = (text: string): boolean => !spellsMissing(text) && !missing.includes(text);
  let wordCount = 0;
  for (const [column, cell] of record.cells.map(tidyCell).entries()) {
    if (!isValue(cell)) continue;
    const values = below.map(({ cells }) => tidyCell(cells[column] ?? "")).filter(isValue);
    if (isQuantity(cell) || values.includes(cell)) return false;
    if (values.length > 0 && values.every(isQuantity)) wordCount++;
  }
  return wordCount > (record.cells.length > 2 ? 1 : 0) && below.length > 1;
}

export function checkOneHeader(
  [first, second, ...below]: CsvRecord[],
  { missing = [], wording }: Settings,
): void {
  const isRepeat = ({ cells }: CsvRecord): boolean => cells.join() === first.cells.join();
  if (
    !second ||
    isRepeat(second) ||
    second.cells.length < 2 ||
    !isSecondHeader(second, below, missing)
  )
    return;
  throw new TreemootError(
    `Line ${second.line} (${show(second.cells.join(", "))}) looks like a second header. If it holds the ` +
      `columns' names, set ${wording.name("skipLines")} to ${second.line - 1}. If it holds units or remarks, remove it.`,
    { option: "skipLines" },
  );
}
