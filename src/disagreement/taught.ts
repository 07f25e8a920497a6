import { positiveIndices } from "../core/arrays.ts";
import { show, TreemootError } from "../core/errors.ts";
import { type AnyFeatures, type Source, toSource } from "../core/data/features.ts";
import { encodeTargets, type Label, positionsOf, type Task } from "../core/data/labels.ts";
import { isList } from "../core/options.ts";
import { findCopies } from "./copies.ts";
import type { ActiveLearnerState } from "./state.ts";

/** The rows of `pool` that have no label, here or as rows from outside. */
export function unlabelledRows({ rows, indices }: ActiveLearnerState, pool: Source): Int32Array {
  const isOpen = new Float64Array(pool.rowCount).fill(1);
  for (const index of indices) if (index !== null) isOpen[index] = 0;
  const outside = rows.filter((_, at) => indices[at] === null);
  if (outside.length > 0) {
    findCopies(pool, toSource(outside)).forEach((copy, row) => {
      if (copy >= 0) isOpen[row] = 0;
    });
  }
  return positiveIndices(isOpen);
}

/** For each labelled row, its place among the `count` that `which` names, or −1. */
export function findTaught(
  owner: string,
  { rows, indices }: ActiveLearnerState,
  which: ArrayLike<number> | AnyFeatures,
): { count: number; matches: Int32Array } {
  const refuse = (row: unknown): never => {
    throw new TreemootError(`${owner}: row ${show(row)} has no label.`);
  };
  if (isList(which) && typeof which[0] !== "object") {
    const given = Array.from<unknown>(which);
    const taught = new Set<unknown>(indices.filter((index) => index !== null));
    for (const index of given) if (!taught.has(index)) refuse(index);
    const places = positionsOf(given);
    const matches = Int32Array.from(indices, (index) => places.get(index) ?? -1);
    return { count: given.length, matches };
  }
  const [given, taught] = [toSource(which as AnyFeatures), toSource(rows)];
  const stranger = findCopies(given, taught).indexOf(-1);
  if (stranger >= 0) refuse(stranger);
  return { count: given.rowCount, matches: findCopies(taught, given) };
}

/** `y` as plain labels, after checking that they are `count`, and like the `taught` ones. */
export function checkLabels<T extends Label>(
  owner: string,
  { task, taught }: { task: Task; taught: readonly Label[] },
  y: ArrayLike<T>,
  count: number,
): T[] {
  if (isList(y) && y.length !== count) {
    throw new TreemootError(
      `${owner} needs one label a row, but got ${y.length} for ${count} rows.`,
    );
  }
  const { classes, values } = encodeTargets(y, task, count);
  const labels = Array.from(values, (value) =>
    task === "regression" ? (value as T) : classes[value],
  );
  const [first] = labels;
  const [earlier = first] = taught;
  if (count > 0 && typeof first !== typeof earlier) {
    throw new TreemootError(
      `${owner}: the label ${show(first)} is a ${typeof first}, but the earlier labels are ${typeof earlier}s.`,
      { code: "badTarget" },
    );
  }
  return labels;
}
