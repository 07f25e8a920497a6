import { remember, type EncodedTable } from "../core/data/dataset.ts";

/** Standardises Forest-RC's inputs: (value − centre) × scale. A categorical column has NaN for both. */
export interface Scaling {
  readonly centres: Float64Array;
  readonly scales: Float64Array;
}

/** A coefficient is a whole number from −this to this, which stands for −1 to 1 in two bytes. */
export const COEFFICIENT_UNIT = 32_767;

/** What a number adds to a combination. A missing one counts as the mean. */
export function numericTerm(value: number, centre: number, factor: number): number {
  return value === value ? (value - centre) * factor : 0;
}

/** The factor for `numericTerm`. */
export function factorOf(coefficient: number, scale: number): number {
  return (coefficient / COEFFICIENT_UNIT) * scale;
}

/** Whether a category is in the random subset that `coefficient` picks, so no subset is stored. */
export function isFlagged(category: number, coefficient: number): boolean {
  const mixed = Math.imul(category + 1, 0x9e3779b1) ^ Math.imul(coefficient, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) < 0;
}

/** What a category adds to a combination: its flag times the coefficient. Missing is a category. */
export function categoricalTerm(value: number, coefficient: number): number {
  return +isFlagged(value === value ? value : -1, coefficient) * factorOf(coefficient, 1);
}

/** The weighted mean and deviation of each column, worked out once for each `weights`. */
export function scalingOf(
  table: EncodedTable,
  weights: Float64Array,
  known: WeakMap<Float64Array, Scaling>,
): Scaling {
  return remember(known, weights, () => {
    const { width, columns } = table.schema;
    const scaling = { centres: new Float64Array(width), scales: new Float64Array(width) };
    columns.forEach(({ categories }, column) => {
      const [centre, scale] = categories ? [NaN, NaN] : standardise(table, column, weights);
      scaling.centres[column] = centre;
      scaling.scales[column] = scale;
    });
    return scaling;
  });
}

function standardise(table: EncodedTable, column: number, weights: Float64Array): [number, number] {
  const { values, rowCount } = table;
  const { width } = table.schema;
  let total = 0;
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < rowCount; row++) {
    const value = values[row * width + column];
    if (!(weights[row] > 0) || value !== value) continue;
    total += weights[row];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  // Measured in spans, the squares neither overflow nor vanish.
  const span = high - low;
  let mean = 0;
  let meanSquare = 0;
  for (let row = 0; row < rowCount; row++) {
    const place = (values[row * width + column] - low) / span;
    if (!(weights[row] > 0) || place !== place) continue;
    mean += (weights[row] / total) * place;
    meanSquare += (weights[row] / total) * place * place;
  }
  const scale = 1 / (span * Math.sqrt(meanSquare - mean * mean));
  return scale > 0 && scale < Infinity ? [low + mean * span, scale] : [0, 0];
}
