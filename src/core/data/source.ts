/*
 * How users' data reaches a learner.
 *
 * - `AnyFeatures` is `X` as a user holds it, in one of several forms. `Features` are those that
 *   a user's own code is handed.
 * - A `Source` reads one form, column by column. Only `copyOf` and `imitate` also know the forms apart.
 * - A `Schema` is what a model knows of its columns. It turns a cell into a number, and leaves
 *   all but the plainest cells to the column's `CellReader`.
 * - `Rows` are some rows of a source, with their encoding under each schema that was asked for.
 * - A `Dataset` is `Rows` and their targets, which all the members and folds of one fit share.
 */
import { type Allocate, allocatePrivately, quickSum } from "../arrays.ts";
import { show, showList, TreemootError } from "../errors.ts";
import type { Cell } from "./cells.ts";
import type { ColumnDetails } from "./column.ts";
import type { ArqueroTable, ArrowTable } from "./dataframes.ts";
import { type Label, positionsOf } from "./labels.ts";
import type { Schema } from "./schema.ts";

/** A flat row-major table. With `names`, its columns are matched by name, as records' keys are. */
export interface Matrix {
  readonly data: Float64Array;
  readonly rows: number;
  readonly columns: number;
  readonly names?: readonly string[];
  /** For each column, `null` if it is numeric, or the categories that its values 0, 1, … stand for. */
  readonly categories?: readonly (readonly Label[] | null)[];
  /** What `treemoot/io` found out about each column. A model keeps it in its `columns`. */
  readonly details?: readonly ColumnDetails[];
}

/** Equally long columns, by name. Each is an array or a typed array. */
export type Columns = Readonly<Record<string, ArrayLike<Cell>>>;

/** The inputs of many rows, as your own code gets them: an array of rows or of records, or a flat matrix. */
export type Features = readonly ArrayLike<Cell>[] | readonly object[] | Matrix;

/** What you may pass as `X`. Your own learner or model gets columns and dataframes as records. */
export type AnyFeatures = Features | Columns | ArrowTable | ArqueroTable;

/** A column as the data presents it. */
export interface Heading {
  /** `null` where columns go by position. */
  readonly name: string | null;
  /** The rows that have this column, if some lack it. */
  readonly rows?: readonly number[];
  /** Set where the data itself declares the column's categories. */
  readonly categories?: readonly Label[] | null;
  readonly details?: ColumnDetails;
}

/** One column's cell in each row, not yet checked. */
export type ColumnReader = (row: number) => unknown;

/** Reads one form of `AnyFeatures`. A column goes by name if both sides have one, and else by position. */
export abstract class Source {
  abstract readonly X: AnyFeatures;
  abstract readonly rowCount: number;
  abstract readonly isNamed: boolean;
  /** In the data's own order. */
  abstract readonly headings: readonly Heading[];

  /** For each heading that a part of this data has asked about. See `asPartOf`. */
  readonly holdsCategories: boolean[] = [];

  #positions?: Map<string | null, number>;

  /** Where the column `name` is among the headings; −1 if it is absent. */
  positionOf(name: string | null): number {
    this.#positions ??= positionsOf(this.headings.map((heading) => heading.name));
    return this.#positions.get(name) ?? -1;
  }

  /** A column that is absent has no values. */
  abstract column(name: string | null, position: number): ColumnReader;

  /** The rows at `indices`, for a user's own code. */
  abstract pick(indices: Int32Array): Features;

  /** The rows at `indices`, held as this data is. */
  cut(indices: Int32Array): AnyFeatures {
    return this.pick(indices);
  }

  records(indices: Int32Array): object[] {
    return Array.from(indices, (row) => Object.fromEntries(this.entries(row)));
  }

  /** Checks the rows at `indices`, and writes them into `table` as `schema` encodes them. */
  protected abstract write(indices: Int32Array, schema: Schema, table: Float64Array): void;

  /** The rows at `indices` as a flat row-major table. It may be the user's own memory, or `room`. */
  encode(
    indices: Int32Array,
    schema: Schema,
    allocate: Allocate,
    room?: Float64Array,
  ): Float64Array {
    const length = indices.length * schema.width;
    const table =
      allocate !== allocatePrivately
        ? new Float64Array(allocate(8 * length))
        : room && length <= room.length
          ? room.subarray(0, length)
          : new Float64Array(length);
    if (length > 0) this.write(indices, schema, table);
    return table;
  }

  /** Whether a table from `encode` is the user's own memory. */
  owns?(table: Float64Array): boolean;

  /** One row's cells, each with its column's name or position. */
  entries(row: number): [column: string | number, cell: unknown][] {
    return this.headings.map(({ name }, at) => [name ?? at, this.column(name, at)(row)]);
  }
}

/** Where each of the schema's columns is in `source`; −1 for an optional one that is absent. */
export function matchColumns({ headings, isNamed }: Source, schema: Schema): number[] {
  if (!isNamed || !schema.isNamed) {
    if (headings.length === schema.width) return headings.map((_, column) => column);
    throw new TreemootError(`X has ${headings.length} columns, but ${schema.width} are needed.`, {
      code: "badShape",
    });
  }
  const positions = new Map(headings.map(({ name }, column) => [name, column]));
  return schema.columns.map(({ name, required }) => {
    if (!required || positions.has(name)) return positions.get(name) ?? -1;
    throw new TreemootError(
      `X has no column ${show(name)}. It has ${showList([...positions.keys()])}.`,
      { code: "missingColumn", column: name as string },
    );
  });
}

export function hasInfinity(values: Float64Array, start: number, end: number): boolean {
  if (Number.isFinite(quickSum(values, start, end))) return false;
  for (let at = start; at < end; at++) if (Math.abs(values[at]) === Infinity) return true;
  return false;
}
