import { fitAll } from "../core/batch.ts";
import { checkWeights } from "../core/data/dataset.ts";
import type { Task } from "../core/data/labels.ts";
import {
  type Family,
  Learner,
  type LearnerLike,
  type Recipe,
  type Regression,
} from "../core/learner.ts";
import { anySeed, checkOptions } from "../core/options.ts";
import { panelOf } from "../core/voting/panel.ts";
import { resolveCombiner } from "./combiners/combiner.ts";
import { Committee, type CommitteeOptions, committeeRules } from "./committee.ts";
import { estimatorsRule, fitOfListed, toEstimators } from "./estimators.ts";
import { checkNesting } from "./nesting.ts";

export interface VotingOptions extends CommitteeOptions {
  /** The learners, ours or a user's own. Each is trained on all the rows. */
  readonly estimators: readonly LearnerLike[];
  /** Gives a seed to each learner that sets none. Default 0. */
  readonly seed?: number;
}

export interface VotingFamily extends Family {
  readonly model: Committee<this["label"]>;
}

function votingRecipe(name: string, task: Task, given: VotingOptions): Recipe {
  const rules = { estimators: estimatorsRule(), ...committeeRules(), seed: anySeed() };
  const options = checkOptions(name, given, rules, ["estimators"]);
  checkNesting(name, options);
  const { estimators, combiner = "average" } = options;
  const learners = toEstimators(name, task, estimators);
  const weights = checkWeights(`${name}: weights`, options.weights, learners.length);
  return {
    name,
    task,
    options,
    remake: (changed: VotingOptions) => votingRecipe(name, task, changed),
    space: Object.fromEntries(
      learners.map((_, at) => [`weights.${at}`, { low: 0.2, high: 5, log: true }]),
    ),
    defaults: { weights },
    fitCount: learners.length,
    *train(data, sample) {
      const { classes } = data.targets;
      resolveCombiner(combiner, classes);
      const members = yield* fitAll(data, learners.length, (at) =>
        fitOfListed(learners, sample, at),
      );
      return new Committee(panelOf(members, weights, { classes }), combiner);
    },
  };
}

/**
 * Trains different learners on the same rows, and merges their answers by a fixed rule.
 *
 * @example
 * votingClassifier({
 *   estimators: [randomForestClassifier(), kNeighborsClassifier(), naiveBayesClassifier()],
 *   combiner: "majority",
 * }).fit(X, y);
 */
export function votingClassifier(options: VotingOptions): Learner<VotingFamily, VotingOptions> {
  return new Learner(votingRecipe("votingClassifier", "classification", options));
}

/** Voting for regression: by default, the weighted mean. See {@link votingClassifier}. */
export function votingRegressor(
  options: VotingOptions,
): Learner<Regression<Committee<number>>, VotingOptions> {
  return new Learner(votingRecipe("votingRegressor", "regression", options));
}
