import { remember } from "../core/data/dataset.ts";
import { show, TreemootError } from "../core/errors.ts";
import { fingerprints } from "../core/fingerprint.ts";
import type { Model, ModelLike } from "../core/model.ts";
import type { Standardization } from "../trees/model/combination.ts";
import { ByteWriter } from "./byte-writer.ts";
import { checkModelDepth, type Contents } from "./container.ts";
import { storeScaling, storeSchema } from "./header.ts";
import { toJson } from "./json.ts";

export interface KindWriter {
  readonly name: string;
  write(model: Model, writer: ModelWriter): void;
}

/** One list in the header. Equal items share a place, whether or not they are one object. */
class HeaderList {
  readonly #byText = new Map<string, number>();
  readonly #byObject = new Map<unknown, number>();

  placeOf<Item>(item: Item, store: (item: Item) => unknown = (same) => same): number {
    return remember(this.#byObject, item, () =>
      remember(this.#byText, JSON.stringify(store(item)), () => this.#byText.size),
    );
  }

  toString(): string {
    return `[${[...this.#byText.keys()].join(",")}]`;
  }
}

/** Writes one model, and all the models inside it. */
export class ModelWriter {
  readonly body = new ByteWriter();
  /** Users' combiner functions, numbered as they are met. */
  readonly functions = new Map<unknown, number>();
  readonly saveModel: ((model: ModelLike) => unknown) | undefined;
  /** The classes and columns of every model written, added up. */
  references = 0;
  readonly #classes = new HeaderList();
  readonly #schemas = new HeaderList();
  readonly #scalings = new HeaderList();
  readonly #values = new HeaderList();
  readonly #fingerprints = new HeaderList();
  readonly #kinds: readonly KindWriter[];
  #depth = 0;

  constructor(kinds: readonly KindWriter[], saveModel?: (model: ModelLike) => unknown) {
    this.#kinds = kinds;
    this.saveModel = saveModel;
  }

  model(model: Model): void {
    const code = this.#kinds.findIndex(({ name }) => name === model.kind);
    if (code < 0) throw new TreemootError(`A model of kind ${show(model.kind)} cannot be stored.`);
    checkModelDepth(++this.#depth);
    this.references += model.width + model.columns.length;
    this.body.count(code);
    this.body.count(this.#classes.placeOf(model.classes));
    this.body.count(model.schema ? 1 + this.#schemas.placeOf(model.schema, storeSchema) : 0);
    const fingerprint = fingerprints.get(model);
    this.body.count(fingerprint ? 1 + this.#fingerprints.placeOf(fingerprint) : 0);
    this.#kinds[code].write(model, this);
    this.#depth--;
  }

  scaling(scaling: Standardization | null): void {
    this.body.count(scaling ? 1 + this.#scalings.placeOf(scaling, storeScaling) : 0);
  }

  /** Any JSON value. `place` names it in errors. */
  value(value: unknown, place: string): void {
    this.body.count(this.#values.placeOf(JSON.parse(toJson(value, place))));
  }

  finish(metadata?: unknown): Contents {
    const fields = [
      `"classes":${this.#classes}`,
      `"schemas":${this.#schemas}`,
      `"scalings":${this.#scalings}`,
      `"values":${this.#values}`,
      `"fingerprints":${this.#fingerprints}`,
    ];
    if (metadata !== undefined)
      fields.push(`"metadata":${toJson(metadata, "serialize: metadata")}`);
    return { header: `{${fields.join(",")}}`, body: this.body.finish() };
  }
}
