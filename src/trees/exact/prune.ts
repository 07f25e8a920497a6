import { type FlatTree, TreeBuilder } from "../model/builder.ts";
import { isLeaf, leftOf } from "../model/nodes.ts";
import type { CriterionName } from "../options.ts";
import { summarize } from "../model/summary.ts";

/**
 * Minimal cost-complexity pruning (Breiman and others, 1984): the smallest subtree that minimises
 * impurity + `alpha` × leaves. A branch stays if its splits together gain more than they cost.
 */
export function prune(
  tree: FlatTree,
  alpha: number,
  criterion: CriterionName,
  classCount: number,
): FlatTree {
  const { nodes } = tree;
  const summaries = summarize(tree, criterion);
  const price = alpha * summaries[0].weight;
  const profits = new Float64Array(nodes.count);
  for (let node = nodes.count - 1; node >= 0; node--) {
    if (isLeaf(nodes, node)) continue;
    const left = leftOf(nodes, node);
    profits[node] = Math.max(0, summaries[node].gain - price + profits[left] + profits[left + 1]);
  }

  const builder = new TreeBuilder(classCount);
  const stack = [{ node: 0, copy: 0 }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, copy } = next;
    if (profits[node] > price * 1e-12) {
      const left = leftOf(nodes, node);
      const leftCopy = builder.copySplit(copy, nodes.words, node);
      stack.push({ node: left + 1, copy: leftCopy + 1 }, { node: left, copy: leftCopy });
    } else {
      const { rows, weight, mean, classWeights } = summaries[node];
      builder.leaf(
        copy,
        { size: rows, weight, mean, classCount: classWeights.size },
        {
          classes: Int32Array.from(classWeights.keys()),
          classWeights: Float64Array.from(classWeights.values()),
        },
      );
    }
  }
  // The copied splits still refer to the original's tests.
  const pruned = builder.finish(nodes.scaling);
  return { ...pruned, nodes: { ...pruned.nodes, tests: nodes.tests, hasMasks: nodes.hasMasks } };
}
