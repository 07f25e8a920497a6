import { range } from "../core/arrays.ts";
import type { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import type { Model } from "../core/model.ts";
import { childOf, isLeaf, keyOf, leftOf, type Nodes, testOf } from "../trees/model/nodes.ts";
import { outputsOf, treeSumOf } from "./shapley/exact.ts";

/**
 * For a sum of trees, the mean output over `rows` at each of `points`, which give a cell for each of
 * `columns`. The rows and the points go down a tree together, and each split parts one or the other, so
 * no pair of them is predicted. `undefined` for any other model.
 */
export function meansOfTrees(
  model: Model,
  output: number,
  rows: Rows,
  inputs: Schema,
  columns: readonly number[],
  points: readonly (readonly unknown[])[],
): number[] | undefined {
  const set = treeSumOf(model);
  const isPlain = set?.terms.every(({ tree, rankings }) => tree.schema === inputs && !rankings);
  if (set?.sum.link !== "identity" || !isPlain) return undefined;

  const table = rows.encoded(inputs);
  const settings = new Map(
    columns.map((column, at) => [
      column,
      Float64Array.from(points, (point) => inputs.encode(point[at], 0, column)),
    ]),
  );
  const signs = new Float64Array(model.width).fill(1, output, output + 1);
  const means = new Float64Array(points.length).fill(set.sum.offset[output]);
  for (const term of set.terms) {
    const { classes, flat } = term.tree;
    const { nodes } = flat;
    const outputOf = outputsOf(term, signs, (label) => +(classes[label] === model.classes[output]));
    const pending = [{ node: 0, ownRows: range(rows.count), ownPoints: range(points.length) }];
    for (let next; (next = pending.pop());) {
      const { node, ownRows, ownPoints } = next;
      if (ownRows.length === 0 || ownPoints.length === 0) continue;
      if (isLeaf(nodes, node)) {
        const share = term.weight * (ownRows.length / rows.count) * outputOf(keyOf(nodes, node));
        for (let at = 0; at < ownPoints.length; at++) means[ownPoints[at]] += share;
        continue;
      }
      const { column } = testOf(nodes, node) as { column: number };
      const setting = settings.get(column);
      const sides = setting
        ? part(nodes, node, ownPoints, setting, 1, -column)
        : part(nodes, node, ownRows, table, inputs.width, 0);
      sides.forEach((own, side) => {
        const child = leftOf(nodes, node) + side;
        pending.push({
          node: child,
          ownRows: setting ? ownRows : own,
          ownPoints: setting ? own : ownPoints,
        });
      });
    }
  }
  return Array.from(means);
}

/** Parts `items` in place by the split `node`. An item's row begins at `values[item * stride + shift]`. */
function part(
  nodes: Nodes,
  node: number,
  items: Int32Array,
  values: Float64Array,
  stride: number,
  shift: number,
): [left: Int32Array, right: Int32Array] {
  const right = leftOf(nodes, node) + 1;
  let leftCount = 0;
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    items[at] = items[leftCount];
    items[leftCount] = item;
    leftCount += right - childOf(nodes, node, values, item * stride + shift);
  }
  return [items.subarray(0, leftCount), items.subarray(leftCount)];
}
