import type { FlatTree } from "./builder.ts";
import { isLeaf, keyOf, leftOf } from "./nodes.ts";
import { observedShares } from "./smoothing.ts";
import type { CriterionName } from "../options.ts";

/** The training rows that reached a node. */
export interface NodeSummary {
  readonly rows: number;
  readonly weight: number;
  /** For regression. */
  readonly mean: number;
  /** For classification: the weight of each class present, by position. */
  readonly classWeights: ReadonlyMap<number, number>;
  /** The fall in weight × impurity that its split brings; 0 for a leaf. */
  readonly gain: number;
}

/** Every node's summary, added up from the leaves, which are all that a tree keeps. */
export function summarize(tree: FlatTree, criterion: CriterionName): NodeSummary[] {
  const { nodes } = tree;
  const summaries = new Array<NodeSummary>(nodes.count);
  for (let node = nodes.count - 1; node >= 0; node--) {
    const left = leftOf(nodes, node);
    summaries[node] = isLeaf(nodes, node)
      ? summarizeLeaf(tree, node, criterion)
      : join(summaries[left], summaries[left + 1], criterion);
  }
  return summaries;
}

const NO_CLASSES: ReadonlyMap<number, number> = /* @__PURE__ */ new Map();

function summarizeLeaf(tree: FlatTree, leaf: number, criterion: CriterionName): NodeSummary {
  const rows = tree.leafRows[leaf];
  const weight = tree.leafWeights[leaf];
  if (criterion === "squaredError") {
    const mean = tree.answers.values[keyOf(tree.nodes, leaf)];
    return { rows, weight, mean, classWeights: NO_CLASSES, gain: 0 };
  }
  const classWeights = new Map<number, number>();
  const { classes, values, start, end } = observedShares(tree, leaf);
  for (let entry = start; entry < end; entry++) {
    classWeights.set(classes[entry], values[entry] * weight);
  }
  return { rows, weight, mean: NaN, classWeights, gain: 0 };
}

function join(left: NodeSummary, right: NodeSummary, criterion: CriterionName): NodeSummary {
  const rows = left.rows + right.rows;
  const weight = left.weight + right.weight;
  if (criterion === "squaredError") {
    const step = right.mean - left.mean;
    const share = right.weight / weight;
    const gain = left.weight * share * step * step;
    return { rows, weight, mean: left.mean + share * step, classWeights: NO_CLASSES, gain };
  }
  const classWeights = new Map(left.classWeights);
  for (const [label, added] of right.classWeights) {
    classWeights.set(label, (classWeights.get(label) ?? 0) + added);
  }
  const parent = { rows, weight, mean: NaN, classWeights, gain: 0 };
  const gain = riskOf(parent, criterion) - riskOf(left, criterion) - riskOf(right, criterion);
  parent.gain = Math.max(gain, 0);
  return parent;
}

/** Weight × impurity. */
function riskOf({ classWeights, weight }: NodeSummary, criterion: CriterionName): number {
  let risk = 0;
  for (const classWeight of classWeights.values()) {
    const share = classWeight / weight;
    if (share > 0) risk += classWeight * (criterion === "gini" ? 1 - share : -Math.log2(share));
  }
  return risk;
}
