// Whether a target of numbers holds classes or quantities.
import { show, TreemootError } from "../../core/errors.ts";
import { positionsOf, sortedLabels, type Task } from "../../core/data/labels.ts";
import type { ReadColumn } from "./convert.ts";
import { isWhole } from "./guess.ts";
import type { Settings } from "../options.ts";
import type { Wording } from "../wording.ts";

interface TargetHints extends Settings {
  /** Whether the file itself calls the column numeric, as ARFF does. */
  readonly isDeclared: boolean;
}

/** Class codes and ratings are this few and this small. Read as classes, counts lose little too. */
const FEW_CODES = 10;
const SMALL_CODE = 20;
/** Up to this many values that recur could be classes, however they are spread. */
const SOME_CLASSES = 20;
const MOST_CLASSES = 1000;
const ROWS_PER_CLASS = 5;

/** How often each value occurs, or `null` if there are too many for classes. */
function tally(values: Float64Array): Map<number, number> | null {
  const counts = new Map<number, number>();
  for (const value of values) {
    if (!Number.isNaN(value)) counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.size > MOST_CLASSES) return null;
  }
  return counts;
}

/** The task that whole numbers with these counts point to. It refuses those that suit both. */
function likelyTask(name: string, counts: ReadonlyMap<number, number>, wording: Wording): Task {
  const [least, most] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const rowsEach = [...counts.values()].reduce((sum, count) => sum + count) / counts.size;
  const isNumbering = (least === 0 || least === 1) && most - least + 1 === counts.size;
  if (counts.size <= FEW_CODES && least >= -SMALL_CODE && most <= SMALL_CODE) {
    return isNumbering || rowsEach > 1 ? "classification" : "regression";
  }
  if (rowsEach < 2) return "regression";
  // Quantities thin out into values that occur once.
  const hasTail = Math.min(...counts.values()) === 1;
  const couldBeCodes = !hasTail || (isNumbering && rowsEach >= ROWS_PER_CLASS);
  if (counts.size > SOME_CLASSES && !couldBeCodes) return "regression";
  throw new TreemootError(
    `The target ${show(name)} holds ${counts.size} whole numbers from ${least} to ${most}, which ` +
      `could be classes or quantities. Set ${wording.name("task")} to classification or regression.`,
  );
}

function guessTask(
  { name, values, unit }: ReadColumn,
  { isDeclared, wording }: TargetHints,
  notes: string[],
): Task {
  if (unit || !isWhole(values)) return "regression";
  const counts = tally(values);
  if (counts && counts.size <= 2) return "classification";
  const task = counts && !isDeclared ? likelyTask(name, counts, wording) : "regression";
  const [reading, other] =
    task === "regression" ? ["quantities", "classification"] : ["classes", "regression"];
  notes.push(
    `The target ${show(name)} holds whole numbers, read as ${reading}. For ${other}, set ${wording.name("task")}.`,
  );
  return task;
}

/** Makes `column` the target. Classes that are numbers stay numbers. */
export function asTarget(column: ReadColumn, hints: TargetHints, notes: string[]): ReadColumn {
  const target = { ...column, role: "target" as const };
  if (column.type === "category") return target;
  const task =
    hints.task ?? (column.type === "date" ? "regression" : guessTask(column, hints, notes));
  if (task === "regression") return target;
  const categories = sortedLabels(column.values.filter((value) => !Number.isNaN(value)));
  const positions = positionsOf(categories);
  return {
    ...target,
    type: "category",
    categories,
    values: column.values.map((value) => positions.get(value) ?? NaN),
  };
}
