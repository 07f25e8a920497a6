// The three problems of Breiman's "Bias, Variance, and Arcing Classifiers" (1996).
import { show, TreemootError } from "../core/errors.ts";
import { isList } from "../core/options.ts";
import { normal } from "../core/random.ts";
import { checkSampleOptions, drawSample, type NumericTable, type SampleOptions } from "./sample.ts";

const COLUMNS = 20;

/** The value of every coordinate of a point on the diagonal, `distance` from the origin. */
function diagonal(distance: number): number {
  return distance / Math.sqrt(COLUMNS);
}

/**
 * Two unit normals in 20 dimensions: class 0 around (a, …, a) and class 1 around (−a, …, −a),
 * with a = 2 / √20. The Bayes error is 2.3%.
 */
export function twonorm(options: SampleOptions = {}): NumericTable {
  return drawSample(checkSampleOptions("twonorm", options), (random, x) => {
    const label = random.below(2);
    const mean = diagonal(label === 0 ? 2 : -2);
    for (let column = 0; column < COLUMNS; column++) x.push(mean + normal(random));
    return label;
  });
}

/** The true `[P(0 | x), P(1 | x)]` of each {@link twonorm} row: P(0 | x) = 1 / (1 + exp(−2a Σx)). */
export function twonormPosterior(X: readonly ArrayLike<number>[]): number[][] {
  if (!Array.isArray(X)) {
    throw new TreemootError(`twonormPosterior: X must be an array of rows; got ${show(X)}.`);
  }
  return X.map((x: ArrayLike<number>, row) => {
    let sum = isList(x) && x.length === COLUMNS ? 0 : NaN;
    for (let column = 0; column < COLUMNS && Number.isFinite(sum); column++) {
      sum += typeof x[column] === "number" ? x[column] : NaN;
    }
    if (!Number.isFinite(sum)) {
      throw new TreemootError(
        `twonormPosterior: row ${row} must hold ${COLUMNS} finite numbers; got ${show(x)}.`,
      );
    }
    const logOdds = 2 * diagonal(2) * sum;
    return [1 / (1 + Math.exp(-logOdds)), 1 / (1 + Math.exp(logOdds))];
  });
}

/**
 * Three unit normals in 20 dimensions: class 0 around (a, …, a) or (−a, …, −a) with equal chance,
 * and class 1 around (a, −a, a, −a, …), with a = 2 / √20. The Bayes error is 10.5%.
 */
export function threenorm(options: SampleOptions = {}): NumericTable {
  return drawSample(checkSampleOptions("threenorm", options), (random, x) => {
    const label = random.below(2);
    let mean = diagonal(label === 0 && random.below(2) === 0 ? -2 : 2);
    for (let column = 0; column < COLUMNS; column++) {
      x.push(mean + normal(random));
      if (label === 1) mean = -mean;
    }
    return label;
  });
}

/**
 * One normal inside another in 20 dimensions: class 0 around the origin with variance 4, and
 * class 1 around (a, …, a) with variance 1, where a = 1 / √20. The Bayes error is about 1.5%.
 */
export function ringnorm(options: SampleOptions = {}): NumericTable {
  return drawSample(checkSampleOptions("ringnorm", options), (random, x) => {
    const label = random.below(2);
    const mean = diagonal(label === 0 ? 0 : 1);
    const deviation = label === 0 ? 2 : 1;
    for (let column = 0; column < COLUMNS; column++) x.push(mean + deviation * normal(random));
    return label;
  });
}
