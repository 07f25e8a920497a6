import type { Allocate } from "../../core/arrays.ts";

/** A numeric column is sparse if at most this share of its rows differ from the majority. */
export const MOST_RARE = 0.3;

/** The rows of a sparse or two-valued column that do not have its commonest code. */
export interface RareRows {
  readonly majorityCode: number;
  /** Whether every row has code 1 or 2. */
  readonly isTwoValued: boolean;
  /** Bit `row & 31` of `bits[row >> 5]` is set for a rare row. */
  readonly bits: Int32Array;
  /** For a sparse column, each rare row and its code, in order of code. */
  readonly list: { readonly rows: Int32Array; readonly codes: Uint16Array } | null;
}

/**
 * The rare rows among one column's exact `codes`, or `null` if it is neither sparse nor two-valued.
 * `counts` holds the number of rows with each code, and is overwritten.
 */
export function findRareRows(
  codes: Uint16Array,
  counts: Int32Array,
  allocate: Allocate,
): RareRows | null {
  const majorityCode = indexOfLargest(counts);
  const isTwoValued = counts.length === 3 && counts[0] === 0;
  const rareCount = codes.length - counts[majorityCode];
  const isSparse = rareCount <= MOST_RARE * codes.length;
  if (!isSparse && !isTwoValued) return null;

  const bits = new Int32Array(allocate(4 * Math.ceil(codes.length / 32)));
  for (let word = 0, row = 0; word < bits.length; word++) {
    let rare = 0;
    for (const end = Math.min(row + 32, codes.length); row < end; row++) {
      rare |= +(codes[row] !== majorityCode) << row;
    }
    bits[word] = rare;
  }
  if (!isSparse) return { majorityCode, isTwoValued, bits, list: null };

  // A counting sort: each count becomes the place of that code's next row.
  counts[majorityCode] = 0;
  for (let code = 0, place = 0; code < counts.length; code++) {
    place += counts[code];
    counts[code] = place - counts[code];
  }
  const list = {
    rows: new Int32Array(allocate(4 * rareCount)),
    codes: new Uint16Array(allocate(2 * rareCount)),
  };
  for (let word = 0; word < bits.length; word++) {
    for (let rare = bits[word]; rare !== 0; rare &= rare - 1) {
      const row = 32 * word + 31 - Math.clz32(rare & -rare);
      const place = counts[codes[row]]++;
      list.rows[place] = row;
      list.codes[place] = codes[row];
    }
  }
  return { majorityCode, isTwoValued, bits, list };
}

export function indexOfLargest(counts: Int32Array): number {
  let best = 0;
  for (let at = 1; at < counts.length; at++) if (counts[at] > counts[best]) best = at;
  return best;
}
