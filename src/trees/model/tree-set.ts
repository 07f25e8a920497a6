import type { Model } from "../../core/model.ts";
import { Tree } from "./tree.ts";
import type { Rankings } from "./rankings.ts";

/** One tree of a model, and what it contributes. */
export interface Term {
  readonly tree: Tree;
  readonly weight: number;
  /**
   * A number: the leaf's value goes to the score of that position (0 for regression). `"shares"`: each
   * class gets its share of the leaf. `"vote"`: the leaf's class gets 1. The tree's classes may be only
   * some of the model's.
   */
  readonly output: number | "shares" | "vote";
  /** Where there are any, the tree reads its rows through `withRanks`. */
  readonly rankings?: Rankings;
}

/** What turns a prediction into the score that trees add up to. */
export type LinkName = "identity" | "log" | "logit" | "softmax";

/** A model's trees, for tools that read them, whatever kind of model it is. */
export interface TreeSet {
  readonly terms: readonly Term[];
  /**
   * Present if the model's scores are `link` undone on `offset` + Σ weight × output. A median of trees,
   * say, has terms but no sum.
   */
  readonly sum?: {
    readonly offset: Float64Array;
    readonly link: LinkName;
  };
}

/** The ability of a model that may consist of trees. */
interface HasTrees {
  treeSet?(): TreeSet | undefined;
}

/** The model's trees, or `undefined` if it is not made of trees alone. */
export function treeSetOf(model: Model): TreeSet | undefined {
  return model instanceof Tree ? setOfOne(model) : (model as Model & HasTrees).treeSet?.();
}

function setOfOne(tree: Tree): TreeSet {
  const output = tree.task === "regression" ? 0 : "shares";
  const sum = { offset: new Float64Array(tree.width), link: "identity" } as const;
  return { terms: [{ tree, weight: 1, output }], sum };
}

/**
 * The trees of `members`, each member's scaled by its weight. `combined` says how the whole adds up its
 * members' scores or votes, if it does. It has a sum only if each of those is itself a sum of terms.
 */
export function joinTreeSets(
  members: readonly Model[],
  weights: ArrayLike<number>,
  combined?: {
    readonly of: "scores" | "votes";
    readonly link: "identity" | "softmax";
    readonly width: number;
  },
): TreeSet | undefined {
  const terms: Term[] = [];
  const offset = new Float64Array(combined?.width ?? 0);
  let isSum = true;
  for (const [index, member] of members.entries()) {
    const own = treeSetOf(member);
    if (!own) return undefined;
    const isVote = combined?.of === "votes";
    // The vote of several trees together is no sum of theirs.
    isSum &&= own.sum?.link === "identity" && (!isVote || own.terms[0].tree === member);
    // Only a regressor has both an offset and no link.
    if (own.sum && offset.length === 1) offset[0] += weights[index] * own.sum.offset[0];
    for (const term of own.terms) {
      terms.push({
        ...term,
        weight: term.weight * weights[index],
        output: isVote && term.tree === member ? "vote" : term.output,
      });
    }
  }
  return combined && isSum ? { terms, sum: { offset, link: combined.link } } : { terms };
}
