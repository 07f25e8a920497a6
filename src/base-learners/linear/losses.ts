import type { RowBlock } from "./design.ts";

/** What each training row should give, and how much it counts. */
export interface WeightedTargets {
  readonly targets: Float64Array;
  readonly weights: Float64Array;
}

/**
 * Returns a block's weighted loss. It replaces the block's scores by the loss's first derivatives,
 * and writes the second derivatives to `curvatures`.
 */
export type Loss = (block: RowBlock, truth: WeightedTargets, curvatures: Float64Array) => number;

/** ½ (score − target)². */
export const squaredLoss: Loss = ({ from, to, values }, { targets, weights }, curvatures) => {
  let loss = 0;
  for (let row = from, cell = 0; row < to; row++, cell++) {
    const error = values[cell] - targets[row];
    values[cell] = weights[row] * error;
    curvatures[cell] = weights[row];
    loss += values[cell] * error;
  }
  return loss / 2;
};

/** −ln p(target) for targets 0 and 1, where the one score is the log odds of 1. */
export const binaryLoss: Loss = ({ from, to, values }, { targets, weights }, curvatures) => {
  let loss = 0;
  for (let row = from, cell = 0; row < to; row++, cell++) {
    const sign = 2 * targets[row] - 1;
    const margin = sign * values[cell];
    const odds = Math.exp(-Math.abs(margin));
    const likelier = 1 / (1 + odds);
    const isWrong = +(margin < 0);
    loss += weights[row] * (Math.log1p(odds) - isWrong * margin);
    values[cell] = -sign * weights[row] * likelier * (isWrong + (1 - isWrong) * odds);
    curvatures[cell] = weights[row] * likelier * likelier * odds;
  }
  return loss;
};

/** −ln p(target), where p is the softmax of one score for each class. */
export const softmaxLoss: Loss = (
  { from, to, outputs, values },
  { targets, weights },
  curvatures,
) => {
  let loss = 0;
  for (let row = from, start = 0; row < to; row++, start += outputs) {
    const end = start + outputs;
    const truth = start + (targets[row] | 0);
    const weight = weights[row];
    let top = values[truth];
    for (let cell = start; cell < end; cell++) if (values[cell] > top) top = values[cell];
    const shortfall = top - values[truth];
    let total = 0;
    for (let cell = start; cell < end; cell++) total += values[cell] = Math.exp(values[cell] - top);
    loss += weight * (shortfall + Math.log(total));
    const share = 1 / total;
    for (let cell = start; cell < end; cell++) {
      const probability = values[cell] * share;
      const slope = weight * probability;
      values[cell] = slope;
      curvatures[cell] = slope * (1 - probability);
    }
    values[truth] -= weight;
  }
  return loss;
};
