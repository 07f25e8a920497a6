import { toLearner } from "../../core/adapter.ts";
import type { Task } from "../../core/data/labels.ts";
import { type Family, Learner, type Recipe, type Regression } from "../../core/learner.ts";
import { checkOptions } from "../../core/options.ts";
import { treeLearner } from "../../trees/decision-tree.ts";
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
  const estimator = options.estimator
    ? toLearner(options.estimator, task, `${name}: estimator`)
    : treeLearner(name, task, { maxDepth: task === "regression" ? 3 : 1 });
  const settings = { ...options, name, estimator };
  return { name, task, options, train: (data, sample) => boost(settings, data, sample) };
}

/**
 * AdaBoost (Freund and Schapire, 1997), and SAMME for more than two classes. A member of weighted
 * error e gets the say ½ ln((1 − e) / e) + ½ ln(K − 1), and the next one attends to its mistakes.
 *
 * @example
 * adaBoostClassifier({ estimator: decisionTreeClassifier({ maxDepth: 3 }) }).fit(X, y);
 */
export function adaBoostClassifier(options: AdaBoostOptions = {}): Learner<AdaBoostFamily> {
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
): Learner<Regression<BoostedModel<number>>> {
  return new Learner(boostingRecipe("adaBoostRegressor", "regression", options));
}
