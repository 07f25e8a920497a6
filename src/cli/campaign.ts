// What `query` makes of a labelling campaign's files: the labels so far, and the rows still open.
import { spellsMissing } from "../core/data/text.ts";
import { range } from "../core/arrays.ts";
import { show, TreemootError } from "../core/errors.ts";
import { toSource } from "../core/data/features.ts";
import { findCopies } from "../disagreement/copies.ts";
import { countLabels } from "../disagreement/stability.ts";
import type { InputsWithText, Table } from "../io/index.ts";
import { readTraining } from "./data-files.ts";
import type { TableFlags } from "./flags.ts";
import { formatAmount, formatCount } from "./format.ts";
import type { Terminal } from "./terminal.ts";

/** What `query` writes before each row's own cells. */
export const OWN_COLUMNS = ["index", "line", "score"];
const MOST_LISTED_CLASSES = 40;

/** The labelled rows, if there are any yet. They may be an earlier batch with its labels filled in. */
export async function readLabelled(
  terminal: Terminal,
  path: string,
  flags: TableFlags,
): Promise<Table | null> {
  try {
    const { columns } = await readTraining({ note: () => undefined }, path, flags);
    const isBatch = OWN_COLUMNS.every((name, at) => columns[at]?.name === name);
    const ignore = [...(flags.ignore ?? []), ...(isBatch ? OWN_COLUMNS : [])];
    return await readTraining(terminal, path, { ...flags, ignore });
  } catch (error) {
    if (error instanceof TreemootError && error.code === "noLabels") return null;
    throw error;
  }
}

/** The classes and their counts. In a long list the rarest are kept, as a stray label is one of them. */
export function describeLabels({ y, task }: Table): string {
  const labels = formatAmount(y.length, "label");
  if (task === "regression") return `${labels}, read as quantities.`;
  const counts = [...countLabels(y)].sort(([, a], [, b]) => b - a);
  const listed = counts
    .slice(-MOST_LISTED_CLASSES)
    .map(([label, count]) => `${show(label)} ${formatCount(count)}`);
  const classes = `${formatCount(counts.length)} ${counts.length === 1 ? "class" : "classes"}`;
  const part = listed.length < counts.length ? ", of which the rarest are" : "";
  return `${labels} in ${classes}${part}: ${listed.join(", ")}.`;
}

/** The rows of a sheet that were left out of its own `labelled` rows. */
export function openInSheet(sheet: InputsWithText, labelled: Table): Int32Array {
  const done = new Set(labelled.lines);
  return range(sheet.X.rows).filter((row) => !done.has(sheet.lines[row]));
}

/** The rows of a separate pool that are no copies of `labelled` rows, and have no label of their own. */
export function openInPool(terminal: Terminal, pool: InputsWithText, labelled: Table): Int32Array {
  const copies = findCopies(toSource(pool.X), toSource(labelled.X));
  const fresh = range(pool.X.rows).filter((row) => copies[row] < 0);
  const cells = pool.header.includes(labelled.target)
    ? pool.cellsAt([...fresh], [labelled.target])
    : [];
  const blank = fresh.filter((_, at) => spellsMissing(cells[at]?.[0] ?? ""));
  // A pool that is labelled throughout is a rehearsal, in which the answers are looked up.
  const open = blank.length > 0 ? blank : fresh;
  if (open.length < pool.X.rows) {
    const passed = formatAmount(pool.X.rows - open.length, "row");
    terminal.note([`Passed over ${passed} of the pool as labelled already.`]);
  }
  return open;
}
