import { Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { AnyFeatures } from "../core/data/source.ts";
import type { LearnerLike } from "../core/learner.ts";
import { checkOptions } from "../core/options.ts";
import { type CompareOptions, compareRules, comparing } from "../evaluation/compare-combiners.ts";
import type { Comparison } from "../evaluation/comparison.ts";
import { crossValidating, type CrossValidation } from "../evaluation/cross-validate.ts";
import { type CrossValidateOptions, crossValidateRules, statedTask } from "../evaluation/rounds.ts";
import { adoptLearners } from "../evaluation/task.ts";
import { type AsyncOptions, asyncRules, runAsync } from "./run-async.ts";
import { keeperFor, ownCopy, snapshot } from "./snapshot.ts";

/**
 * The result of `crossValidate`, with the fits shared between threads as in `fitAsync`.
 *
 * @example
 * const { mean } = await crossValidateAsync(adaBoostClassifier(), X, y, { folds: 10 });
 */
export async function crossValidateAsync<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: CrossValidateOptions & AsyncOptions = {},
): Promise<CrossValidation<T>> {
  const owner = "crossValidateAsync";
  const checked = checkOptions(owner, options, { ...crossValidateRules(), ...asyncRules() });
  const [ours] = adoptLearners([[`${owner}: the learner`, learner]], y, statedTask(checked));
  return runAsync((pool) => {
    const data = snapshot(Dataset.from(X, y, ours.task), [ours], pool !== undefined);
    return crossValidating(ours, data, checked);
  }, checked);
}

/** The result of `compareCombiners`, with the fits shared between threads as in `fitAsync`. */
export async function compareCombinersAsync<T extends Label>(
  learners: LearnerLike | Readonly<Record<string, LearnerLike>>,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: CompareOptions<T> & AsyncOptions = {},
): Promise<Comparison> {
  const rules = { ...compareRules(), ...asyncRules() };
  const { workers, signal, onProgress, ...rest } = checkOptions(
    "compareCombinersAsync",
    options,
    rules,
  );
  const test = rest.test && { X: ownCopy(rest.test.X), y: rest.test.y };
  return runAsync((pool) => comparing(learners, X, y, { ...rest, test }, keeperFor(pool)), {
    workers,
    signal,
    onProgress,
  });
}
