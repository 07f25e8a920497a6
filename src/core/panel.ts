import { moderate } from "./arrays.ts";
import type { Ballots } from "./ballots.ts";
import type { Label } from "./data/labels.ts";
import type { AskAll, Model } from "./model.ts";
import type { Rows } from "./data/rows.ts";
import type { Schema } from "./data/schema.ts";

/** A block's ballots hold at most about this many keys and probabilities. */
const MOST_ENTRIES = 2 ** 21;

/** Works out how to ask `members`, whose answers must number the classes as `classes` does. */
export type AskerOf = (members: readonly Model[], classes: readonly Label[]) => AskAll;

export interface PanelOptions<T extends Label> extends Partial<
  Pick<Ballots, "boosted" | "absentClasses">
> {
  /** It must include all of the members'. */
  readonly classes: readonly T[];
  /** Passed in, so that a forest's bundle holds only the way to ask trees. See `panelOf`. */
  readonly askerOf: AskerOf;
}

/** A committee's members and their weights, ready to be polled. It knows no combiner. */
export class Panel<T extends Label = Label> {
  readonly members: readonly Model<T>[];
  readonly weights: Float64Array;
  readonly boosted: boolean;
  readonly absentClasses: readonly number[];
  /** Empty for regression. */
  readonly classes: readonly T[];
  readonly askerOf: AskerOf;
  /** That of the first member to have one. */
  readonly schema: Schema | undefined;
  /** The most rows to poll at once. */
  readonly blockSize: number;
  readonly #ballotWeights: Float64Array;
  readonly #askAll: AskAll;

  constructor(
    members: readonly Model<T>[],
    weights: Float64Array,
    { boosted = false, absentClasses = [], classes, askerOf }: PanelOptions<T>,
  ) {
    this.members = [...members];
    this.weights = weights;
    this.#ballotWeights = boosted ? weights : moderate(weights);
    this.boosted = boosted;
    this.absentClasses = absentClasses;
    this.classes = classes;
    this.askerOf = askerOf;
    this.schema = members.find(({ schema }) => schema)?.schema;
    this.#askAll = askerOf(members, classes);
    const entries = members.reduce(
      (all, { kind, width }) => all + (kind === "tree" ? 1 : width),
      0,
    );
    this.blockSize = members.reduce(
      (size, member) => Math.min(size, member.blockSize),
      Math.ceil(MOST_ENTRIES / entries),
    );
  }

  /**
   * Asks every member about `block`. The caller owns the result. `preset` becomes its keys: where it
   * holds `ABSTAIN`, that member is not asked about that row.
   */
  poll(block: Rows, preset?: Int32Array): Ballots {
    const { members, boosted, classes, schema, absentClasses } = this;
    const weights = this.#ballotWeights;
    const rowCount = block.count;
    // The first member would otherwise be blamed for a bad row.
    if (schema) block.encoded(schema);
    const keys = preset ?? new Int32Array(members.length * rowCount);
    const answers = this.#askAll(block, keys, preset !== undefined);
    const inputs = { rows: block, schema };
    return {
      rowCount,
      classCount: classes.length,
      weights,
      boosted,
      absentClasses,
      keys,
      answers,
      inputs,
    };
  }
}
