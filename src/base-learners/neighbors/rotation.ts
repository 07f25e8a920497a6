import { gatherRows, range } from "../../core/arrays.ts";
import { addProduct, addScaled, dot, transposed, viewOf } from "../products.ts";

const WIDEST = 256;
const FEWEST_ROWS_PER_COLUMN = 16;
const SAMPLED_ROWS = 1024;
const ROUNDS = 8;
/** Keeps the covariance invertible, and so the axes well defined. */
const VARIANCE_FLOOR = 1e-3;
/** Below this leading variance, standardised columns are as good as uncorrelated. */
const USEFUL_VARIANCE = 1.5;

/**
 * The covariance of a sample of standardised `points`, scaled to a mean variance of 1. `undefined`
 * where it would cost more than it can save.
 */
export function sampleCovariance(points: Float64Array, width: number): Float64Array | undefined {
  const count = points.length / width;
  if (width < 2 || width > WIDEST || count < FEWEST_ROWS_PER_COLUMN * width) return undefined;
  const sampled = Math.min(count, SAMPLED_ROWS);
  const rows = range(sampled).map((index) => Math.floor((index * count) / sampled));
  const right = viewOf(gatherRows(points, width, rows), width);
  const scatter = new Float64Array(width * width);
  addProduct(scatter, {
    left: transposed(right),
    right,
    rows: width,
    depth: sampled,
    columns: width,
  });

  let trace = 0;
  for (let axis = 0; axis < width; axis++) trace += scatter[axis * width + axis];
  return trace > 0 ? scatter.map((entry) => (entry / trace) * width) : undefined;
}

/**
 * Orthonormal axes, one a row, roughly along the principal components, widest first. They change no
 * distance, but let a search rule points out after a few coordinates. `undefined` if none stands out.
 */
export function principalAxes(covariance: Float64Array, width: number): Float64Array | undefined {
  const floored = covariance.slice();
  let axes: Float64Array = new Float64Array(width * width);
  for (let axis = 0; axis < width; axis++) {
    axes[axis * width + axis] = 1;
    floored[axis * width + axis] += VARIANCE_FLOOR;
  }
  // Orthogonal iteration. It need not converge: any orthonormal axes give the right neighbours.
  const variances = new Float64Array(width);
  for (let round = 0; round < ROUNDS; round++) {
    axes = rotate(axes, floored, width);
    orthonormalize(axes, variances);
  }
  const order = range(width).sort((a, b) => variances[b] - variances[a]);
  return variances[order[0]] > USEFUL_VARIANCE ? gatherRows(axes, width, order) : undefined;
}

/** Each point's coordinates along `axes`. */
export function rotate(points: Float64Array, axes: Float64Array, width: number): Float64Array {
  const rotated = new Float64Array(points.length);
  addProduct(rotated, {
    left: viewOf(points, width),
    right: transposed(viewOf(axes, width)),
    rows: points.length / width,
    depth: width,
    columns: width,
  });
  return rotated;
}

/** Modified Gram–Schmidt on the rows. Writes the length that each had left to `lengths`. */
function orthonormalize(matrix: Float64Array, lengths: Float64Array): void {
  const width = lengths.length;
  const rows = Array.from(lengths, (_, row) => matrix.subarray(row * width, (row + 1) * width));
  rows.forEach((axis, row) => {
    for (let earlier = 0; earlier < row; earlier++) {
      addScaled(axis, -dot(axis, rows[earlier]), rows[earlier]);
    }
    lengths[row] = Math.sqrt(dot(axis, axis));
    for (let column = 0; column < width; column++) axis[column] /= lengths[row];
  });
}
