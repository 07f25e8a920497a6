import { show, TreemootError } from "../core/errors.ts";
import { checkOptions, type Rules } from "../core/options.ts";
import { convertFresh } from "./columns/convert-fresh.ts";
import { convertLike } from "./columns/convert-like.ts";
import type { Converted } from "./columns/convert.ts";
import { withFile } from "./file.ts";
import { type CellGrid, ColumnFinder, jsonOf, type RawCell } from "./formats/grid.ts";
import { open, openText } from "./formats/open.ts";
import {
  type NumberModelOptions,
  type ReadOptions,
  readRules,
  type RegressionOptions,
  type Settings,
  type TableOptions,
  tableRules,
  toSettings,
} from "./options.ts";
import { tidyCell } from "./spelling/text.ts";
import {
  type InputsWithText,
  type RegressionTable,
  type Table,
  toInputs,
  toTable,
} from "./table.ts";
import { IN_OPTIONS } from "./wording.ts";

/**
 * Reads a CSV, TSV, JSON, JSON Lines or ARFF file that has a target column. The path `"-"` is
 * standard input. It needs Node.
 *
 * @example
 * const train = readTable("train.csv", { target: "churned" });
 * const model = randomForestClassifier().fit(train.X, train.y);
 * model.predict(readTable("test.csv", { like: model }).X);
 */
export function readTable(path: string | URL, options: RegressionOptions): RegressionTable;
export function readTable(path: string | URL, options: NumberModelOptions): Table<number>;
export function readTable(path: string | URL, options?: TableOptions): Table;
export function readTable(path: string | URL, options: TableOptions = {}): Table {
  const settings = settle("readTable", options, tableRules());
  return withFile(path, (bytes) => tableOf(openText(bytes, settings), settings));
}

/**
 * Reads every row of a file to predict or to query, with no target. It needs Node.
 *
 * @example
 * model.predict(readInputs("new.csv", { like: model }).X);
 */
export function readInputs(path: string | URL, options: ReadOptions = {}): InputsWithText {
  const settings = settle("readInputs", options, readRules());
  return withFile(path, (bytes) => inputsOf(openText(bytes, settings), settings));
}

/** As {@link readTable}, from a file's text or bytes. It also runs in a browser. */
export function parseTable(
  content: string | Uint8Array,
  options: RegressionOptions,
): RegressionTable;
export function parseTable(
  content: string | Uint8Array,
  options: NumberModelOptions,
): Table<number>;
export function parseTable(content: string | Uint8Array, options?: TableOptions): Table;
export function parseTable(content: string | Uint8Array, options: TableOptions = {}): Table {
  const settings = settle("parseTable", options, tableRules());
  return tableOf(openText(content, settings), settings);
}

/** As {@link readInputs}, from a file's text or bytes. It also runs in a browser. */
export function parseInputs(
  content: string | Uint8Array,
  options: ReadOptions = {},
): InputsWithText {
  const settings = settle("parseInputs", options, readRules());
  return inputsOf(openText(content, settings), settings);
}

/** As {@link readTable}, and also for Parquet and .xlsx. */
export function readTableAsync(
  path: string | URL,
  options: RegressionOptions,
): Promise<RegressionTable>;
export function readTableAsync(
  path: string | URL,
  options: NumberModelOptions,
): Promise<Table<number>>;
export function readTableAsync(path: string | URL, options?: TableOptions): Promise<Table>;
export async function readTableAsync(
  path: string | URL,
  options: TableOptions = {},
): Promise<Table> {
  const settings = settle("readTableAsync", options, tableRules());
  return withFile(path, async (bytes) => tableOf(await open(bytes, settings), settings));
}

/** As {@link parseTable}, and also for Parquet and .xlsx. */
export function parseTableAsync(
  content: string | Uint8Array,
  options: RegressionOptions,
): Promise<RegressionTable>;
export function parseTableAsync(
  content: string | Uint8Array,
  options: NumberModelOptions,
): Promise<Table<number>>;
export function parseTableAsync(
  content: string | Uint8Array,
  options?: TableOptions,
): Promise<Table>;
export async function parseTableAsync(
  content: string | Uint8Array,
  options: TableOptions = {},
): Promise<Table> {
  const settings = settle("parseTableAsync", options, tableRules());
  return tableOf(await open(content, settings), settings);
}

/** As {@link readInputs}, and also for Parquet and .xlsx. */
export async function readInputsAsync(
  path: string | URL,
  options: ReadOptions = {},
): Promise<InputsWithText> {
  const settings = settle("readInputsAsync", options, readRules());
  return withFile(path, async (bytes) => inputsOf(await open(bytes, settings), settings));
}

/** As {@link parseInputs}, and also for Parquet and .xlsx. */
export async function parseInputsAsync(
  content: string | Uint8Array,
  options: ReadOptions = {},
): Promise<InputsWithText> {
  const settings = settle("parseInputsAsync", options, readRules());
  return inputsOf(await open(content, settings), settings);
}

function settle<Options extends TableOptions>(
  caller: string,
  options: Options,
  rules: Rules<Options>,
): Settings {
  return toSettings(checkOptions(caller, options, rules), IN_OPTIONS);
}

export function tableOf(grid: CellGrid, settings: Settings): Table {
  return toTable(convert(grid, settings, true), settings);
}

export function inputsOf(grid: CellGrid, settings: Settings): InputsWithText {
  const finder = new ColumnFinder(grid.names, settings.wording);
  return {
    ...toInputs(convert(grid, settings, false), settings),
    header: finder.names,
    skippedAbove: grid.skippedAbove ?? new Map(),
    cellsAt: cellReader(grid, finder),
  };
}

function convert(grid: CellGrid, settings: Settings, hasTarget: boolean): Converted {
  const converted = settings.layout
    ? convertLike(grid, settings.layout, settings, hasTarget)
    : convertFresh(grid, settings, hasTarget);
  if (converted.lines.length > 0) return converted;
  throw new TreemootError("The file has column names but no rows.", { code: "noLabels" });
}

function cellReader(grid: CellGrid, finder: ColumnFinder): InputsWithText["cellsAt"] {
  const textOf = (cell: RawCell, column: number): string => {
    if (typeof cell === "string") return grid.types ? cell : tidyCell(cell);
    if (typeof cell === "object") return jsonOf(cell);
    if (Number.isNaN(cell)) return "";
    return grid.types?.[column] === "date" ? new Date(cell).toISOString() : String(cell);
  };
  return (indices, columns) => {
    const positions = columns?.map((column) => finder.require("columns", column)) ?? [
      ...grid.names.keys(),
    ];
    const found = new Map<number, string[] | null>(indices.map((index) => [index, null]));
    let row = 0;
    grid.scan((cells) => {
      if (found.has(row))
        found.set(
          row,
          positions.map((at) => textOf(cells[at], at)),
        );
      row++;
    });
    return indices.map((index) => {
      const cells = found.get(index);
      if (cells) return cells;
      throw new TreemootError(`cellsAt: ${show(index)} is not a row from 0 to ${row - 1}.`);
    });
  };
}
