import { isLabel, type Label } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import { Schema } from "../core/data/schema.ts";
import type { Source } from "../core/data/source.ts";
import type { Model } from "../core/model.ts";

/**
 * The model's columns, or where those are unknown or differ among its members, all that X has.
 * Only their names are read, since a user's model may take values of any type.
 */
export function inputsOf(model: Model, source: Source): Schema {
  if (model.schema && readsOnly(model, model.schema)) return model.schema;
  return new Schema(
    source.headings.map(({ name }) => ({
      name,
      type: "number",
      categories: null,
      required: false,
    })),
  );
}

function readsOnly(model: Model, schema: Schema): boolean {
  const isAlike =
    model.schema === schema ||
    (model.schema?.width === schema.width &&
      model.columns.every(({ name }, column) => name === schema.columns[column].name));
  const members: readonly Model[] = model.baseModel
    ? [model.baseModel]
    : (model.panel?.members ?? []);
  return isAlike && members.every((member) => readsOnly(member, schema));
}

/** Each row's cells in the order of `inputs`, as they were given. */
export function cellsOf({ source, indices }: Rows, inputs: Schema): unknown[][] {
  const readers = inputs.columns.map(({ name }, column) => source.column(name, column));
  return Array.from(indices, (row) => readers.map((cellAt) => cellAt(row)));
}

/** The cells as `model` reads them, as plain data: a date as ISO 8601 text, and `null` for a missing one. */
export function valuesOf(model: Model, rows: Rows, inputs: Schema): (Label | null)[][] {
  const table = inputs === model.schema ? rows.encoded(inputs) : undefined;
  return cellsOf(rows, inputs).map((cells, row) =>
    cells.map((cell, column) => {
      const code = table?.[row * inputs.width + column] ?? NaN;
      const { type, categories } = inputs.columns[column];
      if (!Number.isNaN(code))
        return type === "date" ? dateText(code) : (categories?.[code] ?? code);
      // An unseen category keeps its name.
      return isLabel(cell) && (!table || categories) ? cell : null;
    }),
  );
}

function dateText(time: number): string {
  return new Date(time).toJSON()?.replace("T00:00:00.000Z", "") ?? `${time}`;
}

export type ValueType = "number" | "date" | "category";

/** What each column of `valuesOf` holds. */
export function typesOf({ columns }: Schema, values: readonly (Label | null)[][]): ValueType[] {
  return columns.map(({ type, categories }, column) => {
    if (type === "date") return type;
    const isNumeric = values.every((row) => typeof (row[column] ?? 0) === "number");
    return !categories && isNumeric ? "number" : "category";
  });
}
