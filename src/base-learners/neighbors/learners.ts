import type { Dataset } from "../../core/data/dataset.ts";
import type { Task } from "../../core/data/labels.ts";
import {
  type AnyFamily,
  type Family,
  Learner,
  type Regression,
  type Sample,
} from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { checkOptions, oneOf, wholeNumber } from "../../core/options.ts";
import type { Training } from "../../core/training.ts";
import { type BaseLearnerOptions, baseLearnerRules } from "../options.ts";
import { gather, learnScaling, scaleRows, usedRows } from "../scaling.ts";
import { MOST_NEIGHBORS, NeighborsModel } from "./model.ts";

export interface KNeighborsOptions extends BaseLearnerOptions {
  /** How many neighbours vote; all the rows, if there are fewer. Default 5. */
  readonly nNeighbors?: number;
  /** Whether neighbours count alike (the default), or by 1 ÷ their distance. */
  readonly weights?: "uniform" | "distance";
}

/**
 * Gives each class its weighted share of the nearest training rows, by Euclidean distance over
 * standardised numbers and one-hot categories. Rows that tie for the last place share it.
 *
 * @example
 * kNeighborsClassifier({ nNeighbors: 1 }).fit([[1], [9]], ["a", "b"]).predict([[7]]); // ["b"]
 */
export function kNeighborsClassifier(
  options: KNeighborsOptions = {},
): Learner<Family, KNeighborsOptions> {
  return neighborsLearner("kNeighborsClassifier", "classification", options);
}

/**
 * Predicts the weighted mean target of the neighbours that {@link kNeighborsClassifier} would find.
 *
 * @example
 * kNeighborsRegressor({ nNeighbors: 2 }).fit([[1], [2], [9]], [10, 20, 90]).predict([[0]]); // [15]
 */
export function kNeighborsRegressor(
  options: KNeighborsOptions = {},
): Learner<Regression, KNeighborsOptions> {
  return neighborsLearner("kNeighborsRegressor", "regression", options);
}

function neighborsLearner<F extends AnyFamily>(
  name: string,
  task: Task,
  options: KNeighborsOptions,
): Learner<F> {
  const checked = checkOptions(name, options, {
    nNeighbors: wholeNumber(1, MOST_NEIGHBORS),
    weights: oneOf(["uniform", "distance"]),
    ...baseLearnerRules(),
  });
  return new Learner({
    name,
    task,
    options: checked,
    remake: (changed) => neighborsLearner(name, task, changed).recipe,
    space: {
      nNeighbors: { low: 1, high: 60, log: true, integer: true },
      weights: ["uniform", "distance"],
    },
    train: (data, sample) => trainNeighbors(data, sample, checked),
  });
}

function* trainNeighbors(
  data: Dataset,
  sample: Sample,
  { nNeighbors = 5, weights, categorical }: KNeighborsOptions,
): Training<Model> {
  const table = data.table(categorical);
  const used = usedRows(sample);
  const scaling = learnScaling(table, used);
  yield 0.5;
  const { repeats } = sample;
  return new NeighborsModel({
    classes: data.targets.classes,
    ...scaling,
    ...scaleRows(scaling, table.values, used.rows),
    neighborCount: Math.min(nNeighbors, used.draws),
    byDistance: weights === "distance",
    targets: gather(data.targets.values, used.rows),
    weights: used.weights,
    repeats: repeats ? used.rows.map((row) => repeats[row]) : new Int32Array(used.draws).fill(1),
  });
}
