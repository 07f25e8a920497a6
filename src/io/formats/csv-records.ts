import Papa from "papaparse";
import { TreemootError } from "../../core/errors.ts";
import { type Pieces, LONGEST_ROW } from "./content.ts";

/** One row of a CSV file, and the line on which it starts. */
export interface CsvRecord {
  readonly cells: readonly string[];
  readonly line: number;
  /** Whether a quote is never closed, or is followed by more text. */
  readonly hasBadQuote: boolean;
  /** How many empty rows come just before it. */
  readonly emptyBefore: number;
}

/** The delimiter of aligned columns: any run of spaces and tabs. */
export const BLANKS = "  ";

/** Leaves one space between cells, and none around a line. */
function squeeze(text: string): string {
  return text
    .replace(/"[^"\n]*"|[ \t]+/g, (found) => (found[0] === '"' ? found : " "))
    .replace(/^ | $/gm, "");
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** Visits the records that hold anything, from `firstLine` on, until `visit` returns false. */
export function scanRecords(
  pieces: Pieces,
  delimiter: string,
  firstLine: number,
  visit: (record: CsvRecord) => boolean,
): void {
  let line = 1;
  let isWanted = true;
  let emptyBefore = 0;
  /** Returns the start of a record whose quoted cell may go on in the next piece. */
  const parse = (text: string, isLast: boolean): string => {
    let start = 0;
    Papa.parse<string[]>(text, {
      delimiter: delimiter[0],
      newline: "\n",
      step({ data: cells, errors, meta }, parser) {
        if (!isLast && errors[0]?.code === "MissingQuotes") return;
        // A lone "" is how a file of one column says that a value is missing.
        const isLoneCell = cells.length === 1 && text[start] === '"';
        if (errors.length > 0 || isLoneCell || !cells.every(isBlank)) {
          isWanted = visit({ cells, line, hasBadQuote: errors.length > 0, emptyBefore });
          emptyBefore = 0;
          if (!isWanted) parser.abort();
        } else if (start < text.length) emptyBefore++;
        for (; start < meta.cursor; line++) start = text.indexOf("\n", start) + 1 || text.length;
      },
    });
    return text.slice(start);
  };

  let unfinished = "";
  for (const piece of pieces) {
    let start = 0;
    for (; line < firstLine && start < piece.length; line++) {
      start = piece.indexOf("\n", start) + 1 || piece.length;
    }
    const text = delimiter === BLANKS ? squeeze(piece.slice(start)) : piece.slice(start);
    unfinished = parse(unfinished + text, unfinished.length > LONGEST_ROW);
    if (!isWanted) return;
  }
  parse(unfinished, true);
}

export function checkQuotes({ line, hasBadQuote }: CsvRecord): void {
  if (!hasBadQuote) return;
  throw new TreemootError(
    `Line ${line} has a quote that is not closed at the end of its cell. ` +
      'Close it, and write a quote inside a quoted cell as "".',
  );
}
