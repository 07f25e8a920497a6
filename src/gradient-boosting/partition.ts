import type { Feature } from "./bins.ts";
import type { LeafSplit } from "./split.ts";

/** By bin, 1 if the split being made sends it right. */
const sides = /* @__PURE__ */ new Uint8Array(256);

/**
 * Parts `rows`, a view of one list, by `split` into the same positions of another.
 * Each side stays in rising or falling order.
 */
export function partition(rows: Int32Array, split: LeafSplit, into: Int32Array): Int32Array[] {
  if (rows.length === 0) return [rows, rows];
  const { cut, missingGoesRight } = split;
  const { bins, categories } = split.feature as Feature;
  if (categories) for (let bin = 0; bin < 32; bin++) sides[bin] = ~(cut >> bin) & 1;
  else sides.fill(0, 0, cut + 1).fill(1, cut + 1);
  sides[0] = +missingGoesRight;
  const start = rows.byteOffset >> 2;
  const middle = deal(rows, bins, into, start);
  return [into.subarray(start, middle), into.subarray(middle, start + rows.length)];
}

/** Deals left rows from the front and right rows from the back, and returns where they meet. */
function deal(rows: Int32Array, bins: Uint8Array, into: Int32Array, start: number): number {
  let front = start;
  let back = start + rows.length - 1;
  let at = 0;
  // Reads may have to wait for earlier writes, so four rows are read first.
  // prettier-ignore
  for (; at + 3 < rows.length; at += 4) {
    const a = rows[at], b = rows[at + 1], c = rows[at + 2], d = rows[at + 3];
    const sa = sides[bins[a]], sb = sides[bins[b]], sc = sides[bins[c]], sd = sides[bins[d]];
    into[front ^ ((front ^ back) & (0 - sa))] = a; back = (back - sa) | 0; front = (front + (sa ^ 1)) | 0;
    into[front ^ ((front ^ back) & (0 - sb))] = b; back = (back - sb) | 0; front = (front + (sb ^ 1)) | 0;
    into[front ^ ((front ^ back) & (0 - sc))] = c; back = (back - sc) | 0; front = (front + (sc ^ 1)) | 0;
    into[front ^ ((front ^ back) & (0 - sd))] = d; back = (back - sd) | 0; front = (front + (sd ^ 1)) | 0;
  }
  for (; at < rows.length; at++) into[sides[bins[rows[at]]] ? back-- : front++] = rows[at];
  return front;
}
