import { checkNaiveBayesParts, NaiveBayesModel } from "../base-learners/bayes/model.ts";
import { checkLinearParts, LinearModel } from "../base-learners/linear/model.ts";
import { checkNeighborsParts, NeighborsModel } from "../base-learners/neighbors/model.ts";
import type { Label } from "../core/data/labels.ts";
import type { Model, ModelParts } from "../core/model.ts";
import type { Codec } from "./codec.ts";

type Encoding = "count" | "flag" | "indices" | "doubles";

/** How each part of a model is encoded, in the order of the file. */
type Encodings<Parts> = Record<Exclude<keyof Parts, keyof ModelParts<Label>>, Encoding>;

/** The codec for a model that is no more than a record of numbers and arrays. */
function partsCodec<Parts extends ModelParts<Label>>(
  Kind: new (parts: Parts) => Model & { readonly parts: Parts },
  check: (parts: Parts) => void,
  encodings: Encodings<NoInfer<Parts>>,
): Codec {
  const fields = Object.entries(encodings) as [keyof Parts, Encoding][];
  return {
    write({ parts }: InstanceType<typeof Kind>, { body }) {
      for (const [name, encoding] of fields) body[encoding](parts[name] as never);
    },
    read(shared, reader) {
      reader.visit(shared.schema?.isNumeric === false ? 4 * shared.schema.width : 0);
      const own = fields.map(([name, encoding]) => [name, reader.body[encoding]()]);
      const parts = { ...shared, ...Object.fromEntries(own) } as Parts;
      check(parts);
      return new Kind(parts);
    },
  };
}

const SCALING = {
  numeric: "indices",
  means: "doubles",
  factors: "doubles",
  slotOf: "indices",
  slotCount: "count",
} as const;

export function linearCodec(): Codec {
  return partsCodec(LinearModel<Label>, checkLinearParts, { ...SCALING, coefficients: "doubles" });
}

export function naiveBayesCodec(): Codec {
  return partsCodec(NaiveBayesModel<Label>, checkNaiveBayesParts, {
    ...SCALING,
    logPriors: "doubles",
    centers: "doubles",
    sharpness: "doubles",
    floors: "doubles",
    starts: "indices",
    labels: "indices",
    lifts: "doubles",
  });
}

export function neighborsCodec(): Codec {
  return partsCodec(NeighborsModel<Label>, checkNeighborsParts, {
    ...SCALING,
    neighborCount: "count",
    byDistance: "flag",
    count: "count",
    numberWidth: "count",
    slotWidth: "count",
    numbers: "doubles",
    slots: "indices",
    targets: "doubles",
    weights: "doubles",
    repeats: "indices",
  });
}
