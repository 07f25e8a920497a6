import { logisticRegression } from "../../base-learners/linear/logistic.ts";
import { ridgeRegression } from "../../base-learners/linear/ridge.ts";
import { learnerRule, toLearner } from "../../core/adapter.ts";
import { positiveIndices } from "../../core/arrays.ts";
import { type Fit, fitAll, fitEach } from "../../core/batch.ts";
import { cutFolds, restrictSample } from "../../core/cut-folds.ts";
import { Dataset } from "../../core/data/dataset.ts";
import type { Task } from "../../core/data/labels.ts";
import { apparentWidth, pickFrom } from "../../core/data/rows.ts";
import type { Schema } from "../../core/data/schema.ts";
import { copyFolds, type Folds, foldsRule } from "../../core/folds.ts";
import {
  type Family,
  Learner,
  type LearnerLike,
  type Recipe,
  type Regression,
  type Sample,
} from "../../core/learner.ts";
import type { Model, Panel } from "../../core/model.ts";
import { anySeed, checkOptions, flag, type Rules } from "../../core/options.ts";
import { asPart, inBlocks, type Training, withProgress } from "../../core/training.ts";
import { panelOf } from "../../core/voting/panel.ts";
import { estimatorsRule, fitOfListed, seedOfListed, toEstimators } from "../estimators.ts";
import { checkNesting, contentsOf } from "../nesting.ts";
import { checkMetaSize, MetaTable } from "./meta-table.ts";
import { type Stack, StackedModel } from "./stacked-model.ts";

export interface StackingOptions {
  /** The members' learners, ours or a user's own. */
  readonly estimators: readonly LearnerLike[];
  /** Learns to merge the members' answers. By default logistic or ridge regression. */
  readonly finalEstimator?: LearnerLike;
  /** Default 5 shuffled folds, stratified for classification. */
  readonly folds?: Folds;
  /** Whether `finalEstimator` also gets the original columns, after the members'. Default false. */
  readonly passthrough?: boolean;
  /** Shuffles the folds, and gives a seed to each learner that sets none. Default 0. */
  readonly seed?: number;
}

export interface StackingFamily extends Family {
  readonly model: Stack<this["label"]>;
}

interface StackingSettings {
  readonly learners: readonly Learner[];
  readonly final: Learner;
  readonly isForUser: boolean;
  readonly folds: Folds;
  readonly passthrough: boolean;
}

function* stack(settings: StackingSettings, data: Dataset, sample: Sample): Training<Model> {
  const { learners, final, passthrough } = settings;
  const { targets, rows } = data;
  const passedWidth = passthrough ? apparentWidth(rows) : 0;
  checkMetaSize(rows.count, learners.length * (targets.classes.length || 1) + passedWidth);
  // A lone row, as in a first label or a tiny bag, has no folds. The final model learns its target
  // from blank opinions.
  const used = positiveIndices(sample.weights);
  const isLone = used.length === 1 && !Array.isArray(settings.folds);
  const folds = isLone ? [] : cutFolds(settings.folds, targets, sample);
  const steps = folds.length + 2;
  const panelFrom = (members: Model[]): Panel => panelOf(members, undefined, targets);

  // The members that the model keeps are trained on all the rows.
  const keeping = fitAll(data, learners.length, (at) => fitOfListed(learners, sample, at));
  const panel = panelFrom(yield* asPart(keeping, 0, steps));
  const passed = passthrough ? columnsToPass(panel, data) : undefined;
  const layout = new MetaTable(panel, passed);
  const table = layout.allocate(rows.count);
  const timesTested = new Float64Array(rows.count);

  // Each fold trains them again, and they give their opinions of the rows that it holds out.
  const members: Model[] = [];
  const foldOf = (index: number): (typeof folds)[number] =>
    folds[Math.floor(index / learners.length)];
  const fitAt = (index: number): Fit =>
    fitOfListed(
      learners,
      restrictSample(sample, foldOf(index).train, sample.seed),
      index % learners.length,
    );
  const testing = fitEach(data, folds.length * learners.length, fitAt, function* (member, index) {
    if (members.push(member) < learners.length) return;
    const foldPanel = panelFrom(members.splice(0));
    const { test } = foldOf(index);
    for (const row of test) timesTested[row]++;
    yield* inBlocks(pickFrom(rows, test), foldPanel.blockSize, (block, start) =>
      layout.addOpinions(table, test.subarray(start, start + block.count), foldPanel, block),
    );
  });
  yield* withProgress(testing, (fraction) => (1 + fraction * folds.length) / steps);

  // A row that several folds test gets their mean. One that none tests is left out.
  const tested = positiveIndices(timesTested);
  for (const row of tested) {
    const start = row * layout.width;
    for (let cell = start; cell < start + layout.opinionWidth; cell++)
      table[cell] /= timesTested[row];
  }
  const metaData = new Dataset(layout.toRows(table, rows, settings.isForUser), targets);
  const metaSample = restrictSample(
    sample,
    isLone ? used : tested,
    seedOfListed(final, sample.seed, learners.length),
  );
  const finalModel = yield* asPart(final.train(metaData, metaSample), steps - 1, steps);
  return new StackedModel(panel, finalModel, passed);
}

