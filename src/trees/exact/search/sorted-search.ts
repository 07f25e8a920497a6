import type { Criterion } from "../criteria/criterion.ts";
import { node } from "../node-rows.ts";
import { sortItems } from "../sort.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { MOST_SORTED_CODES, sortCodes } from "./code-sort.ts";
import { bestSplit, MISSING_LEFT, MISSING_RIGHT, NONE_MISSING } from "./best-split.ts";
import { histograms } from "./histogram.ts";

/** Finds an axis's best cut by sorting the node's rows: the way for few rows, or many classes. */
export function searchSorted(criterion: Criterion, axis: Axis, candidate: number): void {
  const { size } = node;
  const missingRows = sortRows(axis, size);
  bestSplit.admit(candidate, missingRows > 0 ? MISSING_LEFT : NONE_MISSING, missingRows, 0);
  scanSorted(criterion, 0, size, histograms.used);
  if (missingRows === 0) return;
  bestSplit.admit(candidate, MISSING_RIGHT, missingRows, 0);
  scanSorted(criterion, missingRows, size, histograms.used);
}

/** Sorts the node's positions into `work.items`. Returns how many miss the value: they come first. */
function sortRows(axis: Axis, size: number): number {
  const { keys, items, codes } = work;
  axis.loadCodes();
  if (size <= MOST_SORTED_CODES) {
    sortCodes(axis);
  } else {
    for (let position = 0; position < size; position++) {
      keys[position] = codes[(items[position] = position)];
    }
    sortItems(0, size);
  }
  let missingRows = 0;
  while (missingRows < size && keys[missingRows] === 0) missingRows++;
  if (!axis.isExact) orderSharedCodes(axis, missingRows, size);
  return missingRows;
}

/**
 * Among items sorted by code, puts those that share one in order of value, and adds to their keys a
 * fraction that rises where the value does. No other value is read: they are seldom in the cache.
 */
export function orderSharedCodes(axis: Axis, start: number, end: number): void {
  const { keys, items } = work;
  for (let first = start, next = start + 1; first < end; first = next++) {
    const code = keys[first];
    while (next < end && keys[next] === code) next++;
    if (next === first + 1) continue;
    for (let at = first; at < next; at++) keys[at] = axis.valueAt(items[at]);
    sortItems(first, next);
    for (let at = first, key = code, previous = keys[first]; at < next; at++) {
      if (keys[at] > previous) key += 2 ** -31;
      previous = keys[at];
      keys[at] = key;
    }
  }
}

/** Scans sorted rows, and notes the two on either side of a cut that takes the lead. */
export function scanSorted(criterion: Criterion, start: number, end: number, before: number): void {
  const winner = criterion.scanRows(start, end, before);
  if (winner < 0) return;
  bestSplit.lowPosition = work.items[winner];
  bestSplit.highPosition = work.items[winner + 1];
}
