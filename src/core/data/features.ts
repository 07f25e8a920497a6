import { ColumnSource, plainFrame } from "./column-source.ts";
import { type ArqueroTable, arqueroFrame, arrowFrame, type ArrowTable } from "./dataframes.ts";
import { MatrixSource } from "./matrix-source.ts";
import { RecordSource } from "./record-source.ts";
import { RowSource } from "./row-source.ts";
import type { AnyFeatures, Features, Matrix, Source } from "./source.ts";
import { range } from "../arrays.ts";
import { show, TreemootError } from "../errors.ts";
import { isList, isRecord } from "../options.ts";

export type { Cell } from "./cells.ts";
export type { AnyFeatures, Columns, Features, Matrix, Source } from "./source.ts";

/** Tells which form `X` has, and checks that every row has it. Nothing else tests the form. */
export function toSource(X: AnyFeatures): Source {
  const form: unknown = X;
  if (isRecord(form)) {
    if (typeof form.getChildAt === "function")
      return new ColumnSource(X, arrowFrame(X as ArrowTable));
    if (typeof form.columnNames === "function")
      return new ColumnSource(X, arqueroFrame(X as ArqueroTable));
    // A column too may be called "data" or "rows".
    const hasCount = [form.rows, form.columns].some(
      (count) => count !== undefined && !isList(count),
    );
    if ("data" in form && hasCount) return new MatrixSource(X as Matrix);
    if (Object.values(form).some(isList)) return new ColumnSource(X, plainFrame(form));
  }
  if (!Array.isArray(X)) {
    throw new TreemootError(
      "X must be an array of rows or of records, an object of columns, an Arrow or Arquero table, " +
        `or { data, rows, columns }; got ${show(X)}.${isRecord(X) ? " For a single record, pass [record]." : ""}`,
      { code: "badShape" },
    );
  }
  const areRecords = isRecord(X[0]);
  for (let row = 0; row < X.length; row++) {
    if (areRecords ? isRecord(X[row]) : isList(X[row])) continue;
    const expected =
      row === 0
        ? "an array or a record (for a single row, pass [row])"
        : `${areRecords ? "a record" : "an array"}, like row 0`;
    throw new TreemootError(`X at row ${row} is ${show(X[row])}, but it must be ${expected}.`, {
      code: "badShape",
      row,
    });
  }
  return areRecords ? new RecordSource(X) : new RowSource(X);
}

/** `X` for a user's own code. */
export function toFeatures(X: AnyFeatures): Features {
  if (Array.isArray(X)) return X;
  const source = toSource(X);
  return source instanceof MatrixSource ? source.X : source.pick(range(source.rowCount));
}
