import { type Allocate, allocatePrivately } from "../core/arrays.ts";
import type { Keep } from "../core/batch.ts";
import { copyOf } from "../core/data/copy.ts";
import { Dataset } from "../core/data/dataset.ts";
import { type AnyFeatures, toSource } from "../core/data/features.ts";
import type { CategoricalColumns } from "../core/data/infer-schema.ts";
import type { Label } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import type { Learner } from "../core/learner.ts";
import { encodingsOf, trainingBlueprint } from "./blueprint.ts";
import { allocateShared, canShareMemory } from "./platform.ts";
import type { WorkerPool } from "./worker-pool.ts";

/**
 * `given`, cut loose from the caller's arrays, which may change while the job is paused. Built-in
 * `learners` need only their encodings; for any other, the rows themselves are copied. With `isShared`
 * the result is in memory that workers can read, where the platform has such memory.
 */
export function snapshot<T extends Label>(
  given: Dataset<T>,
  learners: readonly Learner[],
  isShared: boolean,
): Dataset<T> {
  const blueprints = learners.map(trainingBlueprint);
  const encodings = blueprints.every((blueprint) => !!blueprint)
    ? blueprints.flatMap(encodingsOf)
    : undefined;
  const allocate = isShared && canShareMemory() ? allocateShared : allocatePrivately;
  const targets = { ...given.targets, values: copyNumbers(given.targets.values, allocate) };
  const data = new Dataset(given.rows, targets, allocate);
  const { source } = data.rows;
  const isUsedInPlace = (categorical: CategoricalColumns): boolean => {
    const { values } = data.table(categorical);
    return source.owns?.(values) ?? false;
  };
  if (encodings && !encodings.some(isUsedInPlace)) return data;
  const rows = Rows.from(copyOf(source).X);
  const copy = new Dataset(rows, data.targets, data.allocate);
  for (const categorical of encodings ?? []) copy.table(categorical);
  return copy;
}

/** `snapshot`, for a job that has `pool`. */
export function keeperFor(pool: WorkerPool | undefined): Keep {
  return (data, learners) => snapshot(data, learners, pool !== undefined);
}

/** Test rows are read after the job has paused, when the caller's may have changed. */
export function ownCopy(X: AnyFeatures): AnyFeatures {
  return copyOf(toSource(X)).X;
}

export function copyNumbers(values: Float64Array, allocate: Allocate): Float64Array {
  const copy = new Float64Array(allocate(values.byteLength));
  copy.set(values);
  return copy;
}
