import { range } from "../arrays.ts";
import { TreemootError } from "../errors.ts";
import { copyList } from "../options.ts";
import type { Cell } from "./cells.ts";
import type { Schema } from "./schema.ts";
import {
  type ColumnReader,
  type EditableCopy,
  type Features,
  hasInfinity,
  type Heading,
  read,
  Source,
} from "./source.ts";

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

  copy(): EditableCopy {
    const X = this.X.map(copyList) as unknown[][];
    const fill: EditableCopy["fill"] = (_, position, donors) => {
      donors.forEach((donor, row) => (X[row][position] = read(this.X[donor], position)));
    };
    return { X, fill };
  }

  override imitate(other: Source): Features {
    // An empty array shows no form.
    if (this.rowCount === 0) return other.pick(range(other.rowCount));
    const columns = other.headings.map(({ name }, position) => other.column(name, position));
    return Array.from({ length: other.rowCount }, (_, row) => columns.map((at) => at(row)));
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
      if (isAllPlain && copyNumbers(cells, table, start, width)) continue;
      for (let column = 0; column < width; column++) {
        const cell = read(cells, column);
        table[start + column] =
          isAllPlain && Number.isFinite(cell) ? (cell as number) : schema.encode(cell, row, column);
      }
    }
  }
}

/** The quick way for a row of numbers. Returns false if its cells must be taken one by one. */
function copyNumbers(cells: object, table: Float64Array, start: number, width: number): boolean {
  if (cells instanceof Float64Array || cells instanceof Float32Array) {
    table.set(cells, start);
  } else {
    // `at` is slow on a frozen array.
    if (!Array.isArray(cells) || !Object.isExtensible(cells)) return false;
    for (let column = 0, at = start | 0; column < width; column++, at = (at + 1) | 0) {
      // Quicker than `read`, and it too leaves the array alone.
      const cell: unknown = cells.at(column);
      if (typeof cell === "number") table[at] = cell;
      else if (cell === null) table[at] = NaN;
      else return false;
    }
  }
  return !hasInfinity(table, start, start + width);
}
