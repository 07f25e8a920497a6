import { filterIndices, range } from "../../core/arrays.ts";
import { type Random, shuffleItems } from "../../core/random.ts";
import { binNumbers, type Feature, MAX_BINS } from "./bins.ts";
import { Column } from "./column.ts";
import type { BoostingRows } from "../rows.ts";

/** A search over the subsets of more categories than this would memorise the target. */
export const MOST_SUBSET_LEVELS = 31;
const CROSS_FOLDS = 10;

/** Gives each category of the training rows a bin, unless they are too many. */
export function binCategories(
  column: number,
  values: Float64Array,
  rows: BoostingRows,
): Feature | undefined {
  const present = new Column(values, rows).distinct(MOST_SUBSET_LEVELS);
  if (!present) return undefined;
  const categories = [...present];
  // Entry c + 1 is for category c, and entry 0 for a missing value.
  const binOf = new Uint8Array((categories.at(-1) ?? 0) + 2);
  categories.forEach((category, index) => (binOf[category + 1] = index + 1));
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < values.length; row++) bins[row] = binOf[(values[row] + 1) | 0] ?? 0;
  return { column, bins, binCount: categories.length + 1, edges: new Float64Array(), categories };
}

/**
 * Bins many categories by their mean of `signal`, shrunk toward the overall mean. A training row is
 * binned by a mean that leaves out its fold, so its own target never reaches its inputs. `ranks`
 * gives any other row's bin: entry 0 for a missing value, and entry c + 1 for category c.
 */
export function rankCategories(
  column: number,
  values: Float64Array,
  categoryCount: number,
  signal: Float64Array,
  rows: BoostingRows,
  random: Random,
): { feature: Feature; ranks: Uint8Array } | undefined {
  const { trainingCount, count } = rows;
  const levels = new Int32Array(values.map((value) => value + 1));
  const shuffled = shuffleItems(range(trainingCount), random);
  const whole = tally(shuffled, levels, categoryCount + 1, signal, rows);
  const prior = priorWeight(whole);
  if (prior === Infinity) return undefined;

  // Each category's own mean follows the rows, so that it is binned as they are.
  const means = new Float64Array(count + categoryCount + 1);
  const levelMeans = means.subarray(count);
  levelMeans.set(whole.sums.map((total, level) => total / (whole.weights[level] + prior)));
  for (let row = trainingCount; row < count; row++) means[row] = levelMeans[levels[row]];
  for (let fold = 0; fold < CROSS_FOLDS; fold++) {
    const own = filterIndices(shuffled, (_, at) => at % CROSS_FOLDS === fold);
    const { sums, weights } = tally(own, levels, categoryCount + 1, signal, rows);
    for (const row of own) {
      const level = levels[row];
      const others = whole.weights[level] - weights[level];
      means[row] = others > 0 ? (whole.sums[level] - sums[level]) / (others + prior) : 0;
    }
  }
  const { bins, binCount, edges } = binNumbers(column, means, rows, MAX_BINS);
  const feature = {
    column,
    bins: bins.subarray(0, count),
    binCount,
    edges: edges.map((_, index) => index + 1.5),
  };
  return { feature, ranks: bins.slice(count) };
}

/** By level, the rows' weight and their weighted sum of a signal whose overall mean is 0. */
interface Tally {
  readonly weights: Float64Array;
  readonly sums: Float64Array;
  readonly squares: number;
  readonly rowCount: number;
}

function tally(
  rows: Int32Array,
  levels: Int32Array,
  levelCount: number,
  signal: Float64Array,
  { weights: rowWeights }: BoostingRows,
): Tally {
  const weights = new Float64Array(levelCount);
  const sums = new Float64Array(levelCount);
  let squares = 0;
  for (const row of rows) {
    weights[levels[row]] += rowWeights[row];
    sums[levels[row]] += rowWeights[row] * signal[row];
    squares += rowWeights[row] * signal[row] ** 2;
  }
  return { weights, sums, squares, rowCount: rows.length };
}

/**
 * How many rows the overall mean is worth: the variance within levels over the variance between them,
 * as a one-way analysis of variance estimates the two. It is infinite where the levels do not differ.
 */
function priorWeight({ weights, sums, squares, rowCount }: Tally): number {
  let between = 0;
  let levelCount = 0;
  let crowding = 0;
  weights.forEach((weight, level) => {
    if (weight === 0) return;
    between += sums[level] ** 2 / weight;
    crowding += weight ** 2 / rowCount;
    levelCount++;
  });
  if (levelCount === rowCount || squares === 0) return Infinity;
  const within = (squares - between) / (rowCount - levelCount);
  const spread = (between - (levelCount - 1) * within) / (rowCount - crowding);
  return spread > 0 ? Math.max(within / spread, 1) : Infinity;
}
