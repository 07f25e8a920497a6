import type { Label } from "../core/data/labels.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Model } from "../core/model.ts";
import type { Contents } from "../persistence/container.ts";
import { ModelReader } from "../persistence/model-reader.ts";
import { ModelWriter } from "../persistence/model-writer.ts";
import { Tree, type TreeParts } from "../trees/model/tree.ts";

/**
 * A member on its way back from a worker. A tree's arrays are posted as they are, which costs far
 * less than encoding them. Any other model travels in the format of a file.
 */
export type Parcel = Contents | Pick<TreeParts<Label>, "criterion" | "flat">;

export function wrap(member: Model): Parcel {
  if (member instanceof Tree) return { criterion: member.criterion, flat: member.flat };
  const writer = new ModelWriter();
  writer.model(member);
  return writer.finish();
}

/** The member in `parcel`. It shares the columns of `data`, and the scaling of a `sibling` tree. */
export function unwrap(parcel: Parcel, data: Dataset, sibling: Model | undefined): Model {
  const schemas = Array.from(data.tables.values(), ({ schema }) => schema);
  if ("body" in parcel) return new ModelReader(parcel, { schemas }).model();
  const { criterion, flat } = parcel;
  const { scaling } = (sibling instanceof Tree ? sibling.flat : flat).nodes;
  const tree = new Tree({
    classes: data.targets.classes,
    schema: schemas[0],
    criterion,
    flat: { ...flat, nodes: { ...flat.nodes, scaling } },
  });
  Object.freeze(tree);
  return tree;
}
