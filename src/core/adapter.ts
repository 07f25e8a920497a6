import { type Answers, NO_INDICES, type Scores, toAnswers } from "./voting/answers.ts";
import { normalizeRows, range } from "./arrays.ts";
import type { Dataset } from "./data/dataset.ts";
import { show, showList, TreemootError } from "./errors.ts";
import { asPartOf } from "./data/infer-schema.ts";
import { isLabel, type Label, positionsOf, sortedLabels, type Task } from "./data/labels.ts";
import { Learner, type LearnerLike, type Sample } from "./learner.ts";
import { Model, type ModelLike } from "./model.ts";
import { isList, type Rule, satisfying } from "./options.ts";
import { originalOf, pickFrom, type Rows } from "./data/rows.ts";
import type { Schema } from "./data/schema.ts";

const hasMethod = (value: unknown, name: string): boolean =>
  typeof (value as Record<string, unknown> | null | undefined)?.[name] === "function";

export function learnerRule(): Rule {
  return satisfying("a learner (an object with a fit method)", (value) => hasMethod(value, "fit"));
}

/** A user's own model, behind the interface of ours. It checks all that the model returns. */
export class CustomModel<T extends Label = Label> extends Model<T> {
  readonly kind = "custom";
  /** The user's model. */
  readonly inner: ModelLike<T>;
  readonly #positions: Map<unknown, number>;

  /** @internal */
  constructor(inner: ModelLike<T>, classes: readonly T[], schema?: Schema) {
    super({ classes, schema });
    this.inner = inner;
    this.#positions = positionsOf<unknown>(classes);
    Object.freeze(this);
  }

  /** @internal */
  score(block: Rows): Scores {
    const scores = this.#ask(block);
    if (this.task === "classification") normalizeRows(scores.values, this.width);
    return scores;
  }

  /** A committee averages the probabilities as they were given, and rescales afterwards. @internal */
  override answer(block: Rows, keys: Int32Array): Answers {
    keys.set(range(block.count));
    return toAnswers(this.#ask(block), this.classes.length);
  }

  #ask(block: Rows): Scores {
    // Checks the rows as a built-in model would, where the training columns are known.
    if (this.schema) block.encoded(this.schema);
    const predictions = checkLength("predict", this.inner.predict(originalOf(block)), block);
    const refuse = (row: number, allowed: string): never => {
      const found = `${show(predictions[row])} for row ${block.indices[row]}`;
      throw new TreemootError(`predict returned ${found}, but it must return ${allowed}.`);
    };
    if (this.task === "regression") {
      const values = Float64Array.from(predictions, (value, row) =>
        Number.isFinite(value) ? (value as number) : refuse(row, "a finite number"),
      );
      return { values, votes: NO_INDICES };
    }
    const votes = Int32Array.from(
      predictions,
      (label, row) => this.#positions.get(label) ?? refuse(row, `one of ${showList(this.classes)}`),
    );
    return { values: this.#probabilities(block, votes), votes };
  }

  #probabilities(block: Rows, votes: Int32Array): Float64Array {
    const { inner, width } = this;
    const values = new Float64Array(block.count * width);
    if (!inner.predictProba) {
      votes.forEach((vote, row) => (values[row * width + vote] = 1));
      return values;
    }
    const positions = (inner.classes ?? []).map((label) => this.#positions.get(label) as number);
    const rows = checkLength("predictProba", inner.predictProba(originalOf(block)), block);
    for (let row = 0; row < block.count; row++) {
      const shares = isList(rows[row]) ? Array.from(rows[row]) : [];
      const isValid = shares.every((share) => Number.isFinite(share) && share >= 0);
      if (!isValid || shares.length !== positions.length || !shares.some((share) => share > 0)) {
        throw new TreemootError(
          `predictProba returned [${showList(shares)}] for row ${block.indices[row]}, but it must ` +
            `return ${positions.length} finite probabilities, none negative and not all 0.`,
        );
      }
      shares.forEach((share, column) => (values[row * width + positions[column]] = share));
    }
    return values;
  }
}

function checkLength<Item>(method: string, output: ArrayLike<Item>, block: Rows): ArrayLike<Item> {
  if (isList(output) && output.length === block.count) return output;
  throw new TreemootError(
    `${method} returned ${show(output)} for ${block.count} rows, but it must return one item a row.`,
  );
}

/** The sorted classes of a user's model, after checking its shape. `place` names it in errors. */
function checkModel<T extends Label>(model: ModelLike<T>, place: string): readonly T[] {
  if (!hasMethod(model, "predict")) {
    const advice = hasMethod(model, "fit") ? " This is a learner: call fit first." : "";
    throw new TreemootError(
      `${place} must be a model (an object with a predict method); got ${show(model)}.${advice}`,
    );
  }
  const { classes = [] } = model;
  const labels = isList(classes) ? Array.from(classes) : [undefined];
  if (!labels.every(isLabel) || new Set(labels).size !== labels.length) {
    throw new TreemootError(`${place} must have distinct labels as its classes.`);
  }
  if (labels.length === 0 && !(model instanceof Model) && model.predictProba) {
    throw new TreemootError(`${place} has predictProba, so it needs classes to name the columns.`);
  }
  return sortedLabels(labels as T[]);
}

/** `model` as one of ours. `place` names it in errors. */
export function toModel<T extends Label>(model: ModelLike<T>, place: string): Model<T> {
  return model instanceof Model ? model : new CustomModel(model, checkModel(model, place));
}

/** `learner` as one of ours, for `task`. `place` names it in errors. */
export function toLearner(learner: LearnerLike, task: Task, place: string): Learner {
  if (learner instanceof Learner) {
    if (learner.task === task) return learner;
    throw new TreemootError(`${place} must be a learner for ${task}; got ${learner.name}.`);
  }
  return new Learner({
    name: "custom",
    task,
    options: {},
    *train(data, sample) {
      yield 0;
      return fitCustom(learner, data, sample, `The model from ${place}`);
    },
  });
}

function fitCustom(learner: LearnerLike, data: Dataset, sample: Sample, place: string): Model {
  const schema = schemaOf(data);
  const { task, classes, values } = data.targets;
  const { weights, repeats, seed } = sample;
  // Rows are really left out and really repeated, so a learner may ignore the weights.
  const picked: number[] = [];
  const sampleWeight: number[] = [];
  weights.forEach((weight, row) => {
    const copies = weight > 0 ? (repeats?.[row] ?? 1) : 0;
    for (let copy = 0; copy < copies; copy++) {
      picked.push(row);
      sampleWeight.push(weight / copies);
    }
  });
  const X = asPartOf(data.rows.source, originalOf(pickFrom(data.rows, Int32Array.from(picked))));
  const y = picked.map((row) => (task === "regression" ? values[row] : classes[values[row]]));
  const model = learner.fit(X, y, { sampleWeight, seed });

  const known = new Set(classes);
  const strangers = checkModel(model, place).filter((label) => !known.has(label));
  if (strangers.length > 0) {
    const problem = task === "regression" ? "the task is regression" : "y has no such labels";
    throw new TreemootError(`${place} has the classes ${showList(strangers)}, but ${problem}.`);
  }
  if (model instanceof Model && model.task === task) return model;
  return new CustomModel(model, classes, schema);
}

/** None where a column holds what only the user's learner can read, such as dates or mixed types. */
function schemaOf(data: Dataset): Schema | undefined {
  try {
    return data.table().schema;
  } catch (error) {
    if (error instanceof TreemootError && error.code === "wrongType") return undefined;
    throw error;
  }
}
