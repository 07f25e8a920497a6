import { toNestedRows } from "./arrays.ts";
import type { AnyFeatures, Features } from "./data/features.ts";
import type { Label, Task } from "./data/labels.ts";
import { Rows } from "./data/rows.ts";
import type { Column, Schema } from "./data/schema.ts";
import { TreemootError } from "./errors.ts";
import { type Answers, NO_INDICES, type Scores } from "./voting/answers.ts";
import type { Ballots, Combine, Link } from "./voting/ballots.ts";

/** Any fitted model: one of ours, or a user's own. A classifier has `classes`. */
export interface ModelLike<T extends Label = Label> {
  predict(X: Features): ArrayLike<T>;
  readonly classes?: readonly T[];
  /** One row of probabilities for each row of `X`, in the order of `classes`. */
  predictProba?(X: Features): ArrayLike<ArrayLike<number>>;
}

/** What every model is built from. */
export interface ModelParts<T extends Label> {
  /** Sorted; empty for regression. */
  readonly classes: readonly T[];
  /** `undefined` where only users' own models read the rows. */
  readonly schema: Schema | undefined;
}

/**
 * `Model.answer` for several members at once, with their keys one after another. With `hasAbstentions`,
 * the keys that are `ABSTAIN` already must stay so.
 */
export type AskAll = (block: Rows, keys: Int32Array, hasAbstentions: boolean) => readonly Answers[];

/** An ensemble's members and their weights, ready to be polled. It knows no combiner. See `panelOf`. */
export interface Panel<T extends Label = Label> extends ModelParts<T> {
  readonly members: readonly Model<T>[];
  readonly weights: Float64Array;
  readonly link?: Link;
  /** The most rows to poll at once. */
  readonly blockSize: number;
  /**
   * Asks every member about `block`. The caller owns the result. `preset` becomes its keys: where it
   * holds `ABSTAIN`, that member is not asked about that row.
   */
  poll(block: Rows, preset?: Int32Array): Ballots;
}

/** A model that grew step by step, such as member by member, seen after each step. */
export interface Stages<T extends Label = Label> {
  readonly count: number;
  /** Whether scoring every size costs little more than scoring the last. */
  readonly isIncremental: boolean;
  /**
   * What `take(size)` predicts for each of the rising `sizes`: its `votes`, or for regression its
   * `values`. Each may overwrite the last. A vote reads `ballots`, if given, and polls no one.
   */
  scores(block: Rows, sizes: readonly number[], ballots?: Ballots): Iterable<Scores>;
  take(count: number): Model<T>;
}

/** What sets one kind of model apart in a summary, as plain data. */
export type Description = Readonly<Record<string, string | number | undefined>>;

/** Rows are predicted in blocks of about this many cells, which stay in the processor's cache. */
const BLOCK_CELLS = 2 ** 16;
const FEWEST_BLOCK_ROWS = 64;
const MOST_BLOCK_ROWS = 8192;

/**
 * A fitted, immutable model. `T` is the type of its labels, and `number` for regression.
 *
 * @privateRemarks
 * Tools ask what a model can do, never what class it is. Its optional abilities are `panel`,
 * `combine`, `stages`, and `treeSet` (trees/model/tree-set.ts).
 */
export abstract class Model<T extends Label = Label> implements ModelLike<T> {
  /** Which sort of model this is, such as `"tree"` or `"bagging"`. */
  abstract readonly kind: string;
  readonly task: Task;
  /** The labels that it can predict, sorted. A regressor has none. */
  readonly classes: readonly T[];
  /** @internal */
  readonly schema: Schema | undefined;
  /** Its members, if it has any that can be polled. @internal */
  declare readonly panel?: Panel<T>;
  /** Set where its scores are a function of the ballots of its `panel` alone. @internal */
  declare readonly combine?: Combine;
  /** Set where it grew by steps of its own. A committee's follow from its panel. @internal */
  declare readonly stages?: Stages<T>;

  /** The one model that it wraps, if it adds only calibration or intervals to that. */
  declare readonly baseModel?: Model<T>;

  /** @internal */
  constructor({ classes, schema }: ModelParts<T>) {
    this.task = classes.length > 0 ? "classification" : "regression";
    this.classes = Object.freeze(classes);
    this.schema = schema;
  }

  /** The input columns that it was trained on. */
  get columns(): readonly Column[] {
    return this.schema?.columns ?? [];
  }

  /** One label, or for regression one number, for each row. */
  predict(X: AnyFeatures): T[] {
    const rows = Rows.from(X);
    const predictions: T[] = [];
    rows.consumeBlocks(this.blockSize, (block) => {
      this.appendPredictions(this.decide(block), predictions);
    });
    return predictions;
  }

  /** For each row, the probability of each class, in the order of `classes`. */
  predictProba(X: AnyFeatures): number[][] {
    if (this.task === "regression") {
      throw new TreemootError("predictProba needs a classifier, but this model is a regressor.");
    }
    const probabilities: number[][] = [];
    Rows.from(X).consumeBlocks(this.blockSize, (block) => {
      for (const row of toNestedRows(this.score(block).values, this.width)) probabilities.push(row);
    });
    return probabilities;
  }

  /** Every model directly inside this one. @internal */
  get children(): readonly Model[] {
    return this.panel?.members ?? [];
  }

  /** @internal */
  describe?(): Description;

  /** Scores per row: one for each class, or one for regression. @internal */
  get width(): number {
    return this.classes.length || 1;
  }

  /** The most rows that `score` and `answer` should get at once. @internal */
  get blockSize(): number {
    const fitting = Math.floor(BLOCK_CELLS / Math.max(this.schema?.width ?? 1, this.width / 8));
    return Math.min(Math.max(fitting, FEWEST_BLOCK_ROWS), MOST_BLOCK_ROWS);
  }

  /** Scores one block of rows. The caller owns the result. @internal */
  abstract score(block: Rows): Scores;

  /** As `score`, but a classifier may leave out the probabilities. @internal */
  decide(block: Rows): Scores {
    return this.score(block);
  }

  /**
   * Answers as a committee's member, with each row's key in `keys`, where `score` would not do as well.
   * @internal
   */
  answer?(block: Rows, keys: Int32Array): Answers;

  /** A quicker way to ask all of `members` than one by one, if this model knows any. @internal */
  askTogether?(members: readonly Model[]): AskAll | undefined;

  /** Adds what `scores` predict to `predictions`. @internal */
  appendPredictions({ values, votes }: Scores, predictions: T[] = []): T[] {
    if (this.task === "regression") {
      for (let row = 0; row < values.length; row++) predictions.push(values[row] as T);
    } else {
      for (let row = 0; row < votes.length; row++) predictions.push(this.classes[votes[row]]);
    }
    return predictions;
  }
}

/** Scores any number of rows. */
export function scoreAll(model: Model, rows: Rows): Scores {
  const values = new Float64Array(rows.count * model.width);
  const votes = model.task === "regression" ? NO_INDICES : new Int32Array(rows.count);
  rows.forEachBlock(model.blockSize, (block, start) => {
    const scores = model.score(block);
    values.set(scores.values, start * model.width);
    if (votes.length > 0) votes.set(scores.votes, start);
  });
  return { values, votes };
}

/** Whether a user's own model is anywhere inside, and so needs rows in the form that they came in. */
export function hasUsersModel(model: Model): boolean {
  return model.kind === "custom" || model.children.some(hasUsersModel);
}
