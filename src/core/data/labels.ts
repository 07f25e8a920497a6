import { show, TreemootError } from "../errors.ts";
import { isList } from "../options.ts";
import { read } from "./lists.ts";
import { readNumber } from "./text.ts";

/** A class label, or a category of an input column. */
export type Label = string | number | boolean;

export type Task = "classification" | "regression";

/** Targets as numbers: the position in `classes`, or for regression the target itself. */
export interface Targets<T extends Label = Label> {
  readonly task: Task;
  /** Sorted; empty for regression. */
  readonly classes: readonly T[];
  readonly values: Float64Array;
}

/** More classes than this is almost surely a measurement or an id given to a classifier. */
export const MAX_CLASSES = 10_000;

export function isLabel(value: unknown): value is Label {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

export function isMissing(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(value);
}

/** The number that equals `cell`, or NaN. */
export function exactNumber(cell: bigint): number {
  const value = Number(cell);
  const isExact = Number.isSafeInteger(value) || (Number.isFinite(value) && BigInt(value) === cell);
  return isExact ? value : NaN;
}

/** Numbers numerically, text by code unit (the same in every locale), false before true. */
export function compareLabels(a: Label, b: Label): number {
  if (typeof a !== typeof b) return typeof a < typeof b ? -1 : 1;
  return a < b ? -1 : +(a > b);
}

/** The distinct labels, sorted and frozen. */
export function sortedLabels<T extends Label>(labels: Iterable<T>): readonly T[] {
  return Object.freeze([...new Set(labels)].sort(compareLabels));
}

export function positionsOf<T>(items: readonly T[]): Map<T, number> {
  return new Map(items.map((item, position) => [item, position]));
}

/** Checks `y` and encodes it. `rowCount` is the length that it must have. */
export function encodeTargets<T extends Label>(
  y: ArrayLike<T>,
  task: Task,
  rowCount: number,
): Targets<T> {
  if (!isList(y))
    throw new TreemootError(`y must be an array of targets; got ${show(y)}.`, { code: "badShape" });
  if (y.length !== rowCount) {
    throw new TreemootError(`y has ${y.length} values, but X has ${rowCount} rows.`, {
      code: "badShape",
    });
  }
  const values = new Float64Array(rowCount);
  // Labels are numbered as they appear, and then again in their sorted order.
  const numbers = new Map<T, number>();
  const first = asNumber(read(y, 0), task);
  for (let row = 0; row < rowCount; row++) {
    const target = asNumber(read(y, row), task) as T;
    checkTarget(target, row, first, task);
    let value = task === "regression" ? (target as number) : numbers.get(target);
    if (value === undefined) numbers.set(target, (value = numbers.size));
    values[row] = value;
  }
  if (task === "regression") return { task, classes: Object.freeze([]), values };

  if (numbers.size > MAX_CLASSES) {
    throw new TreemootError(
      `y has ${numbers.size} distinct labels, and the limit is ${MAX_CLASSES} classes. ` +
        "To predict a quantity, use a regressor.",
      { code: "tooLarge" },
    );
  }
  const classes = sortedLabels(numbers.keys());
  return { task, classes, values: renumber(values, [...numbers.keys()], classes, values) };
}

/** Turns `positions` among the labels `from` into positions among those of `to`, written to `result`. */
export function renumber<Result extends Float64Array | Int32Array>(
  positions: Float64Array,
  from: readonly Label[],
  to: readonly Label[],
  result: Result,
): Result {
  const known = positionsOf(to);
  const places = Int32Array.from(from, (label) => known.get(label) as number);
  for (let at = 0; at < positions.length; at++) result[at] = places[positions[at]];
  return result;
}

/** The number that a database's bigint or a quantity's text stands for, or else `target` itself. */
function asNumber(target: unknown, task: Task): unknown {
  if (typeof target === "number") return target;
  let value = NaN;
  if (typeof target === "bigint") value = exactNumber(target);
  else if (typeof target === "string" && task === "regression") value = readNumber(target.trim());
  return Number.isNaN(value) ? target : value;
}

function checkTarget(target: unknown, row: number, first: unknown, task: Task): void {
  let problem: string;
  if (isMissing(target)) problem = "every row needs a target";
  else if (task === "regression" && !Number.isFinite(target)) {
    problem = "a regression target must be a finite number";
  } else if (!isLabel(target)) problem = "a label must be a string, a finite number or a boolean";
  else if (typeof target !== typeof first) {
    problem = `labels must be of one type, and row 0 has the ${typeof first} ${show(first)}`;
  } else return;
  throw new TreemootError(`y at row ${row} is ${show(target)}, but ${problem}.`, {
    code: "badTarget",
    row,
  });
}
