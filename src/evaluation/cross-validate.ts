import { toNestedRows } from "../core/arrays.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import type { Learner, LearnerLike } from "../core/learner.ts";
import { checkOptions } from "../core/options.ts";
import { finish, type Training } from "../core/training.ts";
import { type Estimate, intervalOf } from "./estimate.ts";
import { FoldScores } from "./fold-scores.ts";
import {
  type CrossValidateOptions,
  crossValidateRules,
  DEFAULT_CONFIDENCE,
  fitRounds,
  foldRounds,
  runRound,
  statedTask,
  wholeSet,
} from "./rounds.ts";
import { type MetricName, resolveMetric } from "./metrics/metric.ts";
import { adoptLearners } from "./task.ts";

/** The mean score over the folds, with an interval corrected for their shared training rows. */
export interface CrossValidation<T extends Label = Label> extends Estimate {
  readonly metric: MetricName;
  /** One for each fold whose test rows define the metric. */
  readonly scores: number[];
  /** Each row's prediction from the first fold that tested it; `null` if none did. */
  readonly predictions: (T | null)[];
  /** The labels, sorted; none for regression. */
  readonly classes: readonly T[];
  /** For a classifier, each row's probabilities from that same fold, in the order of `classes`. */
  readonly probabilities?: (number[] | null)[];
  /** The mean time of one fit. */
  readonly fitSeconds: number;
}

/**
 * Fits `learner` once for each fold, and scores it on the rows that the fold held out.
 *
 * @example
 * const { mean, low, high } = crossValidate(randomForestClassifier(), X, y, { folds: 10 });
 */
export function crossValidate<T extends Label>(
  learner: LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: CrossValidateOptions = {},
): CrossValidation<T> {
  const checked = checkOptions("crossValidate", options, crossValidateRules());
  const [ours] = adoptLearners([["crossValidate: the learner", learner]], y, statedTask(checked));
  return finish(crossValidating(ours, Dataset.from(X, y, ours.task), checked));
}

/** `crossValidate` as a job that can pause and share its fits. `options` are checked already. */
export function* crossValidating<T extends Label>(
  learner: Learner,
  data: Dataset<T>,
  options: CrossValidateOptions,
): Training<CrossValidation<T>> {
  const { folds = 5, confidence = DEFAULT_CONFIDENCE, seed = 0 } = options;
  const weights = checkWeights("sampleWeight", options.sampleWeight, data.rows.count);
  const metric = resolveMetric(options, wholeSet(data, weights));
  const rounds = foldRounds(folds, data, { weights, seed });

  const card = new FoldScores(metric, rounds.length);
  const predictions = new Array<T | null>(data.rows.count).fill(null);
  const { classes } = data.targets;
  const probabilities = new Array<number[] | null>(data.rows.count).fill(null);
  let fitSeconds = 0;
  yield* fitRounds(learner, data, rounds, (model, round, seconds) => {
    const outcomes = runRound(round.testSet(), model);
    card.add(outcomes, round.sample());
    fitSeconds += seconds / rounds.length;
    const shares = classes.length > 0 ? toNestedRows(outcomes.values, classes.length) : [];
    round.test.forEach((row, at) => {
      predictions[row] ??= outcomes.classes[outcomes.votes[at]] ?? (outcomes.values[at] as T);
      probabilities[row] ??= shares[at];
    });
  });
  const estimate = intervalOf(card.measured(), metric, confidence);
  return {
    metric: metric.name,
    ...estimate,
    scores: card.scores,
    predictions,
    classes,
    ...(classes.length > 0 && { probabilities }),
    fitSeconds,
  };
}
