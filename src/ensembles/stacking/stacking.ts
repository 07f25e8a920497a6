import { logisticRegression } from "../../base-learners/linear/logistic.ts";
import { ridgeRegression } from "../../base-learners/linear/ridge.ts";
import { learnerRule, toLearner } from "../../core/adapter.ts";
import { positiveIndices } from "../../core/arrays.ts";
import { panelOf } from "../../core/ask-members.ts";
import { cutFolds, restrictSample } from "../../core/cut-folds.ts";
import { Dataset } from "../../core/data/dataset.ts";
import { copyFolds, type Folds, foldsRule } from "../../core/folds.ts";
import type { Task } from "../../core/data/labels.ts";
import {
  type Family,
  Learner,
  type LearnerLike,
  type Recipe,
  type Regression,
  type Sample,
} from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { anySeed, checkOptions, flag, type Rules } from "../../core/options.ts";
import type { Panel } from "../../core/panel.ts";
import { apparentWidth, pickFrom } from "../../core/data/rows.ts";
import type { Schema } from "../../core/data/schema.ts";
import { asPart, inBlocks, type Training } from "../../core/training.ts";
import { lineupRule, seedOfListed, toLineup, trainLineup } from "../lineup.ts";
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
  readonly lineup: readonly Learner[];
  readonly final: Learner;
  readonly isForUser: boolean;
  readonly folds: Folds;
  readonly passthrough: boolean;
}

function* stack(settings: StackingSettings, data: Dataset, sample: Sample): Training<Model> {
  const { lineup, final, passthrough } = settings;
  const { targets, rows } = data;
  const passedWidth = passthrough ? apparentWidth(rows) : 0;
  checkMetaSize(rows.count, lineup.length * (targets.classes.length || 1) + passedWidth);
  // A lone row, as in a first label or a tiny bag, has no folds. The final model learns its target
  // from blank opinions.
  const used = positiveIndices(sample.weights);
  const isLone = used.length === 1 && !Array.isArray(settings.folds);
  const folds = isLone ? [] : cutFolds(settings.folds, targets, sample);
  const steps = folds.length + 2;
  function* trainPanel(part: Sample, step: number): Training<Panel> {
    const members = yield* asPart(trainLineup(lineup, data, part), step, steps);
    return panelOf(members, new Float64Array(members.length).fill(1), {
      classes: targets.classes,
    });
  }

  const panel = yield* trainPanel(sample, 0);
  const passed = passthrough ? columnsToPass(panel, data) : undefined;
  const layout = new MetaTable(panel, passed);
  const table = layout.allocate(rows.count);
  const timesTested = new Float64Array(rows.count);
  for (const [index, { train, test }] of folds.entries()) {
    const foldPanel = yield* trainPanel(restrictSample(sample, train, sample.seed), index + 1);
    const scoring = inBlocks(pickFrom(rows, test), foldPanel.blockSize, (block, start) =>
      layout.addOpinions(table, test.subarray(start, start + block.count), foldPanel, block),
    );
    while (!scoring.next().done) yield (index + 2) / steps;
    for (const row of test) timesTested[row]++;
  }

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
    seedOfListed(final, sample.seed, lineup.length),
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
    estimators: lineupRule(),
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
    lineup: toLineup(name, task, estimators),
    final: toLearner(finalEstimator, task, `${name}: finalEstimator`),
    isForUser: contentsOf(finalEstimator).hasUsersLearner,
    folds,
    passthrough,
  };
  return { name, task, options, train: (data, sample) => stack(settings, data, sample) };
}

/**
 * Stacking (Wolpert, 1992). A final learner is trained on the members' out-of-fold probabilities, so
 * it never sees a member's answer about a row that the member trained on. The members that the model
 * keeps are trained on all the rows.
 *
 * @example
 * stackingClassifier({ estimators: [randomForestClassifier(), kNeighborsClassifier()] }).fit(X, y);
 */
export function stackingClassifier(options: StackingOptions): Learner<StackingFamily> {
  return new Learner(
    stackingRecipe("stackingClassifier", "classification", options, logisticRegression()),
  );
}

/** Stacking for regression, on out-of-fold predictions. See {@link stackingClassifier}. */
export function stackingRegressor(options: StackingOptions): Learner<Regression<Stack<number>>> {
  return new Learner(stackingRecipe("stackingRegressor", "regression", options, ridgeRegression()));
}
