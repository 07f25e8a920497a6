// Works out from a file's first rows what separates its cells and where its table starts.
import { fold } from "../../core/data/text.ts";
import { TreemootError } from "../../core/errors.ts";
import { checkOneHeader, isQuantity, namesRowsBelow, startsWithData } from "./csv-header.ts";
import { BLANKS, checkQuotes, type CsvRecord, isBlank, scanRecords } from "./csv-records.ts";
import { checkSize } from "./grid.ts";
import type { Settings } from "../options.ts";
import { type Pieces } from "./content.ts";
import { counted, type Wording } from "../wording.ts";
import { tidyCell } from "../spelling/text.ts";

export interface CsvShape {
  readonly delimiter: string;
  /** The header, or without one the first data row. */
  readonly first: CsvRecord;
  readonly hasHeader: boolean;
  /** Whether the header was one cell short, as R writes it above row names. */
  readonly hasRowNames: boolean;
  /** The number of columns, without empty ones at the end. */
  readonly width: number;
  readonly titles: readonly CsvRecord[];
}

/** On a tie the earlier wins: commas also occur inside the numbers of files with semicolons. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 300;
const SAMPLE_CELLS = 50_000;
const MOST_TITLES = 50;

export function findShape(pieces: Pieces, options: Settings): CsvShape {
  const { wording, layout } = options;
  const [opening = ""] = pieces;
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(opening)?.[1];
  const given = options.delimiter ?? declared;
  const firstLine = Math.max(options.skipLines ?? 0, declared ? 1 : 0) + 1;
  const candidates = given
    ? [given]
    : DELIMITERS.filter((each) => each === "," || opening.includes(each));
  const samples = candidates.map((delimiter) => openingOf(pieces, delimiter, firstLine));
  const delimited = samples.reduce((best, each) =>
    each.agreement > best.agreement ||
    (each.agreement === best.agreement && best.length < 2 && each.delimiter === ",")
      ? each
      : best,
  );
  const spaced = (given ?? " ") === " " && openingOf(pieces, BLANKS, firstLine);
  const { delimiter, records, length } =
    spaced && isAligned(spaced, delimited) ? spaced : delimited;
  if (records.length === 0) {
    throw new TreemootError(
      options.skipLines
        ? `The file holds nothing below line ${options.skipLines}. Lower ${wording.name("skipLines")}.`
        : "The file is empty.",
    );
  }
  checkSize(1, length);

  const hasRowNames = options.header !== false && namesRowsBelow(records, length);
  if (hasRowNames) records[0] = { ...records[0], cells: ["", ...records[0].cells] };
  const expected = layout?.named ? layout.columns.filter(({ role }) => role === "input") : [];
  const names = new Set(expected.map(({ name }) => fold(name)));
  const namesMost = ({ cells }: CsvRecord): boolean =>
    new Set(cells.map((cell) => fold(tidyCell(cell))).filter((cell) => names.has(cell))).size >
    names.size / 2;
  const top = records.slice(0, options.skipLines === undefined ? MOST_TITLES : 1);
  const named = names.size > 0 && options.header !== false ? top.findIndex(namesMost) : -1;
  let start = named >= 0 ? named : Math.max(top.findIndex(fillsRow(records, length)), 0);
  records.slice(0, start + 2).forEach(checkQuotes);
  let hasHeader = named >= 0 || (options.header ?? !startsWithData(records.slice(start), wording));
  if (!hasHeader && options.header === undefined && start > 0) {
    // What looked like a title is a header with gaps, or a data row with missing values.
    if (records[start - 1].cells.length < length)
      throw unclearStart(records[start - 1], length, wording);
    hasHeader = !startsWithData(records.slice(start - 1), wording);
    start = hasHeader ? start - 1 : 0;
  } else if (!hasHeader)
    start = Math.max(
      top.findIndex(({ cells }) => cells.length >= length),
      0,
    );

  const first = records[start];
  if (hasHeader && !options.categorical) checkOneHeader(records.slice(start), options);
  const used = records
    .slice(start)
    .map(({ cells }) => cells.findLastIndex((cell) => !isBlank(cell)) + 1);
  const width = hasHeader ? Math.min(Math.max(...used), first.cells.length) : first.cells.length;
  const endsEmpty = !hasHeader && Math.max(...used) === width - 1 && records.length > 1;
  return {
    delimiter,
    first,
    hasHeader,
    hasRowNames,
    width: endsEmpty ? width - 1 : width,
    titles: records.slice(0, start),
  };
}

interface Opening {
  readonly delimiter: string;
  readonly records: CsvRecord[];
  /** The most common number of cells. */
  readonly length: number;
  /** The share of the records that have that many; 0 if the delimiter splits nothing. */
  readonly agreement: number;
}

