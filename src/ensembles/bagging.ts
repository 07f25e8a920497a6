import { learnerRule, toLearner } from "../core/adapter.ts";
import { fitAll } from "../core/batch.ts";
import { applyClassWeight, type ClassWeight } from "../core/class-weight.ts";
import type { Task } from "../core/data/labels.ts";
import {
  type Family,
  Learner,
  type LearnerLike,
  type Recipe,
  type Regression,
} from "../core/learner.ts";
import { anySeed, checkOptions, flag, numberWhere, type Rules } from "../core/options.ts";
import { panelOf } from "../core/voting/panel.ts";
import { decisionTreeFor } from "../trees/decision-tree.ts";
import { BaggedModel, fingerprintOf } from "./bagged-model.ts";
import { bagsFor, samplerOf } from "./bags.ts";
import { type Combiner, combinerRule, resolveCombiner } from "./combiners/combiner.ts";
import { memberCountRule } from "./member-count.ts";
import { checkNesting } from "./nesting.ts";

/** The options that bagging and the forests share. */
export interface BagOptions {
  /** The number of members. Default 100. */
  readonly nEstimators?: number;
  /** The size of each bag, as a fraction of the rows. Default 1. */
  readonly sampleFraction?: number;
  /** Whether rows are drawn with replacement. Default true, but false for extra trees. */
  readonly bootstrap?: boolean;
  /** Default `"average"`. */
  readonly combiner?: Combiner;
  /** Default 0. */
  readonly seed?: number;
}

export interface BaggingOptions extends BagOptions {
  /** Any learner, ours or a user's own. By default a full-grown decision tree. */
  readonly estimator?: LearnerLike;
}

export interface BaggingFamily extends Family {
  readonly model: BaggedModel<this["label"]>;
}

export function bagRules(): Rules<BagOptions> {
  return {
    nEstimators: memberCountRule(),
    sampleFraction: numberWhere(
      "a fraction above 0 and at most 1",
      (value) => value > 0 && value <= 1,
    ),
    bootstrap: flag(),
    combiner: combinerRule(),
    seed: anySeed(),
  };
}

interface BaggingSettings extends BagOptions {
  readonly estimator: Learner;
  readonly classWeight?: ClassWeight;
}

/** The recipe behind bagging and every forest. */
export function baggedRecipe(name: string, options: BagOptions, settings: BaggingSettings): Recipe {
  const { estimator, nEstimators = 100, combiner = "average", classWeight } = settings;
  const recipe: Recipe = {
    name,
    task: estimator.task,
    options,
    fitCount: nEstimators,

    // Each member draws a bag of rows, and is trained on it.
    memberTrainer(data, { weights, seed }) {
      const population = applyClassWeight(classWeight, data.targets, weights);
      const bagOf = samplerOf(bagsFor(population, seed, settings), population);
      return (member) => estimator.train(data, bagOf(member));
    },

    // The members then vote, with equal weights.
    *train(data, { weights, seed }) {
      const { targets } = data;
      // An unsuitable combiner should fail before the members are trained, not after.
      resolveCombiner(combiner, targets.classes);
      const bags = bagsFor(applyClassWeight(classWeight, targets, weights), seed, settings);
      const whole = { learner: new Learner(recipe), sample: { weights, seed } };
      const members = yield* fitAll(data, nEstimators, (member) => ({ ...whole, member }));
      const panel = panelOf(members, undefined, targets);
      return new BaggedModel(panel, combiner, bags, fingerprintOf(data, panel.schema));
    },
  };
  return recipe;
}

function baggingRecipe(name: string, task: Task, given: BaggingOptions): Recipe {
  const options = checkOptions(name, given, { estimator: learnerRule(), ...bagRules() });
  checkNesting(name, options);
  const estimator = toLearner(
    options.estimator ?? decisionTreeFor(task),
    task,
    `${name}: estimator`,
  );
  return {
    ...baggedRecipe(name, options, { ...options, estimator }),
    remake: (changed) => baggingRecipe(name, task, changed),
    space: { sampleFraction: { low: 0.3, high: 1 } },
    defaults: { estimator },
  };
}

/**
 * Bagging (Breiman, 1996): trains each member on its own bootstrap sample, and merges their answers.
 *
 * @example
 * baggingClassifier({ estimator: kNeighborsClassifier(), nEstimators: 25 }).fit(X, y);
 */
export function baggingClassifier(
  options: BaggingOptions = {},
): Learner<BaggingFamily, BaggingOptions> {
  return new Learner(baggingRecipe("baggingClassifier", "classification", options));
}

/** Bagging for regression. See {@link baggingClassifier}. */
export function baggingRegressor(
  options: BaggingOptions = {},
): Learner<Regression<BaggedModel<number>>, BaggingOptions> {
  return new Learner(baggingRecipe("baggingRegressor", "regression", options));
}
