import { range } from "../core/arrays.ts";
import { labelledRule } from "../core/data/labelled-rows.ts";
import type { Label } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import { TreemootError } from "../core/errors.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { LearnerLike } from "../core/learner.ts";
import { Model, type Stages } from "../core/model.ts";
import { checkOptions, listOf, wholeNumber } from "../core/options.ts";
import { ABSTAIN, type Ballots } from "../core/voting/ballots.ts";
import { isVote } from "./abilities.ts";
import type { Keep } from "../core/batch.ts";
import { finish, type Training } from "../core/training.ts";
import { stagesOfVote } from "../ensembles/stages.ts";
import { isLearner, tryModels } from "./subject.ts";
import {
  checkHeldOut,
  type Examples,
  heldOutSet,
  pollOn,
  requireTestSet,
  type TestSet,
} from "./test-set.ts";

export interface ErrorCurveOptions<T extends Label = Label> {
  /** The training data of a bagged model. */
  readonly outOfBag?: Examples<T>;
  /** Rows that the model never saw. */
  readonly test?: Examples<T>;
  /** For a model, rows for its training error. For a learner, the rows to cross-validate on. */
  readonly train?: Examples<T>;
  /** For a learner. Default 5. */
  readonly folds?: Folds;
  /**
   * The numbers of members to report. By default every number under `"average"` and `"majority"`,
   * and about 20 of them, closer together at the start, under any other combiner.
   */
  readonly sizes?: readonly number[];
}

/** The error of the first `members` members; `null` where there are no rows to measure it on. */
export interface ErrorPoint {
  readonly members: number;
  readonly outOfBag: number | null;
  /** For a learner, over all its folds. */
  readonly test: number | null;
  /** Present if a model was given `train`. */
  readonly train?: number | null;
}

export interface ErrorCurve {
  /** The share of wrong predictions, or for regression the mean squared error. */
  readonly loss: "errorRate" | "meanSquaredError";
  readonly points: ErrorPoint[];
}

const SPARSE_SIZES = 20;

/**
 * Error against the number of members or rounds, as `model.take(n)` would score, in one pass.
 *
 * @example
 * errorCurve(forest, { outOfBag: train, test }).points;
 */
export function errorCurve<T extends Label>(
  subject: Model<T> | LearnerLike,
  options: ErrorCurveOptions<T>,
): ErrorCurve {
  return finish(tracingErrors(subject, options));
}

/** `errorCurve` as a job that can pause and share its fits. */
export function* tracingErrors<T extends Label>(
  subject: Model<T> | LearnerLike,
  options: ErrorCurveOptions<T>,
  keep?: Keep,
): Training<ErrorCurve> {
  const owner = "errorCurve";
  const most = isLearner(subject) ? undefined : stagesOf(subject).count;
  const { outOfBag, test, train, folds, sizes } = checkOptions(owner, options, {
    outOfBag: labelledRule(),
    test: labelledRule(),
    train: labelledRule(),
    folds: foldsRule(),
    sizes: listOf(wholeNumber(1, most)),
  });
  if (isLearner(subject)) {
    if (!train || test || outOfBag) {
      throw new TreemootError(
        `${owner} cross-validates a learner, and needs train alone, as { X, y }.`,
      );
    }
    const setting = { ...train, folds, keep };
    const tried = yield* tryModels(owner, subject, setting, (model, testSet) => ({
      model,
      testSet,
    }));
    return curveOf(
      tried.map(({ model }) => model),
      sizes,
      { test: tried.map(({ testSet }) => testSet) },
    );
  }
  if (folds) throw new TreemootError(`${owner}: folds needs a learner as the first argument.`);
  if (!outOfBag && !test && !train) {
    throw new TreemootError(`${owner} needs outOfBag, test or train, each as { X, y }.`);
  }
  const tested = test && heldOutSet(subject.classes, test);
  const advice =
    "Pass them as train for the training error, or as outOfBag to a bagged model, or " +
    "cross-validate with errorCurve(learner, { train }).";
  if (tested) checkHeldOut(`${owner}: test`, subject, tested, advice);
  return curveOf([subject], sizes, {
    outOfBag: outOfBag && [requireTestSet(owner, subject, outOfBag, "outOfBag")],
    test: tested && [tested],
    train: train && [heldOutSet(subject.classes, train)],
  });
}

