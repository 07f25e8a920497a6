import { range } from "../core/arrays.ts";
import { hashNumbers, hashText } from "../core/hash.ts";
import type { Table } from "../io/index.ts";

/** With fewer, a few matches say nothing. */
const LEAST_ROWS = 10;
const MARGIN = 0.05;

function hashesOf({ X: { data, columns }, y }: Table): number[] {
  return y.map(
    (label, row) =>
      hashNumbers(data.subarray(row * columns, (row + 1) * columns)) ^ hashText(String(label)),
  );
}

/**
 * The test rows that are no copies of training rows. Rows of few values also recur by chance, so
 * copies are dropped only if they are clearly commoner than they are within the training rows.
 */
export function unseenRows(test: Table, training: Table): Int32Array {
  const counts = new Map<number, number>();
  for (const hash of hashesOf(training)) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  let singles = 0;
  for (const count of counts.values()) singles += +(count === 1);
  const hashes = hashesOf(test);
  const all = range(hashes.length);
  const unseen = all.filter((row) => !counts.has(hashes[row]));
  const expected = singles / training.y.length;
  const fewest = Math.min(all.length, training.y.length);
  const noise = 3 * Math.sqrt((2 * expected * (1 - expected)) / fewest);
  return fewest >= LEAST_ROWS && unseen.length / all.length < expected - noise - MARGIN
    ? unseen
    : all;
}
