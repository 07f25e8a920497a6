import { copyList } from "../options.ts";
import { ColumnSource } from "./column-source.ts";
import { read } from "./lists.ts";
import { MatrixSource } from "./matrix-source.ts";
import { RecordSource } from "./record-source.ts";
import type { RowSource } from "./row-source.ts";
import type { AnyFeatures, Source } from "./source.ts";

/** A private copy of some data, in the same form. */
export interface EditableCopy {
  readonly X: AnyFeatures;
  /** Gives each row of one column the value that the original has in the row `donors[row]`. */
  fill(name: string | null, position: number, donors: Int32Array): void;
}

export function copyOf(source: Source): EditableCopy {
  if (source instanceof MatrixSource) return copyMatrix(source);
  if (source instanceof RecordSource) return copyRecords(source);
  return source instanceof ColumnSource ? copyColumns(source) : copyRows(source as RowSource);
}

function copyRows(source: RowSource): EditableCopy {
  const X = source.X.map(copyList) as unknown[][];
  const fill: EditableCopy["fill"] = (_, position, donors) => {
    donors.forEach((donor, row) => (X[row][position] = read(source.X[donor], position)));
  };
  return { X, fill };
}

function copyRecords(source: RecordSource): EditableCopy {
  // A getter's value becomes a field, as private state cannot be copied. Methods are inherited.
  const X = source.X.map((record, row): object =>
    Object.setPrototypeOf(Object.fromEntries(source.entries(row)), Object.getPrototypeOf(record)),
  );
  const fill: EditableCopy["fill"] = (name, _, donors) => {
    const cellAt = source.column(name);
    donors.forEach((donor, row) => {
      const field = { value: cellAt(donor), enumerable: true, configurable: true };
      Object.defineProperty(X[row], name as string, field);
    });
  };
  return { X, fill };
}

function copyColumns(source: ColumnSource): EditableCopy {
  const X = source.mapColumns(copyList);
  const fill: EditableCopy["fill"] = (name, position, donors) => {
    const key = name ?? (source.headings[position].name as string);
    if (source.positionOf(key) < 0) return;
    const cellAt = source.column(key, position);
    donors.forEach((donor, row) => ((X[key] as unknown[])[row] = cellAt(donor)));
  };
  return { X, fill };
}

function copyMatrix(source: MatrixSource): EditableCopy {
  const { data: original, columns, names, categories, details } = source.X;
  const lists = structuredClone({
    ...(names && { names }),
    ...(categories && { categories }),
    ...(details && { details }),
  });
  const data = original.slice();
  const fill: EditableCopy["fill"] = (name, position, donors) => {
    const at = source.locate(name, position);
    if (at < 0) return;
    donors.forEach((donor, row) => (data[row * columns + at] = original[donor * columns + at]));
  };
  return { X: { ...source.X, ...lists, data }, fill };
}
