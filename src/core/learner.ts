import { moderate } from "./arrays.ts";
import { checkWeights, Dataset } from "./data/dataset.ts";
import type { AnyFeatures, Features } from "./data/features.ts";
import { TreemootError } from "./errors.ts";
import { markTrainingRows } from "./fingerprint.ts";
import type { Label, Task } from "./data/labels.ts";
import type { Model, ModelLike } from "./model.ts";
import {
  anySeed,
  checkOptions,
  checkValue,
  isList,
  isRecord,
  type Rules,
  satisfying,
} from "./options.ts";
import type { Space } from "./space.ts";
import { finish, type Training } from "./training.ts";
import type { Answers } from "./voting/answers.ts";

export interface FitOptions {
  /** How much each row counts. Only the ratios matter; a row of weight 0 is left out. */
  readonly sampleWeight?: ArrayLike<number>;
  /** Replaces the learner's own seed. An ensemble gives each member its seed this way. */
  readonly seed?: number;
}

export function fitRules(): Rules<FitOptions> {
  return { sampleWeight: satisfying("an array of numbers", isList), seed: anySeed() };
}

/** Any learner: one of ours, or a user's own. */
export interface LearnerLike {
  // Only `any` admits both a learner of labels and one of numbers.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  fit(X: Features, y: readonly any[], options: FitOptions): ModelLike;
}

/** Which rows of a `Dataset` one fit uses, and its randomness. A model must not keep its arrays. */
export interface Sample {
  /** One for each row, never all 0. A row of weight 0 must leave no trace in the model. */
  readonly weights: Float64Array;
  /** For a bootstrap, how often each row was drawn. `weights` already include these repeats. */
  readonly repeats?: Int32Array;
  /** For a bag, the weights that it was drawn from. Members may share statistics of those. */
  readonly population?: Float64Array;
  readonly seed: number;
}

/** How a model answers the rows of positive weight that it was trained on. */
export interface FittedValues {
  /** By row of the `Dataset`. */
  readonly keys: Int32Array;
  /** Set, with the keys, by a learner that finds them in passing. Others leave both alone. */
  answers?: Answers;
}

/**
 * Tells the compiler which model a learner makes from which labels. An extension narrows `target`
 * and writes `model` in terms of `this["label"]`, which `Fitted` fills in.
 */
export interface Family {
  readonly target: Label;
  readonly label: Label;
  readonly model: Model<this["label"]>;
}

/** A family that predicts numbers with the model `M`. */
export interface Regression<M extends Model<number> = Model<number>> {
  readonly target: number;
  readonly label: Label;
  readonly model: M;
}

export type AnyFamily = Family | Regression;

/** The model that family `F` makes from labels of type `T`. */
export type Fitted<F extends AnyFamily, T extends Label> = (F & { readonly label: T })["model"];

/** What a factory builds a learner from. */
export interface Recipe {
  /** The factory's name. Calling it with `options` makes the same learner, on any thread. */
  readonly name: string;
  readonly task: Task;
  /** As the user gave them, checked. */
  readonly options: { readonly seed?: number };
  /** The recipe that the same factory makes from other options. */
  remake?(options: object): Recipe;
  /** What `tune` searches by default, besides the spaces of the learners inside this one. */
  readonly space?: Space;
  /** The learners and lists that stand in for options left out, so that a space can reach into them. */
  readonly defaults?: object;
  /** If `train` is mostly a `Batch`, about how many fits. Threads share those, and do not take it whole. */
  readonly fitCount?: number;
  train(data: Dataset, sample: Sample, fitted?: FittedValues): Training<Model>;
  /** Lets any thread draw a member's sample itself, which is quicker than being sent it. */
  memberTrainer?(data: Dataset, sample: Sample): MemberTrainer;
}

/** Trains an ensemble's members in any order, one at a time. */
export type MemberTrainer = (member: number) => Training<Model>;

/** An immutable recipe for a model. `O` is the type of its options. */
export class Learner<F extends AnyFamily = AnyFamily, O extends object = object> {
  /** The factory that made it, such as `"randomForestClassifier"`. */
  readonly name: string;
  readonly task: Task;
  /** The options that it was given. */
  readonly options: { readonly seed?: number };
  /** Never set: it carries `F` for the compiler. */
  declare readonly family?: F;
  /** @internal */
  readonly recipe: Recipe;

  /** @internal */
  constructor(recipe: Recipe) {
    this.name = recipe.name;
    this.task = recipe.task;
    this.options = recipe.options;
    this.recipe = recipe;
    Object.freeze(this);
  }

  /** Trains a model on inputs `X` and targets `y`, and changes neither. */
  fit<T extends F["target"]>(
    X: AnyFeatures,
    y: ArrayLike<T>,
    options: FitOptions = {},
  ): Fitted<F, T> {
    const checked = checkOptions("fit", options, fitRules());
    const data = Dataset.from(X, y, this.task);
    const sample = this.wholeSample(data, checked);
    return markTrainingRows(finish(this.train(data, sample)), data, sample) as Fitted<F, T>;
  }

  /**
   * The same learner with some options changed. `undefined` puts one back to its default.
   *
   * @example
   * const shallow = forest.with({ maxDepth: 4 });
   */
  with(options: { readonly [Name in keyof O]?: O[Name] | undefined }): Learner<F, O> {
    checkValue("with: the options", options, satisfying("an object", isRecord));
    if (!this.recipe.remake)
      throw new TreemootError(`with: ${this.name} has no options to change.`);
    return new Learner(this.recipe.remake({ ...this.options, ...options }));
  }

  /** The sample that an outermost call trains on. @internal */
  wholeSample(data: Dataset, { sampleWeight, seed }: FitOptions): Sample {
    const weights = moderate(checkWeights("sampleWeight", sampleWeight, data.rows.count));
    return { weights, seed: seed ?? this.options.seed ?? 0 };
  }

  /** @internal */
  *train<T extends Label>(
    data: Dataset<T>,
    sample: Sample,
    fitted?: FittedValues,
  ): Training<Model<T>> {
    const model = (yield* this.recipe.train(data, sample, fitted)) as Model<T>;
    Object.freeze(model);
    return model;
  }
}
