import { range } from "../../core/arrays.ts";
import { remember } from "../../core/data/dataset.ts";
import type { Rows } from "../../core/data/rows.ts";
import type { Schema } from "../../core/data/schema.ts";
import type { Model } from "../../core/model.ts";
import { isVote } from "../../evaluation/abilities.ts";
import { type Rankings, withRanks } from "../../trees/model/rankings.ts";
import { type Term, type TreeSet, treeSetOf } from "../../trees/model/tree-set.ts";
import { gameOf } from "./tree-game.ts";
import { addTreeValues } from "./tree-walk.ts";

/** The output's mean, and rows × columns of values. */
export interface Shares {
  readonly base: number;
  readonly values: Float64Array;
}

export type SummedTreeSet = Required<TreeSet>;

/** The model's scores as a sum of trees that test one column at a time, if they are one. */
export function treeSumOf(model: Model): SummedTreeSet | undefined {
  const set = treeSetOf(withoutThresholds(model));
  const isPlain = set?.sum && set.terms.every(({ tree }) => !tree.flat.nodes.scaling);
  return isPlain ? (set as SummedTreeSet) : undefined;
}

/** Thresholds move the predicted class alone, so the probabilities are those of a plainer model. */
function withoutThresholds(model: Model): Model {
  if (!isVote(model) || typeof model.combiner === "function") return model;
  const { combiner, panel, members } = model;
  const rule = typeof combiner === "string" ? { kind: combiner, of: undefined } : combiner;
  const { kind, of } = { of: undefined, ...rule };
  if (kind === "majority" || (of === "votes" && panel.link)) return model;
  if (of === "votes") return model.withCombiner("majority");
  const isLone = members.length === 1 && !panel.link && members[0].width === model.width;
  if (isLone) return withoutThresholds(members[0]);
  if (kind === "sumThreshold") return model.withCombiner("average");
  if (kind !== "classThresholds") return model;
  return model.withCombiner(of ?? (panel.link ? "majority" : "average"));
}

/** Explains Σ `signs[position]` × that score, before the link. */
export function exactShares(
  { terms, sum }: SummedTreeSet,
  { classes }: Model,
  signs: Float64Array,
  rows: Rows,
  inputs: Schema,
): Shares {
  const values = new Float64Array(rows.count * inputs.width);
  let base = signs.reduce((total, sign, at) => (sign ? total + sign * sum.offset[at] : total), 0);
  const signOf = new Map(classes.map((label, at) => [label, signs[at]]));
  const placings = new Map<Schema, Int32Array>();
  const ranked = new Map<Rankings, Float64Array>();
  const tableOf = ({ tree: { schema }, rankings }: Term): Float64Array => {
    const table = rows.encoded(schema);
    return rankings
      ? remember(ranked, rankings, () => withRanks(table, schema.width, rankings))
      : table;
  };
  for (const term of terms) {
    const { tree, weight, output } = term;
    if (weight === 0 || (typeof output === "number" && signs[output] === 0)) continue;
    const { schema } = tree;
    const outputOfKey = outputsOf(
      term,
      signs,
      (label) => signOf.get(tree.classes[label]) as number,
    );
    const game = gameOf(tree.flat, (key) => weight * outputOfKey(key));
    base += game.mean;
    addTreeValues(game, {
      rowCount: rows.count,
      table: tableOf(term),
      width: schema.width,
      values,
      valueWidth: inputs.width,
      places: remember(placings, schema, () => placesOf(schema, inputs)),
    });
  }
  return { base, values };
}

/** `signOf` takes a class as the tree numbers it. */
export function outputsOf(
  { tree, output }: Term,
  signs: Float64Array,
  signOf: (label: number) => number,
): (key: number) => number {
  const { starts, classes, values, votes } = tree.flat.answers;
  if (typeof output === "number") return (key) => signs[output] * values[key];
  if (output === "vote") return (key) => signOf(votes[key]);
  return (key) => {
    let total = 0;
    for (let entry = starts[key]; entry < starts[key + 1]; entry++) {
      total += signOf(classes[entry]) * values[entry];
    }
    return total;
  };
}

/** The members of a joined committee may order their columns differently, or read only some. */
function placesOf(own: Schema, inputs: Schema): Int32Array {
  if (!own.isNamed || !inputs.isNamed) return range(own.width);
  return Int32Array.from(own.names, (name) => inputs.positions.get(name) as number);
}
