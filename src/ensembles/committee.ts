import type { Scores } from "../core/voting/answers.ts";
import { filterIndices, moderate, normalizeRows, range } from "../core/arrays.ts";
import { checkWeights } from "../core/data/dataset.ts";
import { toPanel } from "../core/voting/join.ts";
import type { Label } from "../core/data/labels.ts";
import type { Description, Model, ModelLike, Panel } from "../core/model.ts";
import {
  checkOptions,
  checkValue,
  isList,
  type Rules,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { pickFrom, type Rows } from "../core/data/rows.ts";
import type { Combine } from "../core/voting/ballots.ts";
import { panelOf } from "../core/voting/panel.ts";
import {
  type EarlyVote,
  earlyVoteOf,
  FEWEST_EARLY_ROWS,
  UNDECIDED,
} from "../trees/model/early-vote.ts";
import { joinTreeSets, type TreeSet } from "../trees/model/tree-set.ts";
import {
  checkCombiner,
  type Combiner,
  combinerName,
  combinerRule,
  resolveCombiner,
} from "./combiners/combiner.ts";
import { Ensemble } from "./ensemble.ts";

/** An ensemble whose members' answers are merged by a combiner. `M` is the members' type. */
export class Committee<T extends Label = Label, M extends Model<T> = Model<T>> extends Ensemble<
  T,
  M
> {
  readonly kind: string = "committee";
  readonly combiner: Combiner;
  /** @internal */
  override readonly combine: Combine;
  /** Made on first use; false if this committee cannot stop a vote early. */
  #earlyVote: EarlyVote | false | undefined;

  /** @internal */
  constructor(panel: Panel<T>, combiner: Combiner) {
    super(panel);
    this.combiner = checkCombiner(combiner);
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
    const panel = panelOf(this.members.slice(0, count), weights, this.panel);
    return Object.freeze(this.remake(panel, this.combiner)) as this;
  }

  /** @internal */
  override describe(): Description {
    return { combiner: combinerName(this.combiner) };
  }

  /** @internal */
  score(block: Rows): Scores {
    return this.combine(this.panel.poll(block));
  }

  /** @internal */
  override decide(block: Rows): Scores {
    if (block.count < FEWEST_EARLY_ROWS) return this.score(block);
    this.#earlyVote ??= earlyVoteOf(this.treeSet(), this.classes.length) ?? false;
    if (!this.#earlyVote) return this.score(block);
    const votes = this.#earlyVote(block);
    // The combiner alone knows how to settle a tie.
    const close = filterIndices(range(block.count), (row) => votes[row] === UNDECIDED);
    if (close.length > 0) {
      this.score(pickFrom(block, close)).votes.forEach((vote, at) => (votes[close[at]] = vote));
    }
    return { values: new Float64Array(0), votes };
  }

  /** @internal */
  treeSet(): TreeSet | undefined {
    const { members, weights } = this.panel;
    const { combiner, width } = this;
    const rule = typeof combiner === "object" ? combiner.kind : combiner;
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
