import { show, showList, TreemootError } from "../core/errors.ts";
import { isLabel, type Label } from "../core/data/labels.ts";
import type { Model, ModelLike } from "../core/model.ts";
import { checkOptions, either, functionRule, listOf, oneOf, satisfying } from "../core/options.ts";
import type { CombinerFunction } from "../ensembles/combiners/custom.ts";
import { unseal } from "./container.ts";
import { parseHeader } from "./header.ts";
import { type ModelKinds, modelKinds } from "./kinds.ts";
import { ModelReader } from "./model-reader.ts";

/** The labels that a loaded model may predict: all those of one type, or those in a list. */
export type LabelCheck = "string" | "number" | "boolean" | readonly Label[];

/** The type of the labels that pass `Check`. */
export type CheckedLabel<Check extends LabelCheck> = Check extends readonly Label[]
  ? Check[number]
  : { string: string; number: number; boolean: boolean }[Exclude<Check, readonly Label[]>];

export interface DeserializeOptions<
  Check extends LabelCheck = LabelCheck,
  Kind extends keyof ModelKinds = keyof ModelKinds,
> {
  /** Refuses a model that could predict anything else, and narrows its type. A regressor is `"number"`. */
  readonly labels?: Check;
  /** Refuses a model of another `kind`, and narrows its type. A forest is `"bagging"`. */
  readonly kind?: Kind;
  /** The distinct combiner functions of your own that the model had, outermost first. */
  readonly combiners?: readonly CombinerFunction[];
  /** Rebuilds each model of your own from the data that `saveModel` gave. */
  loadModel?(saved: unknown): ModelLike;
}

/**
 * The model that {@link serialize} stored. A truncated, damaged, inconsistent or newer file throws a
 * `TreemootError`. Loading runs no code from the file.
 *
 * @example
 * const forest = deserialize(bytes, { kind: "bagging", labels: ["ham", "spam"] });
 * forest.take(10).predict(rows); // ("ham" | "spam")[]
 */
export function deserialize<
  const Check extends LabelCheck = LabelCheck,
  Kind extends keyof ModelKinds = keyof ModelKinds,
>(
  bytes: Uint8Array | ArrayBuffer,
  options?: DeserializeOptions<Check, Kind>,
): keyof ModelKinds extends Kind
  ? Model<CheckedLabel<Check>>
  : ModelKinds<CheckedLabel<Check>>[Kind];
export function deserialize(
  bytes: Uint8Array | ArrayBuffer,
  options: DeserializeOptions = {},
): Model {
  const { labels, kind, ...supplies } = checkOptions("deserialize", options, {
    labels: either(oneOf(["string", "number", "boolean"]), listOf(satisfying("a label", isLabel))),
    kind: oneOf(modelKinds().map(({ name }) => name)),
    combiners: listOf(functionRule()),
    loadModel: functionRule(),
  });
  const model = new ModelReader(modelKinds(), unseal(bytes), supplies).model();
  if (kind !== undefined && model.kind !== kind) {
    throw new TreemootError(
      `deserialize: kind is ${show(kind)}, but the model's is ${show(model.kind)}.`,
    );
  }
  if (labels !== undefined) checkLabels(model, labels);
  return model;
}

function checkLabels({ task, classes }: Model, labels: LabelCheck): void {
  const isType = typeof labels === "string";
  const strangers = classes.filter((label) =>
    isType ? typeof label !== labels : !labels.includes(label),
  );
  if (task === "regression" ? labels === "number" : strangers.length === 0) return;
  const allowed = isType ? show(labels) : `[${showList(labels)}]`;
  const found = task === "regression" ? "is a regressor" : `can predict ${showList(strangers)}`;
  throw new TreemootError(`deserialize: labels is ${allowed}, but the model ${found}.`);
}

/**
 * The `metadata` that was given to {@link serialize}, or `undefined`. It checks the file's checksum,
 * but does not build the model.
 *
 * @example
 * readMetadata(serialize(model, { metadata: { target: "price" } })); // { target: "price" }
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- as JSON.parse, for the same reason
export function readMetadata<Metadata = any>(bytes: Uint8Array | ArrayBuffer): Metadata {
  return parseHeader(unseal(bytes).header).metadata as Metadata;
}
