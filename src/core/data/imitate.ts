import { range } from "../arrays.ts";
import { type CellReader, cellReader, gapTest } from "./cell-reader.ts";
import { badCell, toLabel } from "./cells.ts";
import type { ColumnDetails } from "./column.ts";
import { isMissing, type Label, positionsOf } from "./labels.ts";
import { categoryMatcher } from "./match-category.ts";
import { MatrixSource } from "./matrix-source.ts";
import { RowSource } from "./row-source.ts";
import type { Features, Matrix, Source } from "./source.ts";

/** The data of `other`, in the form in which a user's own code gets that of `like`. */
export function imitate(like: Source, other: Source): Features {
  if (like instanceof MatrixSource)
    return other instanceof MatrixSource ? other.X : asMatrix(like, other);
  if (!(like instanceof RowSource)) return other.records(range(other.rowCount));
  // An empty array shows no form.
  if (like.rowCount === 0) return other.pick(range(other.rowCount));
  const columns = other.headings.map(({ name }, position) => other.column(name, position));
  return Array.from({ length: other.rowCount }, (_, row) => columns.map((at) => at(row)));
}

function asMatrix(like: MatrixSource, other: Source): Matrix {
  const { columns } = like.X;
  const rows = other.rowCount;
  const data = new Float64Array(rows * columns);
  const categories = like.headings.map(({ name, categories: listed, details }, column) => {
    const cellAt = other.column(name, column);
    const coder = listed && growingCoder(listed, details);
    // Numbers may have come from this very matrix, so their size says nothing of their unit.
    const range = [-Infinity, Infinity] as const;
    const read =
      coder?.read ??
      cellReader({ type: "number", ...details, name, categories: null, required: false, range });
    for (let row = 0; row < rows; row++) {
      const cell = cellAt(row);
      const value = isMissing(cell) ? NaN : read(cell);
      if (typeof value === "string") throw badCell(cell, row, name ?? column, value);
      data[row * columns + column] = value;
    }
    return coder?.categories ?? null;
  });
  return { ...like.X, data, rows, ...(like.X.categories && { categories }) };
}

/** Codes cells by `listed`, to which it adds those that match none. */
function growingCoder(
  listed: readonly Label[],
  details: ColumnDetails = {},
): { categories: Label[]; read: CellReader } {
  const categories = [...listed];
  const codes = positionsOf(listed);
  const match = categoryMatcher(listed, details.spelling);
  const isGap = gapTest(details);
  const read: CellReader = (cell) => {
    const label = toLabel(cell);
    if (label === undefined) return "it is no category.";
    if (!codes.has(label)) {
      codes.set(label, match(label) ?? (isGap(label) ? NaN : categories.push(label) - 1));
    }
    return codes.get(label) as number;
  };
  return { categories, read };
}
