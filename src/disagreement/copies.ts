import { range } from "../core/arrays.ts";
import { toLabel } from "../core/data/cells.ts";
import type { Source } from "../core/data/features.ts";

/**
 * For each row of `source`, a row of `known` that has the same cells, or −1. Columns that only one of
 * them has, such as the pool's ids, are passed over.
 */
export function findCopies(source: Source, known: Source): Int32Array {
  const theirs = new Set(source.headings.map(({ name }) => name));
  const shared = known.headings.flatMap(({ name }, at) =>
    theirs.has(name) ? { ours: source.column(name, at), known: known.column(name, at) } : [],
  );
  // Rows stay in one group for as long as they agree. Most have no match after a column or two.
  const groups = new Int32Array(source.rowCount);
  const knownGroups = new Int32Array(known.rowCount);
  let candidates = range(shared.length > 0 ? source.rowCount : 0);
  for (const column of shared) {
    if (candidates.length === 0) break;
    // A group is numbered by its first known row.
    const next = new Map<string, number>();
    knownGroups.forEach((group, row) => {
      const key = keyOf(group, column.known(row));
      if (!next.has(key)) next.set(key, row);
      knownGroups[row] = next.get(key) as number;
    });
    candidates = candidates.filter((row) => {
      groups[row] = next.get(keyOf(groups[row], column.ours(row))) ?? -1;
      return groups[row] >= 0;
    });
  }
  const copies = new Int32Array(source.rowCount).fill(-1);
  for (const row of candidates) copies[row] = groups[row];
  return copies;
}

function keyOf(group: number, cell: unknown): string {
  return `${group} ${toLabel(cell) ?? ""}`;
}
