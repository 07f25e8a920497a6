import { learnerRule } from "../core/adapter.ts";
import { allocatePrivately } from "../core/arrays.ts";
import { Dataset } from "../core/data/dataset.ts";
import type { Features } from "../core/data/features.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import type { Label } from "../core/data/labels.ts";
import {
  type AnyFamily,
  type FitOptions,
  fitRules,
  type Fitted,
  Learner,
} from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import {
  checkOptions,
  checkValue,
  functionRule,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { apparentWidth, type Rows } from "../core/data/rows.ts";
import { BaggingRecipe } from "../ensembles/bagging.ts";
import { BaggedFit } from "./bagged-fit.ts";
import { encodingsOf, toBlueprint } from "./blueprint.ts";
import { Crew } from "./crew.ts";
import { Pacer } from "./pacer.ts";
import { allocateShared, canShareMemory } from "./platform.ts";
import { copyNumbers, snapshot } from "./snapshot.ts";

export interface FitAsyncOptions extends FitOptions {
  /** The most threads that train at once; by default, one for each processor. 0 starts no worker. */
  readonly workers?: number;
  /** Stops the fit, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the fraction done. It rises with every call, and the last is 1. */
  readonly onProgress?: (fraction: number) => void;
}

const MOST_WORKERS = 256;

/**
 * Trains the same model as `learner.fit`, without blocking the calling thread for long. Bagging and
 * forests train on worker threads, if the job is large enough to gain. The inputs may be changed as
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
  X: Features,
  y: ArrayLike<T>,
  options?: FitAsyncOptions,
): Promise<Fitted<F, T>>;
/** A learner of your own is fitted in one step, on the calling thread. */
export function fitAsync<Y, M>(
  learner: { fit(X: Features, y: Y, options: FitOptions): M },
  X: Features,
  y: Y,
  options?: FitAsyncOptions,
): Promise<Awaited<M>>;
export async function fitAsync(
  learner: Pick<Learner, "fit">,
  X: Features,
  y: ArrayLike<Label>,
  options: FitAsyncOptions = {},
): Promise<Model> {
  checkValue("fitAsync: the first argument", learner, learnerRule());
  const { workers, signal, onProgress, ...fitOptions } = checkOptions("fitAsync", options, {
    workers: wholeNumber(0, MOST_WORKERS),
    signal: satisfying("an AbortSignal", (value) => value instanceof AbortSignal),
    onProgress: functionRule(),
    ...fitRules(),
  });
  signal?.throwIfAborted();
  const pacer = new Pacer(signal, onProgress);
  const model = await (learner instanceof Learner
    ? fitBuiltIn(learner, Dataset.from(X, y, learner.task), { ...fitOptions, workers }, pacer)
    : learner.fit(X, y, fitOptions));
  pacer.finish();
  return model;
}

async function fitBuiltIn(
  learner: Learner,
  given: Dataset,
  options: FitAsyncOptions,
  pacer: Pacer,
): Promise<Model> {
  const { name, recipe } = learner;
  const whole = learner.wholeSample(given, options);
  // The outermost combiner takes no part in training, so it may be a user's function.
  const blueprint = toBlueprint(name, { ...learner.options, combiner: undefined });
  const encodings = blueprint && encodingsOf(blueprint);
  if (!blueprint || !(recipe instanceof BaggingRecipe) || options.workers === 0) {
    const data = snapshot(given, encodings);
    return markTrainingRows(await pacer.run(learner.train(data, whole)), data, whole);
  }

  const crew = new Crew(options.workers);
  try {
    // Workers that are sure to be needed start now, and load while the rows are encoded.
    crew.hireFor(recipe.memberCount * leastMilliseconds(given.rows), recipe.memberCount - 1);
    const allocate = canShareMemory() ? allocateShared : allocatePrivately;
    const targets = { ...given.targets, values: copyNumbers(given.targets.values, allocate) };
    const data = snapshot(new Dataset(given.rows, targets, allocate), encodings);
    const sample = { ...whole, weights: copyNumbers(whole.weights, allocate) };
    const model = await new BaggedFit({ recipe, blueprint, data, sample, pacer, crew }).run();
    Object.freeze(model);
    return markTrainingRows(model, data, sample);
  } finally {
    await crew.stop();
  }
}

/** About the least that any member takes: a stump reads √columns cells of a row, at 10 ns each. */
function leastMilliseconds(rows: Rows): number {
  return 1e-5 * rows.count * (1 + Math.sqrt(apparentWidth(rows)));
}
