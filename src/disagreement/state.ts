import * as v from "valibot";
import { show, TreemootError } from "../core/errors.ts";
import type { Label } from "../core/data/labels.ts";
import { isList, isRecord } from "../core/options.ts";
import { Rows } from "../core/data/rows.ts";
import { type PlainRow, toPlainRows } from "./plain-rows.ts";

/**
 * All that an active learner has been taught, as data that survives JSON. It holds no model: fitting
 * is deterministic, so the committee is fitted again from this.
 */
export interface ActiveLearnerState<T extends Label = Label> {
  readonly version: 1;
  readonly seed: number;
  readonly poolSize: number;
  /** The labelled rows, in the order taught. */
  readonly rows: readonly PlainRow[];
  readonly labels: readonly T[];
  /** Each labelled row's index in the pool; `null` for one from outside. */
  readonly indices: readonly (number | null)[];
  /** How many fits there have been. Each draws its own bootstraps and its own shuffle of ties. */
  readonly round: number;
  /** The last fit used the labelled rows from this one on. */
  readonly firstFitted: number;
  /** Whether the last fit was on bootstrap samples. */
  readonly bootstrap: boolean;
}

export function emptyState<T extends Label>(poolSize: number, seed: number): ActiveLearnerState<T> {
  const taught = { rows: [], labels: [], indices: [] };
  return { version: 1, seed, poolSize, ...taught, round: 0, firstFitted: 0, bootstrap: false };
}

/** A copy of a saved state, after checking that it is whole and belongs to `pool`. */
export function checkState<T extends Label>(
  given: ActiveLearnerState<T>,
  pool: Rows,
): ActiveLearnerState<T> {
  const refuse = (problem: string): never => {
    throw new TreemootError(`activeLearner: state ${problem}.`);
  };
  const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
  const schema = v.object({
    version: v.literal(1),
    seed: v.pipe(v.number(), v.safeInteger()),
    poolSize: count,
    rows: v.array(v.custom((row) => isList(row) || isRecord(row))),
    labels: v.array(v.unknown()),
    indices: v.array(v.nullable(count)),
    round: count,
    firstFitted: count,
    bootstrap: v.boolean(),
  });
  const parsed = v.safeParse(schema, given, { abortEarly: true });
  if (!parsed.success) {
    const [issue] = parsed.issues;
    refuse(`must come from save(), but its ${v.getDotPath(issue)} is ${show(issue.input)}`);
  }
  const rows = toPlainRows(Rows.from(given.rows));
  const state = { ...(parsed.output as ActiveLearnerState<T>), rows };
  const { labels, indices, firstFitted, poolSize } = state;
  if (poolSize !== pool.count) {
    refuse(`was saved with a pool of ${poolSize} rows, but this pool has ${pool.count}`);
  }
  const isAligned = labels.length === rows.length && indices.length === rows.length;
  if (!isAligned || firstFitted >= Math.max(rows.length, 1)) {
    refuse("is damaged: its rows, labels, indices and firstFitted do not agree");
  }
  indices.forEach((index, row) => {
    if (index === null) return;
    if (index < pool.count && isSame(toPlainRows(pool.slice(index, index + 1))[0], rows[row]))
      return;
    refuse(`was saved with another pool: row ${index} is not the row that was labelled`);
  });
  return state;
}

/** A store may reorder a record's keys, and JSON drops none of a plain row's. */
function isSame(one: PlainRow, other: PlainRow): boolean {
  const cells = new Map(Object.entries(other));
  const entries = Object.entries(one);
  return entries.length === cells.size && entries.every(([key, cell]) => cells.get(key) === cell);
}
