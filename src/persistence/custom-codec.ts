import { CustomModel, toModel } from "../core/adapter.ts";
import { showList, TreemootError } from "../core/errors.ts";
import type { Label } from "../core/data/labels.ts";
import type { ModelParts } from "../core/model.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";

export function writeCustom({ inner }: CustomModel, writer: ModelWriter): void {
  const { saveModel } = writer;
  if (!saveModel) {
    throw new TreemootError(
      "The model holds a model of your own, which treemoot does not know how to store. Pass " +
        "serialize(model, { saveModel }), where saveModel turns one such model into JSON data.",
    );
  }
  writer.value(saveModel(inner), "serialize: what saveModel returns");
}

export function readCustom(
  { classes, schema }: ModelParts<Label>,
  reader: ModelReader,
): CustomModel {
  const saved = reader.value();
  const { loadModel } = reader.supplies;
  if (!loadModel) {
    throw new TreemootError(
      "The model holds a model of your own. Pass deserialize(bytes, { loadModel }), where " +
        "loadModel rebuilds one such model from the data that saveModel gave.",
    );
  }
  const inner = loadModel(saved);
  const place = "deserialize: what loadModel returns";
  reader.visit(8 * classes.length);
  const known = new Set(classes);
  const strangers = toModel(inner, place).classes.filter((label) => !known.has(label));
  if (strangers.length > 0) {
    throw new TreemootError(
      `${place} has the classes ${showList(strangers)}, which the saved model had not.`,
    );
  }
  return new CustomModel(inner, classes, schema);
}
