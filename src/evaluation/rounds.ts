import { cutFolds, type Fold, restrictSample } from "../core/cut-folds.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Label, Task } from "../core/data/labels.ts";
import { pickFrom } from "../core/data/rows.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { Learner, Sample } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { anySeed, numberWhere, oneOf, type Rules } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { type Scores, toScores } from "../core/voting/answers.ts";
import type { Ballots } from "../core/voting/ballots.ts";
import { panelOf } from "../core/voting/panel.ts";
import { type MetricOptions, metricRules, taskOfMetric } from "./metrics/metric.ts";
import { alignTruth, type Outcomes, pickTruth } from "./metrics/outcomes.ts";
import { combineOn, scoreOn, type TestSet } from "./test-set.ts";

export interface CrossValidateOptions extends MetricOptions {
  /** Default 5: shuffled, and stratified for classification. */
  readonly folds?: Folds;
  /** The level of the intervals. Default 0.95. */
  readonly confidence?: number;
  /** For a user's own learner, where neither `metric` nor `y` tells. */
  readonly task?: Task;
  /** Seeds the folds, and each learner that has no seed of its own. Default 0. */
  readonly seed?: number;
}

export const DEFAULT_CONFIDENCE = 0.95;

export function crossValidateRules(): Rules<CrossValidateOptions> {
  return {
    folds: foldsRule(),
    ...metricRules(),
    confidence: numberWhere("a number above 0 and below 1", (value) => value > 0 && value < 1),
    task: oneOf(["classification", "regression"]),
    seed: anySeed(),
  };
}

export function statedTask({ task, metric }: CrossValidateOptions): Task | undefined {
  return task ?? (metric && taskOfMetric(metric));
}

/** One fit and one test. */
export interface FitAndTest<T extends Label> {
  readonly sample: Sample;
  readonly testSet: TestSet<T>;
}

/** All of a `Dataset`'s rows, as a test set. */
export function wholeSet<T extends Label>(data: Dataset<T>, weights: Float64Array): TestSet<T> {
  const { rows, targets } = data;
  return { ...alignTruth(targets, targets.classes, weights), source: "heldOut", rows };
}

/** The folds of `whole`, each with a way to make its round when its turn comes. */
export function foldRounds<T extends Label>(
  folds: Folds,
  data: Dataset<T>,
  whole: Sample,
): { fold: Fold; start(): FitAndTest<T> }[] {
  const all = wholeSet(data, whole.weights);
  return cutFolds(folds, data.targets, whole).map((fold) => ({
    fold,
    start: (): FitAndTest<T> => ({
      sample: restrictSample(whole, fold.train, whole.seed),
      testSet: {
        ...pickTruth(all, fold.test),
        source: "heldOut",
        rows: pickFrom(data.rows, fold.test),
      },
    }),
  }));
}

/** Trains, and counts only the time spent in training, not that of whoever reads the progress. */
export function* timedFit<T extends Label>(
  learner: Learner,
  data: Dataset<T>,
  sample: Sample,
): Training<{ model: Model<T>; seconds: number }> {
  const training = learner.train(data, { ...sample, seed: learner.options.seed ?? sample.seed });
  for (let seconds = 0; ;) {
    const start = performance.now();
    const step = training.next();
    seconds += (performance.now() - start) / 1000;
    if (step.done) return { model: step.value, seconds };
    yield step.value;
  }
}

/** As `scoreOn`, for a model that may know fewer classes than the data that it was cut from. */
export function runRound<T extends Label>(testSet: TestSet<T>, model: Model<T>): Outcomes<T> {
  if (model.width === testSet.width) return scoreOn(testSet, model);
  const classes = testSet.classes.slice(0, testSet.width);
  const repeat = ({ answers, keys }: Ballots): Scores => toScores(answers[0], keys, testSet.width);
  return combineOn(testSet, panelOf([model], Float64Array.of(1), { classes }), [repeat])[0];
}
