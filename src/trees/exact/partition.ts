import { node } from "./node-rows.ts";
import { work } from "./workspace.ts";

/**
 * Writes the node's rows back among the tree's, keeping their order on each side: those with a loaded
 * code up to `cutCode` from `start` on, and the others from `middle` on.
 */
export function partition(
  cutCode: number,
  missingGoesRight: boolean,
  start: number,
  middle: number,
): void {
  const { treeRows, treeWeights, treeTargets, rows, weights, targets, codes } = work;
  // Taking 1 off in 16 bits turns the missing values' 0 into the highest code.
  const turn = missingGoesRight ? 1 : 0;
  const cut = (cutCode - turn) | 0;
  let left = start | 0;
  let right = middle | 0;
  for (let position = 0, { size } = node; position < size; position++) {
    // All ones if the row goes right, and otherwise 0.
    const goesRight = (cut - ((codes[position] - turn) & 0xffff)) >> 31;
    const at = left ^ ((left ^ right) & goesRight);
    treeRows[at] = rows[position];
    treeWeights[at] = weights[position];
    treeTargets[at] = targets[position];
    left = (left + 1 + goesRight) | 0;
    right = (right - goesRight) | 0;
  }
}