function openingOf(pieces: Pieces, delimiter: string, firstLine: number): Opening {
  const records: CsvRecord[] = [];
  const counts = new Map<number, number>();
  let cellCount = 0;
  scanRecords(pieces, delimiter, firstLine, (record) => {
    const { length } = record.cells;
    records.push(record);
    if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
    cellCount += length;
    return records.length < SAMPLE_ROWS && (cellCount < SAMPLE_CELLS || records.length < 5);
  });
  const [length, count] = [...counts].reduce(
    (best, each) => (each[1] > best[1] ? each : best),
    [1, 0],
  );
  return { delimiter, records, length, agreement: count / (records.length || 1) };
}

/** Whether runs of blanks part the cells. Text holds spaces too, so it takes more than agreement. */
function isAligned(spaced: Opening, delimited: Opening): boolean {
  const inMost = ({ records }: Opening, test: (cells: readonly string[]) => boolean): boolean =>
    records.filter(({ cells }) => test(cells)).length >= records.length / 2;
  if (spaced.agreement < Math.max(delimited.agreement, 0.5)) return false;
  if (delimited.delimiter === " ") return inMost(delimited, (cells) => cells.includes(""));
  if (delimited.agreement >= 0.5)
    return delimited.delimiter === "\t" && inMost(delimited, ([cell]) => /\d {2,}-?\d/.test(cell));
  // A file of one column may hold 12 kg, New York or 31 Jan 2024, under a name of fewer words.
  if (spaced.records[0].cells.length === 1 && spaced.length < 4) return false;
  if (inMost(delimited, ([cell]) => isQuantity(cell))) return false;
  return spaced.length > 2 || inMost(spaced, (cells) => cells.some(isQuantity));
}

function filledCount({ cells }: CsvRecord): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

/** A title fills a cell or two; a header fills about as many as the rows below it. */
function fillsRow(records: CsvRecord[], length: number): (record: CsvRecord) => boolean {
  const regular = records.filter(({ cells }) => cells.length === length);
  const most = Math.max(...regular.map(filledCount));
  const gapsOf = ({ cells }: CsvRecord): string => cells.map((cell) => +isBlank(cell)).join("");
  const gaps = regular.map(gapsOf);
  return (record) => {
    // A remark beside the table makes its own row the fullest, but leaves the header like most rows.
    const own = gapsOf(record);
    const alike = gaps.filter((each) => each === own).length;
    if (filledCount(record) > 1 && alike > gaps.length / 2) return true;
    // The column of row numbers that pandas and R write has no name.
    const filled = filledCount(record) + (isBlank(record.cells[0]) ? 1 : 0);
    return filled >= most || (filled > 2 && filled > 0.75 * most);
  };
}

function unclearStart({ cells, line }: CsvRecord, length: number, wording: Wording): TreemootError {
  return new TreemootError(
    `Line ${line} has ${counted(cells.length, "cell")}, but the rows below it have ${length}. ` +
      "If it is the header, name every column and put quotes around cells that hold the delimiter. " +
      `If it is a title, set ${wording.name("skipLines")} to ${line}.`,
  );
}
