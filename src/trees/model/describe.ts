import { TreemootError } from "../../core/errors.ts";
import type { Label } from "../../core/data/labels.ts";
import type { Model } from "../../core/model.ts";
import { nameOf, type Schema } from "../../core/data/schema.ts";
import { factorOf, isFlagged, type Standardization } from "./combination.ts";
import { isLeaf, keyOf, leftOf, type Test, testOf } from "./nodes.ts";
import { summarize } from "./summary.ts";
import { Tree } from "./tree.ts";

/** One node of a tree, for reading or drawing. */
export interface TreeNode<T extends Label = Label> {
  /** The splits above it. */
  readonly depth: number;
  /** What sends a row here from its parent, such as `age <= 30.5`; `null` for the root. */
  readonly condition: string | null;
  /** The number and the weight of the training rows that reached it. */
  readonly rows: number;
  readonly weight: number;
  /** What it predicts, or would as a leaf. */
  readonly prediction: T;
  /** For classification, the share of each class that reached it. */
  readonly shares: ReadonlyMap<T, number>;
  /** For a split, its children's places in the list: left, then right. */
  readonly children: readonly number[];
}

/** Every node with its condition and its training statistics. A parent comes before its children. */
export function treeNodes<T extends Label>(tree: Model<T>): TreeNode<T>[] {
  if (!(tree instanceof Tree))
    throw new TreemootError(
      "Only a single tree can be read as nodes, rules or a graph, such as forest.members[0].",
    );
  const { classes, flat, task } = tree;
  const { nodes, answers } = flat;
  const depths = new Int32Array(nodes.count);
  const conditions = new Array<string | null>(nodes.count).fill(null);
  return summarize(flat, tree.criterion).map(({ rows, weight, mean, classWeights }, node) => {
    const left = leftOf(nodes, node);
    const children = isLeaf(nodes, node) ? [] : [left, left + 1];
    children.forEach((child, side) => {
      depths[child] = depths[node] + 1;
      conditions[child] = conditionOf(testOf(nodes, node), side === 1, tree.schema, nodes.scaling);
    });
    const present = [...classWeights].sort(([a], [b]) => a - b);
    const shares = new Map(present.map(([label, own]) => [classes[label], own / weight]));
    let prediction = mean as T;
    if (task === "classification") {
      const [heaviest] = present.reduce((best, entry) => (entry[1] > best[1] ? entry : best));
      prediction = classes[children.length > 0 ? heaviest : answers.votes[keyOf(nodes, node)]];
    }
    return {
      depth: depths[node],
      condition: conditions[node],
      rows,
      weight,
      prediction,
      shares,
      children,
    };
  });
}

/** Numbers are printed in full, so that a printed rule routes every row as `predict` does. */
function conditionOf(
  test: Test,
  isRight: boolean,
  schema: Schema,
  scaling: Standardization | null,
): string {
  const comparison = isRight ? ">" : "<=";
  if (test.kind === "combination") {
    return `${combinationText(test.terms, schema, scaling as Standardization)} ${comparison} ${test.threshold}`;
  }
  const name = nameText(schema, test.column);
  if (test.kind === "subset") {
    const listed = categoriesText(schema, test.column, Array.from(test.categories));
    return `${name} ${isRight === test.listedGoRight ? "in" : "not in"} {${listed}}`;
  }
  if (test.threshold === -Infinity) return `${name} is ${isRight ? "not missing" : "missing"}`;
  const missing = isRight === test.missingGoesRight ? " or missing" : "";
  const isDate = schema.columns[test.column].type === "date";
  return `${name} ${comparison} ${isDate ? dateText(test.threshold) : test.threshold}${missing}`;
}

/** Dates are whole milliseconds, so rounding down sends each the same way. */
function dateText(time: number): string {
  const date = new Date(Math.floor(time));
  if (Number.isNaN(date.getTime())) return `${time}`;
  return date.toISOString().replace(".000Z", "Z").replace("T00:00:00Z", "");
}

function combinationText(
  terms: ArrayLike<number>,
  schema: Schema,
  scaling: Standardization,
): string {
  const parts: string[] = [];
  for (let term = 0; term < terms.length; term += 2) {
    const [column, coefficient] = [terms[term], terms[term + 1]];
    const name = nameText(schema, column);
    const { categories } = schema.columns[column];
    if (categories) {
      const flagged = [...categories.keys()].filter((category) => isFlagged(category, coefficient));
      const missing = isFlagged(-1, coefficient) ? " or missing" : "";
      const flag = `${name} in {${categoriesText(schema, column, flagged)}}${missing}`;
      parts.push(`${factorOf(coefficient, 1)} * (${flag})`);
    } else {
      const centre = scaling.centres[column];
      const centred = `${name} ${centre < 0 ? "+" : "-"} ${Math.abs(centre)}`;
      parts.push(`${factorOf(coefficient, scaling.scales[column])} * (${centred})`);
    }
  }
  return parts.join(" + ");
}

/** A name that could be read as part of a rule is quoted. */
function nameText(schema: Schema, column: number): string {
  const name = nameOf(schema, column);
  return /^[\p{L}\p{N}_.-]+$/u.test(name) ? name : JSON.stringify(name);
}

function categoriesText(schema: Schema, column: number, positions: number[]): string {
  const categories = schema.columns[column].categories ?? [];
  return positions.map((position) => JSON.stringify(categories[position])).join(", ");
}
