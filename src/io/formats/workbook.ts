// A sheet has a CSV file's titles, totals and typed-in text, so it is written as one and read as one.
import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import readWorkbook from "read-excel-file/universal";
import { show, showList, TreemootError } from "../../core/errors.ts";
import type { Settings } from "../options.ts";
import { piecesOf } from "./content.ts";
import { csvGrid } from "./csv.ts";
import type { CellGrid } from "./grid.ts";

const MOST_UNPACKED_BYTES = 2 ** 28;
const MOST_CELLS = 2 ** 24;
/** A time of day is stored as a date before this. */
const FIRST_DATE = Date.UTC(1900, 0);

/** The table on one sheet of an .xlsx file: by default the first that holds a table. */
export async function workbookGrid(bytes: Uint8Array, settings: Settings): Promise<CellGrid> {
  const { sheet: wanted, decimal = ".", wording } = settings;
  checkLimits(bytes);
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const names = showList(filled.map(({ sheet }) => sheet));
  // A cover sheet holds a title or a few remarks.
  const chosen =
    wanted === undefined
      ? (filled.find(({ data }) => data.length > 2 && data[0].length > 1) ?? filled[0])
      : filled.find(({ sheet }) => sheet.toLowerCase() === wanted.toLowerCase());
  if (filled.length === 0) throw new TreemootError("The workbook is empty.");
  if (!chosen) {
    throw new TreemootError(
      `There is no sheet ${show(wanted)} with data. The sheets are ${names}.`,
      {
        option: "sheet",
      },
    );
  }
  const rows = chosen.data.map((cells) => cells.map((cell) => textOf(cell, decimal)));
  const text = Papa.unparse(rows, { newline: "\n" });
  const grid = csvGrid(piecesOf(text, settings), { ...settings, delimiter: "," });
  const choice = `Read ${show(chosen.sheet)} of the sheets ${names}. For another, set ${wording.name("sheet")}.`;
  const notes = filled.length > 1 && wanted === undefined ? [choice] : [];
  return { ...grid, rowName: "row", scan: (visit) => [...notes, ...grid.scan(visit)] };
}

function textOf(cell: unknown, decimal: string): string {
  if (cell instanceof Date) {
    // A fraction of a day, rounded down, can fall a millisecond short of its second.
    const time = cell.getTime() + +(cell.getUTCMilliseconds() === 999);
    const iso = new Date(time).toISOString();
    return time < FIRST_DATE ? iso.slice(11, 19) : iso.replace("T00:00:00.000Z", "");
  }
  // A line break would put the lines out of step with the sheet's rows.
  if (typeof cell !== "number") return String(cell ?? "").replace(/[\r\n]+/g, " ");
  // With a fourth decimal, 1.234 cannot be taken for over a thousand.
  return String(cell)
    .replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0")
    .replace(".", decimal);
}

/** The library unpacks every part, and fills each sheet out to its farthest value. */
function checkLimits(bytes: Uint8Array): void {
  const refuse = (problem: string): never => {
    throw new TreemootError(`The workbook ${problem}. Save the table alone, or as CSV.`, {
      code: "tooLarge",
    });
  };
  let size = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) =>
      (size += originalSize) > MOST_UNPACKED_BYTES &&
      refuse("unpacks to more than the limit of 256 MiB"),
  });
  let cellCount = 0;
  for (const part of Object.values(
    unzipSync(bytes, { filter: ({ name }) => name.endsWith(".xml") }),
  )) {
    let [height, width] = [0, 1];
    const places = strFromU8(part).matchAll(
      /<(?:\w+:)?(?:c|row)\s[^<>]*?\br=["']([A-Z]*)(\d+)[^<>]*>/g,
    );
    for (const [tag, letters, row] of places) {
      if (letters && tag.endsWith("/>")) continue;
      height = Math.max(height, Number(row));
      width = Math.max(
        width,
        [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0),
      );
    }
    cellCount += height * width;
  }
  if (cellCount > MOST_CELLS) refuse(`spans ${cellCount} cells, and the limit is ${MOST_CELLS}`);
}
