import { TreemootError } from "../errors.ts";
import type { Cell } from "./cells.ts";
import { copyDoubles, MOST_SPREAD, read, seemsDoubles } from "./lists.ts";
import type { Schema } from "./schema.ts";
import { type ColumnReader, type Features, hasInfinity, type Heading, Source } from "./source.ts";

/** An array of rows, each an array or a typed array. */
export class RowSource extends Source {
  readonly X: readonly ArrayLike<Cell>[];
  readonly rowCount: number;
  readonly isNamed = false;
  #headings?: Heading[];

  constructor(X: readonly ArrayLike<Cell>[]) {
    super();
    this.X = X;
    this.rowCount = X.length;
  }

  get headings(): Heading[] {
    const length = read(this.X[0] ?? [], "length") as number;
    return (this.#headings ??= Array.from({ length }, () => ({ name: null })));
  }

  column(_: string | null, position: number): ColumnReader {
    return (row) => read(this.X[row], position);
  }

  override entries(row: number): [number, unknown][] {
    return Array.from(this.X[row], (cell, position) => [position, cell]);
  }

  pick(indices: Int32Array): Features {
    return Array.from(indices, (row) => this.X[row]);
  }

  protected write(indices: Int32Array, schema: Schema, table: Float64Array): void {
    const { X } = this;
    const { width, isAllPlain } = schema;
    for (let position = 0, start = 0; position < indices.length; position++, start += width) {
      const row = indices[position];
      const cells = X[row];
      const length = read(cells, "length");
      if (length !== width) {
        throw new TreemootError(`X at row ${row} has ${length} values, but ${width} are needed.`, {
          code: "badShape",
          row,
        });
      }
      if (isAllPlain && copyFloats(cells, table, start, width)) continue;
      if (Array.isArray(cells)) {
        for (let first = 0; first < width; first += MOST_SPREAD) {
          const some = width <= MOST_SPREAD ? cells : cells.slice(first, first + MOST_SPREAD);
          writeCells(schema, row, first, table, start, ...some);
        }
      } else {
        for (let column = 0; column < width; column++) {
          table[start + column] = schema.encode(read(cells, column), row, column);
        }
      }
    }
  }
}

/** Encodes a row's `cells`, from the column `first` on, into the row of `table` that begins at `start`. */
function writeCells(
  schema: Schema,
  row: number,
  first: number,
  table: Float64Array,
  start: number,
  ...cells: unknown[]
): void {
  const { isPlain, isAllPlain } = schema;
  for (let at = 0, column = first | 0; at < cells.length; at++, column = (column + 1) | 0) {
    const cell = cells[at];
    const to = (start + column) | 0;
    if (typeof cell === "number" && cell - cell === 0 && (isAllPlain === true || isPlain[column]))
      table[to] = cell;
    else table[to] = schema.encode(cell, row, column);
  }
}

/** In a shorter row, finding out whether it holds doubles costs what that saves. */
const LONG_ROW = 32;

/** The quick way for a row of floats, which boxes none. Returns false if they must be taken one by one. */
function copyFloats(cells: object, table: Float64Array, start: number, width: number): boolean {
  if (!(cells instanceof Float64Array || cells instanceof Float32Array)) {
    return width >= LONG_ROW && seemsDoubles(cells) && copyDoubles(cells, table, start);
  }
  table.set(cells, start);
  return !hasInfinity(table, start, start + width);
}
