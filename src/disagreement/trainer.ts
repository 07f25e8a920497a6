import { CustomModel, learnerRule, toLearner } from "../core/adapter.ts";
import { NO_INDICES, type Scores } from "../core/voting/answers.ts";
import { argmaxRows } from "../core/arrays.ts";
import { panelOf } from "../core/voting/panel.ts";
import { meanPredictions, meanProbabilities } from "../core/voting/ballots.ts";
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import { type ErrorCode, show, TreemootError } from "../core/errors.ts";
import type { Source } from "../core/data/features.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import { asPartOf } from "../core/data/infer-schema.ts";
import { toPanel, type CommitteeLike } from "../core/voting/join.ts";
import { isLabel, type Label, type Task } from "../core/data/labels.ts";
import { Learner, type LearnerLike, type Sample } from "../core/learner.ts";
import { Model, type ModelLike, type Panel } from "../core/model.ts";
import { isList, listOf, oneOf, type Rules, satisfying } from "../core/options.ts";
import { deriveSeed, Random } from "../core/random.ts";
import type { Rows } from "../core/data/rows.ts";
import { finish } from "../core/training.ts";
import { inFormOf } from "./plain-rows.ts";
import type { ActiveLearnerState } from "./state.ts";

/** Who sits on the committee. Give either `estimator` or `estimators`. */
export interface TrainerOptions {
  /** One ensemble learner, whose members are the committee. */
  readonly estimator?: LearnerLike;
  /** Two or more learners of any kind, each of which is one member. */
  readonly estimators?: readonly LearnerLike[];
  /** How much each of `estimators` counts. By default they count alike. */
  readonly weights?: ArrayLike<number>;
  /** Needed only for regression where every learner is a user's own. */
  readonly task?: Task;
  /**
   * Classes that the committee knows before any is taught, as `classWeight` and thresholds that name
   * them need. Others may still appear.
   */
  readonly classes?: readonly Label[];
}

export function trainerRules(): Rules<TrainerOptions> {
  return {
    estimator: learnerRule(),
    estimators: listOf(learnerRule()),
    weights: satisfying("an array of numbers", isList),
    classes: listOf(satisfying("a class label", isLabel)),
    task: oneOf(["classification", "regression"]),
  };
}

/** A committee that also predicts. */
export type FittedCommittee<T extends Label = Label> = CommitteeLike<T> & ModelLike<T>;

export interface CommitteeFit<T extends Label> {
  readonly committee: FittedCommittee<T>;
  readonly panel: Panel<T>;
  readonly model: Model<T>;
}

/** Separately fitted learners, which predict by their consensus. */
class Consensus<T extends Label> extends Model<T> {
  readonly kind = "consensus";
  readonly members: readonly Model<T>[];
  readonly weights: readonly number[];
  override readonly panel: Panel<T>;

  constructor(panel: Panel<T>) {
    super(panel);
    this.members = Object.freeze([...panel.members]);
    this.weights = Object.freeze(Array.from(panel.weights));
    this.panel = panel;
    Object.freeze(this);
  }

  override get blockSize(): number {
    return this.panel.blockSize;
  }

  score(block: Rows): Scores {
    const ballots = this.panel.poll(block);
    if (this.task === "regression") return { values: meanPredictions(ballots), votes: NO_INDICES };
    const values = meanProbabilities(ballots);
    return { values, votes: argmaxRows(values, this.width) };
  }
}

/** Whether a fit failed for a reason that more labels would not mend. */
export function isCallersFault(error: unknown): boolean {
  const codes: ErrorCode[] = ["badOption", "badShape", "badValue", "wrongType", "tooLarge"];
  return error instanceof TreemootError && codes.includes(error.code);
}

/** Fits the committee that a state describes. The same state always gives the same committee. */
export class Trainer {
  readonly task: Task;
  readonly #owner: string;
  readonly #learners: Learner[];
  readonly #weights: Float64Array;
  readonly #classes: readonly Label[];
  readonly #pool: Source;

  constructor(owner: string, options: TrainerOptions, pool: Source) {
    const { estimator, estimators, weights, classes = [] } = options;
    if (estimator ? estimators || weights : (estimators?.length ?? 0) < 2) {
      throw new TreemootError(
        `${owner} needs either estimator (one ensemble), or estimators (two or more learners) ` +
          "and perhaps their weights.",
      );
    }
    const given = estimators ?? [estimator as LearnerLike];
    const ours = (given as unknown[]).find((learner) => learner instanceof Learner);
    this.task = options.task ?? ours?.task ?? "classification";
    if (this.task === "regression" && classes.length > 0) {
      throw new TreemootError(
        `${owner}: classes is for classification, but the task is regression.`,
      );
    }
    this.#owner = owner;
    this.#classes = classes;
    this.#learners = given.map((learner, index) =>
      toLearner(learner, this.task, `${owner}: estimator${estimators ? ` ${index}` : ""}`),
    );
    this.#weights = checkWeights(`${owner}: weights`, weights, given.length);
    this.#pool = pool;
  }

  /** Throws for bad rows or options. If a learner merely fails on these labels, it returns why. */
  fit<T extends Label>(state: ActiveLearnerState<T>): CommitteeFit<T> | Error {
    const rows = state.rows.slice(state.firstFitted);
    const labels = state.labels.slice(state.firstFitted);
    const count = rows.length;
    // A row of weight 0 introduces each class that has not been taught.
    const taught = new Set<Label>(labels);
    for (const label of this.#classes.filter((known) => !taught.has(known))) {
      if (typeof label !== typeof labels[0]) {
        throw new TreemootError(
          `${this.#owner}: classes has ${show(label)}, but the labels are ${typeof labels[0]}s.`,
        );
      }
      rows.push(rows[0]);
      labels.push(label as T);
    }
    const X = asPartOf(this.#pool, inFormOf(this.#pool, rows));
    const data = Dataset.from(X, labels, this.task);
    const areSeveral = this.#learners.length > 1;
    let models: Model<T>[];
    try {
      models = this.#learners.map((learner, member) => {
        const seed =
          learner.options.seed ?? (areSeveral ? deriveSeed(state.seed, member) : state.seed);
        const weights = new Float64Array(rows.length).fill(1, 0, count);
        // Two members with one seed of their own must still draw different bags.
        const bagSeed = deriveSeed(deriveSeed(seed, member), state.round);
        const sample = state.bootstrap ? resample(rows.length, count, bagSeed) : { weights, seed };
        return markTrainingRows(finish(learner.train(data, sample)), data, { weights });
      });
    } catch (error) {
      if (isCallersFault(error)) throw error;
      return error instanceof Error ? error : new Error(show(error), { cause: error });
    }
    if (areSeveral) {
      const model = new Consensus(panelOf(models, this.#weights, data.targets));
      return { committee: model, panel: model.panel, model };
    }
    const [model] = models;
    const committee = (model instanceof CustomModel ? model.inner : model) as FittedCommittee<T>;
    if (!("members" in committee)) {
      throw new TreemootError(
        `${this.#owner}: estimator must be an ensemble, but its model has no members. ` +
          "Bag it, or list several learners in estimators.",
      );
    }
    return { committee, panel: toPanel(this.#owner, committee), model };
  }
}

/** A bootstrap of the first `count` of `rowCount` rows. */
function resample(rowCount: number, count: number, seed: number): Sample {
  const random = new Random(seed);
  const repeats = new Int32Array(rowCount);
  for (let draw = 0; draw < count; draw++) repeats[random.below(count)]++;
  return { weights: new Float64Array(repeats), repeats, seed: deriveSeed(seed, 0) };
}
