import { positiveIndices, range, sum } from "../core/arrays.ts";
import { Dataset } from "../core/data/dataset.ts";
import { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import type { Folds } from "../core/folds.ts";
import type { Model } from "../core/model.ts";
import { deriveSeed } from "../core/random.ts";
import type { Training } from "../core/training.ts";
import { randomForestRegressor } from "../ensembles/forests.ts";
import { fitHeldOut, type HeldOut } from "./held-out.ts";

/** A row's spread is 1 − `trust` + `trust` × what `forest` predicts: about 1 for the average row. */
export interface Spread {
  /** It reads `spreadInputs`, and predicts the size of the error over its mean size. */
  readonly forest: Model;
  readonly trust: number;
}

const TREES = 50;
const FEWEST_LEAF_ROWS = 10;
/** Trees with such large leaves have too few splits to waste any. */
const FEWEST_TRIED_COLUMNS = 8;
/** Each tree sees about this many rows at most. */
const MOST_BAG_ROWS = 20_000;
/** Below 1, so that no spread is 0. */
const TRUSTS = [0.25, 0.5, 0.75, 0.9, 0.97, 0.99];
/** A fit this many nats worse than the best is about at the edge of a 95% likelihood interval. */
const PLAUSIBLE_LOSS = 2;

export function spreadOf(trust: number, predicted: number): number {
  return 1 - trust + trust * predicted;
}

/** The base model's prediction, which the errors often grow with, and then its own inputs. */
export function spreadInputs(
  rows: Rows,
  schema: Schema | undefined,
  predictions: Float64Array,
): Rows {
  const width = schema?.width ?? 0;
  const table = schema && rows.encoded(schema);
  const data = new Float64Array(rows.count * (1 + width));
  predictions.forEach((prediction, row) => {
    data[row * (1 + width)] = prediction;
    if (table) data.set(table.subarray(row * width, (row + 1) * width), row * (1 + width) + 1);
  });
  const codes = (schema?.columns ?? []).map(
    ({ categories }) => categories && Array.from(range(categories.length)),
  );
  return Rows.from({ data, rows: rows.count, columns: 1 + width, categories: [null, ...codes] });
}

/**
 * Learns where the `errors` are large. `spreads` are held out in their turn, and 0 for a row that could
 * not be. `undefined` if the errors are of one size everywhere, as far as the rows can tell.
 */
export function* fitSpread(
  { model, scores, weights }: HeldOut,
  errors: Float64Array,
  rows: Rows,
  seed: number,
  folds: Folds | undefined,
): Training<{ spread: Spread; spreads: Float64Array } | undefined> {
  const { length } = positiveIndices(weights);
  const total = sum(weights);
  const mean = sum(errors.map((error, row) => (weights[row] / total) * error));
  if (length < 4 * FEWEST_LEAF_ROWS || mean === 0) return undefined;
  const sizes = errors.map((error) => error / mean);
  const inputs = spreadInputs(rows, model.schema, scores);
  const width = inputs.source.headings.length;
  const learner = randomForestRegressor({
    nEstimators: TREES,
    maxFeatures: Math.min(width, Math.max(FEWEST_TRIED_COLUMNS, Math.ceil(width / 3))),
    sampleFraction: Math.min(MOST_BAG_ROWS / length, 1),
    minSamplesLeaf: Math.max(
      FEWEST_LEAF_ROWS,
      Math.round(Math.sqrt(Math.min(length, MOST_BAG_ROWS)) / 4),
    ),
  });
  const data = new Dataset(inputs, { task: "regression", classes: [], values: sizes });
  const own = yield* fitHeldOut(learner, data, { weights, seed: deriveSeed(seed, -1) }, folds);

  /**
   * How unlikely the errors are under Laplace distributions in proportion to these spreads. Their common
   * factor is left free, since the margin sets it. It is in nats, with a row of mean weight as one row.
   */
  const lossOf = (trust: number): number => {
    let [weight, logs, ratios] = [0, 0, 0];
    for (const row of positiveIndices(own.weights)) {
      const spread = spreadOf(trust, own.scores[row]);
      weight += own.weights[row];
      logs += own.weights[row] * Math.log(spread);
      ratios += own.weights[row] * (sizes[row] / spread);
    }
    return length * (logs / weight + Math.log(ratios / weight));
  };
  const losses = TRUSTS.map(lossOf);
  const least = Math.min(...losses);
  if (!(least < lossOf(0))) return undefined;
  // Distrust widens only the narrow intervals, and the shared margin then takes coverage from the wide
  // ones. So the most trust that the errors do not speak against is chosen.
  const trust = Math.max(...TRUSTS.filter((_, at) => losses[at] <= least + PLAUSIBLE_LOSS));
  const spreads = own.scores.map((size, row) => (own.weights[row] > 0 ? spreadOf(trust, size) : 0));
  return { spread: { forest: own.model, trust }, spreads };
}
