import type { Scores } from "../core/answers.ts";
import { moderate, normalizeRows } from "../core/arrays.ts";
import { checkWeights } from "../core/data/dataset.ts";
import { toPanel } from "../core/join.ts";
import type { Label } from "../core/data/labels.ts";
import { Model, type ModelLike } from "../core/model.ts";
import {
  checkOptions,
  checkValue,
  isList,
  type Rules,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { Panel } from "../core/panel.ts";
import type { Rows } from "../core/data/rows.ts";
import { joinTreeSets, type TreeSet } from "../trees/model/tree-set.ts";
import {
  type Combine,
  type Combiner,
  combinerRule,
  resolveCombiner,
} from "./combiners/combiner.ts";
import { checkDepth } from "./nesting.ts";

/** A model that polls its members and merges their answers. `M` is the members' type. */
export class Committee<T extends Label = Label, M extends Model<T> = Model<T>> extends Model<T> {
  readonly kind: string = "committee";
  /** Each is a full model. */
  readonly members: readonly M[];
  /** How much each member counts. */
  readonly weights: readonly number[];
  readonly combiner: Combiner;
  /** @internal */
  readonly panel: Panel<T>;
  /** @internal */
  readonly combine: Combine;
  /** How many committees lie one inside another here, this one included. @internal */
  readonly nesting: number;

  /** @internal */
  constructor(panel: Panel<T>, combiner: Combiner) {
    super(panel);
    this.members = Object.freeze([...panel.members]) as readonly M[];
    this.weights = Object.freeze(Array.from(panel.weights));
    this.combiner = combiner;
    const inner = panel.members.reduce(
      (deepest, member) => Math.max(deepest, member instanceof Committee ? member.nesting : 0),
      0,
    );
    this.nesting = checkDepth("committee", inner + 1);
    this.panel = panel;
    this.combine = resolveCombiner(combiner, panel.classes);
  }

  /** The same members under another combiner, with no refit. */
  withCombiner(combiner: Combiner): this {
    checkValue("withCombiner: the combiner", combiner, combinerRule());
    return Object.freeze(this.remake(this.panel, combiner)) as this;
  }

  /** The first `count` members, under the same combiner. */
  take(count: number): this {
    checkValue("take: count", count, wholeNumber(1, this.members.length));

    const weights = checkWeights("take: weights", this.weights.slice(0, count), count);
    const panel = new Panel(this.members.slice(0, count), weights, this.panel);
    return Object.freeze(this.remake(panel, this.combiner)) as this;
  }

  /** @internal */
  override get blockSize(): number {
    return this.panel.blockSize;
  }

  /** @internal */
  score(block: Rows): Scores {
    return this.combine(this.panel.poll(block));
  }

  /** @internal */
  treeSet(): TreeSet | undefined {
    if (this.kind === "stacking") return undefined;
    const { members, weights, boosted, absentClasses } = this.panel;
    const { combiner, width } = this;
    const rule = typeof combiner === "object" ? combiner.kind : combiner;
    if (rule === "majority" && boosted) {
      const says = weights.map((say) => 2 * say);
      const set = joinTreeSets(members, says, { of: "votes", link: "softmax", width });
      for (const label of absentClasses) set?.sum?.offset.fill(-Infinity, label, label + 1);
      return set;
    }
    const isSum = rule === "average" || rule === "mean" || rule === "majority";
    const of = rule === "majority" ? "votes" : "scores";
    const shares = normalizeRows(moderate(weights).slice(), members.length);
    return joinTreeSets(members, shares, isSum ? { of, link: "identity", width } : undefined);
  }

  /** A model of this same kind, whose `panel` holds the first (or all) of its members. @internal */
  protected remake(panel: Panel<T>, combiner: Combiner): Committee<T, M> {
    return new Committee(panel, combiner);
  }
}

export interface CommitteeOptions {
  /** How much each model counts. By default they count alike. */
  readonly weights?: ArrayLike<number>;
  /** Default `"average"`. */
  readonly combiner?: Combiner;
}

export function committeeRules(): Rules<CommitteeOptions> {
  return { weights: satisfying("an array of numbers", isList), combiner: combinerRule() };
}

/**
 * Joins fitted models, ours or a user's own. The classes are the union of theirs, and a model gives
 * probability 0 to a class that it never saw.
 *
 * @example
 * committee([forest, boosted], { weights: [2, 1], combiner: "majority" }).predict(rows);
 */
export function committee<T extends Label>(
  models: readonly ModelLike<T>[],
  options: CommitteeOptions = {},
): Committee<T> {
  const { weights, combiner = "average" } = checkOptions("committee", options, committeeRules());
  const model = new Committee(toPanel("committee", { members: models, weights }), combiner);
  Object.freeze(model);
  return model;
}
