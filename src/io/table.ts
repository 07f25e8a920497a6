import { filterIndices, range } from "../core/arrays.ts";
import { show, TreemootError } from "../core/errors.ts";
import type { Matrix } from "../core/data/features.ts";
import type { Label, Task } from "../core/data/labels.ts";
import type { Converted, ReadColumn } from "./columns/convert.ts";
import type { Layout, LayoutColumn, LeftOut } from "./layout.ts";
import { detailsOf } from "./model-layout.ts";
import type { Settings } from "./options.ts";
import { counted } from "./wording.ts";

/** How one column was read. */
export interface ColumnSummary extends LayoutColumn {
  /** How many of the file's rows have no value in it. */
  readonly missing: number;
  readonly leftOut?: LeftOut;
}

/** The input columns of a file. */
export interface Inputs {
  /** Ready for `fit`, `predict` or `query`. */
  readonly X: Matrix;
  /** The line of the file on which each row starts, counted from 1. */
  readonly lines: Int32Array;
  readonly columns: readonly ColumnSummary[];
  /** Pass this as `like` to read another file in the same way, before there is a model. */
  readonly layout: Layout;
  /** Everything that was skipped, merged or assumed, in sentences to show to the user. */
  readonly notes: readonly string[];
}

/** Inputs that can also give back the file's own cells, to show beside a prediction or a query. */
export interface InputsWithText extends Inputs {
  /** The names of all the file's columns. */
  readonly header: readonly string[];
  /** For a row's line, how many rows inside the table, such as empty ones, were skipped just above it. */
  readonly skippedAbove: ReadonlyMap<number, number>;
  /** The cells of the rows at `indices`, in all or some `columns`. Each call goes through the rows again. */
  cellsAt(indices: readonly number[], columns?: readonly (string | number)[]): string[][];
}

/** A file's inputs and target. Rows without a target are left out. */
export interface Table<Y extends Label = Label> extends Inputs {
  /** Classes or, for regression, numbers. */
  readonly y: Y[];
  readonly task: Task;
  /** The target column's name. */
  readonly target: string;
  /** The instance weights of an ARFF file that has any. */
  readonly sampleWeight?: number[];
}

/** A table whose target is known to hold numbers. */
export interface RegressionTable extends Table<number> {
  readonly task: "regression";
  readonly layout: Layout & { readonly task: "regression" };
}

/** Rows are copied in blocks that stay in the cache while each column is written. */
const BLOCK_ROWS = 256;

export function countMissing(values: Float64Array): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) count += +Number.isNaN(values[row]);
  return count;
}

/** Joins the input columns at `rows` into a matrix. */
export function toInputs(
  { columns, lines, notes, named }: Converted,
  { missing, letterCase, wording }: Settings,
  rows: Int32Array = range(lines.length),
): Inputs {
  const inputs = columns.filter(({ role }) => role === "input");
  if (inputs.length === 0) {
    const advice =
      columns.length === 1
        ? `Only one column was found; check ${wording.name("delimiter")}.`
        : notes.join(" ");
    throw new TreemootError(`The file has no column to use as an input. ${advice}`.trim());
  }
  const width = inputs.length;
  const data = new Float64Array(rows.length * width);
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    const end = Math.min(start + BLOCK_ROWS, rows.length);
    for (let column = 0; column < width; column++) {
      const { values } = inputs[column];
      for (let at = start; at < end; at++) data[at * width + column] = values[rows[at]];
    }
  }
  const names = named ? inputs.map(({ name }) => name) : undefined;
  const categories = inputs.map((column) => column.categories ?? null);
  const layout = { named, columns: columns.map(describe), missing, letterCase };
  return {
    X: { data, rows: rows.length, columns: width, names, categories, details: detailsOf(layout) },
    lines: rows.map((row) => lines[row]),
    columns: columns.map(({ values, ...column }) => ({ ...column, missing: countMissing(values) })),
    layout,
    notes,
  };
}

function describe(column: ReadColumn): LayoutColumn {
  const { name, role, type, categories, optional } = column;
  const { dateOrder, firstYear, unit, hasDecimalComma, holdsShares } = column;
  const notation = { dateOrder, firstYear, unit, hasDecimalComma, holdsShares };
  return { name, role, type, categories, optional, ...notation };
}

export function toTable(converted: Converted, options: Settings): Table {
  const { columns, lines, weights } = converted;
  const { name, values, categories } = columns.find(({ role }) => role === "target") as ReadColumn;
  const rows = filterIndices(range(lines.length), (row) => !Number.isNaN(values[row]));
  if (rows.length === 0) {
    throw new TreemootError(
      `The target column ${show(name)} is empty. Fill it, or set ${options.wording.name("target")}.`,
      { code: "noLabels", column: name },
    );
  }
  const notes = [...converted.notes];
  if (rows.length < lines.length) {
    const line = lines[values.findIndex(Number.isNaN)];
    notes.push(
      `Left out ${counted(lines.length - rows.length, "row")} with no ${show(name)}, first on line ${line}.`,
    );
  }
  const inputs = toInputs({ ...converted, notes }, options, rows);
  const task = categories ? "classification" : "regression";
  return {
    ...inputs,
    layout: { ...inputs.layout, task },
    y: Array.from(rows, (row) => (categories ? categories[values[row]] : values[row])),
    task,
    target: name,
    sampleWeight: weights && Array.from(rows, (row) => weights[row]),
  };
}
