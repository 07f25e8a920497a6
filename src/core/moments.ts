import { positiveIndices } from "./arrays.ts";

/** Some rows of a table, with a positive weight for each. */
export interface WeightedRows {
  readonly rows: Int32Array;
  readonly weights: Float64Array;
}

/** The rows whose weight is positive. */
export function weightedRows(weights: Float64Array): WeightedRows {
  const rows = positiveIndices(weights);
  const kept = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) kept[at] = weights[rows[at]];
  return { rows, weights: kept };
}

/** Each column's total weight, mean and standard deviation, over the rows where it has a value. */
export interface Moments {
  readonly totals: Float64Array;
  readonly means: Float64Array;
  /** Exactly 0 for a column that is constant or empty. */
  readonly deviations: Float64Array;
}

/** The weighted moments of the columns of a flat row-major table. */
export function measureColumns(values: Float64Array, width: number, used: WeightedRows): Moments {
  const { rows, weights } = used;
  const { origins, units } = findScales(values, width, used);
  const [totals, sums, squares] = [0, 1, 2].map(() => new Float64Array(width));
  for (let position = 0; position < rows.length; position++) {
    const start = rows[position] * width;
    const weight = weights[position];
    for (let column = 0; column < width; column++) {
      const offset = values[start + column] * units[column] - origins[column] * units[column];
      if (Number.isNaN(offset)) continue;
      totals[column] += weight;
      sums[column] += weight * offset;
      squares[column] += weight * offset * offset;
    }
  }
  const shifts = sums.map((total, column) => total / totals[column] || 0);
  return {
    totals,
    means: shifts.map((shift, column) => origins[column] + shift / units[column]),
    deviations: shifts.map(
      (shift, column) =>
        Math.sqrt(squares[column] / totals[column] - shift ** 2) / units[column] || 0,
    ),
  };
}

/**
 * An origin and a unit for each column in which sums of squares neither cancel, overflow nor
 * vanish. The origin is the column's heaviest value, which lies within √rows deviations of the mean.
 */
function findScales(
  values: Float64Array,
  width: number,
  { rows, weights }: WeightedRows,
): { origins: Float64Array; units: Float64Array } {
  const [origins, heaviest, sizes] = [0, 1, 2].map(() => new Float64Array(width));
  for (let position = 0; position < rows.length; position++) {
    const start = rows[position] * width;
    const weight = weights[position];
    for (let column = 0; column < width; column++) {
      const value = values[start + column];
      if (Math.abs(value) > sizes[column]) sizes[column] = Math.abs(value);
      if (weight > heaviest[column] && !Number.isNaN(value)) {
        heaviest[column] = weight;
        origins[column] = value;
      }
    }
  }
  // Scaling by a power of two is exact.
  return { origins, units: sizes.map((size) => 2 ** -Math.max(Math.ceil(Math.log2(size)), -1000)) };
}
