import Papa from "papaparse";
import { show, TreemootError } from "../core/errors.ts";
import type { Cell } from "../core/data/features.ts";
import { isMissing } from "../core/data/labels.ts";

/** Text that a spreadsheet would run. A number with a sign, or a sign alone, is harmless. */
const FORMULA = /^(?![-+](?:\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)?$)(?:[\t\r]|\s*[-+=@－＋＝＠])/i;

/**
 * Writes rows as CSV that is safe to open in a spreadsheet: text that would run as a formula gets
 * an apostrophe in front. Every row ends in a line feed, so batches of rows can be joined.
 *
 * @example
 * formatCsv([["note", "change"], ["=1+1", -2]]); // note,change ⏎ "'=1+1",-2 ⏎
 */
export function formatCsv(rows: readonly (readonly Cell[])[]): string {
  if (!Array.isArray(rows) || !rows.every(Array.isArray)) {
    throw new TreemootError(`formatCsv: the rows must be an array of arrays; got ${show(rows)}.`);
  }
  if (rows.length === 0) return "";
  const cells = rows.map((row: readonly Cell[]) =>
    row.map((cell) => (isMissing(cell) ? "" : cell)),
  );
  // Some spreadsheets split at semicolons or tabs, which would start a new cell in unquoted text.
  const quotes = (cell: unknown): boolean => typeof cell === "string" && /[;\t]/.test(cell);
  return `${Papa.unparse(cells, { newline: "\n", escapeFormulae: FORMULA, quotes })}\n`;
}
