// Reads files as people save them. A file passes through three folders:
//   formats/   finds its *grid*: the columns' names, and rows of cells that have no type yet.
//   spelling/  knows the ways to write one cell: a number, a date, a unit, a missing value.
//   columns/   settles each column's type from all its cells, or from training's *layout*, and
//              converts it to numbers.
// A column's *notation* is how it was written (its decimal mark, its order of day and month). A
// *note* tells the user of something that was skipped, merged or assumed.
export type { DateOrder } from "./spelling/dates.ts";
export type { ColumnType, Layout, LayoutColumn, LeftOut, Trained } from "./layout.ts";
export type { DecimalMark } from "./spelling/numbers.ts";
export type {
  NumberModelOptions,
  ReadOptions,
  RegressionOptions,
  TableOptions,
} from "./options.ts";
export {
  parseInputs,
  parseInputsAsync,
  parseTable,
  parseTableAsync,
  readInputs,
  readInputsAsync,
  readTable,
  readTableAsync,
} from "./read.ts";
export type { ColumnSummary, Inputs, InputsWithText, RegressionTable, Table } from "./table.ts";
export { formatCsv } from "./write-csv.ts";
