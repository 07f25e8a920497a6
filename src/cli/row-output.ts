// The rows that predict, explain and query produce, as CSV or JSON, in pieces that are written as they come.
import type { Label } from "../core/data/labels.ts";
import { formatCsv } from "../io/index.ts";
import { writeOutput } from "./output-file.ts";
import { printable, type Terminal } from "./terminal.ts";

export interface OutputFlags {
  readonly out?: string;
  readonly json?: boolean;
}

type Batches = Iterable<readonly (readonly (Label | null)[])[]>;

/** The file's own column names, with a suffix on each that is taken. */
export function distinctNames(names: readonly string[], reserved: readonly string[]): string[] {
  const taken = new Set(reserved);
  return names.map((name) => {
    let distinct = name;
    for (let copy = 2; taken.has(distinct); copy++) distinct = `${name}_${copy}`;
    taken.add(distinct);
    return distinct;
  });
}

function* csvPieces(header: readonly string[], batches: Batches): Generator<string> {
  yield formatCsv([header]);
  for (const rows of batches) yield formatCsv(rows);
}

/** An array with one object on each line. */
function* jsonPieces(header: readonly string[], batches: Batches): Generator<string> {
  const keys = header.map((name) => `${JSON.stringify(name)}:`);
  const lineOf = (cells: readonly (Label | null)[]): string =>
    printable(`{${cells.map((cell, at) => keys[at] + JSON.stringify(cell)).join(",")}}`);
  let opening = "[\n";
  for (const rows of batches) {
    yield opening + rows.map(lineOf).join(",\n");
    opening = ",\n";
  }
  yield "\n]\n";
}

/** There must be a batch, and none may be empty. */
export function writeRows(
  terminal: Terminal,
  { out, json }: OutputFlags,
  header: readonly string[],
  batches: Batches,
): Promise<void> {
  const pieces = (json ? jsonPieces : csvPieces)(header, batches);
  return out === undefined ? terminal.writeData(pieces) : writeOutput(out, pieces);
}
