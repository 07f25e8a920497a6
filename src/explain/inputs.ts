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
  const members: readonly Model[] = model.panel?.members ?? [];
  return isAlike && members.every((member) => readsOnly(member, schema));
}
