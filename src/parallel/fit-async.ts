import { learnerRule } from "../core/adapter.ts";
import { Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import { apparentWidth, type Rows } from "../core/data/rows.ts";
import { type AnyFeatures, type Features, toFeatures } from "../core/data/features.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import {
  type AnyFamily,
  type FitOptions,
  fitRules,
  type Fitted,
  Learner,
} from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { checkOptions, checkValue } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { trainingBlueprint } from "./blueprint.ts";
import { type AsyncOptions, asyncRules, runAsync } from "./run-async.ts";
import { copyNumbers, snapshot } from "./snapshot.ts";
import type { WorkerPool } from "./worker-pool.ts";

export interface FitAsyncOptions extends FitOptions, AsyncOptions {}

/**
 * Trains the same model as `learner.fit`, without blocking the calling thread for long. The members of
 * forests, bagging, votes and stacks train on worker threads, if the job is large enough to gain. The inputs may be changed as
 * soon as the call returns its promise.
 *
 * @example
 * const forest = await fitAsync(randomForestClassifier(), X, y, {
 *   signal: AbortSignal.timeout(60_000),
 *   onProgress: (fraction) => console.log(`${Math.round(100 * fraction)}%`),
 * });
 */
export function fitAsync<F extends AnyFamily, T extends F["target"]>(
  learner: Learner<F>,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options?: FitAsyncOptions,
): Promise<Fitted<F, T>>;
/** A learner of your own is fitted in one step, on the calling thread. */
export function fitAsync<Y, M>(
  learner: { fit(X: Features, y: Y, options: FitOptions): M },
  X: AnyFeatures,
  y: Y,
  options?: FitAsyncOptions,
): Promise<Awaited<M>>;
export async function fitAsync(
  learner: Pick<Learner, "fit">,
  X: AnyFeatures,
  y: ArrayLike<Label>,
  options: FitAsyncOptions = {},
): Promise<Model> {
  checkValue("fitAsync: the first argument", learner, learnerRule());
  const checked = checkOptions("fitAsync", options, { ...asyncRules(), ...fitRules() });
  if (learner instanceof Learner) {
    return runAsync(
      (pool) => startFit(learner, Dataset.from(X, y, learner.task), checked, pool),
      checked,
    );
  }
  const { signal, onProgress, sampleWeight, seed } = checked;
  signal?.throwIfAborted();
  const model = await learner.fit(toFeatures(X), y, { sampleWeight, seed });
  onProgress?.(1);
  return model;
}

/** Takes what it needs of the caller's arrays at once, and leaves the training for later. */
function startFit(
  learner: Learner,
  given: Dataset,
  options: FitOptions,
  pool: WorkerPool | undefined,
): Training<Model> {
  const whole = learner.wholeSample(given, options);
  const { fitCount = 1 } = learner.recipe;
  const isShared = pool !== undefined && fitCount > 1 && !!trainingBlueprint(learner);
  // Workers that are likely to be needed start now, and load while the rows are encoded.
  if (isShared) pool.hireFor(fitCount * guessMilliseconds(learner, given.rows), fitCount - 1);
  const data = snapshot(given, [learner], isShared);
  const sample = { ...whole, weights: copyNumbers(whole.weights, data.allocate) };
  return (function* () {
    return markTrainingRows(yield* learner.train(data, sample), data, sample);
  })();
}

/** About what a forest's member takes: each level reads √columns cells of a row, at 10 ns each. */
function guessMilliseconds({ options }: Learner, rows: Rows): number {
  const { maxDepth = Infinity } = options as { maxDepth?: number };
  const levels = Math.min(Math.log2(rows.count), maxDepth);
  return 1e-5 * levels * rows.count * (1 + Math.sqrt(apparentWidth(rows)));
}
