import { pin, pinnedArrays } from "../trees/pinned.ts";

/** `findPlaces` takes at most this many values at a time. */
export const BATCH = 1024;

/** Values, and their places among some sorted points. Both are written and read within one call. */
export const batch: { readonly values: Float64Array; readonly places: Int32Array } =
  /* @__PURE__ */ pinnedArrays();

export function reserveBatch(): void {
  if (!batch.values) pin(batch, { values: new Float64Array(BATCH), places: new Int32Array(BATCH) });
}

/** A value's place is the number of `points` below it. No branch depends on them, and four searches overlap. */
// prettier-ignore
export function findPlaces(points: Float64Array, count: number): void {
  const { values, places } = batch;
  for (let at = 0; at < count; at += 4) {
    const w = values[at], x = values[at | 1], y = values[at | 2], z = values[at | 3];
    let a = 0, b = 0, c = 0, d = 0;
    for (let span = points.length | 0; span > 0; span >>= 1) {
      const half = span >> 1, step = span - half;
      a = (a + Math.imul(step, +(points[(a + half) | 0] < w))) | 0;
      b = (b + Math.imul(step, +(points[(b + half) | 0] < x))) | 0;
      c = (c + Math.imul(step, +(points[(c + half) | 0] < y))) | 0;
      d = (d + Math.imul(step, +(points[(d + half) | 0] < z))) | 0;
    }
    places[at] = a; places[at | 1] = b; places[at | 2] = c; places[at | 3] = d;
  }
}

/** The places of any number of `values`. */
export function placesOf(
  values: Float64Array,
  points: Float64Array,
  into: Int32Array = new Int32Array(values.length),
): Int32Array {
  reserveBatch();
  for (let start = 0; start < values.length; start += BATCH) {
    const some = values.subarray(start, start + BATCH);
    batch.values.set(some);
    findPlaces(points, some.length);
    into.set(batch.places.subarray(0, some.length), start);
  }
  return into;
}
