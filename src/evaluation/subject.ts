// The diagnostics take a fitted model, which gets one test set, or a learner, which gets one a fold.
import { CustomModel } from "../core/adapter.ts";
import { sum } from "../core/arrays.ts";
import type { Keep } from "../core/batch.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import type { Label, Task } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { TreemootError } from "../core/errors.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { LearnerLike } from "../core/learner.ts";
import { Model, type ModelLike, type Panel } from "../core/model.ts";
import { anySeed, isRecord, oneOf, type Rules } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { type AnyCommittee, toPanel } from "../core/voting/join.ts";
import { type WeightOptions, weightRules } from "./metrics/outcomes.ts";
import { fitRounds, foldRounds } from "./rounds.ts";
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

/** The rows, and the options that say how to use them. */
interface Setting<T extends Label> extends Examples<T>, TrialOptions {
  /** For a user's own learner. */
  readonly task?: Task;
  readonly keep?: Keep;
}

export function isLearner(subject: unknown): subject is LearnerLike {
  return isRecord(subject) && typeof subject.fit === "function" && !("predict" in subject);
}

/** What `measure` says of each model, on rows that it never saw. A fold's model is not kept. */
export function* tryModels<T extends Label, Result>(
  owner: string,
  subject: ModelLike<T> | LearnerLike,
  setting: Setting<T>,
  measure: (model: Model<T>, testSet: TestSet<T>) => Result,
): Training<Result[]> {
  checkSetting(owner, subject, setting);
  if (!isLearner(subject)) {
    const model = adoptModel(owner, subject);
    return [measure(model, requireTestSet(owner, model, setting, setting.on))];
  }
  const { X, y, sampleWeight, folds = 5, seed = 0, task, keep } = setting;
  const [learner] = adoptLearners([[`${owner}: the learner`, subject]], y, task);
  const given = Dataset.from(X, y, learner.task);
  const data = keep?.(given, [learner]) ?? given;
  const weights = checkWeights("sampleWeight", sampleWeight, data.rows.count);
  const results: Result[] = [];
  yield* fitRounds(learner, data, foldRounds(folds, data, { weights, seed }), (model, round) => {
    const testSet = withClasses(round.testSet(), model.classes);
    const rows = Rows.from(testSet.rows.source.cut(testSet.rows.indices));
    results.push(measure(model, { ...testSet, rows, source: "crossValidation" }));
  });
  return results;
}

/**
 * As `tryModels`, for committees of classifiers: ours, or a user's own. It gives the mean of each of
 * the numbers that the test sets gave, by the weight of their rows.
 */
export function* meanOverPanels<T extends Label, Key extends string>(
  owner: string,
  subject: AnyCommittee<T> | LearnerLike,
  setting: Setting<T>,
  measure: (panel: Panel<T>, testSet: TestSet<T>) => Record<Key, number>,
): Training<{ source: RowSource } & Record<Key, number>> {
  const classifiersOf = (committee: unknown): Panel<T> => {
    const panel = toPanel(owner, committee as AnyCommittee<T>);
    if (panel.classes.length > 0) return panel;
    throw new TreemootError(`${owner} needs a committee of classifiers, but these are regressors.`);
  };
  if (!isLearner(subject)) {
    checkSetting(owner, subject, setting);
    const panel = classifiersOf(subject);
    const tried = subject instanceof Model && subject.panel ? (subject as Model<T>) : panel;
    const testSet = requireTestSet(owner, tried, setting, setting.on);
    return { source: testSet.source, ...measure(panel, testSet) };
  }
  const classifying = { ...setting, task: "classification" } as const;
  const folds = yield* tryModels(owner, subject, classifying, (model, testSet) => {
    const panel = classifiersOf(model instanceof CustomModel ? model.inner : model);
    return { weight: sum(testSet.weights), measures: measure(panel, testSet) };
  });
  const total = folds.reduce((all, { weight }) => all + weight, 0);
  const means = {} as Record<Key, number>;
  for (const { weight, measures } of folds) {
    for (const key in measures) means[key] = (means[key] ?? 0) + (weight / total) * measures[key];
  }
  return { source: "crossValidation" as const, ...means };
}

function checkSetting(owner: string, subject: unknown, { on, folds }: TrialOptions): void {
  if (isLearner(subject) ? on === undefined : folds === undefined) return;
  const [option, needed] = isLearner(subject) ? ["on", "fitted model"] : ["folds", "learner"];
  throw new TreemootError(`${owner}: ${option} needs a ${needed} as the first argument.`);
}
