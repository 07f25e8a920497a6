import type { Inputs, InputsWithText, Layout, ReadOptions, Table } from "../io/index.ts";
import { checkValue } from "../core/options.ts";
import { nameOfFile, withFile } from "../io/file.ts";
import type { CellGrid } from "../io/formats/grid.ts";
import { open } from "../io/formats/open.ts";
import { type Settings, type TableOptions, tableRules, toSettings } from "../io/options.ts";
import { inputsOf, tableOf } from "../io/read.ts";
import { type LabelledMatrix, pickExamples } from "./assessment.ts";
import type { Passage } from "./document.ts";
import type { FormatFlags, TableFlags } from "./flags.ts";
import { formatAmount, formatCount } from "./format.ts";
import { asUsage, flagOf, IN_FLAGS } from "./messages.ts";
import type { Terminal } from "./terminal.ts";
import { unseenRows } from "./unseen-rows.ts";

const MOST_LISTED_COLUMNS = 40;
/** In fewer rows, even a few classes seldom recur. */
const LEAST_JUDGED_ROWS = 20;
const LEFT_OUT = { id: "no: an id", empty: "no: empty", ignored: "no: ignored" };

/** The flags that hold for every file of a command. Those that choose columns live on in the layout. */
function formatOf(flags: FormatFlags): FormatFlags {
  const { encoding, sheet, delimiter, header, skipLines } = flags;
  const { missing, decimal, dateOrder, letterCase } = flags;
  return { encoding, sheet, delimiter, header, skipLines, missing, decimal, dateOrder, letterCase };
}

async function read<Read extends Inputs>(
  terminal: Pick<Terminal, "note">,
  path: string,
  options: TableOptions,
  convert: (grid: CellGrid, settings: Settings) => Read,
): Promise<Read> {
  for (const [name, rule] of Object.entries(tableRules())) {
    const value = options[name as keyof TableOptions];
    if (value !== undefined) asUsage(() => checkValue(flagOf(name), value, rule));
  }
  const settings = toSettings(options, IN_FLAGS);
  const result = await withFile(path, async (bytes) =>
    convert(await open(bytes, settings), settings),
  );
  terminal.note(result.notes, nameOfFile(path));
  return result;
}

export async function readTraining(
  terminal: Pick<Terminal, "note">,
  path: string,
  flags: TableFlags,
): Promise<Table> {
  const { target, task, categorical, ignore, keep } = flags;
  const options = { ...formatOf(flags), target, task, categorical, ignore, keep };
  const table = await read(terminal, path, options, tableOf);
  if (table.y.every((label) => label === table.y[0])) {
    terminal.note(
      [`Every row has the same ${JSON.stringify(table.target)}, so there is nothing to learn.`],
      path,
    );
  }
  const { rows, classCount } = summarize(table);
  if (rows >= LEAST_JUDGED_ROWS && classCount > rows / 2) {
    terminal.note(
      [
        `${JSON.stringify(table.target)} is read as ${classCount} classes in ${rows} rows, too many to learn. ` +
          "Check --target; a quantity needs plain numbers and a model that does regression.",
      ],
      path,
    );
  }
  return table;
}

/** The rows of the file that `--test` names, but for those copied from `training`. */
export async function readTest(
  terminal: Terminal,
  flags: FormatFlags & { readonly test?: string },
  training: Table,
): Promise<LabelledMatrix | undefined> {
  const { test: path } = flags;
  if (path === undefined) return undefined;
  const options = { ...formatOf(flags), like: training.layout };
  const test = await read(terminal, path, options, tableOf);
  const unseen = unseenRows(test, training);
  if (unseen.length === test.X.rows) return test;
  const copies = formatAmount(test.X.rows - unseen.length, "row");
  const outcome = unseen.length > 0 ? `its ${copies} from the training file are` : "the file is";
  terminal.note([`Training rows would flatter the score, so ${outcome} not used.`], path);
  return unseen.length > 0 ? pickExamples(test, unseen) : undefined;
}

export function readUnlabelled(
  terminal: Pick<Terminal, "note">,
  path: string,
  flags: FormatFlags,
  columns: Pick<ReadOptions, "like" | "ignore" | "categorical" | "keep">,
): Promise<InputsWithText> {
  return read(terminal, path, { ...formatOf(flags), ...columns }, inputsOf);
}

/** What a training file held, as plain data. */
export interface DataSummary {
  readonly rows: number;
  readonly inputs: number;
  readonly target: string;
  readonly task: Table["task"];
  readonly classCount: number;
  readonly weighted: boolean;
}

export function summarize({ X, target, task, columns, sampleWeight }: Table): DataSummary {
  const classCount = columns.find(({ role }) => role === "target")?.categories?.length ?? 0;
  return {
    rows: X.rows,
    inputs: X.columns,
    target,
    task,
    classCount,
    weighted: sampleWeight !== undefined,
  };
}

export function describeData(path: string, data: DataSummary): string {
  const kind =
    data.task === "regression"
      ? "a quantity"
      : `${formatCount(data.classCount)} ${data.classCount === 1 ? "class" : "classes"}`;
  const rows = formatAmount(data.rows, data.weighted ? "weighted row" : "row");
  return `${nameOfFile(path)}: ${rows}, ${formatAmount(data.inputs, "input")}, target ${JSON.stringify(data.target)} (${kind}).`;
}

type ListedColumn = Layout["columns"][number] & Partial<Inputs["columns"][number]>;

/** How each column was read. In a wide file, those that may need a look go first. */
export function columnBlocks(columns: readonly ListedColumn[]): Passage[] {
  const isPlain = ({ role, type, missing }: ListedColumn): number =>
    +(role === "input") + +(role === "input" && type === "number" && !missing);
  const hidden = columns.length - MOST_LISTED_COLUMNS;
  const listed =
    hidden > 0
      ? columns.toSorted((a, b) => isPlain(a) - isPlain(b)).slice(0, MOST_LISTED_COLUMNS)
      : columns;
  const hasCounts = columns[0].missing !== undefined;
  const table = listed.map(({ name, role, type, categories, missing = 0, leftOut }) => [
    name,
    role === "unused" ? (leftOut ? LEFT_OUT[leftOut] : "no") : role,
    ...(hasCounts ? [missing > 0 ? formatCount(missing) : ""] : []),
    role === "unused"
      ? ""
      : categories
        ? `${formatCount(categories.length)} of: ${categories.slice(0, 20).join(", ")}`
        : type,
  ]);
  const header = ["Column", "Used", ...(hasCounts ? ["Missing"] : []), "Values"];
  return [
    { heading: "Columns" },
    { header, table, wordColumns: [0, 1, header.length - 1] },
    ...(hidden > 0 ? [`And ${formatCount(hidden)} more; --json lists them all.`] : []),
  ];
}
