import { positiveIndices, sum } from "../core/arrays.ts";
import { type Fit, fitEach, type Keep } from "../core/batch.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import { show, TreemootError } from "../core/errors.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import { labelledRule } from "../core/data/labelled-rows.ts";
import type { Label } from "../core/data/labels.ts";
import type { Learner, LearnerLike } from "../core/learner.ts";
import { type Model, scoreAll } from "../core/model.ts";
import {
  anySeed,
  checkOptions,
  checkValue,
  either,
  isList,
  oneOf,
  satisfying,
} from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import { finish, type Training, withProgress } from "../core/training.ts";
import { samplerOf } from "../ensembles/bags.ts";
import { memberCountRule } from "../ensembles/member-count.ts";
import { type Decomposition, kl, squaredError, zeroOne } from "./decompositions.ts";
import { type Probabilities, scoreOutcomes } from "./metrics/inputs.ts";
import { encodeList } from "./metrics/outcomes.ts";
import { adoptLearners } from "./task.ts";
import { checkHeldOut, type Examples, heldOutSet } from "./test-set.ts";

export interface BiasVarianceOptions<T extends Label = Label> {
  /** Rows to draw a bootstrap sample from in each round, or a function that gives fresh ones. */
  readonly train: Examples<T> | ((round: number) => Examples<T>);
  readonly test: Examples<T>;
  /** Default `"squaredError"` for a regressor, `"kl"` with a `posterior`, and else `"zeroOne"`. */
  readonly loss?: "squaredError" | "zeroOne" | "kl";
  /** For `"kl"`: each test row's true probabilities, in the order of the sorted labels of `test.y`. */
  readonly posterior?: Probabilities;
  /** The number of models to train. Default 50. */
  readonly rounds?: number;
  /** Default: the learner's own, or 0. Each round's is derived from it. */
  readonly seed?: number;
}

/** Means over the test rows. With f̄ the central prediction, and f that of one round: */
export interface BiasVariance {
  readonly loss: "squaredError" | "zeroOne" | "kl";
  /** The mean loss of f against the truth. */
  readonly risk: number;
  /** The loss of f̄ against the truth. It includes the noise in `test.y`. */
  readonly bias: number;
  /** The mean loss of f against f̄. Under `"kl"` it is the mutual information I(Ŷ; W | X). */
  readonly variance: number;
  readonly rounds: number;
}

/**
 * Splits a learner's risk into bias and variance, by training it on many samples. Under squared
 * error and KL divergence, risk = bias + variance. Under 0-1 loss, risk ≤ bias + variance.
 *
 * @example
 * biasVariance(decisionTreeRegressor(), {
 *   train: (round) => friedman1({ seed: round + 1 }),
 *   test: friedman1({ rows: 1000 }),
 * });
 */
export function biasVariance<T extends Label>(
  learner: LearnerLike,
  options: BiasVarianceOptions<T>,
): BiasVariance {
  return finish(decomposing(learner, options));
}

