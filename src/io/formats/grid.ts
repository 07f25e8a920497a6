import { fold, tidy } from "../../core/data/text.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import type { ColumnType } from "../layout.ts";
import type { Wording } from "../wording.ts";

/** A cell's text, or its number where the format says how to read it. NaN is missing. */
export type RawCell = string | number | Nested;

/** A list or an object, which is an error only in a column that is used. */
type Nested = object;

export type RowVisitor = (cells: readonly RawCell[], line: number, weight: number) => void;

/** A file's rows and columns before their types are settled: what all formats have in common. */
export interface CellGrid {
  /** One for each column; "" where the file gives none. */
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  /** The types, where the format declares them. Text is then taken letter for letter. */
  readonly types?: readonly ColumnType[];
  /** Set where the format itself says which hundred years two digits stand for. */
  readonly firstYear?: number;
  readonly delimiter?: string;
  /** What messages call a row's number. By default its line. */
  readonly rowName?: "line" | "row";
  /** After a scan: for a data row's line, how many rows of the table were passed over just above it. */
  readonly skippedAbove?: ReadonlyMap<number, number>;
  /** Visits every data row, and returns notes on the lines passed over. It can be run again. */
  scan(visit: RowVisitor): string[];
}

const MOST_CELLS = 2 ** 28;
const MOST_COLUMNS = 200_000;

export function checkSize(rows: number, columns: number, mostCells = MOST_CELLS): void {
  if (rows * columns <= mostCells && columns <= MOST_COLUMNS) return;
  throw new TreemootError(
    `The table reaches ${rows} rows × ${columns} columns, and the limits are ` +
      `${mostCells} cells and ${MOST_COLUMNS} columns.`,
    { code: "tooLarge" },
  );
}

/** A value of a format that has types, as the cell that a CSV file would hold for it. */
export function rawCell(value: unknown): RawCell {
  if (typeof value === "number") return Math.abs(value) === Infinity ? String(value) : value;
  if (value === null || value === undefined) return NaN;
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? NaN;
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  return typeof value === "object" ? value : String(value);
}

export function jsonOf(cell: Nested): string {
  return JSON.stringify(cell, (_, value) => (typeof value === "bigint" ? String(value) : value));
}

/** A table that is stored column by column. */
export function columnGrid(names: readonly string[], columns: readonly unknown[][]): CellGrid {
  const rowCount = columns[0]?.length ?? 0;
  const odd = columns.findIndex(({ length }) => length !== rowCount);
  if (odd >= 0) {
    throw new TreemootError(
      `Column ${show(names[odd])} has ${columns[odd].length} values, but ${show(names[0])} has ${rowCount}.`,
      { code: "badShape", column: names[odd] },
    );
  }
  return {
    names: names.map(tidy),
    hasHeader: true,
    rowName: "row",
    scan(visit) {
      for (let row = 0; row < rowCount; row++)
        visit(
          columns.map((column) => rawCell(column[row])),
          row + 1,
          1,
        );
      return [];
    },
  };
}

/** Finds columns by name: as written or, failing that, in any letter case. */
export class ColumnFinder {
  /** The grid's names, with `x3` for a column 3 that has none. */
  readonly names: readonly string[];
  readonly #exact = new Map<string, number[]>();
  readonly #folded = new Map<string, number[]>();

  readonly #wording: Wording;

  constructor(names: readonly string[], wording: Wording) {
    this.#wording = wording;
    this.names = names.map((name, column) => name || `x${column}`);
    const add = (index: Map<string, number[]>, key: string, column: number): void => {
      if (!index.get(key)?.push(column)) index.set(key, [column]);
    };
    this.names.forEach((name, column) => {
      add(this.#exact, name, column);
      add(this.#folded, fold(name), column);
    });
  }

  /** The column's position, or −1. */
  find(name: string): number {
    const [first = -1, second] = this.#exact.get(name) ?? this.#folded.get(fold(name.trim())) ?? [];
    if (second === undefined) return first;
    throw new TreemootError(
      `Columns ${first + 1} and ${second + 1} are both named ${show(name)}. Rename or remove one.`,
    );
  }

  /** The position of a column that `option` names. */
  require(option: string, column: string | number): number {
    const position = typeof column === "string" ? this.find(column) : column;
    if (position in this.names) return position;
    throw new TreemootError(
      `There is no column ${show(column)} for ${this.#wording.name(option)}. The columns are ${showList(this.names)}.`,
    );
  }

  requireAll(option: string, columns: readonly (string | number)[] = []): Set<number> {
    return new Set(columns.map((column) => this.require(option, column)));
  }
}
