import { positiveIndices, range, sum } from "../../core/arrays.ts";
import { copyOf } from "../../core/data/copy.ts";
import { remember } from "../../core/data/dataset.ts";
import type { AnyFeatures } from "../../core/data/features.ts";
import type { Label, Task } from "../../core/data/labels.ts";
import type { LearnerLike } from "../../core/learner.ts";
import type { Model, ModelLike } from "../../core/model.ts";
import { checkOptions, oneOf, wholeNumber } from "../../core/options.ts";
import { deriveSeed, Random, shuffleItems } from "../../core/random.ts";
import { Rows } from "../../core/data/rows.ts";
import { sampleVariance } from "../../core/squares.ts";
import { nameOf } from "../../core/data/schema.ts";
import { statedTask } from "../../evaluation/rounds.ts";
import {
  type MetricName,
  type MetricOptions,
  metricRules,
  resolveMetric,
  undefinedMetric,
} from "../../evaluation/metrics/metric.ts";
import type { Keep } from "../../core/batch.ts";
import { finish, type Training } from "../../core/training.ts";
import { tryModels, type TrialOptions, diagnosticRules } from "../../evaluation/subject.ts";
import { type RowSource, scoreOn, type TestSet } from "../../evaluation/test-set.ts";
import { forestDrops } from "./forest-drops.ts";
import { type Importance, rankImportances } from "./result.ts";
import { inputsOf } from "../inputs.ts";

export interface PermutationImportanceOptions extends MetricOptions, TrialOptions {
  /** How many times each column is shuffled. Default 5, at most 1,000. */
  readonly repeats?: number;
  /** For a user's own learner, where neither `metric` nor `y` tells. */
  readonly task?: Task;
}

export interface PermutationImportance {
  readonly metric: MetricName;
  readonly source: RowSource;
  /** The metric with no column shuffled. */
  readonly baseline: number;
  /** Most important first: the mean amount by which shuffling the column makes the metric worse. */
  readonly importances: Importance[];
}

const MOST_REPEATS = 1000;

/**
 * How much worse a model does when one column's values are shuffled among the rows. Pass a bagged
 * model its training data, which is then used out of bag; any model rows that it never saw; or a
 * learner, which is cross-validated.
 *
 * @example
 * permutationImportance(forest, X, y).importances.slice(0, 5);
 */
export function permutationImportance<T extends Label>(
  subject: ModelLike<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: PermutationImportanceOptions = {},
): PermutationImportance {
  return finish(permuting(subject, X, y, options));
}

/** `permutationImportance` as a job that can pause and share its fits. */
export function* permuting<T extends Label>(
  subject: ModelLike<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: PermutationImportanceOptions,
  keep?: Keep,
): Training<PermutationImportance> {
  const owner = "permutationImportance";
  const checked = checkOptions(owner, options, {
    ...metricRules(),
    ...diagnosticRules(),
    repeats: wholeNumber(1, MOST_REPEATS),
    task: oneOf(["classification", "regression"]),
  });
  const setting = { ...checked, X, y, task: statedTask(checked), keep };
  const tried = yield* tryModels(owner, subject, setting, (model, testSet) =>
    shuffleColumns(model, testSet, checked),
  );
  const { metric, source } = tried[0];
  const scored = tried.filter(({ baseline }) => !Number.isNaN(baseline));
  if (scored.length === 0) throw undefinedMetric(metric);

  // By name, since a user's model is shuffled in the columns that its fold's records have.
  const totals = new Map<string, Float64Array>();
  let baseline = 0;
  for (const fold of scored) {
    baseline += fold.baseline / scored.length;
    for (const [name, drops] of fold.drops) {
      const total = remember(totals, name, () => new Float64Array(drops.length));
      drops.forEach((drop, repeat) => (total[repeat] += drop / scored.length));
    }
  }
  const importances = Array.from(totals, ([name, drops], column) => ({
    column,
    name,
    importance: sum(drops) / drops.length,
    deviation: Math.sqrt(sampleVariance(drops)),
  }));
  return { metric, source, baseline, importances: rankImportances(importances) };
}

/** For each column by name, how much each shuffle worsens the metric on one test set. */
function shuffleColumns(
  ours: Model,
  testSet: TestSet,
  options: PermutationImportanceOptions,
): Omit<PermutationImportance, "importances"> & { drops: [string, Float64Array][] } {
  const { repeats = 5, seed = 0 } = options;
  const metric = resolveMetric(options, testSet);
  const outcomes = scoreOn(testSet, ours);
  const baseline = metric.measure(outcomes);
  const unshuffled = { metric: metric.name, source: testSet.source, baseline };
  if (Number.isNaN(baseline)) return { ...unshuffled, drops: [] };

  // Every column gets the same shuffles, so that their differences are not down to luck.
  const shuffles = Array.from({ length: repeats }, (_, repeat) => {
    const rows = positiveIndices(testSet.weights);
    const shuffled = shuffleItems(rows.slice(), new Random(deriveSeed(seed, repeat + 0.5)));
    const donors = range(testSet.rows.count);
    rows.forEach((row, at) => (donors[row] = shuffled[at]));
    return donors;
  });
  const shortcut = forestDrops(ours, { ...testSet, ...outcomes }, metric, shuffles);
  const schema = inputsOf(ours, testSet.rows.source);

  const dropsByPredicting = (): Float64Array[] => {
    const { X: copy, fill } = copyOf(testSet.rows.source);
    return schema.columns.map(({ name }, column) => {
      const drops = Float64Array.from(shuffles, (donors) => {
        fill(name, column, donors);
        const score = metric.measure(scoreOn({ ...testSet, rows: Rows.from(copy) }, ours));
        return metric.higherIsBetter ? baseline - score : score - baseline;
      });
      fill(name, column, range(testSet.rows.count));
      return drops;
    });
  };
  const drops = shortcut ?? dropsByPredicting();
  return { ...unshuffled, drops: drops.map((own, column) => [nameOf(schema, column), own]) };
}
