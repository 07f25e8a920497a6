import { hashNumbers, hashText } from "../core/hash.ts";
import type { Label, Targets } from "../core/data/labels.ts";
import type { Model, Panel } from "../core/model.ts";
import type { Rows } from "../core/data/rows.ts";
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
export function fingerprintOf(rows: Rows, targets: Targets, schema: Schema | undefined): number {
  const hash = hashNumbers(targets.values, hashText(JSON.stringify(targets.classes)));
  return schema ? hashNumbers(rows.encoded(schema), hash) : hash;
}