/**
 * All the columns of `data`, as read by the member that takes the most of them as categories. A
 * model from a user's learner has no say, since it may have been fitted on a few of the columns.
 */
function columnsToPass({ members }: Panel, data: Dataset): Schema {
  const readings = new Set(Array.from(data.tables.values(), ({ schema }) => schema));
  const countCategorical = ({ columns }: Schema): number =>
    columns.filter(({ categories }) => categories).length;
  const [best] = members
    .flatMap(({ schema }) => (schema && readings.has(schema) ? schema : []))
    .sort((a, b) => countCategorical(b) - countCategorical(a));
  return best ?? data.table().schema;
}

function stackingRecipe(
  name: string,
  task: Task,
  given: StackingOptions,
  byDefault: Learner,
): Recipe {
  const rules: Rules<StackingOptions> = {
    estimators: estimatorsRule(),
    finalEstimator: learnerRule(),
    folds: foldsRule(),
    passthrough: flag(),
    seed: anySeed(),
  };
  const checked = checkOptions(name, given, rules, ["estimators"]);
  const options = checked.folds
    ? Object.freeze({ ...checked, folds: copyFolds(checked.folds) })
    : checked;
  checkNesting(name, options);
  const { estimators, finalEstimator = byDefault, folds = 5, passthrough = false } = options;
  const settings: StackingSettings = {
    learners: toEstimators(name, task, estimators),
    final: toLearner(finalEstimator, task, `${name}: finalEstimator`),
    isForUser: contentsOf(finalEstimator).hasUsersLearner,
    folds,
    passthrough,
  };
  return {
    name,
    task,
    options,
    remake: (changed: StackingOptions) => stackingRecipe(name, task, changed, byDefault),
    defaults: { finalEstimator },
    fitCount: estimators.length,
    train: (data, sample) => stack(settings, data, sample),
  };
}

/**
 * Stacking (Wolpert, 1992). A final learner is trained on the members' out-of-fold probabilities, so
 * it never sees a member's answer about a row that the member trained on. The members that the model
 * keeps are trained on all the rows.
 *
 * @example
 * stackingClassifier({ estimators: [randomForestClassifier(), kNeighborsClassifier()] }).fit(X, y);
 */
export function stackingClassifier(
  options: StackingOptions,
): Learner<StackingFamily, StackingOptions> {
  return new Learner(
    stackingRecipe("stackingClassifier", "classification", options, logisticRegression()),
  );
}

/** Stacking for regression, on out-of-fold predictions. See {@link stackingClassifier}. */
export function stackingRegressor(
  options: StackingOptions,
): Learner<Regression<Stack<number>>, StackingOptions> {
  return new Learner(stackingRecipe("stackingRegressor", "regression", options, ridgeRegression()));
}
