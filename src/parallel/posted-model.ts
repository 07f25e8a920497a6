import type { Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { Schema } from "../core/data/schema.ts";
import type { Model } from "../core/model.ts";
import type { Contents } from "../persistence/container.ts";
import { modelKinds } from "../persistence/kinds.ts";
import { ModelReader } from "../persistence/model-reader.ts";
import { ModelWriter } from "../persistence/model-writer.ts";
import { Tree, type TreeParts } from "../trees/model/tree.ts";

/**
 * A model on its way back from a worker. A tree's arrays are posted as they are, which costs far
 * less than encoding them. Any other model travels in the format of a file.
 */
export type PostedModel = Contents | PostedTree;

interface PostedTree extends Pick<TreeParts<Label>, "criterion" | "flat"> {
  /** The position of the table that it was grown on. */
  readonly table: number;
}

function schemasOf({ tables }: Dataset): Schema[] {
  return Array.from(tables.values(), ({ schema }) => schema);
}

export function postModel(model: Model, data: Dataset): PostedModel {
  if (model instanceof Tree) {
    const { criterion, flat, schema } = model;
    return { criterion, flat, table: schemasOf(data).indexOf(schema) };
  }
  const writer = new ModelWriter(modelKinds());
  writer.model(model);
  return writer.finish();
}

/** The model shares the columns of `data`, and the scaling of a `sibling` tree. */
export function receiveModel(
  posted: PostedModel,
  data: Dataset,
  sibling: Model | undefined,
): Model {
  const schemas = schemasOf(data);
  if ("body" in posted) return new ModelReader(modelKinds(), posted, { schemas }).model();
  const { criterion, flat, table } = posted;
  const { scaling } = (sibling instanceof Tree ? sibling.flat : flat).nodes;
  const tree = new Tree({
    classes: data.targets.classes,
    schema: schemas[table],
    criterion,
    flat: { ...flat, nodes: { ...flat.nodes, scaling } },
  });
  Object.freeze(tree);
  return tree;
}
