import { type Fit, fitEach } from "../core/batch.ts";
import { cutFolds, restrictSample } from "../core/cut-folds.ts";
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

/** One fit and one test. Its parts are made on demand, so that many rounds take little memory. */
export interface Round<T extends Label = Label> {
  sample(): Sample;
  testSet(): TestSet<T>;
}

/** A round whose test rows are the `Dataset`'s own, at `test`. */
export interface FoldRound<T extends Label = Label> extends Round<T> {
  readonly test: Int32Array;
}

/** All of a `Dataset`'s rows, as a test set. */
export function wholeSet<T extends Label>(data: Dataset<T>, weights: Float64Array): TestSet<T> {
  const { rows, targets } = data;
  return { ...alignTruth(targets, targets.classes, weights), source: "heldOut", rows };
}

/** The folds of `whole`. */
export function foldRounds<T extends Label>(
  folds: Folds,
  data: Dataset<T>,
  whole: Sample,
): FoldRound<T>[] {
  const all = wholeSet(data, whole.weights);
  return cutFolds(folds, data.targets, whole).map((fold) => ({
    test: fold.test,
    sample: () => restrictSample(whole, fold.train, whole.seed),
    testSet: () => ({
      ...pickTruth(all, fold.test),
      source: "heldOut",
      rows: pickFrom(data.rows, fold.test),
    }),
  }));
}

/** A learner keeps its own seed, if it has one, in every round. */
export function fitOf(learner: Learner, round: Round): Fit {
  const sample = round.sample();
  return { learner, sample: { ...sample, seed: learner.options.seed ?? sample.seed } };
}

/** Fits `learner` once a round, side by side where there is a pool, and hands on the models in order. */
export function fitRounds<T extends Label, R extends Round<T>>(
  learner: Learner,
  data: Dataset<T>,
  rounds: readonly R[],
  use: (model: Model<T>, round: R, seconds: number) => void,
): Training<void> {
  return fitEach(
    data,
    rounds.length,
    (index) => fitOf(learner, rounds[index]),
    (model, index, seconds) => void use(model as Model<T>, rounds[index], seconds),
  );
}

/** As `scoreOn`, for a model that may know fewer classes than the data that it was cut from. */
export function runRound<T extends Label>(testSet: TestSet<T>, model: Model<T>): Outcomes<T> {
  if (model.width === testSet.width) return scoreOn(testSet, model);
  const classes = testSet.classes.slice(0, testSet.width);
  const repeat = ({ answers, keys }: Ballots): Scores => toScores(answers[0], keys, testSet.width);
  return combineOn(testSet, panelOf([model], Float64Array.of(1), { classes }), [repeat])[0];
}
