import { type Inputs, parseInputs, type ReadOptions } from "../../src/io/index.ts";

/** The inputs as plain rows, with categories spelled out and null for missing. */
export function rowsOf({ X }: Inputs) {
  return Array.from({ length: X.rows }, (_, row) =>
    Array.from({ length: X.columns }, (_, column) => {
      const value = X.data[row * X.columns + column];
      return Number.isNaN(value) ? null : (X.categories?.[column]?.[value] ?? value);
    }),
  );
}

/** How one column with these cells is read, beside a column that is never empty. */
export function column(cells: string[], options?: ReadOptions, delimiter = "\t") {
  const text = ["v", ...cells]
    .map((cell, row) => `"${cell}"${delimiter}${row ? 1 : "w"}`)
    .join("\n");
  return rowsOf(parseInputs(text, options)).map(([cell]) => cell);
}
