import { learnerRule, toLearner } from "../core/adapter.ts";
import type { Fit } from "../core/batch.ts";
import type { Task } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import type { Learner, LearnerLike, Sample } from "../core/learner.ts";
import { listOf, type Rule } from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import { MAX_MEMBERS } from "../core/voting/join.ts";

export function estimatorsRule(): Rule {
  return listOf(learnerRule());
}

/** The `estimators` that voting or stacking lists, as learners of ours. */
export function toEstimators(
  owner: string,
  task: Task,
  estimators: readonly LearnerLike[],
): Learner[] {
  if (estimators.length === 0 || estimators.length > MAX_MEMBERS) {
    throw new TreemootError(
      `${owner}: estimators must list from 1 to ${MAX_MEMBERS} learners; got ${estimators.length}.`,
    );
  }
  return estimators.map((learner, index) =>
    toLearner(learner, task, `${owner}: estimators[${index}]`),
  );
}

/** A listed learner keeps its own seed, if it sets one. Otherwise its position gives it one. */
export function seedOfListed(learner: Learner, seed: number, position: number): number {
  return learner.options.seed ?? deriveSeed(seed, position);
}

/** The fit of the learner at `position`. */
export function fitOfListed(learners: readonly Learner[], sample: Sample, position: number): Fit {
  const learner = learners[position];
  return { learner, sample: { ...sample, seed: seedOfListed(learner, sample.seed, position) } };
}
