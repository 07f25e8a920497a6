import { show, TreemootError } from "../core/errors.ts";
import type { AnyFeatures, Features } from "../core/data/features.ts";
import { type LabelledRows, labelledRule } from "../core/data/labelled-rows.ts";
import { type Label, sortedLabels, type Task } from "../core/data/labels.ts";
import type { Model } from "../core/model.ts";
import { checkOptions, checkValue, flag, isList, isRecord, satisfying } from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import { pickFrom, Rows } from "../core/data/rows.ts";
import { checkLike, checkReadable, inFormOf, type PlainRow, toPlainRows } from "./plain-rows.ts";
import { type QueryOptions, type QueryResult, queryRules, selectRows } from "./query.ts";
import { probeRows, stabilityFolds, stabilityOf } from "./stability.ts";
import { type ActiveLearnerState, checkState, emptyState } from "./state.ts";
import { chooseStrategy, scoreRows } from "./strategy.ts";
import { checkLabels, findTaught, unlabelledRows } from "./taught.ts";
import {
  type FittedCommittee,
  type CommitteeFit,
  Trainer,
  type TrainerOptions,
  trainerRules,
} from "./trainer.ts";

/** The query options are the defaults for {@link ActiveLearner.query}, where `ties` is `"random"`. */
export interface ActiveLearnerOptions<T extends Label = Label>
  extends TrainerOptions, QueryOptions<FittedCommittee<T>> {
  /** The unlabelled rows. They are not copied, so leave them as they are. */
  readonly pool: AnyFeatures;
  /** Rows whose labels are known at the start. Their copies in the pool are not offered. */
  readonly labelled?: LabelledRows<T>;
  /** From {@link ActiveLearner.save}. It already holds `labelled` and `seed`, and overrides both. */
  readonly state?: ActiveLearnerState<T>;
}

const ON_ALL_ROWS = { firstFitted: 0, bootstrap: false };

export interface TeachOptions {
  /** Fit each learner on its own bootstrap sample. Default false. */
  readonly bootstrap?: boolean;
  /** Fit on the new rows alone. The earlier ones are kept for later fits. Default false. */
  readonly onlyNew?: boolean;
}

/**
 * The query-and-teach loop. A method that throws leaves it as it was. Valid labels are kept even if
 * the learner cannot be fitted to them: see {@link ActiveLearner.fitError}.
 */
export class ActiveLearner<T extends Label = Label> {
  readonly task: Task;
  readonly #pool: Rows;
  readonly #trainer: Trainer;
  readonly #defaults: QueryOptions<FittedCommittee<T>>;
  #state: ActiveLearnerState<T>;
  #trained: CommitteeFit<T> | undefined;
  #fitError: Error | null = null;

  /** @internal */
  constructor(owner: string, options: ActiveLearnerOptions<T>) {
    const { pool, labelled, state, strategy, count, ties = "random", diverse, seed = 0 } = options;
    this.#pool = Rows.from(pool);
    this.#trainer = new Trainer(owner, options, this.#pool.source);
    this.task = this.#trainer.task;
    const suitable = chooseStrategy(owner, strategy, this.task === "regression");
    this.#defaults = { strategy: suitable, count, ties, diverse };
    this.#state = state ? checkState(state, this.#pool) : emptyState(this.#pool.count, seed);
    this.#adopt(this.#state);
    if (labelled && !state) this.teachRows(labelled.X, labelled.y);
  }

  /** The current committee, for any measure; `null` before the first label, or after a failed fit. */
  get committee(): FittedCommittee<T> | null {
    return this.#trained?.committee ?? null;
  }

  /** Why the last fit failed, or `null`. Until one succeeds, queries are as before the first label. */
  get fitError(): Error | null {
    return this.#fitError;
  }

