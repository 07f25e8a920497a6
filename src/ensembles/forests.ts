import type { Task } from "../core/data/labels.ts";
import { type Family, Learner, type Recipe, type Regression } from "../core/learner.ts";
import { checkOptions } from "../core/options.ts";
import { treeLearner } from "../trees/decision-tree.ts";
import type { Tree } from "../trees/model/tree.ts";
import {
  type ClassificationTreeOptions,
  growthRules,
  type RegressionTreeOptions,
  type TreeOptions,
} from "../trees/options.ts";
import type { BaggedModel } from "./bagged-model.ts";
import { baggedRecipe, type BagOptions, bagRules } from "./bagging.ts";

export interface ForestClassifierOptions extends ClassificationTreeOptions, BagOptions {}
export interface ForestRegressorOptions extends RegressionTreeOptions, BagOptions {}

export interface ForestFamily extends Family {
  readonly model: BaggedModel<this["label"], Tree<this["label"]>>;
}
export type RegressionForestFamily = Regression<BaggedModel<number, Tree<number>>>;

/** A forest is bagging of randomised trees. */
function forestRecipe(
  name: string,
  task: Task,
  given: TreeOptions & BagOptions,
  randomCuts: boolean = false,
): Recipe {
  const options = checkOptions(name, given, { ...growthRules(task), ...bagRules() });
  const estimator = treeLearner(name, task, {
    maxFeatures: task === "classification" ? "sqrt" : "third",
    ...options,
    // Classes are balanced over the whole data, not bag by bag.
    classWeight: undefined,
    randomCuts,
  });
  return {
    ...baggedRecipe(name, options, { bootstrap: !randomCuts, ...options, estimator }),
    remake: (changed) => forestRecipe(name, task, changed, randomCuts),
    space: {
      maxFeatures: ["log2", "sqrt", "third", "all"],
      minSamplesLeaf: [1, 2, 3, 5, 10, 25],
      bootstrap: [true, false],
      ...(task === "classification" && { criterion: ["gini", "entropy"] }),
    },
  };
}

/**
 * A random forest (Breiman, 2001). Each node tries `maxFeatures` random inputs (Forest-RI), by
 * default `"sqrt"`, or that many random combinations of `combinationSize` inputs (Forest-RC).
 *
 * @example
 * randomForestClassifier({ nEstimators: 300 }).fit(X, y).predictProba(rows);
 * randomForestClassifier({ maxFeatures: 2, combinationSize: 3 }); // Forest-RC
 */
export function randomForestClassifier(
  options: ForestClassifierOptions = {},
): Learner<ForestFamily, ForestClassifierOptions> {
  return new Learner(forestRecipe("randomForestClassifier", "classification", options));
}

/** A random forest for regression. `maxFeatures` is `"third"` by default. */
export function randomForestRegressor(
  options: ForestRegressorOptions = {},
): Learner<RegressionForestFamily, ForestRegressorOptions> {
  return new Learner(forestRecipe("randomForestRegressor", "regression", options));
}

/**
 * Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006): a forest in which each input
 * offers one random cut, and by default every tree sees all the rows.
 */
export function extraTreesClassifier(
  options: ForestClassifierOptions = {},
): Learner<ForestFamily, ForestClassifierOptions> {
  return new Learner(forestRecipe("extraTreesClassifier", "classification", options, true));
}

/** Extremely randomised trees for regression. See {@link extraTreesClassifier}. */
export function extraTreesRegressor(
  options: ForestRegressorOptions = {},
): Learner<RegressionForestFamily, ForestRegressorOptions> {
  return new Learner(forestRecipe("extraTreesRegressor", "regression", options, true));
}
