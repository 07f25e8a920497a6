/**
 * By column, numbers that stand in for its categories, so that a threshold can part thousands of them.
 * Entry 0 is for a missing value, and entry c + 1 for category c.
 */
export type Rankings = ReadonlyMap<number, Uint8Array>;

/** Encoded rows as trees with these `rankings` read them. It does not write to `values`. */
export function withRanks(values: Float64Array, width: number, rankings?: Rankings): Float64Array {
  if (!rankings) return values;
  const ranked = values.slice();
  for (const [column, ranks] of rankings) {
    for (let at = column; at < ranked.length; at += width) ranked[at] = ranks[(ranked[at] + 1) | 0];
  }
  return ranked;
}
