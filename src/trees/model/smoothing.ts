import { TreemootError } from "../../core/errors.ts";
import type { FlatTree } from "./builder.ts";
import { isLeaf, KEY, keyOf } from "./nodes.ts";

/** A smoothed leaf lists every class, so its memory grows with their number. */
export const MOST_SMOOTHED_CLASSES = 100;

export function checkSmoothable(classCount: number): void {
  if (classCount <= MOST_SMOOTHED_CLASSES) return;
  throw new TreemootError(
    `leafSmoothing takes at most ${MOST_SMOOTHED_CLASSES} classes, but y has ${classCount}.`,
    { option: "leafSmoothing" },
  );
}

/**
 * Additive (Laplace) smoothing: each leaf answers as if it also held `added` rows of every class. A
 * leaf's evidence is its number of rows, since weights have no scale. No vote changes.
 */
export function smoothLeaves(tree: FlatTree, added: number, classCount: number): FlatTree {
  const { nodes, answers: observed, leafRows } = tree;
  const words = nodes.words.slice();
  // Pure leaves of one class go on sharing an answer if they are the same size.
  const keys = new Map<number, number>();
  const leaves: number[] = [];
  for (let node = 0; node < nodes.count; node++) {
    if (!isLeaf(nodes, node)) continue;
    const kind = leafRows[node] * observed.votes.length + keyOf(nodes, node);
    if (!keys.has(kind)) keys.set(kind, leaves.push(node) - 1);
    words[4 * node + KEY] = keys.get(kind) as number;
  }

  const observedKeys = Int32Array.from(leaves, (leaf) => keyOf(nodes, leaf));
  const values = new Float64Array(leaves.length * classCount);
  observedKeys.forEach((old, key) => {
    const rows = leafRows[leaves[key]];
    const total = rows + added * classCount;
    values.fill(added / total, key * classCount, (key + 1) * classCount);
    for (let entry = observed.starts[old]; entry < observed.starts[old + 1]; entry++) {
      values[key * classCount + observed.classes[entry]] += (observed.values[entry] * rows) / total;
    }
  });
  return {
    ...tree,
    nodes: { ...nodes, words, thresholds: new Float64Array(words.buffer) },
    answers: {
      starts: new Int32Array(leaves.length + 1).map((_, key) => key * classCount),
      classes: new Int32Array(values.length).map((_, entry) => entry % classCount),
      values,
      votes: observedKeys.map((old) => observed.votes[old]),
    },
    smoothing: { added, observed, observedKeys },
  };
}

/** Where a leaf's unsmoothed shares are: entries `start` up to `end` of `classes` and `values`. */
export function observedShares(
  { nodes, answers, smoothing }: FlatTree,
  leaf: number,
): { classes: Int32Array; values: Float64Array; start: number; end: number } {
  const { starts, classes, values } = smoothing?.observed ?? answers;
  const key = smoothing ? smoothing.observedKeys[keyOf(nodes, leaf)] : keyOf(nodes, leaf);
  return { classes, values, start: starts[key], end: starts[key + 1] };
}
