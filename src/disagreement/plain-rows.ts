import { show, TreemootError } from "../core/errors.ts";
import { type Features, type Source, toSource } from "../core/data/features.ts";
import { imitate } from "../core/data/imitate.ts";
import { isMissing, type Label } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import { badCell, isDate, toLabel } from "../core/data/cells.ts";
import { Schema } from "../core/data/schema.ts";
import { readDate } from "../core/data/text.ts";

/** A row as JSON can hold it: an array or a record, with `null` for a missing value and ISO text for a date. */
export type PlainRow = (Label | null)[] | Record<string, Label | null>;

/** Copies of `rows`: records if their columns have names, and arrays if not. */
export function toPlainRows({ source, indices }: Rows): PlainRow[] {
  return Array.from(indices, (row) => {
    const entries = source.entries(row).map(([column, cell]) => {
      if (isMissing(cell)) return [column, null] as const;
      const label = toLabel(cell);
      if (label === undefined) throw badCell(cell, row, column);
      return [column, label] as const;
    });
    return source.isNamed ? Object.fromEntries(entries) : entries.map(([, cell]) => cell);
  });
}

/** `rows` in the form that the pool came in, which is the one that a user's own learner expects. */
export function inFormOf(pool: Source, rows: readonly PlainRow[]): Features {
  // Copies, so that a learner which rescales its rows in place cannot change the labelled ones.
  const copies = structuredClone(rows) as readonly Record<string, unknown>[];
  pool.headings.forEach(({ name, rows: present }, position) => {
    const cellAt = pool.column(name, position);
    let first = present?.[0] ?? 0;
    while (first < pool.rowCount - 1 && isMissing(cellAt(first))) first++;
    const example = first < pool.rowCount ? cellAt(first) : null;
    if (!isDate(example) && typeof example !== "bigint") return;
    const key = name ?? position;
    for (const copy of copies) if (Object.hasOwn(copy, key)) copy[key] = revive(copy[key], example);
  });
  return imitate(pool, toSource(copies));
}

/** Undoes `toLabel` for a column of dates or bigints, such as `example`. */
function revive(cell: unknown, example: Date | bigint): unknown {
  if (typeof example === "bigint")
    return /^-?\d+$/.test(String(cell)) ? BigInt(cell as string) : cell;
  const time = typeof cell === "string" ? readDate(cell) : NaN;
  return Number.isNaN(time) ? cell : new Date(time);
}

/** Throws unless `rows` are all records, or all arrays of one length, as `example` is. */
export function checkLike(owner: string, rows: readonly PlainRow[], example: PlainRow): void {
  const odd = rows.findIndex((row) => shapeOf(row) !== shapeOf(example));
  if (odd < 0) return;
  throw new TreemootError(
    `${owner}: X at row ${odd} is ${shapeOf(rows[odd])}, but it must be ${shapeOf(example)}, ` +
      "like the learner's other rows.",
  );
}

/** Enough rows to show a column's type, and few enough to check on every call. */
const ROWS_TO_CHECK = 1000;

/** Throws unless the first rows of each of `others` have the column types of `schema`. */
export function checkReadable(owner: string, schema: Schema | undefined, others: Rows[]): void {
  if (!schema || others.length === 0) return;
  const types = new Schema(schema.columns.map((column) => ({ ...column, required: false })));
  try {
    for (const rows of others) rows.slice(0, Math.min(rows.count, ROWS_TO_CHECK)).encoded(types);
  } catch (cause) {
    const problem = "the new rows do not match the pool or the earlier rows, where";
    throw new TreemootError(`${owner}: ${problem} ${(cause as Error).message}`, { cause });
  }
}

function shapeOf(row: PlainRow): string {
  return Array.isArray(row) ? show(row) : "a record";
}