function stagesOf(model: unknown): Stages {
  if (model instanceof Model && model.stages) return model.stages;
  if (model instanceof Model && isVote(model)) return stagesOfVote(model);
  throw new TreemootError(
    "errorCurve needs a boosted model, or an ensemble whose members are merged by a combiner.",
  );
}

/** Each list of `tests` has one for each of `models`. A model that stopped early keeps its last error. */
function curveOf(
  models: readonly Model[],
  wanted: readonly number[] | undefined,
  tests: Partial<Record<"outOfBag" | "test" | "train", TestSet[]>>,
): ErrorCurve {
  const stages = models.map(stagesOf);
  const most = Math.max(...stages.map(({ count }) => count));
  const defaults = stages[0].isIncremental
    ? Array.from(range(most), (member) => member + 1)
    : Array.from(range(SPARSE_SIZES), (step) => Math.ceil(most * ((step + 1) / SPARSE_SIZES) ** 2));
  const sizes = [...new Set(wanted ?? defaults)].sort((a, b) => a - b);
  const [outOfBag, test, train] = [tests.outOfBag, tests.test, tests.train].map((list = []) => {
    const sums = { losses: new Float64Array(sizes.length), totals: new Float64Array(sizes.length) };
    list.forEach((testSet, at) => {
      const own = sizes.map((size) => Math.min(size, stages[at].count));
      addErrors(sums, own, models[at], testSet);
    });
    return Array.from(sums.totals, (total, at) => (total > 0 ? sums.losses[at] / total : null));
  });
  return {
    loss: models[0].task === "regression" ? "meanSquaredError" : "errorRate",
    points: sizes.map((members, at) => ({
      members,
      outOfBag: outOfBag[at],
      test: test[at],
      ...(tests.train && { train: train[at] }),
    })),
  };
}

function addErrors(
  { losses, totals }: Record<"losses" | "totals", Float64Array>,
  sizes: readonly number[],
  model: Model,
  testSet: TestSet,
): void {
  const isRegression = model.task === "regression";
  const addBlock = (block: Rows, start: number, ballots?: Ballots): void => {
    const rowCount = block.count;
    const truth = testSet.truth.subarray(start, start + rowCount);
    const weights = testSet.weights.subarray(start, start + rowCount);
    const firstVoices = ballots ? findFirstVoices(ballots) : new Int32Array(rowCount);
    let at = 0;
    for (const { votes, values } of stagesOf(model).scores(block, sizes, ballots)) {
      let loss = 0;
      let total = 0;
      for (let row = 0; row < rowCount; row++) {
        if (firstVoices[row] >= sizes[at]) continue;
        const miss = isRegression ? values[row] - truth[row] : +(votes[row] !== truth[row]);
        loss += weights[row] * miss * miss;
        total += weights[row];
      }
      losses[at] += loss;
      totals[at++] += total;
    }
  };
  if (!isVote(model)) return testSet.rows.forEachBlock(model.blockSize, addBlock);
  pollOn(testSet, model.panel, (ballots, start, block) => addBlock(block, start, ballots));
}

/** For each row, the first member that speaks on it, or the number of members if none does. */
function findFirstVoices({ rowCount, weights, keys }: Ballots): Int32Array {
  const firstVoices = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let member = 0;
    while (
      member < weights.length &&
      !(weights[member] && keys[member * rowCount + row] !== ABSTAIN)
    ) {
      member++;
    }
    firstVoices[row] = member;
  }
  return firstVoices;
}
