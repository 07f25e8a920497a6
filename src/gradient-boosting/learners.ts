import { fitAll } from "../core/batch.ts";
import { applyClassWeight } from "../core/class-weight.ts";
import type { Fold } from "../core/cut-folds.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Task } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import {
  type Family,
  Learner,
  type Recipe,
  type Regression,
  type Sample,
} from "../core/learner.ts";
import { deriveSeed } from "../core/random.ts";
import { asPart, type Training } from "../core/training.ts";
import { boost } from "./booster.ts";
import { BinaryLogLoss, MulticlassLogLoss } from "./losses/class-losses.ts";
import {
  bestRounds,
  coversAllRows,
  heldOutShift,
  meanCurves,
  stoppingFolds,
} from "./early-stopping.ts";
import type { Loss } from "./losses/loss.ts";
import { GradientBoostedModel } from "./model.ts";
import {
  type AnyOptions,
  checkBoostingOptions,
  type GradientBoostingClassifierOptions,
  type GradientBoostingRegressorOptions,
  toRules,
} from "./options.ts";
import {
  AbsoluteError,
  HuberLoss,
  PoissonLoss,
  QuantileLoss,
  SquaredError,
} from "./losses/regression-losses.ts";
import { type BoostingRows, boostingRows, withNoneHeldOut } from "./rows.ts";
import { tameTargets } from "./wild-targets.ts";

export interface GradientBoostingFamily extends Family {
  readonly model: GradientBoostedModel<this["label"]>;
}

/**
 * Gradient boosting (Friedman, 2001) of the log loss. It chooses its own number of rounds.
 *
 * @example
 * gradientBoostingClassifier().fit(X, y).predictProba(X);
 */
export function gradientBoostingClassifier(
  options: GradientBoostingClassifierOptions = {},
): Learner<GradientBoostingFamily, GradientBoostingClassifierOptions> {
  return new Learner(boostingRecipe("gradientBoostingClassifier", "classification", options));
}

/**
 * Gradient boosting (Friedman, 2001) of a mean, a median, a quantile or a rate. It chooses its own
 * number of rounds.
 *
 * @example
 * gradientBoostingRegressor({ loss: "quantile", quantile: 0.9 }).fit(X, y);
 */
export function gradientBoostingRegressor(
  options: GradientBoostingRegressorOptions = {},
): Learner<Regression<GradientBoostedModel<number>>, GradientBoostingRegressorOptions> {
  return new Learner(boostingRecipe("gradientBoostingRegressor", "regression", options));
}

function boostingRecipe(name: string, task: Task, given: AnyOptions): Recipe {
  const options = checkBoostingOptions(name, task, given);
  const weigh = ({ targets }: Dataset, sample: Sample): Sample => ({
    weights: applyClassWeight(options.classWeight, targets, sample.weights),
    seed: sample.seed,
  });
  const recipe: Recipe = {
    name,
    task,
    options,
    remake: (changed) => boostingRecipe(name, task, changed),
    space: {
      learningRate: { low: 0.03, high: 0.15, log: true },
      maxLeafNodes: { low: 4, high: 64, log: true, integer: true },
      minSamplesLeaf: { low: 1, high: 30, log: true, integer: true },
      l2Regularization: { low: 0.1, high: 10, log: true },
      maxFeatures: ["sqrt", "third", undefined, "all"],
    },
    ...(options.earlyStopping !== false && { fitCount: 5 }),
    *train(data, given) {
      const sample = weigh(data, given);
      if (options.loss === "poisson") checkCounts(data, sample);
      const folds = stoppingFolds(options, data.targets, sample);
      if (folds.length === 0) return yield* fitBooster(options, data, sample);

      const learner = new Learner(recipe);
      const fits = fitAll(data, folds.length, (member) => ({ learner, sample: given, member }));
      const isEnough = coversAllRows(folds, sample);
      const models = (yield* asPart(fits, 0, isEnough ? 1 : 2)) as GradientBoostedModel[];
      const curves = meanCurves(models, folds, sample);
      // A mean of models overfits later than any one of them.
      const rounds = Math.round((isEnough ? 1.25 : 1) * bestRounds(curves.heldOutLoss));
      const members = models.map((model) => model.take(Math.min(rounds, model.rounds)));
      const shift = options.quantile
        ? heldOutShift(members, folds, data, sample, options.quantile)
        : 0;
      if (isEnough) {
        const shifted = members.map((member) => member.shifted(shift));
        return new GradientBoostedModel({ ...members[0], ...curves, series: [], members: shifted });
      }
      const refit = fitBooster({ ...options, nEstimators: rounds }, data, sample);
      return new GradientBoostedModel({
        ...(yield* asPart(refit, 1, 2)).shifted(shift),
        ...curves,
      });
    },
    memberTrainer(data, given) {
      const sample = weigh(data, given);
      const folds = stoppingFolds(options, data.targets, sample);
      // A quantile's shift needs rows that its model has never seen.
      const sharesSteps = coversAllRows(folds, sample) && options.quantile === undefined;
      return (fold) =>
        fitBooster(
          options,
          data,
          { ...sample, seed: deriveSeed(sample.seed, fold) },
          folds[fold],
          sharesSteps,
        );
    },
  };
  return recipe;
}

/** One run of boosting: on all of `sample`, or on a fold of it until its held-out loss stops falling. */
function* fitBooster(
  options: AnyOptions,
  data: Dataset,
  sample: Sample,
  fold?: Fold,
  sharesSteps: boolean = false,
): Training<GradientBoostedModel> {
  const { classes, values } = data.targets;
  const table = data.table(options.categorical);
  const rules = toRules(options, table.schema, classes.length);
  const isTamed = rules.isVaried && classes.length === 0;
  const rows = boostingRows(
    isTamed ? tameTargets(values, sample.weights) : values,
    sample.weights,
    fold,
  );
  const own = toLoss(options, rows, classes.length);
  const shared = sharesSteps ? toLoss(options, withNoneHeldOut(rows), classes.length) : undefined;
  const booster = yield* boost(table, own, shared, rules, sample.seed);
  const loss = options.loss ?? (classes.length > 0 ? "logLoss" : "squaredError");
  return new GradientBoostedModel({ ...booster, classes, schema: table.schema, loss, members: [] });
}

function toLoss({ loss, quantile }: AnyOptions, rows: BoostingRows, classCount: number): Loss {
  if (classCount === 2) return new BinaryLogLoss(rows);
  if (classCount > 0) return new MulticlassLogLoss(rows, classCount);
  if (loss === "absoluteError") return new AbsoluteError(rows);
  if (loss === "huber") return new HuberLoss(rows);
  if (loss === "poisson") return new PoissonLoss(rows);
  return quantile === undefined ? new SquaredError(rows) : new QuantileLoss(rows, quantile);
}

function checkCounts({ targets: { values } }: Dataset, { weights }: Sample): void {
  const row = values.findIndex((target, at) => target < 0 && weights[at] > 0);
  if (row < 0) return;
  throw new TreemootError(
    `y at row ${row} is ${values[row]}, but the Poisson loss needs targets of at least 0.`,
    { code: "badTarget", row },
  );
}
