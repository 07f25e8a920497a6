import { remember, type EncodedTable } from "../../core/data/dataset.ts";
import { measureColumns, weightedRows } from "../../core/moments.ts";

/** Standardises Forest-RC's inputs: (value − centre) × scale. A categorical column has NaN for both. */
export interface Standardization {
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
  known: WeakMap<Float64Array, Standardization>,
): Standardization {
  return remember(known, weights, () => {
    const { width, columns } = table.schema;
    const { means, deviations } = measureColumns(table.values, width, weightedRows(weights));
    const scaling = { centres: means, scales: deviations.map((deviation) => 1 / deviation) };
    columns.forEach(({ categories }, column) => {
      if (categories) scaling.centres[column] = scaling.scales[column] = NaN;
      else if (scaling.scales[column] === Infinity)
        scaling.centres[column] = scaling.scales[column] = 0;
    });
    return scaling;
  });
}
