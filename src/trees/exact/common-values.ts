import type { EncodedTable } from "../../core/data/dataset.ts";
import { sortItems } from "./sort.ts";
import { work } from "./workspace.ts";

/** So many rows are read, spread by the golden ratio so that no period misleads. */
const GLIMPSED_ROWS = 48;
const GOLDEN_RATIO = 0.618033988749895;
/** Stands for a missing value, so that one equals another. */
const MISSING = -Number.MAX_VALUE;

/** A column's commonest value among a few rows, and its share of those. It is a guess, for speed alone. */
export interface CommonValue {
  /** NaN if it is the missing value. */
  readonly value: number;
  readonly share: number;
}

export function guessCommonValue(
  { schema, values, rowCount }: EncodedTable,
  column: number,
): CommonValue {
  const { keys } = work;
  const count = Math.min(GLIMPSED_ROWS, rowCount);
  for (let at = 0; at < count; at++) {
    const turns = at * GOLDEN_RATIO;
    const value =
      values[Math.floor((turns - Math.floor(turns)) * rowCount) * schema.width + column];
    keys[at] = value === value ? value + 0 : MISSING;
  }
  sortItems(0, count);
  let value = NaN;
  let run = 0;
  for (let at = 0; at < count; at++) {
    if (keys[at] !== keys[at - run]) continue;
    value = keys[at];
    run++;
  }
  return { value: value === MISSING ? NaN : value, share: run / count };
}
