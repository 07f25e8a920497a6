import { MatrixSource } from "./matrix-source.ts";
import { RecordSource } from "./record-source.ts";
import { RowSource } from "./row-source.ts";
import type { Features, Matrix, Source } from "./source.ts";
import { show, TreemootError } from "../errors.ts";
import { isList, isRecord } from "../options.ts";

export type { Cell } from "./cells.ts";
export type { Features, Matrix, Source } from "./source.ts";

/** Tells which form `X` has, and checks that every row has it. Nothing else tests the form. */
export function toSource(X: Features): Source {
  if (isRecord(X) && "data" in X) return new MatrixSource(X as Matrix);
  if (!Array.isArray(X)) {
    throw new TreemootError(
      `X must be an array of rows, an array of records or { data, rows, columns }; got ${show(X)}.`,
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
