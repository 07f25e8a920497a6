import type { AnyFeatures } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { checkOptions } from "../core/options.ts";
import type { Committee } from "../ensembles/committee.ts";
import {
  type MetricName,
  type MetricOptions,
  metricRules,
  resolveMetric,
} from "./metrics/metric.ts";
import { adoptModel, hasRows, toTestSet, scoreOn } from "./test-set.ts";

export interface OutOfBag<T extends Label = Label> {
  /** One for each row; `null` for a row that every bag held. */
  readonly predictions: (T | null)[];
  /** The share of the rows that have a prediction. */
  readonly coverage: number;
  readonly metric: MetricName;
  /** The metric on the rows that have a prediction; NaN if they are too few to define it. */
  readonly score: number;
}

/**
 * Predicts each training row with the members that did not train on it: a test score without a test
 * set. `X` and `y` must be the training data, in the same order.
 *
 * @example
 * outOfBag(randomForestClassifier().fit(X, y), X, y).score;
 */
export function outOfBag<T extends Label>(
  model: Committee<T>,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: MetricOptions = {},
): OutOfBag<T> {
  const checked = checkOptions("outOfBag", options, metricRules());
  const bagged = adoptModel("outOfBag", model);
  const testSet = toTestSet("outOfBag", bagged, { ...checked, X, y }, "outOfBag");
  const metric = resolveMetric(checked, testSet);
  const outcomes = scoreOn(testSet, bagged);
  const predictions: (T | null)[] = bagged.appendPredictions(outcomes);
  let covered = 0;
  for (let row = 0; row < predictions.length; row++) {
    if (testSet.view?.covers(row)) covered++;
    else predictions[row] = null;
  }
  const score = hasRows(testSet) ? metric.measure(outcomes) : NaN;
  return { predictions, coverage: covered / predictions.length, metric: metric.name, score };
}
