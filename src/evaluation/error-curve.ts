import { range } from "../core/arrays.ts";
import { labelledRule } from "../core/data/labelled-rows.ts";
import type { Label } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import { type Folds, foldsRule } from "../core/folds.ts";
import type { LearnerLike } from "../core/learner.ts";
import { checkOptions, listOf, wholeNumber } from "../core/options.ts";
import { ABSTAIN, type Ballots } from "../core/voting/ballots.ts";
import { RunningCombiner } from "../ensembles/combiners/running-combiner.ts";
import { Committee } from "../ensembles/committee.ts";
import { isLearner, modelTests } from "./subject.ts";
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
 * Error against the number of members, as `model.take(n)` would score, from one poll of the members.
 *
 * @example
 * errorCurve(forest, { outOfBag: train, test }).points;
 */
export function errorCurve<T extends Label>(
  subject: Committee<T> | LearnerLike,
  options: ErrorCurveOptions<T>,
): ErrorCurve {
  const owner = "errorCurve";
  const most = isLearner(subject) ? undefined : toVote(subject).members.length;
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
    const tried = [...modelTests(owner, subject, { ...train, folds })];
    return curveOf(
      tried.map(({ model }) => toVote(model)),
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

function toVote(model: unknown): Committee {
  if (model instanceof Committee && model.kind !== "stacking") return model;
  throw new TreemootError("errorCurve needs an ensemble whose members are merged by a combiner.");
}

/** Each list of `test sets` has one for each of `models`. A model that stopped early keeps its last error. */
function curveOf(
  models: readonly Committee[],
  wanted: readonly number[] | undefined,
  tests: Partial<Record<"outOfBag" | "test" | "train", TestSet[]>>,
): ErrorCurve {
  const most = Math.max(...models.map(({ members }) => members.length));
  const defaults = RunningCombiner.follows(models[0].combiner)
    ? Array.from(range(most), (member) => member + 1)
    : Array.from(range(SPARSE_SIZES), (step) => Math.ceil(most * ((step + 1) / SPARSE_SIZES) ** 2));
  const sizes = [...new Set(wanted ?? defaults)].sort((a, b) => a - b);
  const [outOfBag, test, train] = [tests.outOfBag, tests.test, tests.train].map((list = []) => {
    const sums = { losses: new Float64Array(sizes.length), totals: new Float64Array(sizes.length) };
    list.forEach((testSet, at) => {
      const own = sizes.map((size) => Math.min(size, models[at].members.length));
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
  model: Committee,
  testSet: TestSet,
): void {
  pollOn(testSet, model.panel, (ballots, start) => {
    const { rowCount, classCount } = ballots;
    const truth = testSet.truth.subarray(start, start + rowCount);
    const weights = testSet.weights.subarray(start, start + rowCount);
    const firstVoices = findFirstVoices(ballots);
    const running = RunningCombiner.follows(model.combiner)
      ? new RunningCombiner(ballots, model.combiner === "majority")
      : undefined;
    sizes.forEach((size, at) => {
      const { votes, values } = running?.advanceTo(size) ?? model.combine(firstOf(ballots, size));
      let loss = 0;
      let total = 0;
      for (let row = 0; row < rowCount; row++) {
        if (firstVoices[row] >= size) continue;
        const miss = classCount > 0 ? +(votes[row] !== truth[row]) : values[row] - truth[row];
        loss += weights[row] * miss * miss;
        total += weights[row];
      }
      losses[at] += loss;
      totals[at] += total;
    });
  });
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

/** The ballots of the first `size` members. */
function firstOf(ballots: Ballots, size: number): Ballots {
  return {
    ...ballots,
    weights: ballots.weights.subarray(0, size),
    keys: ballots.keys.subarray(0, size * ballots.rowCount),
    answers: ballots.answers.slice(0, size),
  };
}
