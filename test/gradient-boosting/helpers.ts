import { expect } from "vitest";
import { treeSetOf } from "../../src/trees/model/tree-set.ts";

/** One model on every row and column, with no shrinkage but the learning rate. */
export const plain = {
  earlyStopping: false,
  sampleFraction: 1,
  maxFeatures: "all",
  minSamplesLeaf: 1,
  l2Regularization: 0,
} as const;

/** One tree, with its whole steps. */
export const oneTree = { ...plain, nEstimators: 1, learningRate: 1 } as const;

export const column = (values) => values.map((value) => [value]);

export const treesOf = (model) => treeSetOf(model).terms.map(({ tree }) => tree);

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;

export const rootMeanSquare = (a, b) => Math.sqrt(mean(a.map((value, at) => (value - b[at]) ** 2)));

export const closeTo = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