  /** The sorted labels that name the columns of `predictProba`. */
  get classes(): readonly T[] {
    return (
      this.#trained?.model.classes ??
      (this.task === "regression" ? [] : sortedLabels(this.#state.labels))
    );
  }

  /** A copy of all that was taught, with each row's index in the pool, or `null` if from outside. */
  get labelled(): { X: Features; y: T[]; indices: (number | null)[] } {
    const { rows, labels, indices } = this.#state;
    return { X: inFormOf(this.#pool.source, rows), y: [...labels], indices: [...indices] };
  }

  /** The indices of the pool's rows that have no label yet, here or as rows from outside. */
  get remaining(): number[] {
    return Array.from(unlabelledRows(this.#state, this.#pool.source));
  }

  /**
   * The unlabelled rows to ask about, as indices into the original pool. It changes nothing. Before
   * the first label every row scores 0, so the tie rule decides.
   */
  query(options: QueryOptions<FittedCommittee<T>> = {}): QueryResult {
    const seed = deriveSeed(this.#state.seed, this.#state.round);
    const settings = { ...this.#defaults, seed, ...checkOptions("query", options, queryRules()) };
    const rows = pickFrom(this.#pool, unlabelledRows(this.#state, this.#pool.source));
    const trained = this.#trained;
    if (trained) {
      return selectRows(
        rows,
        scoreRows("query", trained, rows, settings),
        trained.panel.schema,
        settings,
      );
    }
    const strategy = chooseStrategy("query", settings.strategy, this.task === "regression");
    const ties = strategy === "random" ? "random" : settings.ties;
    return selectRows(rows, new Float64Array(rows.count), undefined, { ...settings, ties });
  }

  /** Gives the labels of the pool's rows at `indices`, takes them out of the pool, and refits. */
  teach(indices: ArrayLike<number>, labels: ArrayLike<T>, options: TeachOptions = {}): void {
    checkValue("teach: indices", indices, satisfying("an array of pool indices", isList));
    const given = Array.from(indices);
    const taken = new Set(this.#state.indices);
    for (const index of given) {
      if (!Number.isInteger(index) || index < 0 || index >= this.#pool.count) {
        throw new TreemootError(
          `teach: ${show(index)} is not an index into the pool of ${this.#pool.count} rows. ` +
            "For rows from outside the pool, use teachRows.",
        );
      }
      if (taken.has(index))
        throw new TreemootError(
          `teach: row ${index} is labelled twice. To correct its label, use relabel.`,
        );
      taken.add(index);
    }
    this.#learn(
      "teach",
      toPlainRows(pickFrom(this.#pool, Int32Array.from(given))),
      labels,
      given,
      options,
    );
  }

  /** Adds labelled rows from outside the pool, such as a stream's, and refits. */
  teachRows(X: AnyFeatures, y: ArrayLike<T>, options: TeachOptions = {}): void {
    const rows = toPlainRows(Rows.from(X));
    const [example = rows[0]] =
      this.#pool.count > 0 ? toPlainRows(this.#pool.slice(0, 1)) : this.#state.rows;
    checkLike("teachRows", rows, example);
    this.#learn("teachRows", rows, y, new Array(rows.length).fill(null), options);
  }

  /**
   * Corrects labels, and refits on all of them. `which` holds indices into the pool or, for rows from
   * outside it, the rows themselves.
   */
  relabel(which: ArrayLike<number> | AnyFeatures, labels: ArrayLike<T>): void {
    const { count, matches } = findTaught("relabel", this.#state, which);
    const given = checkLabels(
      "relabel",
      { task: this.task, taught: this.#state.labels },
      labels,
      count,
    );
    const corrected = this.#state.labels.map((old, at) =>
      matches[at] < 0 ? old : given[matches[at]],
    );
    this.#advance({ labels: corrected, ...ON_ALL_ROWS });
  }

  /** Takes labels back, and refits on the rest. Their rows may be asked about again. */
  withdraw(which: ArrayLike<number> | AnyFeatures): void {
    const { matches } = findTaught("withdraw", this.#state, which);
    const stays = (_: unknown, at: number): boolean => matches[at] < 0;
    const { rows, labels, indices } = this.#state;
    this.#advance({
      rows: rows.filter(stays),
      labels: labels.filter(stays),
      indices: indices.filter(stays),
      ...ON_ALL_ROWS,
    });
  }

  /** Fits on all the labelled rows, which undoes `bootstrap`, `onlyNew` and `rebag`. */
  refit(): void {
    this.#checkTaught("refit");
    this.#advance(ON_ALL_ROWS);
  }

  /** Fits each learner on its own fresh bootstrap sample of all the labelled rows. */
  rebag(): void {
    this.#checkTaught("rebag");
    this.#advance({ firstFitted: 0, bootstrap: true });
  }

  /** The ensemble's predictions, or for a list of learners their consensus. */
  predict(X: AnyFeatures): T[] {
    return this.#model("predict").predict(X);
  }

  /** For each row, the probability of each of `classes`. */
  predictProba(X: AnyFeatures): number[][] {
    return this.#model("predictProba").predictProba(X);
  }

  /**
   * Progress, from 0 to 1: how well the predictions on the unlabelled rows survive the loss of a fifth
   * of the labels. It refits five times, and is `null` while there is too little to compare.
   */
  stability(): number | null {
    const state = this.#state;
    const open = probeRows(unlabelledRows(state, this.#pool.source));
    if (!this.#trained || open.length === 0) return null;
    const X = this.#pool.source.cut(open);
    const refits = stabilityFolds(state.rows.length).flatMap((kept, fold) => {
      const rows = Array.from(kept, (row) => state.rows[row]);
      const labels = Array.from(kept, (row) => state.labels[row]);
      const seed = deriveSeed(state.seed, fold);
      const refit = this.#trainer.fit({ ...state, ...ON_ALL_ROWS, rows, labels, seed });
      return refit instanceof Error ? [] : [refit.model.predict(X)];
    });
    return stabilityOf(this.task, this.predict(X), refits);
  }

  /** Plain data for the `state` option. It holds the labelled rows, but not the pool or the learners. */
  save(): ActiveLearnerState<T> {
    return structuredClone(this.#state);
  }

  #checkTaught(owner: string): void {
    if (this.#state.rows.length > 0) return;
    throw new TreemootError(`${owner} needs at least one labelled row: call teach first.`);
  }

  #model(owner: string): Model<T> {
    if (this.#trained) return this.#trained.model;
    this.#checkTaught(owner);
    const cause = this.#fitError as Error;
    throw new TreemootError(`${owner} has no model, as the last fit failed: ${cause.message}`, {
      cause,
    });
  }

  #learn(
    owner: string,
    rows: PlainRow[],
    y: ArrayLike<T>,
    indices: (number | null)[],
    options: TeachOptions,
  ): void {
    const { bootstrap = false, onlyNew } = checkOptions(owner, options, {
      bootstrap: flag(),
      onlyNew: flag(),
    });
    const old = this.#state;
    const labels = checkLabels(
      owner,
      { task: this.task, taught: this.#state.labels },
      y,
      rows.length,
    );
    if (rows.length === 0) return;
    const changes = {
      rows: old.rows.concat(rows),
      labels: old.labels.concat(labels),
      indices: old.indices.concat(indices),
      firstFitted: onlyNew ? old.rows.length : 0,
      bootstrap,
    };
    // Rows of the wrong types may fit by themselves, and would then make every later call fail.
    const earlier = onlyNew ? [Rows.from(old.rows)] : [];
    const pool = indices[0] === null ? [this.#pool] : [];
    this.#advance(changes, ({ schema }) => checkReadable(owner, schema, [...earlier, ...pool]));
  }

  #advance(changes: Partial<ActiveLearnerState<T>>, check?: (model: Model) => void): void {
    this.#adopt({ ...this.#state, ...changes, round: this.#state.round + 1 }, check);
  }

  /** Nothing is stored if the rows are bad. */
  #adopt(state: ActiveLearnerState<T>, check?: (model: Model) => void): void {
    const outcome = state.rows.length > 0 ? this.#trainer.fit(state) : undefined;
    const trained = outcome instanceof Error ? undefined : outcome;
    if (trained) check?.(trained.model);
    this.#trained = trained;
    this.#fitError = outcome instanceof Error ? outcome : null;
    this.#state = state;
  }
}

/**
 * Holds a pool and the labelled rows, and runs the query-and-teach loop.
 *
 * @example
 * const learner = activeLearner<string>({ estimator: randomForestClassifier(), pool });
 * const { indices } = learner.query({ count: 10 });
 * learner.teach(indices, indices.map(askForLabel));
 */
export function activeLearner<T extends Label = Label>(
  options: ActiveLearnerOptions<T>,
): ActiveLearner<T> {
  const rules = {
    ...trainerRules(),
    ...queryRules(),
    pool: satisfying("the unlabelled rows", (value) => isList(value) || isRecord(value)),
    labelled: labelledRule(),
    state: satisfying("an object from save()", isRecord),
  };
  return new ActiveLearner(
    "activeLearner",
    checkOptions("activeLearner", options, rules, ["pool"]),
  );
}
