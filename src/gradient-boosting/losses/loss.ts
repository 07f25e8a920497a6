import type { LinkName } from "../../trees/model/tree-set.ts";
import type { BoostingRows } from "../rows.ts";
import { work } from "../workspace.ts";

/**
 * A loss on one booster's rows. A row has a score for each output: one for each of three or more
 * classes, and otherwise just one.
 */
export abstract class Loss {
  readonly rows: BoostingRows;
  readonly link: LinkName;
  /** By output, the best constant score. */
  readonly offset: Float64Array;
  /**
   * By output, the rows' scores, or under any other link than the identity e to their power. A round
   * then takes one `exp` for each leaf, and none for each row.
   */
  readonly scores: readonly Float64Array[];

  constructor(rows: BoostingRows, link: LinkName, offset: readonly number[]) {
    this.rows = rows;
    this.link = link;
    this.offset = new Float64Array(offset);
    this.scores = offset.map((score) =>
      new Float64Array(rows.count).fill(link === "identity" ? score : Math.exp(score)),
    );
  }

  /** Writes the training rows' first and second derivatives by the score of `output` to `work`. */
  abstract derive(output: number): void;

  /** The weighted sum of the loss over rows `start` to `end` − 1. */
  abstract total(start: number, end: number): number;

  /** The best step for a leaf's `rows`, which it may reorder, where Newton's would not do. */
  bestStep?(rows: Int32Array): number;

  /** Adds to each row's score of `output` the step of its leaf in `work.leaves`. */
  add(output: number, steps: readonly number[]): void {
    const isPlain = this.link === "identity";
    work.byNode.set(isPlain ? steps : steps.map(Math.exp));
    (isPlain ? addTo : multiply)(this.scores[output], output * this.rows.count);
  }
}

function addTo(scores: Float64Array, first: number): void {
  const { leaves, byNode: steps } = work;
  for (let row = 0; row < scores.length; row++) scores[row] += steps[leaves[(first + row) | 0]];
}

function multiply(scores: Float64Array, first: number): void {
  const { leaves, byNode: factors } = work;
  for (let row = 0; row < scores.length; row++) scores[row] *= factors[leaves[(first + row) | 0]];
}
