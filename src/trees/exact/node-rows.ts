import { work } from "./workspace.ts";

export const NO_AXIS = -1;

/** The totals of the node being split. Its rows are gathered side by side in the workspace. */
export const node = {
  /** Where its rows begin among the tree's. */
  start: 0,
  size: 0,
  weight: NaN,
  /** Classification: how many classes it holds. */
  classCount: 0,
  /** Regression: the mean, and a size that no target's error exceeds. Errors are in units of it. */
  mean: NaN,
  spread: NaN,
  /** Regression: the mean less the first target, which a large offset leaves precise. */
  meanOffset: NaN,
  /** Regression: the weighted sum of squared errors, and a bound on any one error. */
  squaredError: NaN,
  largestError: NaN,
  /** Whose codes `work.codes` holds: a column, −2 or −3 for a computed axis, or `NO_AXIS`. */
  loadedAxis: 0,
  isNumbered: false,
};

/** The numbers given to the rows of the last node to be numbered. */
const numbers = { first: 1, end: 1 };

/**
 * Gives the node's rows consecutive `work.rowNumbers`, and returns the first. All other rows have
 * lower ones, so none need be cleared.
 */
export function numberRows(): number {
  if (node.isNumbered) return numbers.first;
  const { rows, rowNumbers } = work;
  const { size } = node;
  if (numbers.end + size >= 2 ** 30) {
    rowNumbers.fill(0);
    numbers.end = 1;
  }
  const first = (numbers.first = numbers.end);
  for (let position = 0; position < size; position++) rowNumbers[rows[position]] = first + position;
  numbers.end += size;
  node.isNumbered = true;
  return first;
}

/** So few rows are sorted, not binned, and a loose bound on their errors costs nothing. */
const FEW_ROWS = 48;

/** Makes the tree's rows from `start` up to `end` the node. Returns whether it has several classes. */
export function loadClasses(start: number, end: number): boolean {
  if (!loadTwoClasses(start, end)) loadManyClasses(start, end);
  setRange(start, end - start);
  return node.classCount > 1;
}

/** Most nodes have at most two classes, whose totals stay in registers. Returns false at a third. */
function loadTwoClasses(start: number, end: number): boolean {
  const { treeRows, treeWeights, treeTargets, rows, weights, targets } = work;
  const { slots, classes, classWeights, residuals } = work;
  const first = treeTargets[start] | 0;
  // The bits in which the second class differs from the first.
  let difference = 0;
  let firstWeight = 0;
  let secondWeight = 0;
  for (let position = 0, at = start; at < end; position = (position + 1) | 0, at++) {
    const own = (targets[position] = treeTargets[at]) ^ first;
    const slot = ((0 - own) | 0) >>> 31;
    if (own !== (difference & (0 - slot))) {
      if (difference !== 0) return false;
      difference = own;
    }
    const weight = (weights[position] = treeWeights[at]);
    const residual = (residuals[position] = weight * slot);
    rows[position] = treeRows[at];
    slots[position] = slot;
    firstWeight += weight - residual;
    secondWeight += residual;
  }
  classes[0] = first;
  classes[1] = first ^ difference;
  classWeights[0] = firstWeight;
  classWeights[1] = secondWeight;
  node.weight = firstWeight + secondWeight;
  node.classCount = difference === 0 ? 1 : 2;
  return true;
}

function loadManyClasses(start: number, end: number): void {
  const { treeRows, treeWeights, treeTargets, rows, weights, targets } = work;
  const { slots, classes, classWeights, slotOfClass, tallies } = work;
  const size = end - start;
  let classCount = 0;
  for (let position = 0, at = start; position < size; position++, at = (at + 1) | 0) {
    const label = (targets[position] = treeTargets[at]) | 0;
    let slot = slotOfClass[label];
    if (slot < 0) {
      slot = slotOfClass[label] = classCount++;
      classes[slot] = label;
    }
    rows[position] = treeRows[at];
    slots[position] = slot;
    tallies[(slot << 2) | (position & 3)] += weights[position] = treeWeights[at];
  }
  let total = 0;
  for (let slot = 0; slot < classCount; slot++) {
    total += classWeights[slot] = takeTally(slot);
    slotOfClass[classes[slot]] = -1;
  }
  node.weight = total;
  node.classCount = classCount;
}

/** The sum of a slot's four `work.tallies`, which it clears. */
export function takeTally(slot: number): number {
  const { tallies } = work;
  const at = slot << 2;
  const total = tallies[at] + tallies[at | 1] + tallies[at | 2] + tallies[at | 3];
  tallies[at] = tallies[at | 1] = tallies[at | 2] = tallies[at | 3] = 0;
  return total;
}

/** Makes the tree's rows from `start` up to `end` the node. Returns whether its targets differ. */
export function loadQuantities(start: number, end: number): boolean {
  const { treeRows, treeWeights, treeTargets, rows, weights, targets, residuals } = work;
  const size = end - start;
  // Measuring from the first target keeps a pure node's mean exact, and a large offset harmless.
  const origin = treeTargets[start];
  let total = 0;
  let offsetSum = 0;
  let spread = 0;
  for (let position = 0, at = start; position < size; position++, at = (at + 1) | 0) {
    const weight = (weights[position] = treeWeights[at]);
    const offset = (targets[position] = treeTargets[at]) - origin;
    rows[position] = treeRows[at];
    total += weight;
    offsetSum += weight * offset;
    spread += Math.abs(offset);
  }
  const meanOffset = offsetSum / total;
  setRange(start, size);
  node.weight = total;
  node.classCount = 0;
  node.mean = origin + meanOffset;
  node.meanOffset = meanOffset;
  node.spread = spread;
  if (spread === 0) return false;

  let squaredError = 0;
  let largest = 0;
  for (let position = 0; position < size; position++) {
    const error = (targets[position] - origin - meanOffset) / spread;
    const residual = (residuals[position] = weights[position] * error);
    squaredError += residual * error;
    if (size > FEW_ROWS && Math.abs(error) > largest) largest = Math.abs(error);
  }
  node.squaredError = squaredError;
  node.largestError = largest || 1;
  return true;
}

/** Loops that take four rows a turn run past the node's end, where the first row is repeated with no weight. */
function setRange(start: number, size: number): void {
  const { rows, weights, residuals } = work;
  weights[size] = weights[size + 1] = weights[size + 2] = 0;
  residuals[size] = residuals[size + 1] = residuals[size + 2] = 0;
  rows[size] = rows[size + 1] = rows[size + 2] = rows[0];
  node.start = start;
  node.size = size;
  node.isNumbered = false;
  node.loadedAxis = NO_AXIS;
}
