import { checkPart } from "../base-learners/check-parts.ts";
import { remember } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { Schema } from "../core/data/schema.ts";
import { TreemootError } from "../core/errors.ts";
import { fingerprints } from "../core/fingerprint.ts";
import type { Model, ModelLike, ModelParts } from "../core/model.ts";
import { TreeBuilder } from "../trees/model/builder.ts";
import type { Standardization } from "../trees/model/combination.ts";
import { ByteReader } from "./byte-reader.ts";
import { checkModelDepth, type Contents } from "./container.ts";
import { type Header, parseHeader, restoreScaling, restoreSchema, storeSchema } from "./header.ts";

export interface KindReader {
  readonly name: string;
  /** Checks all that it reads. */
  read(parts: ModelParts<Label>, reader: ModelReader): Model;
}

/** What a file cannot hold, and so its loader supplies. */
export interface Supplies {
  readonly combiners?: readonly unknown[];
  readonly loadModel?: (saved: unknown) => ModelLike;
  /** Schemas to use in place of equal ones in the file. */
  readonly schemas?: readonly Schema[];
}

/** A load may go through this many shared classes and columns, and a few more for each byte. */
export const FREE_VISITS = 2 ** 24;
const VISITS_PER_BYTE = 16;

/** Reads one model, and all the models inside it. */
export class ModelReader {
  readonly body: ByteReader;
  readonly supplies: Supplies;
  /** Format 1 lacks some fields, which codecs then fill in. */
  readonly isFormat1: boolean;
  readonly #header: Header;
  /** By their reference in the body, where 0 is none. */
  readonly #schemas: (Schema | undefined)[];
  readonly #scalings = new Map<Schema, Map<number, Standardization>>();
  readonly #builders = new Map<number, TreeBuilder>();
  #visitsLeft: number;
  readonly #kinds: readonly KindReader[];
  #depth = 0;

  constructor(
    kinds: readonly KindReader[],
    { header, body, version }: Contents,
    supplies: Supplies,
  ) {
    this.#kinds = kinds;
    this.body = new ByteReader(body);
    this.supplies = supplies;
    this.isFormat1 = version === 1;
    this.#header = parseHeader(header);
    this.#visitsLeft = FREE_VISITS + VISITS_PER_BYTE * (header.length + body.length);
    const known = new Map(supplies.schemas?.map((own) => [JSON.stringify(storeSchema(own)), own]));
    const schemas = this.#header.schemas.map((columns) =>
      remember(known, JSON.stringify(columns), () => restoreSchema(columns)),
    );
    this.#schemas = [undefined, ...schemas];
  }

  model(): Model {
    const { body } = this;
    checkModelDepth(++this.#depth);
    const kind = body.choice("kinds", this.#kinds);
    const classes = body.choice("classes", this.#header.classes);
    const schema = body.choice("columns", this.#schemas);
    const { fingerprints: stored = [] } = this.#header;
    const place = this.isFormat1 ? 0 : body.below("fingerprints", stored.length + 1);
    const model = kind.read({ classes, schema }, this);
    if (place > 0) fingerprints.set(model, stored[place - 1]);
    checkPart("kinds", model.kind === kind.name);
    checkPart("columns", model.schema === schema);
    if (--this.#depth === 0) checkPart("lengths", body.remaining === 0);
    Object.freeze(model);
    return model;
  }

  scaling(schema: Schema): Standardization | null {
    const { scalings } = this.#header;
    const place = this.body.below("scalings", scalings.length + 1) - 1;
    if (place < 0) return null;
    const restored = remember(this.#scalings, schema, () => new Map<number, Standardization>());
    return remember(restored, place, () => {
      this.visit(4 * schema.width);
      return restoreScaling(scalings[place], schema);
    });
  }

  value(): unknown {
    return this.body.choice("header values", this.#header.values);
  }

  builder(classCount: number): TreeBuilder {
    return remember(this.#builders, classCount, () => new TreeBuilder(classCount));
  }

  /**
   * Announces work on `count` shared classes or columns. A reference to a long list costs one byte,
   * so without this limit a small file could ask for any amount of time and memory.
   */
  visit(count: number): void {
    this.#visitsLeft -= count;
    if (this.#visitsLeft >= 0) return;
    throw new TreemootError(
      "The model has far more members × classes or columns than a file of its size can describe: " +
        `the limit is about ${FREE_VISITS}, and ${VISITS_PER_BYTE} more for each byte.`,
    );
  }
}
