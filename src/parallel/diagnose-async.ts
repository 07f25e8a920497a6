// The diagnostics that fit a learner many times, as long jobs.
import type { Keep } from "../core/batch.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import type { LearnerLike } from "../core/learner.ts";
import { checkOptions, checkValue, isRecord, satisfying } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import type { ClassThresholds } from "../ensembles/combiners/class-thresholds.ts";
import type { SumThreshold } from "../ensembles/combiners/sum-threshold.ts";
import {
  type BiasVariance,
  type BiasVarianceOptions,
  decomposing,
} from "../evaluation/bias-variance.ts";
import { type Diversity, measuringDiversity } from "../evaluation/diversity.ts";
import {
  type ErrorCurve,
  type ErrorCurveOptions,
  tracingErrors,
} from "../evaluation/error-curve.ts";
import { measuringStrength, type StrengthAndCorrelation } from "../evaluation/strength.ts";
import type { TrialOptions } from "../evaluation/subject.ts";
import type { Examples } from "../evaluation/test-set.ts";
import { type TuneThresholdsOptions, tuningThresholds } from "../evaluation/thresholds/tune.ts";
import {
  type PermutationImportance,
  type PermutationImportanceOptions,
  permuting,
} from "../explain/importance/permutation.ts";
import { type AsyncOptions, asyncRules, runAsync } from "./run-async.ts";
import { keeperFor, ownCopy } from "./snapshot.ts";

/** The result of `biasVariance`, with the fits shared between threads as in `fitAsync`. */
export async function biasVarianceAsync<T extends Label>(
  learner: LearnerLike,
  options: BiasVarianceOptions<T> & AsyncOptions,
): Promise<BiasVariance> {
  return diagnose("biasVarianceAsync", options, (own, keep) =>
    decomposing(learner, { ...own, test: withCopiedRows(own.test) }, keep),
  );
}

/** The result of `errorCurve` for a learner, with the fits shared between threads as in `fitAsync`. */
export async function errorCurveAsync<T extends Label>(
  learner: LearnerLike,
  options: ErrorCurveOptions<T> & AsyncOptions,
): Promise<ErrorCurve> {
  return diagnose("errorCurveAsync", options, (own, keep) =>
    tracingErrors(learner, { ...own, train: withCopiedRows(own.train) }, keep),
  );
}

/** The result of `diversity` for a learner, with the fits shared between threads as in `fitAsync`. */
export async function diversityAsync<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions & AsyncOptions = {},
): Promise<Diversity> {
  return diagnose("diversityAsync", options, (own, keep) =>
    measuringDiversity(learner, ownCopy(X), y, own, keep),
  );
}

/** The result of `strengthAndCorrelation` for a learner, with the fits shared between threads as in `fitAsync`. */
export async function strengthAndCorrelationAsync<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions & AsyncOptions = {},
): Promise<StrengthAndCorrelation> {
  return diagnose("strengthAndCorrelationAsync", options, (own, keep) =>
    measuringStrength(learner, ownCopy(X), y, own, keep),
  );
}

/** The result of `tuneThresholds` for a learner, with the fits shared between threads as in `fitAsync`. */
export async function tuneThresholdsAsync<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TuneThresholdsOptions & AsyncOptions = {},
): Promise<SumThreshold | ClassThresholds> {
  return diagnose("tuneThresholdsAsync", options, (own, keep) =>
    tuningThresholds(learner, ownCopy(X), y, own, keep),
  );
}

/** The result of `permutationImportance` for a learner, with the fits shared between threads as in `fitAsync`. */
export async function permutationImportanceAsync<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: PermutationImportanceOptions & AsyncOptions = {},
): Promise<PermutationImportance> {
  return diagnose("permutationImportanceAsync", options, (own, keep) =>
    permuting(learner, ownCopy(X), y, own, keep),
  );
}

/** Runs `job` as a long job, and leaves it to check its own options. */
function diagnose<Options extends AsyncOptions, Result>(
  owner: string,
  options: Options,
  job: (own: Omit<Options, keyof AsyncOptions>, keep: Keep) => Training<Result>,
): Promise<Result> {
  checkValue(`${owner}: the options`, options, satisfying("an object", isRecord));
  const { workers, signal, onProgress, ...own } = options;
  return runAsync(
    (pool) => job(own, keeperFor(pool)),
    checkOptions(owner, { workers, signal, onProgress }, asyncRules()),
  );
}

/** Anything but labelled rows is left for the job to refuse. */
function withCopiedRows<Given extends Examples | undefined>(examples: Given): Given {
  return examples?.X ? { ...examples, X: ownCopy(examples.X) } : examples;
}
