import { hashRows, type Labelled } from "../core/fingerprint.ts";
import { hashNumbers, hashText } from "../core/hash.ts";
import type { Label, Targets } from "../core/data/labels.ts";
import type { Model, Panel } from "../core/model.ts";
import type { Schema } from "../core/data/schema.ts";
import type { Bags } from "./bags.ts";
import type { Combiner } from "./combiners/combiner.ts";
import { Committee } from "./committee.ts";

/** A committee whose members each trained on a random bag of rows: bagging, or a forest. */
export class BaggedModel<T extends Label = Label, M extends Model<T> = Model<T>> extends Committee<
  T,
  M
> {
  override readonly kind = "bagging";
  /** @internal */
  readonly bags: Bags;
  /** Recognises the training data, without holding any of it. @internal */
  readonly fingerprint: number;

  /** @internal */
  constructor(panel: Panel<T>, combiner: Combiner, bags: Bags, fingerprint: number) {
    super(panel, combiner);
    this.bags = bags;
    this.fingerprint = fingerprint;
  }

  /** @internal */
  protected override remake(panel: Panel<T>, combiner: Combiner): BaggedModel<T, M> {
    return new BaggedModel(panel, combiner, this.bags, this.fingerprint);
  }
}

/** A 32-bit hash of the inputs and targets, in their order, whichever form they came in. */
export function fingerprintOf(data: Labelled, schema: Schema | undefined): number {
  const hash = hashTargets(data.targets);
  return schema ? hashNumbers(hashRows(data, schema), hash) : hash;
}

/** Whether `model` was trained on just these rows, in this order. */
export function wasTrainedOn(model: BaggedModel, data: Labelled): boolean {
  const { bags, schema, fingerprint } = model;
  if (data.rows.count !== bags.rowCount) return false;
  if (fingerprintOf(data, schema) === fingerprint) return true;
  // A model from a file of format 1 has a hash of the cells themselves.
  return (
    !!schema && hashNumbers(data.rows.encoded(schema), hashTargets(data.targets)) === fingerprint
  );
}

function hashTargets({ values, classes }: Targets): number {
  return hashNumbers(values, hashText(JSON.stringify(classes)));
}
