import { softmaxRows } from "../../core/arrays.ts";
import type { Label } from "../../core/data/labels.ts";
import type { Description, Panel } from "../../core/model.ts";
import type { Link } from "../../core/voting/ballots.ts";
import { panelOf } from "../../core/voting/panel.ts";
import { joinTreeSets, type TreeSet } from "../../trees/model/tree-set.ts";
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
  /** The positions of the classes that had no weight. They get probability 0. */
  readonly absentClasses: readonly number[];
}

/** The committee that AdaBoost builds. Its `weights` are the members' amounts of say. */
export class BoostedModel<T extends Label = Label> extends Committee<T> {
  override readonly kind = "adaBoost";
  /** Each member's weighted training error, in its own round. */
  readonly errors: readonly number[];
  readonly stopReason: StopReason;
  /** @internal */
  readonly absentClasses: readonly number[];

  /** The weights of `panel` are the says. @internal */
  constructor(panel: Panel<T>, combiner: Combiner, record: BoostingRecord) {
    const { members, weights, classes } = panel;
    const link = linkOfSays(classes.length, record.absentClasses);
    super(panelOf(members, weights, { classes, link }), combiner);
    this.absentClasses = record.absentClasses;
    this.errors = Object.freeze([...record.errors]);
    this.stopReason = record.stopReason;
  }

  /** @internal */
  override treeSet(): TreeSet | undefined {
    const { combiner, width, panel } = this;
    if ((typeof combiner === "object" ? combiner.kind : combiner) !== "majority")
      return super.treeSet();
    const says = panel.weights.map((say) => 2 * say);
    const set = joinTreeSets(panel.members, says, { of: "votes", link: "softmax", width });
    for (const label of this.absentClasses) set?.sum?.offset.fill(-Infinity, label, label + 1);
    return set;
  }

  /** @internal */
  override describe(): Description {
    return { ...super.describe(), stopReason: this.stopReason };
  }

  /** @internal */
  protected override remake(panel: Panel<T>, combiner: Combiner): BoostedModel<T> {
    const count = panel.members.length;
    return new BoostedModel(panel, combiner, {
      absentClasses: this.absentClasses,
      errors: this.errors.slice(0, count),
      stopReason: count < this.members.length ? "completed" : this.stopReason,
    });
  }
}

/** Summed says are half log odds: p(c) ∝ exp(2 × the say for c). R2 takes the lower median. */
function linkOfSays(classCount: number, absentClasses: readonly number[]): Link {
  return {
    probabilities(tally) {
      for (let cell = 0; cell < tally.length; cell++) tally[cell] *= 2;
      for (const label of absentClasses) {
        for (let cell = label; cell < tally.length; cell += classCount) tally[cell] = -Infinity;
      }
      return softmaxRows(tally, classCount);
    },
    median: (lower) => lower,
  };
}
