import { checkWeights, Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { AnyFeatures } from "../core/data/source.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { Learner, Sample } from "../core/learner.ts";
import * as rules from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import type { Space } from "../core/space.ts";
import type { Training } from "../core/training.ts";
import {
  type MetricName,
  type MetricOptions,
  metricRules,
  resolveMetric,
} from "../evaluation/metrics/metric.ts";
import { foldRounds, wholeSet } from "../evaluation/rounds.ts";
import { type AsyncOptions, asyncRules, runAsync } from "../parallel/run-async.ts";
import { snapshot } from "../parallel/snapshot.ts";
import { drawSettings } from "./draw.ts";
import { type Candidate, race, type Trial } from "./race.ts";
import { builtInRule, defaultSpace, withSettings } from "./settings.ts";

export interface TuneOptions extends MetricOptions, AsyncOptions {
  /** By default, `defaultSpace(learner)`. */
  readonly space?: Space;
  /** The most learners to try, the starting one included. Default 24. */
  readonly trials?: number;
  /** Default 5: shuffled, and stratified for classification. */
  readonly folds?: Folds;
  /** Seeds the draws, the folds, and a learner that has no seed of its own. Default 0. */
  readonly seed?: number;
}

/** What `tune` found. The scores chose the winner, so they flatter it: test it on other rows. */
export interface Tuning<L extends Learner = Learner> {
  /** The learner of the `best` trial, not yet fitted. */
  readonly learner: L;
  readonly best: Trial<L>;
  /** In the order in which they were drawn. The first is the starting learner. */
  readonly trials: Trial<L>[];
  readonly metric: MetricName;
}

const MOST_TRIALS = 10_000;

/**
 * Searches for better options by cross-validation, and drops the worse trials early. It returns the
 * starting learner unless another scored better on the same folds.
 *
 * @example
 * const { learner } = await tune(randomForestClassifier(), X, y, { metric: "logLoss" });
 * const model = learner.fit(X, y);
 */
export async function tune<L extends Learner>(
  learner: L,
  X: AnyFeatures,
  y: ArrayLike<Label>,
  options: TuneOptions = {},
): Promise<Tuning<L>> {
  rules.checkValue("tune: the learner", learner, builtInRule());
  const checked = rules.checkOptions("tune", options, {
    space: rules.satisfying("an object from options to their values", rules.isRecord),
    trials: rules.wholeNumber(1, MOST_TRIALS),
    folds: foldsRule(),
    seed: rules.anySeed(),
    ...metricRules(),
    ...asyncRules(),
  });
  const candidates = drawCandidates(learner, checked);
  return runAsync((pool) => {
    const learners = candidates.map((candidate) => candidate.learner);
    const data = snapshot(Dataset.from(X, y, learner.task), learners, pool !== undefined);
    const weights = checkWeights("sampleWeight", checked.sampleWeight, data.rows.count);
    return tuning(candidates, data, { weights, seed: checked.seed ?? 0 }, checked);
  }, checked);
}

/** The starting learner, and its rivals. A value that an option does not allow throws here. */
function drawCandidates<L extends Learner>(
  learner: L,
  { space = defaultSpace(learner), trials = 24, seed = 0 }: TuneOptions,
): Candidate<L>[] {
  if (Object.keys(space).length === 0) {
    throw rules.optionError("tune: space", "space", "is empty, so there is nothing to search.");
  }
  const rivals = drawSettings(space, trials - 1, deriveSeed(seed, -1)).map((settings) => ({
    settings,
    learner: withSettings(learner, settings),
  }));
  return [{ settings: {}, learner }, ...rivals];
}

/** `tune` as a job on the rows of `sample`. It reads `options` at once, and trains later. */
function tuning<L extends Learner>(
  candidates: readonly Candidate<L>[],
  data: Dataset,
  sample: Sample,
  options: TuneOptions,
): Training<Tuning<L>> {
  const metric = resolveMetric(options, wholeSet(data, sample.weights));
  const rounds = foldRounds(options.folds ?? 5, data, sample);
  const beats = (a: Trial, b: Trial): boolean =>
    a.status === "complete" && (metric.higherIsBetter ? a.score > b.score : a.score < b.score);
  return (function* () {
    const trials = yield* race(candidates, data, rounds, metric);
    const rivals = trials.slice(1);
    // Otherwise a space that does not suit the data would pass for one with nothing to gain.
    if (rivals.length > 0 && rivals.every(({ error }) => error)) throw rivals[0].error;
    const best = trials.reduce((leader, trial) => (beats(trial, leader) ? trial : leader));
    return { learner: best.learner, best, trials, metric: metric.name };
  })();
}
