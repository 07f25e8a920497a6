import { work } from "./workspace.ts";

/** A column whose values collide more often than this for each row is sorted instead. */
const MOST_COLLISIONS = 4;
/** A column that begins with this many different values is taken to have too many. */
const CONTINUOUS_RUN = 128;

/**
 * Numbers a column's distinct values from 1 by hashing, so that only they need be sorted. Value n is
 * `work.keys[n]`, and `work.picked` holds each row's number, or 0 if it is missing. Returns the
 * highest number, or −1 on finding more than `most` values. `values` must hold no −0.
 */
export function numberValues(values: Float64Array, most: number): number {
  const { keys, picked: numbers, spareItems: slots } = work;
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const shift = Math.clz32(values.length + 4);
  const mask = (-1 >>> shift) | 0;
  slots.fill(0, 0, mask + 1);
  keys[0] = NaN;
  let count = 0;
  let patience = MOST_COLLISIONS * values.length;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const high = words[(row << 1) | 1];
    let slot = Math.imul(high ^ (high >>> 15) ^ words[row << 1], 0x9e3779b1) >>> shift;
    let number = value === value ? slots[slot] : 0;
    while (keys[number] !== value && value === value) {
      if (number === 0) {
        if (count >= most || (count === row && row === CONTINUOUS_RUN)) return -1;
        keys[(number = slots[slot] = ++count)] = value;
      } else {
        if (--patience < 0) return -1;
        number = slots[(slot = (slot + 1) & mask)];
      }
    }
    numbers[row] = number;
  }
  return count;
}
