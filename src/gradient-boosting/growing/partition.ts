import type { Feature } from "../inputs/bins.ts";
import type { LeafSplit } from "./split.ts";
import { type Stretch, work } from "../workspace.ts";

/**
 * Parts each of `stretches` by `split` into the positions `shift` further on, and returns their left
 * and right sides in turn. Each side stays in rising or falling order.
 */
export function partition(
  stretches: readonly Stretch[],
  { feature, cut, missingGoesRight }: LeafSplit,
  shift: number,
): Stretch[] {
  const { sides } = work;
  const { bins, binCount, categories } = feature as Feature;
  for (let bin = 1; bin < binCount; bin++)
    sides[bin] = categories ? ~(cut >> bin) & 1 : +(bin > cut);
  sides[0] = +missingGoesRight;
  const parts: Stretch[] = [];
  for (const { start, end } of stretches) {
    const middle = deal(start, end, bins, shift);
    parts.push({ start: start + shift, end: middle }, { start: middle, end: end + shift });
  }
  return parts;
}

/** Deals left rows from the front and right rows from the back, and returns where they meet. */
function deal(start: number, end: number, bins: Uint8Array, shift: number): number {
  const { lists, sides } = work;
  let front = (start + shift) | 0;
  let back = (end + shift - 1) | 0;
  let at = start | 0;
  for (; (end - at) & 3; at++) lists[sides[bins[lists[at]]] ? back-- : front++] = lists[at];
  // The rest go four at a time, so that the processor can wait for their bins at once.
  // prettier-ignore
  for (; at < end; at = (at + 4) | 0) {
    const a = lists[at], b = lists[(at + 1) | 0], c = lists[(at + 2) | 0], d = lists[(at + 3) | 0];
    const sa = sides[bins[a]], sb = sides[bins[b]], sc = sides[bins[c]], sd = sides[bins[d]];
    lists[front] = lists[back] = a; back = (back - sa) | 0; front = (front + 1 - sa) | 0;
    lists[front] = lists[back] = b; back = (back - sb) | 0; front = (front + 1 - sb) | 0;
    lists[front] = lists[back] = c; back = (back - sc) | 0; front = (front + 1 - sc) | 0;
    lists[front] = lists[back] = d; back = (back - sd) | 0; front = (front + 1 - sd) | 0;
  }
  return front;
}
