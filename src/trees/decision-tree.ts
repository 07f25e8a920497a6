import { applyClassWeight } from "../core/class-weight.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Task } from "../core/data/labels.ts";
import {
  type AnyFamily,
  type Family,
  type FittedValues,
  Learner,
  type Regression,
  type Sample,
} from "../core/learner.ts";
import { checkOptions } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { growTree } from "./exact/grower.ts";
import {
  type ClassificationTreeOptions,
  type RegressionTreeOptions,
  type TreeOptions,
  type GrowthOptions,
  growthRules,
  type TreeSettings,
} from "./options.ts";
import { prune } from "./exact/prune.ts";
import { checkSmoothable, smoothLeaves } from "./model/smoothing.ts";
import { Tree } from "./model/tree.ts";

export interface TreeFamily extends Family {
  readonly model: Tree<this["label"]>;
}

function* trainTree(
  settings: TreeSettings,
  data: Dataset,
  sample: Sample,
  fitted?: FittedValues,
): Training<Tree> {
  const { task, classes } = data.targets;
  const { criterion = task === "regression" ? "squaredError" : "gini", ccpAlpha = 0 } = settings;
  const { leafSmoothing = 0 } = settings;
  if (leafSmoothing > 0) checkSmoothable(classes.length);
  const table = data.table(settings.categorical);
  const weights = applyClassWeight(settings.classWeight, data.targets, sample.weights);
  const grown = yield* growTree(settings, data, table, { ...sample, weights }, fitted?.keys);
  const pruned = ccpAlpha > 0 ? prune(grown, ccpAlpha, criterion, classes.length) : grown;
  const flat = leafSmoothing > 0 ? smoothLeaves(pruned, leafSmoothing, classes.length) : pruned;
  if (fitted && flat === grown && weights === sample.weights) fitted.answers = flat.answers;
  return new Tree({ classes, schema: table.schema, criterion, flat });
}

/** A tree learner from settings that are already checked. */
export function treeLearner<F extends AnyFamily>(
  name: string,
  task: Task,
  settings: TreeSettings,
): Learner<F> {
  const train = (data: Dataset, sample: Sample, fitted?: FittedValues): Training<Tree> =>
    trainTree(settings, data, sample, fitted);
  return new Learner({ name, task, options: settings, train });
}

function checkedTree<F extends AnyFamily>(
  name: string,
  task: Task,
  options: TreeOptions,
): Learner<F> {
  return new Learner({
    ...treeLearner(name, task, checkOptions(name, options, growthRules(task))).recipe,
    remake: (changed) => checkedTree(name, task, changed).recipe,
    space: {
      maxDepth: [undefined, 3, 4, 6, 8, 12],
      minSamplesLeaf: { low: 1, high: 50, log: true, integer: true },
      ...(task === "classification" && { criterion: ["gini", "entropy"] }),
    },
  });
}

/** The plain tree for `task`, as a user would make it. */
export function decisionTreeFor(task: Task, options: GrowthOptions = {}): Learner {
  return task === "regression" ? decisionTreeRegressor(options) : decisionTreeClassifier(options);
}

/**
 * A CART classification tree with exact splits. It learns a side for missing values, and splits
 * categories into subsets.
 *
 * @example
 * console.log(treeRules(decisionTreeClassifier({ maxDepth: 3 }).fit(X, y)));
 */
export function decisionTreeClassifier(
  options: ClassificationTreeOptions = {},
): Learner<TreeFamily, ClassificationTreeOptions> {
  return checkedTree("decisionTreeClassifier", "classification", options);
}

/** A CART regression tree. See {@link decisionTreeClassifier}. */
export function decisionTreeRegressor(
  options: RegressionTreeOptions = {},
): Learner<Regression<Tree<number>>, RegressionTreeOptions> {
  return checkedTree("decisionTreeRegressor", "regression", options);
}
