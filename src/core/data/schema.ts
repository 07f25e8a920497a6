import { show, TreemootError } from "../errors.ts";
import { isLabel, isMissing, type Label, positionsOf } from "./labels.ts";

/** One input column, as a model saw it in training. */
export interface Column {
  /** The record key or matrix name; `null` where columns go by position. */
  readonly name: string | null;
  /** Sorted; `null` for a numeric column. A column that held no value at all has none. */
  readonly categories: readonly Label[] | null;
  /** Whether a record to predict must have this key: true if every training record had it. */
  readonly required: boolean;
}

/**
 * The columns that a model expects, and how their cells become numbers: a number stays itself, a
 * category becomes its position in `categories`, and a missing or unseen value becomes NaN.
 */
export class Schema {
  readonly columns: readonly Column[];
  readonly width: number;
  readonly isNamed: boolean;
  readonly isNumeric: boolean;
  /** Empty where columns go by position. */
  readonly names: readonly string[];
  readonly positions: ReadonlyMap<string, number>;
  readonly requiredCount: number;
  readonly #codes: (Map<unknown, number> | null)[];
  readonly #types: Set<string>[];

  constructor(columns: readonly Column[]) {
    this.columns = Object.freeze(columns.map((column) => Object.freeze(column)));
    this.width = columns.length;
    this.isNamed = columns.some(({ name }) => name !== null);
    this.isNumeric = columns.every(({ categories }) => categories === null);
    this.names = columns.flatMap(({ name }) => name ?? []);
    this.positions = positionsOf(this.names);
    this.requiredCount = columns.filter(({ required }) => required).length;
    this.#codes = columns.map(({ categories }) => categories && positionsOf<unknown>(categories));
    this.#types = columns.map(
      ({ categories }) => new Set(categories?.map((category) => typeof category) ?? ["number"]),
    );
  }

  /** The number for one cell. `row` serves the error message alone. */
  encode(cell: unknown, row: number, column: number): number {
    const codes = this.#codes[column];
    if (codes === null) {
      if (Number.isFinite(cell)) return cell as number;
    } else {
      const code = codes.get(cell);
      if (code !== undefined) return code;
    }
    if (isMissing(cell)) return NaN;
    // Only a category of a known type is merely unseen: 1 in place of "1" is a mistake.
    const types = this.#types[column];
    if (isLabel(cell) && (types.has(typeof cell) || types.size === 0)) return NaN;
    throw badCell(cell, row, this.columns[column].name ?? column, [...types].join(" or "));
  }
}

/** A column's name for output: its own, or `x3` for column 3. */
export function nameOf({ columns }: Schema, column: number): string {
  return columns[column].name ?? `x${column}`;
}

/** The error for a cell that is no valid value, or is not of its column's `type`. */
export function badCell(
  cell: unknown,
  row: number,
  column: string | number,
  type: string,
  advice: string = "",
): TreemootError {
  const problem = isLabel(cell)
    ? `that column holds ${type} values`
    : "a value must be a finite number, a string, a boolean or missing (null, undefined or NaN)";
  return new TreemootError(
    `X at row ${row}, column ${show(column)} is ${show(cell)}, but ${problem}.${advice}`,
    { code: typeof cell === "number" && !isLabel(cell) ? "badValue" : "wrongType", row, column },
  );
}
