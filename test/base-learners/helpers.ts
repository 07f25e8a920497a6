import { expect } from "vitest";
import { Dataset } from "../../src/core/data/dataset.ts";
import { finish } from "../../src/core/training.ts";

/** Probabilities, or for a regressor predictions, as one flat list. */
export const outputs = (model, X): number[] =>
  model.task === "regression" ? model.predict(X) : model.predictProba(X).flat();

export function expectClose(actual: number[], expected: number[], tolerance: number) {
  expect(actual).toHaveLength(expected.length);
  const gaps = actual.map((value, index) => Math.abs(value - expected[index]));
  expect(gaps.reduce((a, b) => Math.max(a, b))).toBeLessThanOrEqual(tolerance);
}

/** Fits as a member of a bag does, with row `i` drawn `repeats[i]` times. */
export function fitBag(learner, X, y, repeats: number[]) {
  const sample = { weights: new Float64Array(repeats), repeats: new Int32Array(repeats), seed: 0 };
  return finish(learner.train(Dataset.from(X, y, learner.task), sample));
}
