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

import { nextNoise } from "../noise.ts";
import { rowsOf, type Stretch, work } from "../workspace.ts";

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

/** No sum of some rows' centred gradients is larger than `mass`. `largest` is their largest curvature. */
export interface Sizes {
  readonly mass: number;
  readonly curvature: number;
  readonly largest: number;
}

/** How a sample was drawn: a row's chance is the sum of these multiples of its derivatives' sizes. */
export interface Chances {
  readonly byGradient: number;
  readonly byCurvature: number;
  /** Of the sample, with each row weighted by the inverse of its chance. */
  readonly sizes: Sizes;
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
export function pack(
  rows: Stretch,
  centre: number,
  seed: number,
  chances?: Chances,
): Packing | undefined {
  const { mass, curvature, largest } = chances?.sizes ?? measure(rows, centre);
  if (!(mass > NEGLIGIBLE * Math.abs(centre) * curvature && curvature > 0)) return undefined;
  const gradientScale = FIELD_TOTAL / mass;
  const curvatureScale = FIELD_TOTAL / curvature;
  const gradientUnit = 1 / gradientScale / GRADIENT_STEP;
  const curvatureUnit = 1 / curvatureScale / CURVATURE_STEP;
  return {
    total: chances
      ? roundSample(rows, chances, gradientScale, curvatureScale, seed)
      : round(rows, centre, gradientScale, curvatureScale, seed),
    centre: (centre * curvatureUnit) / gradientUnit,
    gradientUnit,
    curvatureUnit,
    mostCurvature: Math.ceil(largest * curvatureScale) * CURVATURE_STEP + 1,
  };
}

export function measure({ start, end }: Stretch, centre: number): Sizes {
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
  for (let at = start, noise = seed | 0; at < end; at++) {
    const row = lists[at];
    const curvature = curvatures[row];
    noise = nextNoise(noise);
    total += packed[row] = packRow(
      (gradients[row] - centre * curvature) * gradientScale,
      curvature * curvatureScale,
      noise,
    );
  }
  return total;
}

/** The same for a root's sample, whose rows each stand for several. */
function roundSample(
  { start, end }: Stretch,
  { byGradient, byCurvature }: Chances,
  gradientScale: number,
  curvatureScale: number,
  seed: number,
): number {
  const { gradients, curvatures, packed, lists } = work;
  let total = 0;
  for (let at = start, noise = seed | 0; at < end; at++) {
    const row = lists[at];
    const gradient = gradients[row];
    const curvature = curvatures[row];
    const weight = 1 / Math.min(1, byGradient * Math.abs(gradient) + byCurvature * curvature);
    noise = nextNoise(noise);
    total += packed[row] = packRow(
      weight * gradient * gradientScale,
      weight * curvature * curvatureScale,
      noise,
    );
  }
  return total;
}

const packRow = (gradient: number, curvature: number, noise: number): number =>
  nearestWhole(gradient + noise * 2 ** -32) * GRADIENT_STEP +
  nearestWhole(curvature + (noise << 8) * 2 ** -32) * CURVATURE_STEP +
  1;

/** `Math.round` has a branch. */
const nearestWhole = (value: number): number => value + 1.5 * 2 ** 52 - 1.5 * 2 ** 52;
