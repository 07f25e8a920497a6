import { range } from "../core/arrays.ts";
import { Dataset, type EncodedTable } from "../core/data/dataset.ts";
import { toSource } from "../core/data/features.ts";
import type { Targets } from "../core/data/labels.ts";
import type { Sample } from "../core/learner.ts";
import { Rows } from "../core/data/rows.ts";
import { type Column, Schema } from "../core/data/schema.ts";
import type { BaggingPlan, BaggingRecipe } from "../ensembles/bagging.ts";
import { type Blueprint, fromBlueprint } from "./blueprint.ts";

/** A bagged fit as plain data. Posting it copies none of the arrays that are in shared memory. */
export interface Job {
  readonly blueprint: Blueprint;
  readonly sample: Sample;
  readonly targets: Targets;
  readonly tables: readonly [
    key: string,
    columns: readonly Column[],
    Omit<EncodedTable, "schema">,
  ][];
}

export function toJob(blueprint: Blueprint, data: Dataset, sample: Sample): Job {
  return {
    blueprint,
    sample,
    targets: data.targets,
    tables: Array.from(data.tables, ([key, { schema, ...table }]) => [key, schema.columns, table]),
  };
}

/** The same plan as the calling thread has, over the tables that it encoded. */
export function planJob({ blueprint, sample, targets, tables }: Job): BaggingPlan {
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
  return (fromBlueprint(blueprint).recipe as BaggingRecipe).plan(data, sample);
}
