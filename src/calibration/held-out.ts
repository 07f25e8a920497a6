import { learnerRule, toLearner } from "../core/adapter.ts";
import { positiveIndices } from "../core/arrays.ts";
import { fitEach } from "../core/batch.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Task } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import { copyFolds, type Folds, foldsRule } from "../core/folds.ts";
import type { Learner, LearnerLike, Recipe, Sample } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { anySeed, type Rules } from "../core/options.ts";
import { inBlocks, type Training, withProgress } from "../core/training.ts";
import { type Scores, toScores } from "../core/voting/answers.ts";
import { panelOf } from "../core/voting/panel.ts";
import type { BaggedModel } from "../ensembles/bagged-model.ts";
import { checkNesting } from "../ensembles/nesting.ts";
import { hasBags } from "../evaluation/abilities.ts";
import { viewOfBags } from "../evaluation/out-of-bag-view.ts";
import { fitOf, foldRounds } from "../evaluation/rounds.ts";

export interface HeldOutOptions {
  /** The learner of the base model, ours or a user's own. */
  readonly estimator: LearnerLike;
  /** By default a bagged model is scored out of bag, with no refit, and any other on 5 folds. */
  readonly folds?: Folds;
  /** Shuffles the folds, and seeds an `estimator` that sets no seed. Default 0. */
  readonly seed?: number;
}

/** A model of all the rows, and each row's scores from one that never saw it. */
export interface HeldOut {
  readonly model: Model;
  /** Rows × the data's classes, or one prediction a row. */
  readonly scores: Float64Array;
  /** The sample's weights, but 0 for a row that was never held out. */
  readonly weights: Float64Array;
}

const DEFAULT_FOLDS = 5;

export function heldOutRules(): Rules<HeldOutOptions> {
  return { estimator: learnerRule(), folds: foldsRule(), seed: anySeed() };
}

/** The recipe of a learner that fits `checked.estimator`, and then makes its own model with `finish`. */
export function heldOutRecipe(
  name: string,
  task: Task,
  checked: HeldOutOptions,
  remake: (changed: HeldOutOptions) => Learner,
  finish: (heldOut: HeldOut, data: Dataset, sample: Sample, folds?: Folds) => Training<Model>,
): Recipe {
  checkNesting(name, checked);
  const learner = toLearner(checked.estimator, task, `${name}: estimator`);
  const folds = checked.folds && copyFolds(checked.folds);
  return {
    name,
    task,
    options: Object.freeze({ ...checked, ...(folds && { folds }) }),
    remake: (changed: HeldOutOptions) => remake(changed).recipe,
    fitCount: learner.recipe.fitCount ?? DEFAULT_FOLDS,
    *train(data, sample) {
      const heldOut = yield* withProgress(
        fitHeldOut(learner, data, sample, folds),
        (done) => 0.9 * done,
      );
      return yield* withProgress(finish(heldOut, data, sample, folds), (done) => 0.9 + 0.1 * done);
    },
  };
}

export function* fitHeldOut(
  learner: Learner,
  data: Dataset,
  sample: Sample,
  folds?: Folds,
): Training<HeldOut> {
  // A user's learner is given a copy of the rows, so its bags would not refer to these.
  const mayBag = folds === undefined && learner.recipe.memberTrainer !== undefined;
  const share = mayBag ? 0.9 : 0.2;
  const seed = learner.options.seed ?? sample.seed;
  const model = yield* withProgress(
    learner.train(data, { ...sample, seed }),
    (done) => share * done,
  );
  const { count } = data.rows;
  const scores = new Float64Array(count * (data.targets.classes.length || 1));
  const heldOut = { model, scores, weights: new Float64Array(count) };
  const rest = (done: number): number => share + (1 - share) * done;
  if (mayBag && hasBags(model))
    yield* withProgress(scoreOutOfBag(heldOut, model, data, sample), rest);
  const isScored = heldOut.weights.some((weight) => weight > 0);
  // A lone row, as in a tiny bag, has no folds.
  if (!isScored && positiveIndices(sample.weights).length > 1) {
    yield* withProgress(
      scoreOutOfFold(heldOut, learner, data, sample, folds ?? DEFAULT_FOLDS),
      rest,
    );
  }
  return heldOut;
}

function scoreOutOfBag(
  { scores, weights }: HeldOut,
  model: BaggedModel,
  { rows }: Dataset,
  sample: Sample,
): Training<void> {
  const view = viewOfBags(model);
  weights.set(sample.weights.map((weight, row) => weight * view.covers(row)));
  // Blocks begin on whole words of the view's bits.
  return inBlocks(rows, Math.max(32, model.blockSize & ~31), (block, start) =>
    scores.set(model.combine(view.poll(block, start)).values, start * model.width),
  );
}

/** A row that several folds test keeps the scores of one, since a mean of several would flatter it. */
function scoreOutOfFold(
  { scores, weights }: HeldOut,
  learner: Learner,
  data: Dataset,
  sample: Sample,
  folds: Folds,
): Training<void> {
  const rounds = foldRounds(folds, data, sample);
  const width = scores.length / weights.length;
  return fitEach(
    data,
    rounds.length,
    (index) => fitOf(learner, rounds[index]),
    (model, index) => {
      const round = rounds[index];
      const score = scorerOf(model, data.targets.classes);
      return inBlocks(round.testSet().rows, model.blockSize, (block, start) => {
        const { values } = score(block);
        round.test.subarray(start, start + block.count).forEach((row, at) => {
          scores.set(values.subarray(at * width, (at + 1) * width), row * width);
          weights[row] = sample.weights[row];
        });
      });
    },
  );
}

/** `model.score`, with a column for each of `classes`, of which the model may know only some. */
export function scorerOf(model: Model, classes: Model["classes"]): (block: Rows) => Scores {
  if (model.classes.length === classes.length) return (block) => model.score(block);
  const panel = panelOf([model], undefined, { classes });
  return (block) => {
    const { answers, keys } = panel.poll(block);
    return toScores(answers[0], keys, classes.length);
  };
}
