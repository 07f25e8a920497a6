import { learnerRule, toLearner } from "../core/adapter.ts";
import type { Dataset } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { MAX_MEMBERS } from "../core/join.ts";
import type { Task } from "../core/data/labels.ts";
import type { Learner, LearnerLike, Sample } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { listOf, type Rule } from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import { asPart, type Training } from "../core/training.ts";

export function lineupRule(): Rule {
  return listOf(learnerRule());
}

/** The `estimators` that voting or stacking lists, as learners of ours. */
export function toLineup(owner: string, task: Task, estimators: readonly LearnerLike[]): Learner[] {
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

export function* trainLineup(
  lineup: readonly Learner[],
  data: Dataset,
  sample: Sample,
): Training<Model[]> {
  const members: Model[] = [];
  for (const [position, learner] of lineup.entries()) {
    const seed = seedOfListed(learner, sample.seed, position);
    members.push(yield* asPart(learner.train(data, { ...sample, seed }), position, lineup.length));
  }
  return members;
}
