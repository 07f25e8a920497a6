import { work } from "./workspace.ts";

/** Ranges up to this long are sorted by insertion. */
const SHORT_RANGE = 24;

/** The ends and starts of the buckets that are still to be dealt. */
const crowded: number[] = [];

/**
 * Sorts `work.items` by their finite `work.keys`, from `start` up to `end`, stably and with no
 * comparator. It deals the range into buckets of equal width, about two for each item, deals crowded
 * buckets again, and finishes by insertion.
 */
export function sortItems(start: number, end: number): void {
  if (end - start > SHORT_RANGE) {
    // A fit that threw may have left some.
    if (crowded.length > 0) crowded.length = 0;
    deal(start, end);
    while (crowded.length > 0) deal(crowded.pop() as number, crowded.pop() as number);
  }
  const { keys, items } = work;
  for (let next = start + 1; next < end; next++) {
    const key = keys[next];
    const item = items[next];
    let place = next;
    for (; place > start && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      items[place] = items[place - 1];
    }
    keys[place] = key;
    items[place] = item;
  }
}

function deal(start: number, end: number): void {
  const { keys, items, spareKeys, spareItems, buckets, bucketEnds } = work;
  let low = keys[start];
  let high = low;
  for (let at = start; at < end; at++) {
    const key = keys[at];
    if (key < low) low = key;
    if (key > high) high = key;
  }
  if (low === high) return;

  // In this unit neither the span of two finite doubles nor its inverse can overflow.
  const unit = high - low < 2 ** -600 ? 2 ** 600 : 0.5;
  const origin = low * unit;
  const last = Math.min(2 * (end - start), bucketEnds.length) - 1;
  const scale = last / (high * unit - origin);
  bucketEnds.fill(0, 0, last + 1);
  for (let at = start; at < end; at++) {
    const key = keys[at];
    const bucket = ((key * unit - origin) * scale) | 0;
    spareKeys[at] = key;
    spareItems[at] = items[at];
    buckets[at] = bucket;
    bucketEnds[bucket]++;
  }
  for (let bucket = 0, place = start; bucket <= last; bucket++) {
    const size = bucketEnds[bucket];
    bucketEnds[bucket] = place;
    if (size > SHORT_RANGE) crowded.push(place + size, place);
    place += size;
  }
  for (let at = start; at < end; at++) {
    const place = bucketEnds[buckets[at]]++;
    keys[place] = spareKeys[at];
    items[place] = spareItems[at];
  }
}