/** `biasVariance` as a job that can pause and share its fits. */
export function* decomposing<T extends Label>(
  learner: LearnerLike,
  options: BiasVarianceOptions<T>,
  keep?: Keep,
): Training<BiasVariance> {
  const isFunction = (value: unknown): boolean => typeof value === "function";
  const rules = {
    train: either(labelledRule(), satisfying("a function that returns one", isFunction)),
    test: labelledRule(),
    loss: oneOf(["squaredError", "zeroOne", "kl"]),
    posterior: satisfying("an array of probabilities", isList),
    rounds: memberCountRule(),
    seed: anySeed(),
  };
  const checked = checkOptions("biasVariance", options, rules, ["train", "test"]);
  const { train, test, posterior, rounds = 50 } = checked;
  const stated = checked.loss ?? (posterior && "kl");
  const wanted = stated && (stated === "squaredError" ? "regression" : "classification");
  const [ours] = adoptLearners([["biasVariance: the learner", learner]], test.y, wanted);
  const loss = stated ?? (ours.task === "regression" ? "squaredError" : "zeroOne");
  if (wanted && wanted !== ours.task) {
    throw new TreemootError(`biasVariance: the loss ${show(loss)} needs a learner for ${wanted}.`);
  }
  if ((loss === "kl") !== (posterior !== undefined)) {
    throw new TreemootError('biasVariance: the loss "kl" needs posterior, and no other takes it.');
  }

  const testSet = heldOutSet(encodeList("test.y", test.y, ours.task).classes, test);
  const decomposition: Decomposition = posterior
    ? kl(testSet, scoreOutcomes(test.y, posterior, {}, "probabilities").values)
    : (loss === "zeroOne" ? zeroOne : squaredError)(testSet);
  const use: UseRound = (model, round, data, weights) => {
    if (round === 0) {
      markTrainingRows(model, data, { weights });
      checkHeldOut("biasVariance: test", model, testSet, "Part them with trainTestSplit.");
    }
    decomposition.add(scoreAll(model, testSet.rows), model.classes);
  };
  const plan = { learner: ours, rounds, seed: checked.seed ?? ours.options.seed ?? 0, use, keep };
  yield* typeof train === "function" ? fitFresh(train, plan) : fitBootstraps(train, plan);

  const totals = { risk: 0, bias: 0, variance: 0 };
  const totalWeight = sum(testSet.weights);
  testSet.weights.forEach((weight, row) => {
    if (weight === 0) return;
    const { risk, bias, variance } = decomposition.at(row, rounds);
    totals.risk += (weight / totalWeight) * risk;
    totals.bias += (weight / totalWeight) * bias;
    totals.variance += (weight / totalWeight) * variance;
  });
  return { loss, ...totals, rounds };
}

/** Takes a round's model, and the rows that it was drawn from. */
type UseRound = (model: Model, round: number, data: Dataset, weights: Float64Array) => void;

interface Plan {
  readonly learner: Learner;
  readonly rounds: number;
  readonly seed: number;
  readonly use: UseRound;
  readonly keep: Keep | undefined;
}

function fitBootstraps(
  train: Examples,
  { learner, rounds, seed, use, keep }: Plan,
): Training<void> {
  const given = Dataset.from(train.X, train.y, learner.task);
  const data = keep?.(given, [learner]) ?? given;
  const rowCount = data.rows.count;
  const weights = checkWeights("train.sampleWeight", train.sampleWeight, rowCount);
  const eligible = positiveIndices(weights);
  const bags = { seed, sampleFraction: 1, bootstrap: true, rowCount, eligible };
  const sampleOf = samplerOf(bags, weights);
  const fitAt = (round: number): Fit => {
    // The next bag overwrites this one. A round knows its own alone, so it gets no `population`.
    const bag = sampleOf(round);
    const sample = { weights: bag.weights.slice(), repeats: bag.repeats?.slice(), seed: bag.seed };
    return { learner, sample };
  };
  return fitEach(data, rounds, fitAt, (model, round) => use(model, round, data, weights));
}

/** Where threads may share them, so many rounds' rows are drawn and held at once. */
const ROUNDS_TOGETHER = 16;

function* fitFresh(
  train: (round: number) => Examples,
  { learner, rounds, seed, use, keep }: Plan,
): Training<void> {
  const draw = (round: number): Fit & { data: Dataset } => {
    const drawn = train(round);
    checkValue("biasVariance: what train returns", drawn, labelledRule());
    const { X, y, sampleWeight } = drawn;
    const data = Dataset.from(X, y, learner.task);
    const sample = learner.wholeSample(data, { sampleWeight, seed: deriveSeed(seed, round) });
    return { learner, sample, data: keep?.(data, [learner]) ?? data };
  };
  const step = keep ? ROUNDS_TOGETHER : 1;
  for (let first = 0; first < rounds; first += step) {
    const length = Math.min(step, rounds - first);
    const fits = Array.from({ length }, (_, at) => draw(first + at));
    const fitting = fitEach(
      (at) => fits[at].data,
      length,
      (at) => fits[at],
      (model, at) => use(model, first + at, fits[at].data, fits[at].sample.weights),
    );
    yield* withProgress(fitting, (fraction) => (first + fraction * length) / rounds);
  }
}
