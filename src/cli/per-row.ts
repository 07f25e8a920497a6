// What `predict` and `explain` share: a saved model, a file read as it was trained, and a line for each row.
import { range } from "../core/arrays.ts";
import { type Matrix, toSource } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { ColumnFinder } from "../io/formats/grid.ts";
import type { InputsWithText, Layout } from "../io/index.ts";
import type { FormatFlags } from "./flags.ts";
import { asUsage, IN_FLAGS } from "./messages.ts";
import { distinctNames, type OutputFlags, writeRows } from "./row-output.ts";
import type { Terminal } from "./terminal.ts";

export interface PerRowFlags extends FormatFlags, OutputFlags {
  readonly copy?: string[];
  readonly ignore?: string[];
}

/** The columns that a command adds, and their cells for a block of rows. */
export interface RowAnswers {
  readonly header: readonly string[];
  readonly blockSize: number;
  cellsFor(block: Matrix): (Label | null)[][];
}

/** How to write a value of the target: a date as ISO 8601 text. */
export function targetWriter({ columns }: Layout): (value: Label) => Label {
  const isDate = columns.some(({ role, type }) => role === "target" && type === "date");
  return (value) => (isDate ? (new Date(value as number).toJSON() ?? value) : value);
}

export function writePerRow(
  terminal: Terminal,
  inputs: InputsWithText,
  flags: PerRowFlags,
  { header, blockSize, cellsFor }: RowAnswers,
): Promise<void> {
  const { copy = [], json } = flags;
  const finder = new ColumnFinder(inputs.header, IN_FLAGS);
  const names = copy.map((name) => inputs.header[asUsage(() => finder.require("copy", name))]);
  const rows = range(inputs.X.rows);
  const copied = copy.length > 0 ? inputs.cellsAt(Array.from(rows), copy) : [];
  const source = toSource(inputs.X);
  function* blocks(): Generator<(Label | null)[][]> {
    for (let start = 0; start < rows.length; start += blockSize) {
      const lines: (Label | null)[][] = [];
      cellsFor(source.pick(rows.subarray(start, start + blockSize)) as Matrix).forEach(
        (cells, row) => {
          // An empty line for each skipped row lets the output be pasted beside the file.
          const skipped = json ? 0 : (inputs.skippedAbove.get(inputs.lines[start + row]) ?? 0);
          for (let gap = 0; gap < skipped; gap++) lines.push([]);
          lines.push([...(copied[start + row] ?? []), ...cells]);
        },
      );
      yield lines;
    }
  }
  return writeRows(terminal, flags, [...distinctNames(names, header), ...header], blocks());
}
