import type { Label } from "../../core/data/labels.ts";
import type { Panel } from "../../core/panel.ts";
import type { Combiner } from "../combiners/combiner.ts";
import { Committee } from "../committee.ts";

/**
 * Why boosting ended: it ran all `nEstimators` rounds, or the next member's error was at or above
 * chance. Only a model from a file in format 1 can have stopped at a perfect member.
 */
export type StopReason = "completed" | "perfectMember" | "noBetterThanChance";

export interface BoostingRecord {
  readonly errors: readonly number[];
  readonly stopReason: StopReason;
}

/** The committee that AdaBoost builds. Its `weights` are the members' amounts of say. */
export class BoostedModel<T extends Label = Label> extends Committee<T> {
  override readonly kind = "adaBoost";
  /** Each member's weighted training error, in its own round. */
  readonly errors: readonly number[];
  readonly stopReason: StopReason;

  /** @internal */
  constructor(panel: Panel<T>, combiner: Combiner, record: BoostingRecord) {
    super(panel, combiner);
    this.errors = Object.freeze([...record.errors]);
    this.stopReason = record.stopReason;
  }

  /** @internal */
  protected override remake(panel: Panel<T>, combiner: Combiner): BoostedModel<T> {
    const count = panel.members.length;
    return new BoostedModel(panel, combiner, {
      errors: this.errors.slice(0, count),
      stopReason: count < this.members.length ? "completed" : this.stopReason,
    });
  }
}
