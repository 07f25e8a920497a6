import { normalizeRows } from "../../core/arrays.ts";
import { TreemootError } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import { nameOf } from "../../core/data/schema.ts";
import { impurityGains } from "../../trees/model/importance.ts";
import { type Term, treeSetOf } from "../../trees/model/tree-set.ts";
import { isVote } from "../../evaluation/abilities.ts";
import { adoptModel } from "../../evaluation/test-set.ts";
import { type Importance, rankImportances } from "./result.ts";

export interface ImpurityImportance {
  /** Most important first. They sum to 1, or are all 0 if no tree has a split that gains. */
  readonly importances: Importance[];
}

/**
 * Each column's share of the impurity that a tree's splits remove, averaged over the trees by their
 * weights. It needs no data, but it flatters columns with many distinct values, even ids: prefer
 * {@link permutationImportance}.
 *
 * @example
 * impurityImportance(forest).importances[0].name;
 */
export function impurityImportance(model: Model): ImpurityImportance {
  const columns = new Map<string, { column: number; mean: number; meanSquare: number }>();
  let splitWeight = 0;
  forEachVoter(adoptModel("impurityImportance", model), 1, (terms, weight) => {
    const { schema } = terms[0].tree;
    const shares = normalizeRows(summedGains(terms), schema.width);
    if (shares.some((share) => share > 0)) splitWeight += weight;
    shares.forEach((share, column) => {
      // By name, since the members of a joined committee may order their columns differently.
      const name = nameOf(schema, column);
      const sums = columns.get(name) ?? { column: columns.size, mean: 0, meanSquare: 0 };
      sums.mean += weight * share;
      sums.meanSquare += weight * share * share;
      columns.set(name, sums);
    });
  });
  const importances = Array.from(columns, ([name, { column, mean, meanSquare }]) => {
    const importance = mean / (splitWeight || 1);
    const deviation = Math.sqrt(Math.max(meanSquare / (splitWeight || 1) - importance ** 2, 0));
    return { column, name, importance, deviation };
  });
  return { importances: rankImportances(importances) };
}

/** Trees that add up, as in gradient boosting, count by what they gain: the late ones hardly at all. */
function summedGains(terms: readonly Term[]): Float64Array {
  const gains = new Float64Array(terms[0].tree.schema.width);
  for (const { tree, weight } of terms) {
    impurityGains(tree).forEach((gain, column) => (gains[column] += weight * weight * gain));
  }
  return gains;
}

/** Visits the trees of each model inside `model` that is not itself a vote, with its share of the say. */
function forEachVoter(
  model: Model,
  weight: number,
  visit: (terms: readonly Term[], weight: number) => void,
): void {
  if (model.baseModel) return forEachVoter(model.baseModel, weight, visit);
  if (isVote(model)) {
    const { members, weights } = model.panel;
    const shares = normalizeRows(weights.slice(), members.length);
    return members.forEach((member, at) => forEachVoter(member, weight * shares[at], visit));
  }
  const terms = treeSetOf(model)?.terms;
  if (!terms) {
    throw new TreemootError(
      `impurityImportance needs trees, or committees of them, but found a ${model.kind} model. ` +
        "permutationImportance works on any model.",
    );
  }
  if (terms.length > 0) visit(terms, weight);
}
