import { show, TreemootError } from "../errors.ts";
import { isList } from "../options.ts";
import type { Cell } from "./cells.ts";
import type { Frame } from "./dataframes.ts";
import { read } from "./lists.ts";
import type { Schema } from "./schema.ts";
import {
  type ColumnReader,
  type Columns,
  type AnyFeatures,
  type Heading,
  matchColumns,
  Source,
} from "./source.ts";

/** Rows are written in tiles that stay in the cache while each column is visited. */
const TILE_ROWS = 256;

/** An object of columns or a dataframe. Its parts and copies are objects of columns. */
export class ColumnSource extends Source {
  readonly X: AnyFeatures;
  readonly rowCount: number;
  readonly isNamed = true;
  readonly headings: readonly Heading[];
  readonly #frame: Frame;
  readonly #cells: (ArrayLike<unknown> | undefined)[];
  /** The cells of each schema's columns, which every block of rows needs. */
  readonly #matched = new Map<Schema, ArrayLike<unknown>[]>();

  constructor(X: AnyFeatures, frame: Frame) {
    super();
    const { names } = frame;
    this.X = X;
    this.rowCount = frame.rowCount;
    this.headings = names.map((name) => ({ name }));
    this.#frame = frame;
    this.#cells = names.map(() => undefined);
    const column = names.find((name, at) => this.positionOf(name) !== at);
    if (column !== undefined) {
      throw new TreemootError(`X has two columns called ${show(column)}.`, {
        code: "badShape",
        column,
      });
    }
  }

  column(name: string | null, position: number): ColumnReader {
    const origin = name === null ? position : this.positionOf(name);
    if (origin < 0) return () => undefined;
    const cells = this.#cellsAt(origin);
    return (row) => read(cells, row);
  }

  pick(indices: Int32Array): object[] {
    return this.records(indices);
  }

  override cut(indices: Int32Array): Columns {
    return this.mapColumns((cells) => {
      // A typed array stays one, unless it is a Node `Buffer`, which must not be constructed.
      const isTyped = !Array.isArray(cells) && !(cells instanceof Uint8Array);
      const picked = new ((isTyped ? cells.constructor : Array) as ArrayConstructor)<unknown>(
        indices.length,
      );
      indices.forEach((row, at) => (picked[at] = read(cells, row)));
      return picked;
    });
  }

  protected write(indices: Int32Array, schema: Schema, table: Float64Array): void {
    if (!schema.isNamed) {
      throw new TreemootError(
        "X has named columns, but the model was trained on columns without names. Pass arrays.",
        { code: "badShape" },
      );
    }
    const { width, isPlain } = schema;
    let columns = this.#matched.get(schema);
    if (!columns) {
      columns = matchColumns(this, schema).map((origin) =>
        origin < 0 ? [] : this.#cellsAt(origin),
      );
      this.#matched.set(schema, columns);
    }
    for (let start = 0; start < indices.length; start += TILE_ROWS) {
      const rows = indices.subarray(start, start + TILE_ROWS);
      const isRun = rows.every((row, position) => row === rows[0] + position);
      columns.forEach((cells, column) => {
        let at = start * width + column;
        if (isPlain[column] && cells instanceof Float64Array) {
          for (let position = 0; position < rows.length; position++, at += width) {
            const value = (table[at] = cells[rows[position]]);
            if (Math.abs(value) === Infinity) schema.encode(value, rows[position], column);
          }
        } else if (isRun && Array.isArray(cells)) {
          writeRun(
            schema,
            rows[0],
            column,
            table,
            at,
            ...cells.slice(rows[0], rows[0] + rows.length),
          );
        } else {
          for (let position = 0; position < rows.length; position++, at += width) {
            table[at] = schema.encode(read(cells, rows[position]), rows[position], column);
          }
        }
      });
    }
  }

  #cellsAt(position: number): ArrayLike<unknown> {
    return (this.#cells[position] ??= this.#frame.cellsOf(this.#frame.names[position], position));
  }

  mapColumns(change: (cells: ArrayLike<unknown>) => ArrayLike<unknown>): Columns {
    return Object.fromEntries(
      this.#frame.names.map((name, at) => [name, change(this.#cellsAt(at)) as ArrayLike<Cell>]),
    );
  }
}

/** Encodes a column's `cells`, from the row `first` on, into `table` from `start` down. */
function writeRun(
  schema: Schema,
  first: number,
  column: number,
  table: Float64Array,
  start: number,
  ...cells: unknown[]
): void {
  const { width } = schema;
  const isPlain = schema.isPlain[column];
  for (let at = 0, to = start | 0; at < cells.length; at++, to = (to + width) | 0) {
    const cell = cells[at];
    if (typeof cell === "number" && cell - cell === 0 && isPlain) table[to] = cell;
    else table[to] = schema.encode(cell, first + at, column);
  }
}

/** An object of columns as a frame, after checking that they are lists of one length. */
export function plainFrame(X: Readonly<Record<string, unknown>>): Frame {
  const names = Object.keys(X);
  const lengths = names.map((column) => {
    const cells = X[column];
    if (isList(cells)) return cells.length;
    throw new TreemootError(
      `X's column ${show(column)} is ${show(cells)}, but it must be an array. For a single record, pass [record].`,
      { code: "badShape", column },
    );
  });
  const odd = lengths.findIndex((length) => length !== lengths[0]);
  if (odd >= 0) {
    throw new TreemootError(
      `X's column ${show(names[odd])} has ${lengths[odd]} values, but ${show(names[0])} has ${lengths[0]}.`,
      { code: "badShape", column: names[odd] },
    );
  }
  return { names, rowCount: lengths[0], cellsOf: (name) => X[name] as ArrayLike<unknown> };
}
