/*
 * A row's gradient, curvature and count share one double, so a histogram's cell takes one addition.
 *
 * | Bits  | Field                                                                  |
 * | ----- | ---------------------------------------------------------------------- |
 * | 32–52 | the gradient less its leaf's mean, with a sign                         |
 * | 10–31 | the curvature                                                          |
 * | 0–9   | 1 for the row. Sums carry into the curvature, which they barely change |
 *
 * The fields are whole numbers, rounded up or down by chance so that sums stay unbiased. Every sum is
 * then exact, and so is the difference of two histograms.
 */

import { rowsOf, type Stretch, work } from "./workspace.ts";

/** How some rows were packed. */
export interface Packing {
  /** The rows' sum. */
  readonly total: number;
  /** A packed gradient g with curvature h stands for (g + `centre` × h) × `gradientUnit`. */
  readonly centre: number;
  readonly gradientUnit: number;
  readonly curvatureUnit: number;
  /** No row has a larger packed curvature. */
  readonly mostCurvature: number;
}

export const GRADIENT_STEP = 2 ** 32;
export const CURVATURE_STEP = 2 ** 10;
/** Each field's largest sum, in its own steps. It leaves room for the rounding. */
const FIELD_TOTAL = 1.5 * 2 ** 20;
/** Gradients that differ by less than this share differ only by rounding. */
const NEGLIGIBLE = 1e-14;

/** The gradient field of a packed sum, left in place. What remains is the curvature. */
export function gradientOf(packed: number): number {
  return packed + 1.5 * 2 ** 84 - 1.5 * 2 ** 84;
}

/** The rows in a packed sum, modulo 1,024. */
export function countOf(packed: number): number {
  return (packed - gradientOf(packed)) & (CURVATURE_STEP - 1);
}

/** Whether a sum with this `curvature` surely has `least` rows. Its count is known modulo 1,024. */
export function holdsRows(curvature: number, least: number, { mostCurvature }: Packing): boolean {
  const mostIfTooFew = least - 1 - ((least - 1 - curvature) & (CURVATURE_STEP - 1));
  return curvature > mostIfTooFew * mostCurvature;
}

/** The gradient of `rows` for each unit of their curvature. */
export function meanGradient(rows: Stretch): number {
  const sumOf = (values: Float64Array): number =>
    rowsOf(rows).reduce((total, row) => total + values[row], 0);
  return sumOf(work.gradients) / sumOf(work.curvatures);
}

/**
 * Packs `rows` into `work.packed`, with `centre` × its curvature taken from each gradient. Returns
 * `undefined` if no split of them could gain anything.
 */
export function pack(rows: Stretch, centre: number, seed: number): Packing | undefined {
  const { mass, curvature, largest } = measure(rows, centre);
  if (!(mass > NEGLIGIBLE * Math.abs(centre) * curvature && curvature > 0)) return undefined;
  const gradientScale = FIELD_TOTAL / mass;
  const curvatureScale = FIELD_TOTAL / curvature;
  const gradientUnit = 1 / gradientScale / GRADIENT_STEP;
  const curvatureUnit = 1 / curvatureScale / CURVATURE_STEP;
  return {
    total: round(rows, centre, gradientScale, curvatureScale, seed),
    centre: (centre * curvatureUnit) / gradientUnit,
    gradientUnit,
    curvatureUnit,
    mostCurvature: Math.ceil(largest * curvatureScale) * CURVATURE_STEP + 1,
  };
}

/** No sum of centred gradients is larger than `mass`. `largest` is the largest curvature. */
function measure(
  { start, end }: Stretch,
  centre: number,
): { mass: number; curvature: number; largest: number } {
  const { gradients, curvatures, lists } = work;
  let sum = 0, sizes = 0, curvature = 0, largest = 0; // prettier-ignore
  for (let at = start; at < end; at++) {
    const row = lists[at];
    const own = curvatures[row];
    const gradient = gradients[row] - centre * own;
    sum += gradient;
    sizes += Math.abs(gradient);
    curvature += own;
    if (own > largest) largest = own;
  }
  return { mass: (sizes + Math.abs(sum)) / 2, curvature, largest };
}

/** Returns the sum of the packed rows. */
function round(
  { start, end }: Stretch,
  centre: number,
  gradientScale: number,
  curvatureScale: number,
  seed: number,
): number {
  const { gradients, curvatures, packed, lists } = work;
  let total = 0;
  for (let at = start, chance = seed | 0; at < end; at++) {
    const row = lists[at];
    // Steps of the golden ratio cover −½ to ½ evenly.
    chance = (chance + 0x9e3779b9) | 0;
    const own = curvatures[row];
    const high = nearestWhole((gradients[row] - centre * own) * gradientScale + chance * 2 ** -32);
    const low = nearestWhole(own * curvatureScale + (chance << 8) * 2 ** -32);
    total += packed[row] = high * GRADIENT_STEP + low * CURVATURE_STEP + 1;
  }
  return total;
}

/** `Math.round` has a branch. */
const nearestWhole = (value: number): number => value + 1.5 * 2 ** 52 - 1.5 * 2 ** 52;
