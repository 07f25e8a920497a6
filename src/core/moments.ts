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

/** The moments of the columns of a flat row-major table. */
export function measureColumns(values: Float64Array, width: number, used: WeightedRows): Moments {
  const { origins, units } = findFrames(values, width, used);
  const sums = sumPowers(values, origins, units, used);
  const moments = emptyMoments(width);
  for (let column = 0; column < width; column++) {
    const total = (moments.totals[column] = sums[3 * column]);
    if (total === 0) continue;
    const shift = sums[3 * column + 1] / total;
    const variance = Math.max(sums[3 * column + 2] / total - shift * shift, 0);
    moments.means[column] = origins[column] + shift / units[column];
    moments.deviations[column] = Math.sqrt(variance) / units[column];
  }
  return moments;
}

/** The moments of several groups of rows taken together. */
export function poolMoments(groups: readonly Moments[]): Moments {
  const { totals, means, deviations } = emptyMoments(groups[0].totals.length);
  for (const group of groups) {
    for (let column = 0; column < totals.length; column++) {
      if (group.totals[column] === 0) continue;
      const total = totals[column] + group.totals[column];
      const before = Math.sqrt(totals[column] / total);
      const added = Math.sqrt(group.totals[column] / total);
      const gap = group.means[column] - means[column];
      totals[column] = total;
      means[column] += added * added * gap;
      deviations[column] = Math.hypot(
        before * deviations[column],
        added * group.deviations[column],
        before * added * gap,
      );
    }
  }
  return { totals, means, deviations };
}

function emptyMoments(width: number): Moments {
  const zeros = (): Float64Array => new Float64Array(width);
  return { totals: zeros(), means: zeros(), deviations: zeros() };
}

/**
 * A frame for each column in which sums of squares neither cancel, overflow nor vanish. Its origin
 * is the column's heaviest value, which lies within √rows deviations of the mean.
 */
function findFrames(
  values: Float64Array,
  width: number,
  { rows, weights }: WeightedRows,
): { origins: Float64Array; units: Float64Array } {
  const origins = new Float64Array(width);
  const heaviest = new Float64Array(width);
  const sizes = new Float64Array(width);
  for (let position = 0; position < rows.length; position++) {
    const start = rows[position] * width;
    const weight = weights[position];
    for (let column = 0; column < width; column++) {
      const value = values[start + column];
      if (Math.abs(value) > sizes[column]) sizes[column] = Math.abs(value);
      if (weight > heaviest[column] && value === value) {
        heaviest[column] = weight;
        origins[column] = value;
      }
    }
  }
  // Scaling by a power of two is exact.
  return { origins, units: sizes.map((size) => 2 ** -Math.max(Math.ceil(Math.log2(size)), -1000)) };
}

/** For each column: Σ w, Σ w x and Σ w x², with x in the column's frame. */
function sumPowers(
  values: Float64Array,
  origins: Float64Array,
  units: Float64Array,
  { rows, weights }: WeightedRows,
): Float64Array {
  const width = origins.length;
  const sums = new Float64Array(3 * width);
  // A few rows at a time, so that each column's sums stay in registers and the rows in the cache.
  for (let from = 0; from < rows.length; from += 32) {
    const to = Math.min(from + 32, rows.length);
    for (let column = 0; column < width; column++) {
      const unit = units[column];
      const origin = origins[column] * unit;
      let total = 0;
      let first = 0;
      let second = 0;
      for (let position = from; position < to; position++) {
        const offset = values[rows[position] * width + column] * unit - origin;
        if (offset !== offset) continue;
        const weight = weights[position];
        total += weight;
        first += weight * offset;
        second += weight * offset * offset;
      }
      sums[3 * column] += total;
      sums[3 * column + 1] += first;
      sums[3 * column + 2] += second;
    }
  }
  return sums;
}
