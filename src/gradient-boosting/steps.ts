import { filterIndices } from "../core/arrays.ts";
import type { FlatTree, TreeBuilder } from "../trees/model/builder.ts";
import type { Test } from "../trees/model/nodes.ts";
import type { Feature } from "./inputs/bins.ts";
import type { GrownNode } from "./growing/grower.ts";
import type { Loss } from "./losses/loss.ts";
import { type BoostingRows, joined } from "./rows.ts";
import type { LeafSplit, SplitRules } from "./growing/split.ts";
import { rowsOf, type Stretch, work } from "./workspace.ts";

export interface StepRules extends SplitRules {
  /** A node's step is drawn toward its parent's, which counts as this many rows. */
  readonly parentRows: number;
}

/** A grown tree, and by node the step that it takes and the training rows that take it. */
export interface SteppedTree {
  readonly nodes: readonly GrownNode[];
  readonly steps: readonly number[];
  /** By node, four sums over its training rows. */
  readonly sums: Float64Array;
}

const GRADIENT = 0;
const CURVATURE = 1;
const WEIGHT = 2;
const SIZE = 3;

/** Where a rare class has almost no curvature, Newton's step on its log would be vast. */
const LONGEST_LOG_STEP = 10;

/**
 * Writes each row's leaf to `work.leaves`, and finds each leaf's step from the true derivatives of all its
 * training rows, drawn or not.
 */
export function findSteps(
  nodes: readonly GrownNode[],
  output: number,
  loss: Loss,
  rules: StepRules,
): SteppedTree {
  const sums = sumLeaves(nodes, output * loss.rows.count, loss.rows);
  for (let at = sums.length - 1; at >= 0; at--) {
    const child = 4 * nodes[at >> 2].left + (at & 3);
    if (child > 3) sums[at] = sums[child] + sums[child + 4];
  }
  const steps = loss.bestStep
    ? robustSteps(nodes, sums, loss)
    : newtonSteps(nodes, sums, loss, rules);
  if (rules.directions.some(Boolean)) keepInOrder(nodes, steps, rules);
  return { nodes, steps, sums };
}

/** Row r's leaf goes to `work.leaves[first + r]`. */
function sumLeaves(
  nodes: readonly GrownNode[],
  first: number,
  { trainingCount, weights, isWeighted }: BoostingRows,
): Float64Array {
  const sums = new Float64Array(4 * nodes.length);
  nodes.forEach(({ left, rows, others }, node) => {
    if (left > 0) return;
    const size = mark(rows, node, first, trainingCount) + mark(others, node, first, trainingCount);
    sums[4 * node + SIZE] = size;
    if (!isWeighted) sums[4 * node + WEIGHT] = size;
  });
  const { byNode, leaves } = work;
  byNode.fill(0, 0, 2 * nodes.length);
  sumDerivatives(first, trainingCount);
  for (let node = 0; node < nodes.length; node++) {
    sums[4 * node + GRADIENT] = byNode[2 * node];
    sums[4 * node + CURVATURE] = byNode[2 * node + 1];
  }
  for (let row = 0; isWeighted && row < trainingCount; row++)
    sums[4 * leaves[first + row] + WEIGHT] += weights[row];
  return sums;
}

/** Returns how many of the rows are training rows. */
function mark({ start, end }: Stretch, leaf: number, first: number, trainingCount: number): number {
  const { lists, leaves } = work;
  let count = 0;
  for (let at = start; at < end; at++) {
    const row = lists[at];
    leaves[(first + row) | 0] = leaf;
    count = (count - ((row - trainingCount) >> 31)) | 0;
  }
  return count;
}

function sumDerivatives(first: number, trainingCount: number): void {
  const { gradients, curvatures, leaves, byNode } = work;
  for (let row = 0; row < trainingCount; row++) {
    const at = leaves[(first + row) | 0] << 1;
    byNode[at] += gradients[row];
    byNode[at | 1] += curvatures[row];
  }
}

function newtonSteps(
  nodes: readonly GrownNode[],
  sums: Float64Array,
  { link }: Loss,
  { l2Regularization, parentRows }: StepRules,
): number[] {
  const longest = link === "identity" ? Infinity : LONGEST_LOG_STEP;
  const steps = nodes.map((_, node) => {
    const step = -sums[4 * node + GRADIENT] / (sums[4 * node + CURVATURE] + l2Regularization);
    return clamp(step || 0, -longest, longest);
  });
  nodes.forEach(({ left }, node) => {
    for (let child = left; left > 0 && child < left + 2; child++) {
      steps[child] +=
        (parentRows / (parentRows + sums[4 * child + SIZE])) * (steps[node] - steps[child]);
    }
  });
  return steps;
}

/** A split's step is the mean of its children's. */
function robustSteps(nodes: readonly GrownNode[], sums: Float64Array, loss: Loss): number[] {
  const steps = nodes.map(() => 0);
  const isTraining = (row: number): boolean => row < loss.rows.trainingCount;
  const pull = (node: number): number => sums[4 * node + WEIGHT] * steps[node];
  for (let node = nodes.length - 1; node >= 0; node--) {
    const { left, rows, others } = nodes[node];
    steps[node] =
      left > 0
        ? (pull(left) + pull(left + 1)) / sums[4 * node + WEIGHT]
        : (loss.bestStep?.(
            joined(rowsOf(rows), filterIndices(rowsOf(others), isTraining)),
          ) as number);
  }
  return steps;
}

/** Below a split on a monotonic column, one side's steps stay under a middle value, and the other's over. */
function keepInOrder(
  nodes: readonly GrownNode[],
  steps: number[],
  { directions }: StepRules,
): void {
  const lows = nodes.map(() => -Infinity);
  const highs = nodes.map(() => Infinity);
  nodes.forEach(({ left, split }, node) => {
    steps[node] = clamp(steps[node], lows[node], highs[node]);
    if (left === 0) return;
    lows.fill(lows[node], left, left + 2);
    highs.fill(highs[node], left, left + 2);
    const { column, binCount } = split?.feature as Feature;
    const direction = directions[column];
    // A cut past the last bin leaves all the numbers on one side.
    if (direction === 0 || split?.cut === binCount - 1) return;
    const middle = clamp(steps[left] / 2 + steps[left + 1] / 2, lows[node], highs[node]);
    highs[left + +(direction < 0)] = lows[left + +(direction > 0)] = middle;
  });
}

/** The tree in the form that every model stores, with its steps times `rate`. */
export function store(
  { nodes, steps, sums }: SteppedTree,
  rate: number,
  builder: TreeBuilder,
): FlatTree {
  const places = new Int32Array(nodes.length);
  nodes.forEach(({ left, split }, node) => {
    if (left === 0) {
      const mean = rate * steps[node];
      builder.leaf(places[node], {
        mean,
        size: sums[4 * node + SIZE],
        weight: sums[4 * node + WEIGHT],
        classCount: 0,
      });
    } else {
      places[left] = builder.split(places[node], testOf(split as LeafSplit));
      places[left + 1] = places[left] + 1;
    }
  });
  return builder.finish(null);
}

function testOf({ feature, cut, missingGoesRight }: LeafSplit): Test {
  const { column, edges, categories } = feature as Feature;
  if (!categories) {
    return {
      kind: "threshold",
      column,
      threshold: edges[cut - 1] ?? Number.MAX_VALUE,
      missingGoesRight,
    };
  }
  const listed = categories.filter((_, index) => ((cut >> (index + 1)) & 1) !== (cut & 1));
  return { kind: "subset", column, categories: listed, listedGoRight: !missingGoesRight };
}

function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}
