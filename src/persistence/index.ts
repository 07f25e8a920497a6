/*
 * The model file, which docs/model-format.md specifies.
 *
 * The container frames a JSON header (what members share) and a binary body (one model, with the
 * models inside it). A `ModelWriter` or `ModelReader` handles what every model has, and leaves the
 * rest to the codec of its kind. A new kind of model is one row in kinds.ts.
 */
export { deserialize, readMetadata } from "./deserialize.ts";
export type { CheckedLabel, DeserializeOptions, LabelCheck } from "./deserialize.ts";
export type { ModelKinds } from "./kinds.ts";
export { serialize, type SerializeOptions } from "./serialize.ts";
