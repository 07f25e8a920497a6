import { toLearner } from "../../core/adapter.ts";
import type { Task } from "../../core/data/labels.ts";
import { type Family, Learner, type Recipe, type Regression } from "../../core/learner.ts";
import { checkOptions } from "../../core/options.ts";
import { decisionTreeFor } from "../../trees/decision-tree.ts";
import { checkNesting } from "../nesting.ts";
import { boost } from "./adaboost.ts";
import type { BoostedModel } from "./boosted-model.ts";
import { type AdaBoostOptions, type AdaBoostRegressorOptions, boostingRules } from "./options.ts";

export interface AdaBoostFamily extends Family {
  readonly model: BoostedModel<this["label"]>;
}

function boostingRecipe(name: string, task: Task, given: AdaBoostRegressorOptions): Recipe {
  const options = checkOptions(name, given, boostingRules(task));
  checkNesting(name, options);
  const weakTree = decisionTreeFor(task, { maxDepth: task === "regression" ? 3 : 1 });
  const estimator = toLearner(options.estimator ?? weakTree, task, `${name}: estimator`);
  const settings = { ...options, name, estimator };
  return {
    name,
    task,
    options,
    remake: (changed) => boostingRecipe(name, task, changed),
    space: {
      nEstimators: [50, 100, 200],
      learningRate: { low: 0.05, high: 1.5, log: true },
      ...(task === "regression" && { loss: ["linear", "square", "exponential"] }),
      ...(estimator.name === weakTree.name && { "estimator.maxDepth": [1, 2, 3, 5, 8, 12] }),
    },
    defaults: { estimator },
    train: (data, sample) => boost(settings, data, sample),
  };
}

/**
 * AdaBoost (Freund and Schapire, 1997), and SAMME for more than two classes. A member of weighted
 * error e gets the say ½ ln((1 − e) / e) + ½ ln(K − 1), and the next one attends to its mistakes.
 *
 * @example
 * adaBoostClassifier({ estimator: decisionTreeClassifier({ maxDepth: 3 }) }).fit(X, y);
 */
export function adaBoostClassifier(
  options: AdaBoostOptions = {},
): Learner<AdaBoostFamily, AdaBoostOptions> {
  return new Learner(boostingRecipe("adaBoostClassifier", "classification", options));
}

/**
 * AdaBoost.R2 (Drucker, 1997). It predicts the members' weighted median.
 *
 * @example
 * adaBoostRegressor({ loss: "square", nEstimators: 100 }).fit(X, y);
 */
export function adaBoostRegressor(
  options: AdaBoostRegressorOptions = {},
): Learner<Regression<BoostedModel<number>>, AdaBoostRegressorOptions> {
  return new Learner(boostingRecipe("adaBoostRegressor", "regression", options));
}
