// Tells a file's format by how it starts, so that standard input and uploads need no name.
import { show, TreemootError } from "../../core/errors.ts";
import type { Settings } from "../options.ts";
import { arffGrid, isArff } from "./arff.ts";
import { type Content, piecesOf } from "./content.ts";
import { csvGrid } from "./csv.ts";
import type { CellGrid } from "./grid.ts";
import { isJson, jsonGrid } from "./json.ts";

const BINARY = [
  {
    name: "Parquet",
    start: "PAR1\x15",
    load: () => import("./parquet.ts").then((module) => module.parquetGrid),
  },
  {
    name: ".xlsx",
    start: "PK\x03\x04",
    load: () => import("./workbook.ts").then((module) => module.workbookGrid),
  },
];
const REFUSED = [
  { start: "\x1f\x8b", advice: "The file is compressed. Unpack it first, as with gunzip." },
  {
    start: "\xd0\xcf\x11\xe0",
    advice: "This is an .xls workbook, or one with a password. Save it as plain .xlsx or CSV.",
  },
];

function startsWith(content: Content, start: string): boolean {
  if (typeof content === "string") return false;
  // Unlike instanceof, this knows the bytes of another realm, such as a test runner's.
  if (!ArrayBuffer.isView(content) || content.BYTES_PER_ELEMENT !== 1)
    throw new TreemootError(`The content must be a string or a Uint8Array; got ${show(content)}.`);
  return String.fromCharCode(...content.subarray(0, start.length)) === start;
}

/** The table in a file of text. */
export function openText(content: Content, settings: Settings): CellGrid {
  const binary = BINARY.find(({ start }) => startsWith(content, start));
  if (binary) {
    throw new TreemootError(
      `A ${binary.name} file needs one of the readers whose names end in Async, such as readTableAsync.`,
    );
  }
  const refused = REFUSED.find(({ start }) => startsWith(content, start));
  if (refused) throw new TreemootError(refused.advice);
  const pieces = piecesOf(content, settings);
  if (isJson(content, settings)) return jsonGrid(content, settings);
  return isArff(pieces) ? arffGrid(pieces, settings.layout) : csvGrid(pieces, settings);
}

/** The table in a file of any format. A binary format's library is loaded when it is first needed. */
export async function open(content: Content, settings: Settings): Promise<CellGrid> {
  const binary = BINARY.find(({ start }) => startsWith(content, start));
  if (!binary) return openText(content, settings);
  const read = await binary.load();
  try {
    return await read(content as Uint8Array, settings);
  } catch (cause) {
    if (cause instanceof TreemootError) throw cause;
    throw new TreemootError(
      `The file starts like ${binary.name}, but is damaged or of another kind: ${(cause as Error).message}`,
      { cause },
    );
  }
}
