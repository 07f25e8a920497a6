import { show, TreemootError } from "../core/errors.ts";
import { checkOptions } from "../core/options.ts";
import { arffGrid, isArff } from "./formats/arff.ts";
import { convertFresh } from "./columns/convert-fresh.ts";
import { convertLike } from "./columns/convert-like.ts";
import type { Converted } from "./columns/convert.ts";
import { csvGrid } from "./formats/csv.ts";
import { withFile } from "./file.ts";
import { ColumnFinder, type CellGrid, type RawCell } from "./formats/grid.ts";
import { toLayout } from "./layout.ts";
import {
  type ReadOptions,
  readRules,
  type Settings,
  type TableOptions,
  tableRules,
} from "./options.ts";
import { type InputsWithText, type Table, toInputs, toTable } from "./table.ts";
import { type Content } from "./formats/content.ts";
import { tidy } from "./spelling/text.ts";
import { IN_OPTIONS } from "./wording.ts";

/**
 * Reads a CSV, TSV or ARFF file that has a target column. It needs Node.
 *
 * @example
 * const train = readTable("train.csv", { target: "churned" });
 * const test = readTable("test.csv", { like: train.layout });
 * randomForestClassifier().fit(train.X, train.y).predict(test.X);
 */
export function readTable(path: string | URL, options: TableOptions = {}): Table {
  checkOptions("readTable", options, tableRules());
  return withFile(path, (bytes) => parseTable(bytes, options));
}

/**
 * Reads every row of a file to predict or to query, with no target. It needs Node.
 *
 * @example
 * model.predict(readInputs("new.csv", { like: model }).X);
 */
export function readInputs(path: string | URL, options: ReadOptions = {}): InputsWithText {
  checkOptions("readInputs", options, readRules());
  return withFile(path, (bytes) => parseInputs(bytes, options));
}

/** As {@link readTable}, from a file's text or UTF-8 bytes. It also runs in a browser. */
export function parseTable(content: string | Uint8Array, options: TableOptions = {}): Table {
  return tableOf(content, {
    ...checkOptions("parseTable", options, tableRules()),
    wording: IN_OPTIONS,
  });
}

/** As {@link readInputs}, from a file's text or UTF-8 bytes. It also runs in a browser. */
export function parseInputs(
  content: string | Uint8Array,
  options: ReadOptions = {},
): InputsWithText {
  return inputsOf(content, {
    ...checkOptions("parseInputs", options, readRules()),
    wording: IN_OPTIONS,
  });
}

export function tableOf(content: Content, settings: Settings): Table {
  const { converted, settled } = convert(content, settings, true);
  return toTable(converted, settled);
}

export function inputsOf(content: Content, settings: Settings): InputsWithText {
  const { grid, converted, settled } = convert(content, settings, false);
  const finder = new ColumnFinder(grid.names, settings.wording);
  return {
    ...toInputs(converted, settled),
    header: finder.names,
    skippedAbove: grid.skippedAbove ?? new Map(),
    cellsAt: cellReader(grid, finder),
  };
}

function convert(
  content: Content,
  options: Settings,
  hasTarget: boolean,
): { grid: CellGrid; converted: Converted; settled: Settings } {
  if (typeof content !== "string" && !(content instanceof Uint8Array)) {
    throw new TreemootError(`The content must be a string or a Uint8Array; got ${show(content)}.`);
  }
  const layout = options.like && toLayout(options.like);
  const settled = {
    ...options,
    missing: [...(layout?.missing ?? []), ...(options.missing ?? [])],
    letterCase: options.letterCase ?? layout?.letterCase,
  };
  const inputs = layout?.named ? layout.columns.filter(({ role }) => role === "input") : [];
  const grid = isArff(content)
    ? arffGrid(content)
    : csvGrid(
        content,
        options,
        inputs.map(({ name }) => name),
      );
  const converted = layout
    ? convertLike(grid, layout, settled, hasTarget)
    : convertFresh(grid, options, hasTarget);
  if (converted.lines.length === 0)
    throw new TreemootError("The file has column names but no rows.", { code: "noLabels" });
  return { grid, converted, settled };
}

function cellReader(grid: CellGrid, finder: ColumnFinder): InputsWithText["cellsAt"] {
  const textOf = (cell: RawCell, column: number): string => {
    if (typeof cell === "string") return grid.types ? cell : tidy(cell);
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
