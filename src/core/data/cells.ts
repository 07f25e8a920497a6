import { show, TreemootError } from "../errors.ts";
import { exactNumber, isLabel, type Label } from "./labels.ts";

/** One input value. `null`, `undefined` and `NaN` are missing. */
export type Cell = Label | bigint | Date | null | undefined;

/** Unlike `instanceof`, it also knows the dates of another realm, such as a test runner's. */
export function isDate(cell: unknown): cell is Date {
  return typeof cell === "object" && Object.prototype.toString.call(cell) === "[object Date]";
}

/** A cell as JSON can hold it without loss; `undefined` if it is missing or no valid value. */
export function toLabel(cell: unknown): Label | undefined {
  if (isLabel(cell)) return cell;
  if (isDate(cell)) return cell.toJSON() ?? undefined;
  if (typeof cell !== "bigint") return undefined;
  return Number.isNaN(exactNumber(cell)) ? String(cell) : Number(cell);
}

/** The error for a cell that is no valid value, or else is refused for `reason`. */
export function badCell(
  cell: unknown,
  row: number,
  column: string | number,
  reason?: string,
): TreemootError {
  const isValid = toLabel(cell) !== undefined;
  const problem =
    (isValid && reason) ||
    "a value must be a finite number, a string, a boolean, a bigint, a valid Date or missing (null, undefined or NaN).";
  const isUnusable = !isValid && (typeof cell === "number" || isDate(cell));
  return new TreemootError(
    `X at row ${row}, column ${show(column)} is ${show(cell)}, but ${problem}`,
    { code: isUnusable ? "badValue" : "wrongType", row, column },
  );
}
