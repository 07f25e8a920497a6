import { type Allocate, allocatePrivately, gatherRows } from "../arrays.ts";
import { show, TreemootError } from "../errors.ts";
import { isRecord } from "../options.ts";
import type { Cell } from "./cells.ts";
import type { Schema } from "./schema.ts";
import {
  type ColumnReader,
  hasInfinity,
  type Heading,
  matchColumns,
  type Matrix,
  Source,
} from "./source.ts";

/** A flat row-major table of numbers, some of which may be codes for categories. */
export class MatrixSource extends Source {
  readonly X: Matrix;
  readonly rowCount: number;
  readonly isNamed: boolean;
  #headings?: Heading[];

  constructor(X: Matrix) {
    super();
    checkMatrix(X);
    this.X = X;
    this.rowCount = X.rows;
    this.isNamed = Boolean(X.names);
  }

  get headings(): Heading[] {
    const { columns: length, names, categories, details } = this.X;
    return (this.#headings ??= Array.from({ length }, (_, at) => ({
      name: names?.[at] ?? null,
      categories: categories?.[at],
      details: details?.[at],
    })));
  }

  column(name: string | null, position: number): ColumnReader {
    const origin = this.locate(name, position);
    return (row) => (origin < 0 ? undefined : this.#cell(row, origin));
  }

  pick(indices: Int32Array): Matrix {
    const { X } = this;
    return { ...X, data: gatherRows(X.data, X.columns, indices), rows: indices.length };
  }

  /** Consecutive rows that are already as `schema` wants them are not copied. */
  override encode(
    indices: Int32Array,
    schema: Schema,
    allocate: Allocate,
    room?: Float64Array,
  ): Float64Array {
    const { data, columns, categories } = this.X;
    const first = indices[0];
    const isEncoded =
      allocate === allocatePrivately &&
      indices.length > 0 &&
      (this.X.details ? schema.isNumeric : schema.isAllPlain) &&
      columns === schema.width &&
      !categories?.some(Boolean) &&
      matchColumns(this, schema).every((origin, column) => origin === column) &&
      indices.every((row, position) => row === first + position);
    const view = isEncoded && data.subarray(first * columns, (first + indices.length) * columns);
    return view && !hasInfinity(view, 0, view.length)
      ? view
      : super.encode(indices, schema, allocate, room);
  }

  override owns(table: Float64Array): boolean {
    return table.buffer === this.X.data.buffer;
  }

  protected write(indices: Int32Array, schema: Schema, table: Float64Array): void {
    const { X } = this;
    const origins = matchColumns(this, schema);
    const { width } = schema;
    const { data, columns } = X;
    // A file's numbers have had their units and their spellings of "missing" read already.
    const isPlain = origins.map(
      (origin, column) =>
        !X.categories?.[origin] &&
        (X.details ? !schema.columns[column].categories : schema.isPlain[column]),
    );
    for (let position = 0, start = 0; position < indices.length; position++, start += width) {
      const row = indices[position];
      for (let column = 0; column < width; column++) {
        const origin = origins[column];
        const value = origin < 0 ? NaN : data[row * columns + origin];
        table[start + column] =
          value !== value || (isPlain[column] && Math.abs(value) < Infinity)
            ? value
            : schema.encode(this.#cell(row, origin), row, column);
      }
    }
  }

  locate(name: string | null, position: number): number {
    return this.isNamed && name !== null ? this.positionOf(name) : position;
  }

  /** A code is replaced by the category that it stands for. */
  #cell(row: number, column: number): Cell {
    const { X } = this;
    const value = X.data[row * X.columns + column];
    const categories = X.categories?.[column];
    if (!categories || Number.isNaN(value)) return value;
    if (value in categories) return categories[value];
    throw new TreemootError(
      `X at row ${row}, column ${column} is ${value}, but X.categories lists ` +
        `${categories.length} categories for that column.`,
      { code: "badValue", row, column: X.names?.[column] ?? column },
    );
  }
}

function checkMatrix({ data, rows, columns, names, categories, details }: Matrix): void {
  const refuse = (message: string): never => {
    throw new TreemootError(message, { code: "badShape" });
  };
  if (!(data instanceof Float64Array)) refuse(`X.data must be a Float64Array; got ${show(data)}.`);
  const isCount = (count: number): boolean => Number.isInteger(count) && count >= 0;
  if (!isCount(rows) || !isCount(columns) || rows * columns !== data.length) {
    refuse(
      `X.data has ${data.length} values, which is not rows × columns ` +
        `(${show(rows)} × ${show(columns)}).`,
    );
  }
  const isPerColumn = (list: unknown): boolean => Array.isArray(list) && list.length === columns;
  if (names && !(isPerColumn(names) && new Set(names.map(String)).size === columns)) {
    refuse(`X.names must hold ${columns} distinct names, one for each column.`);
  }
  if (categories && !isPerColumn(categories)) {
    refuse(`X.categories must hold ${columns} entries, one for each column.`);
  }
  if (details && !(isPerColumn(details) && details.every(isRecord))) {
    refuse(`X.details must hold ${columns} objects, one for each column.`);
  }
}
