import { isLeaf, keyOf, leftOf, testOf } from "../../trees/model/nodes.ts";
import type { FlatTree } from "../../trees/model/builder.ts";

/** What the Shapley values of one tree need to know of it, whatever the row. */
export interface TreeGame {
  readonly flat: FlatTree;
  /** By node: the output, where all the leaves below agree, and otherwise NaN. Such a node is a leaf here. */
  readonly outputs: Float64Array;
  /** By node: its share of its parent's training weight. */
  readonly shares: Float64Array;
  /** By split: the column that it tests. */
  readonly columns: Int32Array;
  /** By split: the product of the shares of the steps above it that tested the same column. */
  readonly covers: Float64Array;
  /** By split: the last of those steps, as 2 × its depth + its side, or −1. */
  readonly earlier: Int32Array;
  /** The splits, depth first. Each is listed on the way down, and as ~node on the way up. */
  readonly tour: readonly number[];
  /** The output's mean over the training rows. */
  readonly mean: number;
  /** The most splits, and the most distinct columns, on a path. */
  readonly depth: number;
  readonly breadth: number;
}

export function gameOf(flat: FlatTree, outputOfKey: (key: number) => number): TreeGame {
  const { nodes } = flat;
  const outputs = new Float64Array(nodes.count);
  const shares = new Float64Array(nodes.count);
  const weights = flat.leafWeights.slice();
  const means = new Float64Array(nodes.count);
  for (let node = nodes.count - 1; node >= 0; node--) {
    if (isLeaf(nodes, node)) {
      means[node] = outputs[node] = outputOfKey(keyOf(nodes, node));
      continue;
    }
    const left = leftOf(nodes, node);
    weights[node] = weights[left] + weights[left + 1];
    shares[left] = weights[node] > 0 ? weights[left] / weights[node] : 0.5;
    shares[left + 1] = 1 - shares[left];
    outputs[node] = outputs[left] === outputs[left + 1] ? outputs[left] : NaN;
    means[node] = means[left + 1] + shares[left] * (means[left] - means[left + 1]);
  }
  return { flat, outputs, shares, mean: means[0], ...tourOf(flat, outputs, shares) };
}

/** A loop with its own stack, since a tree may be deeper than the engine's. */
function tourOf(
  { nodes }: FlatTree,
  outputs: Float64Array,
  shares: Float64Array,
): Pick<TreeGame, "columns" | "covers" | "earlier" | "tour" | "depth" | "breadth"> {
  const columns = new Int32Array(nodes.count);
  const covers = new Float64Array(nodes.count);
  const earlier = new Int32Array(nodes.count);
  const tour: number[] = [];
  const path: number[] = [];
  /** For each column on the path, the depth of its last split. */
  const lastDepths = new Map<number, number>();
  let [depth, breadth] = [0, 0];
  for (const pending = [0]; pending.length > 0;) {
    const node = pending.pop() as number;
    if (node < 0) {
      tour.push(node);
      path.pop();
      if (earlier[~node] < 0) lastDepths.delete(columns[~node]);
      else lastDepths.set(columns[~node], earlier[~node] >> 1);
    } else if (Number.isNaN(outputs[node])) {
      tour.push(node);
      path.push(node);
      columns[node] = (testOf(nodes, node) as { column: number }).column;
      const last = lastDepths.get(columns[node]);
      earlier[node] =
        last === undefined ? -1 : 2 * last + path[last + 1] - leftOf(nodes, path[last]);
      covers[node] = last === undefined ? 1 : covers[path[last]] * shares[path[last + 1]];
      lastDepths.set(columns[node], path.length - 1);
      depth = Math.max(depth, path.length);
      breadth = Math.max(breadth, lastDepths.size);
      pending.push(~node, leftOf(nodes, node) + 1, leftOf(nodes, node));
    }
  }
  return { columns, covers, earlier, tour, depth, breadth };
}
