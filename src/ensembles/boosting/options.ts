import { learnerRule } from "../../core/adapter.ts";
import type { Task } from "../../core/data/labels.ts";
import type { LearnerLike } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { anySeed, functionRule, numberWhere, oneOf, type Rules } from "../../core/options.ts";
import { type Combiner, combinerRule } from "../combiners/combiner.ts";
import { memberCountRule } from "../member-count.ts";

/** One round of boosting, as `onRound` sees it. */
export interface BoostingRound {
  /** The member's position, from 0. */
  readonly round: number;
  readonly member: Model;
  readonly error: number;
  readonly say: number;
  /** One for each training row, summing to 1: the weights that this member was trained on. */
  readonly rowWeights: number[];
  /** The weights after this round's update. */
  readonly nextRowWeights: number[];
}

export interface AdaBoostOptions {
  /** Any learner. By default a stump, or for regression a tree of depth 3. */
  readonly estimator?: LearnerLike;
  /** The most rounds. Default 50. */
  readonly nEstimators?: number;
  /** Multiplies every say. Default 1. */
  readonly learningRate?: number;
  /** Whether a member gets the row weights (the default), or a sample drawn by them. */
  readonly sampling?: "reweight" | "resample";
  /** Default `"majority"`, or for regression `"median"`, weighted by the says. */
  readonly combiner?: Combiner;
  /** Called after each round whose member is kept. The model itself keeps no row weights. */
  readonly onRound?: (round: BoostingRound) => void;
  /** Default 0. */
  readonly seed?: number;
}

/** With r = |residual| ÷ the largest one: r, r² or 1 − exp(−r). */
export type BoostingLoss = "linear" | "square" | "exponential";

export interface AdaBoostRegressorOptions extends AdaBoostOptions {
  /** Default `"linear"`. */
  readonly loss?: BoostingLoss;
}

export function boostingRules(task: Task): Rules<AdaBoostRegressorOptions> {
  const rules: Rules<AdaBoostOptions> = {
    estimator: learnerRule(),
    nEstimators: memberCountRule(),
    learningRate: numberWhere("a number from 1e-9 to 1000", (rate) => rate >= 1e-9 && rate <= 1000),
    sampling: oneOf(["reweight", "resample"]),
    combiner: combinerRule(),
    onRound: functionRule(),
    seed: anySeed(),
    ...(task === "regression" && { loss: oneOf(["linear", "square", "exponential"]) }),
  };
  return rules as Rules<AdaBoostRegressorOptions>;
}
