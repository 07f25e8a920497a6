// What a command has to say, in blocks that suit both a terminal and the HTML report.
import { styleText } from "node:util";
import TextTable from "cli-table3";
import type { Block } from "../plot/index.ts";
import { printable, type Terminal } from "./terminal.ts";

export interface TablePassage {
  readonly header: readonly string[];
  readonly table: readonly (readonly string[])[];
  /** The columns, by position, that hold words. The others hold figures. Default: the first. */
  readonly wordColumns?: readonly number[];
  /** Which cells to stress. */
  readonly isStressed?: (row: number, column: number) => boolean;
}

/** A string is a paragraph. `code` is never wrapped. */
export type Passage =
  string | { readonly heading: string } | { readonly code: string } | TablePassage;

/** The same as a block of a report, which aligns and stresses cells by itself. */
export function forReport(passage: Passage): Block {
  return typeof passage === "object" && "table" in passage
    ? { header: passage.header, table: passage.table }
    : passage;
}

type Styler = (format: "bold" | "dim" | "green", text: string) => string;

const LONGEST_CELL = 44;
const PAGE_WIDTH = 100;
const NO_BORDERS = Object.fromEntries(
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle"
    .split(" ")
    .map((part) => [part, ""]),
);

export function clip(text: string, length: number): string {
  const characters = [...text.slice(0, 2 * length + 1)];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

function renderTable(
  { header, table, wordColumns = [0], isStressed }: TablePassage,
  style: Styler,
): string {
  const cell = (text: string): string => clip(printable(text), LONGEST_CELL);
  const grid = new TextTable({
    head: header.map((name) => style("dim", cell(name))),
    chars: NO_BORDERS,
    colAligns: header.map((_, column) => (wordColumns.includes(column) ? "left" : "right")),
    style: { head: [], border: [], "padding-left": 2, "padding-right": 0 },
  });
  table.forEach((cells, row) =>
    grid.push(
      cells
        .map(cell)
        .map((text, column) =>
          isStressed?.(row, column) ? style("bold", style("green", text)) : text,
        ),
    ),
  );
  return grid.toString().replace(/ +$/gm, "");
}

function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) +`, "g"), "$1\n");
}

export function print(terminal: Terminal, blocks: readonly Passage[]): Promise<void> {
  const { isTTY, columns } = terminal.output;
  const hasColour = isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  const style: Styler = (format, text) => (hasColour ? styleText(format, text) : text);
  const parts = blocks.map((block, at) => {
    if (typeof block === "string")
      return `${wrap(printable(block), Math.min(columns || PAGE_WIDTH, PAGE_WIDTH))}\n\n`;
    if ("heading" in block) return `${style("bold", printable(block.heading))}\n`;
    if (!("code" in block)) return `${renderTable(block, style)}\n\n`;
    const isLastLine = !("code" in Object(blocks[at + 1]));
    return `  ${printable(block.code)}\n${isLastLine ? "\n" : ""}`;
  });
  return terminal.write(`${parts.join("").trimEnd()}\n`);
}
