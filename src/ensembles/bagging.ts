import { learnerRule, toLearner } from "../core/adapter.ts";
import { positiveIndices } from "../core/arrays.ts";
import { askAnyMembers } from "../core/ask-members.ts";
import { applyClassWeight, type ClassWeight } from "../core/class-weight.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Task } from "../core/data/labels.ts";
import {
  type Family,
  Learner,
  type LearnerLike,
  type Recipe,
  type Regression,
  type Sample,
} from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { anySeed, checkOptions, flag, numberWhere, type Rules } from "../core/options.ts";
import { type AskerOf, Panel } from "../core/panel.ts";
import { asPart, type Training } from "../core/training.ts";
import { treeLearner } from "../trees/decision-tree.ts";
import { BaggedModel, fingerprintOf } from "./bagged-model.ts";
import { type Bags, samplerOf } from "./bags.ts";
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

/** One bagged fit, cut into members that any thread can train, in any order, one at a time. */
export interface BaggingPlan {
  trainMember(member: number): Training<Model>;
  assemble(members: readonly Model[]): Model;
}

interface BaggingSettings extends BagOptions {
  readonly estimator: Learner;
  readonly askerOf: AskerOf;
  readonly classWeight?: ClassWeight;
}

/** The recipe behind bagging and every forest. */
export class BaggingRecipe implements Recipe {
  readonly name: string;
  readonly task: Task;
  readonly options: BagOptions;
  readonly estimator: Learner;
  readonly memberCount: number;
  readonly #settings: BaggingSettings;

  constructor(name: string, options: BagOptions, settings: BaggingSettings) {
    this.name = name;
    this.task = settings.estimator.task;
    this.options = options;
    this.estimator = settings.estimator;
    this.memberCount = settings.nEstimators ?? 100;
    this.#settings = settings;
  }

  plan(data: Dataset, sample: Sample): BaggingPlan {
    const { sampleFraction = 1, bootstrap = true, combiner = "average", askerOf } = this.#settings;
    const { rows, targets } = data;
    // An unsuitable combiner should fail before the members are trained, not after.
    resolveCombiner(combiner, targets.classes);
    const population = applyClassWeight(this.#settings.classWeight, targets, sample.weights);
    const weighted = positiveIndices(population);
    const eligible = weighted.length < rows.count ? weighted : null;
    const bags: Bags = {
      seed: sample.seed,
      sampleFraction,
      bootstrap,
      rowCount: rows.count,
      eligible,
    };
    const sampleOf = samplerOf(bags, population);
    return {
      trainMember: (member) => this.estimator.train(data, sampleOf(member)),
      assemble: (members) => {
        const weights = new Float64Array(members.length).fill(1);
        const panel = new Panel(members, weights, { classes: targets.classes, askerOf });
        return new BaggedModel(panel, combiner, bags, fingerprintOf(rows, targets, panel.schema));
      },
    };
  }

  *train(data: Dataset, sample: Sample): Training<Model> {
    const plan = this.plan(data, sample);
    const members: Model[] = [];
    for (let member = 0; member < this.memberCount; member++) {
      members.push(yield* asPart(plan.trainMember(member), member, this.memberCount));
    }
    return plan.assemble(members);
  }
}

function baggingRecipe(name: string, task: Task, given: BaggingOptions): Recipe {
  const options = checkOptions(name, given, { estimator: learnerRule(), ...bagRules() });
  checkNesting(name, options);
  const estimator = options.estimator
    ? toLearner(options.estimator, task, `${name}: estimator`)
    : treeLearner(name, task, {});
  return new BaggingRecipe(name, options, { ...options, estimator, askerOf: askAnyMembers });
}

/**
 * Bagging (Breiman, 1996): trains each member on its own bootstrap sample, and merges their answers.
 *
 * @example
 * baggingClassifier({ estimator: kNeighborsClassifier(), nEstimators: 25 }).fit(X, y);
 */
export function baggingClassifier(options: BaggingOptions = {}): Learner<BaggingFamily> {
  return new Learner(baggingRecipe("baggingClassifier", "classification", options));
}

/** Bagging for regression. See {@link baggingClassifier}. */
export function baggingRegressor(
  options: BaggingOptions = {},
): Learner<Regression<BaggedModel<number>>> {
  return new Learner(baggingRecipe("baggingRegressor", "regression", options));
}
