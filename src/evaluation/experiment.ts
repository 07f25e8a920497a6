import { type Scores, toScores } from "../core/answers.ts";
import { positiveIndices } from "../core/arrays.ts";
import { panelOf } from "../core/ask-members.ts";
import type { Ballots } from "../core/ballots.ts";
import { cutFolds, type Fold, restrictSample } from "../core/cut-folds.ts";
import type { Dataset } from "../core/data/dataset.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { Label, Task } from "../core/data/labels.ts";
import type { Learner, Sample } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { anySeed, numberWhere, oneOf, type Rules } from "../core/options.ts";
import { pickFrom } from "../core/data/rows.ts";
import type { Training } from "../core/training.ts";
import { acrossFolds, acrossRows, type Measured } from "./estimate.ts";
import {
  type Metric,
  type MetricOptions,
  metricRules,
  taskOfMetric,
  undefinedMetric,
} from "./metrics/metric.ts";
import { alignTruth, joinOutcomes, type Outcomes, pickTruth } from "./metrics/outcomes.ts";
import { combineTrial, runTrial, type Trial } from "./trial.ts";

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
export interface Round<T extends Label> {
  readonly sample: Sample;
  readonly trial: Trial<T>;
}

/** All of a `Dataset`'s rows, as a trial. */
export function wholeTrial<T extends Label>(data: Dataset<T>, weights: Float64Array): Trial<T> {
  const { rows, targets } = data;
  return { ...alignTruth(targets, targets.classes, weights), source: "heldOut", rows };
}

/** The folds of `whole`, each with a way to make its round when its turn comes. */
export function foldRounds<T extends Label>(
  folds: Folds,
  data: Dataset<T>,
  whole: Sample,
): { fold: Fold; start(): Round<T> }[] {
  const all = wholeTrial(data, whole.weights);
  return cutFolds(folds, data.targets, whole).map((fold) => ({
    fold,
    start: (): Round<T> => ({
      sample: restrictSample(whole, fold.train, whole.seed),
      trial: {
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

/** As `runTrial`, for a model that may know fewer classes than the data that it was cut from. */
export function runRound<T extends Label>(trial: Trial<T>, model: Model<T>): Outcomes<T> {
  if (model.width === trial.width) return runTrial(trial, model);
  const classes = trial.classes.slice(0, trial.width);
  const repeat = ({ answers, keys }: Ballots): Scores => toScores(answers[0], keys, trial.width);
  return combineTrial(trial, panelOf([model], Float64Array.of(1), { classes }), [repeat])[0];
}

/** The groups of rows in the jackknife of a lone test set, and of each of several folds. */
const TEST_SET_GROUPS = 50;
const FOLD_GROUPS = 10;

/** Gathers one contender's scores, round by round. */
export class Scorecard {
  /** The rounds whose rows define the metric. */
  readonly #rounds: Measured[] = [];
  readonly #metric: Metric;
  readonly #isSingleRound: boolean;
  /** Each round's predicted classes, for a metric that reads no more. */
  readonly #predictions: Outcomes[] = [];
  #testRows = 0;
  #trainRows = 0;

  constructor(metric: Metric, roundCount: number) {
    this.#metric = metric;
    this.#isSingleRound = roundCount === 1;
  }

  get scores(): number[] {
    return this.#rounds.map(({ mean }) => mean);
  }

  add(outcomes: Outcomes, sample: Sample): void {
    const mostGroups = this.#isSingleRound ? TEST_SET_GROUPS : FOLD_GROUPS;
    const round = acrossRows(this.#metric, outcomes, { seed: sample.seed, mostGroups });
    if (!Number.isNaN(round.mean)) this.#rounds.push(round);
    if (this.#metric.isByClass) {
      const { classes, truth, weights, votes } = outcomes;
      this.#predictions.push({
        classes,
        truth,
        weights,
        votes,
        width: 0,
        values: new Float64Array(0),
      });
    }
    this.#testRows += outcomes.truth.length;
    this.#trainRows += positiveIndices(sample.weights).length;
  }

  measured(): Measured {
    if (this.#rounds.length === 0) throw undefinedMetric(this.#metric.name);
    if (this.#isSingleRound) return this.#rounds[0];
    const testToTrain = this.#testRows / this.#trainRows;
    const classCounts = this.#predictions.map(({ truth }) => new Set(truth).size);
    const pooled = joinOutcomes(this.#predictions);
    const classCount = new Set(pooled.truth).size;
    if (classCounts.every((count) => count === classCount))
      return acrossFolds(this.#rounds, testToTrain);
    // A fold that lacks a class says nothing of it, so the rows of all folds are scored together.
    const together = acrossRows(this.#metric, pooled, { seed: 0, mostGroups: TEST_SET_GROUPS });
    const timesTested = Math.max((this.#rounds.length * testToTrain) / (1 + testToTrain), 1);
    return { ...together, inflation: together.inflation * timesTested };
  }
}
