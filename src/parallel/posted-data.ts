import { range } from "../core/arrays.ts";
import { Dataset, type EncodedTable } from "../core/data/dataset.ts";
import { toSource } from "../core/data/features.ts";
import type { Targets } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { type Column, Schema } from "../core/data/schema.ts";

/** A `Dataset` as plain data. Posting it copies none of the arrays that are in shared memory. */
export interface PostedData {
  readonly targets: Targets;
  readonly tables: readonly [
    key: string,
    columns: readonly Column[],
    Omit<EncodedTable, "schema">,
  ][];
}

export function postData(data: Dataset): PostedData {
  return {
    targets: data.targets,
    tables: Array.from(data.tables, ([key, { schema, ...table }]) => [key, schema.columns, table]),
  };
}

/** The calling thread's data, with just the tables that it encoded. */
export function receiveData({ targets, tables }: PostedData): Dataset {
  const encodings = new Map<Schema, Float64Array>();
  // Built-in learners read only encoded rows, so the user's own stay behind.
  const rows = new Rows(toSource([]), range(targets.values.length), (schema) =>
    encodings.get(schema),
  );
  const data = new Dataset(rows, targets);
  for (const [key, columns, table] of tables) {
    const schema = new Schema(columns);
    encodings.set(schema, table.values);
    data.tables.set(key, { ...table, schema });
  }
  return data;
}
