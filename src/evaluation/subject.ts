// The diagnostics take a fitted model, which gets one test set, or a learner, which gets one a fold.
import { CustomModel } from "../core/adapter.ts";
import { sum } from "../core/arrays.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import type { Label, Task } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { TreemootError } from "../core/errors.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { LearnerLike } from "../core/learner.ts";
import { Model, type ModelLike, type Panel } from "../core/model.ts";
import { anySeed, isRecord, oneOf, type Rules } from "../core/options.ts";
import { finish } from "../core/training.ts";
import { type AnyCommittee, toPanel } from "../core/voting/join.ts";
import { type WeightOptions, weightRules } from "./metrics/outcomes.ts";
import { fitOf, foldRounds } from "./rounds.ts";
import { adoptLearners } from "./task.ts";
import {
  adoptModel,
  type Examples,
  requireTestSet,
  type RowSource,
  type TestSet,
  withClasses,
} from "./test-set.ts";

export interface TrialOptions extends WeightOptions {
  /**
   * For a model. By default its training rows are used out of bag or refused, and other rows are
   * held out. `"heldOut"` skips that check.
   */
  readonly on?: "outOfBag" | "heldOut";
  /** For a learner. Default 5: shuffled, and stratified for classification. */
  readonly folds?: Folds;
  /** Seeds any shuffle, and a learner that has no seed of its own. Default 0. */
  readonly seed?: number;
}

export function diagnosticRules(): Rules<TrialOptions> {
  const on = oneOf(["outOfBag", "heldOut"]);
  return { on, folds: foldsRule(), seed: anySeed(), ...weightRules() };
}

/** The rows, and the options that say how to use them. `task` is for a user's own learner. */
type Setting<T extends Label> = Examples<T> & TrialOptions & { readonly task?: Task };

export function isLearner(subject: unknown): subject is LearnerLike {
  return isRecord(subject) && typeof subject.fit === "function" && !("predict" in subject);
}

/** Each model to try, with rows that it never saw. A fold's model is fitted when its turn comes. */
export function* modelTests<T extends Label>(
  owner: string,
  subject: ModelLike<T> | LearnerLike,
  setting: Setting<T>,
): Generator<{ model: Model<T>; testSet: TestSet<T> }> {
  checkSetting(owner, subject, setting);
  if (!isLearner(subject)) {
    const model = adoptModel(owner, subject);
    yield { model, testSet: requireTestSet(owner, model, setting, setting.on) };
    return;
  }
  const { X, y, sampleWeight, folds = 5, seed = 0, task } = setting;
  const [learner] = adoptLearners([[`${owner}: the learner`, subject]], y, task);
  const data = Dataset.from(X, y, learner.task);
  const weights = checkWeights("sampleWeight", sampleWeight, data.rows.count);
  for (const round of foldRounds(folds, data, { weights, seed })) {
    const model = finish(learner.train(data, fitOf(learner, round).sample));
    const testSet = round.testSet();
    const tested = {
      ...withClasses(testSet, model.classes),
      rows: Rows.from(testSet.rows.source.cut(testSet.rows.indices)),
    };
    yield { model, testSet: { ...tested, source: "crossValidation" } };
  }
}

/** As `modelTests`, for committees of classifiers: ours, or a user's own. */
export function* panelTests<T extends Label>(
  owner: string,
  subject: AnyCommittee<T> | LearnerLike,
  setting: Setting<T>,
): Generator<{ panel: Panel<T>; testSet: TestSet<T> }> {
  const classifiersOf = (committee: unknown): Panel<T> => {
    const panel = toPanel(owner, committee as AnyCommittee<T>);
    if (panel.classes.length > 0) return panel;
    throw new TreemootError(`${owner} needs a committee of classifiers, but these are regressors.`);
  };
  if (isLearner(subject)) {
    const folds = modelTests(owner, subject, { ...setting, task: "classification" });
    for (const { model, testSet } of folds) {
      yield { panel: classifiersOf(model instanceof CustomModel ? model.inner : model), testSet };
    }
    return;
  }
  checkSetting(owner, subject, setting);
  const panel = classifiersOf(subject);
  const tried = subject instanceof Model && subject.panel ? (subject as Model<T>) : panel;
  yield { panel, testSet: requireTestSet(owner, tried, setting, setting.on) };
}

function checkSetting(owner: string, subject: unknown, { on, folds }: TrialOptions): void {
  if (isLearner(subject) ? on === undefined : folds === undefined) return;
  const [option, needed] = isLearner(subject) ? ["on", "fitted model"] : ["folds", "learner"];
  throw new TreemootError(`${owner}: ${option} needs a ${needed} as the first argument.`);
}

/** The mean of each of the numbers that the test sets gave, by the weight of their rows. */
export function meanOverTests<Tried extends { testSet: TestSet }, Key extends string>(
  tests: Iterable<Tried>,
  measure: (tried: Tried) => Record<Key, number>,
): { source: RowSource } & Record<Key, number> {
  const results = Array.from(tests, (tried) => {
    const { source, weights } = tried.testSet;
    return { source, weight: sum(weights), measures: measure(tried) };
  });
  const total = results.reduce((all, { weight }) => all + weight, 0);
  const means = {} as Record<Key, number>;
  for (const { weight, measures } of results) {
    for (const key in measures) means[key] = (means[key] ?? 0) + (weight / total) * measures[key];
  }
  return { source: results[0].source, ...means };
}
