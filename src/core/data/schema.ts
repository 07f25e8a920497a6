import { type CellReader, cellReader, takesAnyNumber } from "./cell-reader.ts";
import { badCell } from "./cells.ts";
import type { Column } from "./column.ts";
import { isMissing, positionsOf } from "./labels.ts";

export type { Column } from "./column.ts";

/**
 * The columns that a model expects, and how their cells become numbers: a number stays itself, a
 * date becomes milliseconds since 1970, a category becomes its position in `categories`, and a missing
 * or unseen value becomes NaN.
 */
export class Schema {
  readonly columns: readonly Column[];
  readonly width: number;
  readonly isNamed: boolean;
  readonly isNumeric: boolean;
  /** For each column, whether every finite number stands for itself, and so needs no `encode`. */
  readonly isPlain: readonly boolean[];
  readonly isAllPlain: boolean;
  /** Empty where columns go by position. */
  readonly names: readonly string[];
  readonly positions: ReadonlyMap<string, number>;
  readonly requiredCount: number;
  readonly #codes: (Map<unknown, number> | null)[];
  /** Each is made when a cell first needs it. */
  readonly #readers: (CellReader | undefined)[];

  constructor(columns: readonly Column[]) {
    this.columns = Object.freeze(columns.map((column) => Object.freeze(column)));
    this.width = columns.length;
    this.isNamed = columns.some(({ name }) => name !== null);
    this.isNumeric = columns.every(({ categories }) => categories === null);
    this.isPlain = columns.map(takesAnyNumber);
    this.isAllPlain = !this.isPlain.includes(false);
    this.names = columns.flatMap(({ name }) => name ?? []);
    this.positions = positionsOf(this.names);
    this.requiredCount = columns.filter(({ required }) => required).length;
    this.#codes = columns.map(({ categories }) => categories && positionsOf<unknown>(categories));
    this.#readers = columns.map(() => undefined);
  }

  /** The number for one cell. `row` serves the error message alone. */
  encode(cell: unknown, row: number, column: number): number {
    if (this.isPlain[column] && Number.isFinite(cell)) return cell as number;
    return this.#codes[column]?.get(cell) ?? this.#convert(cell, row, column);
  }

  #convert(cell: unknown, row: number, column: number): number {
    if (isMissing(cell)) return NaN;
    const value = (this.#readers[column] ??= cellReader(this.columns[column]))(cell);
    if (typeof value === "number") return value;
    throw badCell(cell, row, this.columns[column].name ?? column, value);
  }
}

/** A column's name for output: its own, or `x3` for column 3. */
export function nameOf({ columns }: Schema, column: number): string {
  return columns[column].name ?? `x${column}`;
}
