import { toModel } from "../core/adapter.ts";
import type { ModelLike } from "../core/model.ts";
import { checkOptions, functionRule, satisfying } from "../core/options.ts";
import { seal } from "./container.ts";
import { modelKinds } from "./kinds.ts";
import { FREE_VISITS, ModelReader } from "./model-reader.ts";
import { ModelWriter } from "./model-writer.ts";

/** No kind of model makes the reader go through its classes and columns more often than this. */
const MOST_VISITS_PER_REFERENCE = 32;

export interface SerializeOptions {
  /** Any JSON data to keep with the model. {@link readMetadata} returns it. */
  readonly metadata?: unknown;
  /** Turns each model of your own into JSON data, which `loadModel` gets when the file is loaded. */
  saveModel?(model: ModelLike): unknown;
}

/**
 * A model as the bytes of a versioned, checksummed file. Equal models give equal bytes.
 *
 * @example
 * await writeFile("spam.moot", serialize(forest, { metadata: { target: "isSpam" } }));
 */
export function serialize(
  model: ModelLike,
  options: SerializeOptions = {},
): Uint8Array<ArrayBuffer> {
  const { metadata, saveModel } = checkOptions("serialize", options, {
    metadata: satisfying("JSON data", () => true),
    saveModel: functionRule(),
  });
  const writer = new ModelWriter(modelKinds(), saveModel);
  writer.model(toModel(model, "serialize: the first argument"));
  const contents = writer.finish(metadata);
  if (writer.references * MOST_VISITS_PER_REFERENCE > FREE_VISITS) {
    // Only the reader can tell whether it would refuse so large a model. It needs no user's code.
    const combiners = [...writer.functions.keys()];
    new ModelReader(modelKinds(), contents, {
      combiners,
      loadModel: () => ({ predict: () => [] }),
    }).model();
  }
  return seal(contents);
}
