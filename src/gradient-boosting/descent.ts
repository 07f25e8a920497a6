import type { Loss } from "./losses/loss.ts";
import type { SteppedTree } from "./steps.ts";

/** A round that still raises the loss after this many halvings takes no step at all. */
const MOST_HALVINGS = 10;

/** Moves the scores of a loss, and never so that the loss of its training rows rises. */
export class Descent {
  readonly loss: Loss;
  /** The weighted sum over the training rows. */
  trainingLoss: number;

  constructor(loss: Loss) {
    this.loss = loss;
    this.trainingLoss = loss.total(0, loss.rows.trainingCount);
  }

  /** Steps along a tree for each output at `rate`, and back by halves while that raises the loss. Returns the rate. */
  step(trees: readonly SteppedTree[], rate: number): number {
    const { loss } = this;
    for (let halvings = 0, taken = 0; ; rate = ++halvings > MOST_HALVINGS ? 0 : rate / 2) {
      const change = rate - taken;
      trees.forEach(({ steps }, output) =>
        loss.add(
          output,
          steps.map((step) => change * step),
        ),
      );
      taken = rate;
      const after = loss.total(0, loss.rows.trainingCount);
      if (after <= this.trainingLoss) this.trainingLoss = after;
      if (after === this.trainingLoss || rate === 0) return rate;
    }
  }
}
