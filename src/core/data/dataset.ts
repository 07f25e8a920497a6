import { type Allocate, allocatePrivately } from "../arrays.ts";
import { show, TreemootError } from "../errors.ts";
import type { AnyFeatures } from "./features.ts";
import { type CategoricalColumns, inferSchema, withRanges } from "./infer-schema.ts";
import { encodeTargets, type Label, type Targets, type Task } from "./labels.ts";
import { isList } from "../options.ts";
import { Rows } from "./rows.ts";
import type { Schema } from "./schema.ts";

/** The training inputs, encoded. */
export interface EncodedTable {
  readonly schema: Schema;
  readonly rowCount: number;
  /** Flat and row-major, as `Schema` describes it. It may be the user's own: never write to it. */
  readonly values: Float64Array;
  /** What learners derive from `values` alone and share, by name: plain data, so threads can too. */
  readonly derived: Map<string, unknown>;
}

/**
 * Training data, checked and encoded once. Members, rounds and folds share one `Dataset` and differ
 * only in their row weights.
 */
export class Dataset<T extends Label = Label> {
  readonly rows: Rows;
  readonly targets: Targets<T>;
  readonly allocate: Allocate;
  /** One for each `categorical` option that learners have asked with. */
  readonly tables = new Map<string, EncodedTable>();

  constructor(rows: Rows, targets: Targets<T>, allocate: Allocate = allocatePrivately) {
    this.rows = rows;
    this.targets = targets;
    this.allocate = allocate;
  }

  static from<T extends Label>(
    X: AnyFeatures,
    y: ArrayLike<T>,
    task: Task,
    allocate?: Allocate,
  ): Dataset<T> {
    const rows = Rows.from(X);
    if (rows.count === 0)
      throw new TreemootError("X has no rows; at least one is needed.", { code: "badShape" });
    return new Dataset(rows, encodeTargets(y, task, rows.count), allocate);
  }

  table(categorical: CategoricalColumns = []): EncodedTable {
    return remember(this.tables, JSON.stringify(categorical), () => {
      const { source, indices } = this.rows;
      const types = inferSchema(source, categorical);
      const values = source.encode(indices, types, this.allocate);
      const schema = withRanges(types, values);
      this.rows.adopt(schema, values);
      return { schema, rowCount: this.rows.count, values, derived: new Map() };
    });
  }
}

/** The entry for `key`, made on first use. */
export function remember<Key, Value>(
  cache: { get(key: Key): unknown; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = cache.get(key) as Value | undefined;
  if (value === undefined) cache.set(key, (value = make()));
  return value;
}

/** Checks `count` weights named `name`, and returns a copy. Without any, every weight is 1. */
export function checkWeights(
  name: string,
  given: ArrayLike<number> | undefined,
  count: number,
): Float64Array {
  const weights = new Float64Array(count).fill(1);
  if (given === undefined) return weights;
  const details = { code: "badOption", option: name.replace(/^.*: /, "") } as const;
  if (!isList(given) || given.length !== count) {
    const found = isList(given) ? `${given.length}` : show(given);
    throw new TreemootError(`${name} must be an array of ${count} numbers; got ${found}.`, details);
  }
  for (let index = 0; index < count; index++) {
    const weight = given[index];
    if (!Number.isFinite(weight) || weight < 0) {
      throw new TreemootError(
        `${name} at index ${index} is ${show(weight)}, but it must be a finite number of at least 0.`,
        details,
      );
    }
    weights[index] = weight;
  }
  if (!weights.some((weight) => weight > 0)) {
    throw new TreemootError(
      `${name} is all zeros, but at least one weight must be above 0.`,
      details,
    );
  }
  return weights;
}
