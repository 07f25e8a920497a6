import type { Allocate } from "../core/arrays.ts";
import { Dataset } from "../core/data/dataset.ts";
import type { CategoricalColumns } from "../core/data/infer-schema.ts";
import { Rows } from "../core/data/rows.ts";

/**
 * `data`, cut loose from the caller's arrays, which may change while the fit is paused. Built-in
 * learners need only their `encodings`. Without that list, the rows themselves are copied.
 */
export function snapshot(data: Dataset, encodings: CategoricalColumns[] | undefined): Dataset {
  const { source } = data.rows;
  const isUsedInPlace = (categorical: CategoricalColumns): boolean => {
    const { values } = data.table(categorical);
    return source.owns?.(values) ?? false;
  };
  if (encodings && !encodings.some(isUsedInPlace)) return data;
  const rows = Rows.from(source.copy().X);
  const copy = new Dataset(rows, data.targets, data.allocate);
  for (const categorical of encodings ?? []) copy.table(categorical);
  return copy;
}

export function copyNumbers(values: Float64Array, allocate: Allocate): Float64Array {
  const copy = new Float64Array(allocate(values.byteLength));
  copy.set(values);
  return copy;
}
