import { show, TreemootError } from "../core/errors.ts";
import { checkOptions } from "../core/options.ts";
import { arffGrid, isArff } from "./arff.ts";
import { convertFresh } from "./convert-fresh.ts";
import { convertLike } from "./convert-like.ts";
import type { Converted } from "./convert.ts";
import { csvGrid } from "./csv.ts";
import { withFile } from "./file.ts";
import { ColumnFinder, type Grid, type RawCell } from "./grid.ts";
import { toLayout } from "./layout.ts";
import { type ReadOptions, readRules, type TableOptions, tableRules } from "./options.ts";
import { type InputsWithText, type Table, toInputs, toTable } from "./table.ts";
import { type Content, tidy } from "./text.ts";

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
  const { converted, settled } = convert(
    content,
    checkOptions("parseTable", options, tableRules()),
    true,
  );
  return toTable(converted, settled);
}

/** As {@link readInputs}, from a file's text or UTF-8 bytes. It also runs in a browser. */
export function parseInputs(
  content: string | Uint8Array,
  options: ReadOptions = {},
): InputsWithText {
  const { grid, converted, settled } = convert(
    content,
    checkOptions("parseInputs", options, readRules()),
    false,
  );
  return {
    ...toInputs(converted, settled),
    header: new ColumnFinder(grid).names,
    skippedAbove: grid.skippedAbove ?? new Map(),
    cellsAt: cellReader(grid),
  };
}

function convert(
  content: Content,
  options: TableOptions,
  hasTarget: boolean,
): { grid: Grid; converted: Converted; settled: TableOptions } {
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

function cellReader(grid: Grid): InputsWithText["cellsAt"] {
  const textOf = (cell: RawCell, column: number): string => {
    if (typeof cell === "string") return grid.types ? cell : tidy(cell);
    if (Number.isNaN(cell)) return "";
    return grid.types?.[column] === "date" ? new Date(cell).toISOString() : String(cell);
  };
  return (indices, columns) => {
    const finder = new ColumnFinder(grid);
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
