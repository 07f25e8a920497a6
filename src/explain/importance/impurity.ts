import { normalizeRows } from "../../core/arrays.ts";
import { TreemootError } from "../../core/errors.ts";
import type { Model } from "../../core/model.ts";
import { nameOf } from "../../core/data/schema.ts";
import { Committee } from "../../ensembles/committee.ts";
import { impurityGains } from "../../trees/model/importance.ts";
import { Tree } from "../../trees/model/tree.ts";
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
  forEachTree(adoptModel("impurityImportance", model), 1, (tree, weight) => {
    const shares = normalizeRows(impurityGains(tree), tree.schema.width);
    if (shares.some((share) => share > 0)) splitWeight += weight;
    shares.forEach((share, column) => {
      // By name, since the members of a joined committee may order their columns differently.
      const name = nameOf(tree.schema, column);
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

function forEachTree(
  model: Model,
  weight: number,
  visit: (tree: Tree, weight: number) => void,
): void {
  if (model instanceof Tree) return visit(model, weight);
  if (!(model instanceof Committee) || model.kind === "stacking") {
    throw new TreemootError(
      `impurityImportance needs trees, or committees of them, but found a ${model.kind} model. ` +
        "permutationImportance works on any model.",
    );
  }
  const shares = normalizeRows(model.panel.weights.slice(), model.members.length);
  model.panel.members.forEach((member, index) =>
    forEachTree(member, weight * shares[index], visit),
  );
}
