import { show, TreemootError } from "../../core/errors.ts";
import { isQuantity } from "./csv-header.ts";
import { checkQuotes, type CsvRecord, isBlank, scanRecords } from "./csv-records.ts";
import { type CsvShape, findShape } from "./csv-shape.ts";
import type { CellGrid, RowVisitor } from "./grid.ts";
import type { Settings } from "../options.ts";
import { type Pieces } from "./content.ts";
import { counted } from "../wording.ts";
import { tidyCell } from "../spelling/text.ts";
import { findLabel, findTotals, type RowScan } from "./totals.ts";

/** The table in a CSV or TSV file. */
export function csvGrid(pieces: Pieces, options: Settings): CellGrid {
  const shape = findShape(pieces, options);
  const { delimiter, first, hasHeader, width } = shape;
  const names = first.cells.slice(0, width).map((cell) => (hasHeader ? tidyCell(cell) : ""));
  const skippedAbove = new Map<number, number>();
  const everyRow: RowScan = (visit) =>
    scanRecords(pieces, delimiter, first.line, (record) => {
      if (!hasHeader || !repeats(record, first)) visit(record.cells, record.line);
      return true;
    });
  let totals: Set<number> | undefined;
  const isTotal = ({ cells, line }: CsvRecord): boolean =>
    width > 1 && findLabel(cells) >= 0 && (totals ??= findTotals(everyRow, width)).has(line);
  const scan = (visit: RowVisitor): string[] =>
    scanRows(pieces, shape, visit, skippedAbove, isTotal);
  return { names, hasHeader, delimiter, skippedAbove, scan };
}

function scanRows(
  pieces: Pieces,
  shape: CsvShape,
  visit: RowVisitor,
  skippedAbove: Map<number, number>,
  isTotal: (record: CsvRecord) => boolean,
): string[] {
  const { delimiter, first, hasHeader, titles } = shape;
  const notes: string[] = [];
  if (titles.length > 0) {
    const title = titles[0].cells.find((cell) => !isBlank(cell));
    notes.push(
      `Skipped ${counted(titles.length, "row")} above the table, starting with ${show(title)}.`,
    );
  }
  if (shape.hasRowNames)
    notes.push(`Line ${first.line} is one name short, so the first column is read as row names.`);
  if (!hasHeader) notes.push(`Line ${first.line} is read as data, so the columns have no names.`);
  else if (first.cells.every(isQuantity)) notes.push(`Line ${first.line} is read as column names.`);

  let headerCount = 0;
  let rowCount = 0;
  const totalLines: number[] = [];
  let emptyCount = 0;
  // The rows since the last data row or, at first, since the header.
  let skipped = hasHeader ? -1 : 0;
  scanRecords(pieces, delimiter, first.line, (record) => {
    checkQuotes(record);
    const { line, emptyBefore } = record;
    if (shape.width > 1) skipped += emptyBefore;
    // In a file of one column, an empty row is a missing value.
    else for (let at = line - emptyBefore; at < line; at++) visit([""], at, 1);
    skipped++;
    if (shape.width > 1 && record.cells.every(isBlank)) return true;
    if (hasHeader && repeats(record, first)) {
      headerCount++;
      return true;
    }
    if (hasHeader && rowCount === 0 && shape.width > 1 && record.cells.every(isDashes)) {
      notes.push(`Skipped the dashes on line ${record.line}.`);
      return true;
    }
    if (isTotal(record)) {
      totalLines.push(line);
      return true;
    }
    rowCount++;
    if (shape.width > 1) emptyCount += emptyBefore;
    if (skipped > 1) skippedAbove.set(line, skipped - 1);
    skipped = 0;
    checkLength(record, shape);
    visit(record.cells, line, 1);
    return true;
  });
  if (totalLines.length > 0) {
    const others = totalLines.length > 1 ? ` and ${counted(totalLines.length - 1, "other")}` : "";
    notes.push(`Skipped the totals on line ${totalLines[0]}${others}.`);
  }
  if (emptyCount > 0) notes.push(`Skipped ${counted(emptyCount, "empty row")} inside the table.`);
  if (headerCount > 1) notes.push(`Skipped ${counted(headerCount - 1, "repeat")} of the header.`);
  return notes;
}

function repeats({ cells, line }: CsvRecord, header: CsvRecord): boolean {
  if (line === header.line) return true;
  if (cells[0] !== header.cells[0] || cells.length !== header.cells.length) return false;
  // A row of numbers may equal a header of numbers by chance.
  return cells.every((cell, column) => cell === header.cells[column]) && !cells.every(isQuantity);
}

/** A rule under the header, or a row of units for columns that have none. */
function isDashes(cell: string): boolean {
  return /^[-–—=\s]*$/.test(cell);
}

function checkLength({ cells, line }: CsvRecord, { width, first, delimiter }: CsvShape): void {
  if (cells.length === width || (cells.length > width && cells.slice(width).every(isBlank))) return;
  const advice =
    cells.length > width
      ? `Put quotes around a cell that holds ${show(delimiter[0])}.`
      : "Give a missing value an empty cell, and remove any line that is not data.";
  throw new TreemootError(
    `Line ${line} (${show(cells.join(delimiter[0]))}) has ${counted(cells.length, "cell")}, ` +
      `but line ${first.line} has ${width}. ${advice}`,
  );
}
