// What every library is asked to do, and what it answers.
import type { Label, Task } from "treemoot";
import { mean } from "../shared/statistics.ts";
import { columnCount, type Workload } from "./workloads.ts";

/** One model to fit. Trees are grown to purity with Gini or squared error, unless it says otherwise. */
export interface Job {
  readonly learner: "forest" | "extraTrees" | "tree" | "bagging" | "adaBoost";
  readonly members: number;
  /** Breiman's F. By default every input. */
  readonly maxFeatures?: number;
  readonly maxDepth?: number;
  readonly minSamplesLeaf?: number;
  readonly combinationSize?: number;
  readonly criterion?: "entropy";
  /** Whether rows count by {@link fractionalWeights}. */
  readonly weighted?: boolean;
  /** Whether to time prediction too: of all test rows in one call, as arrays or as a matrix, or of one row a call. */
  readonly predict?: "batch" | "matrix" | "oneRow";
}

export interface Measurement {
  /** Seconds. A library that only predicts gives none. */
  readonly fit?: number;
  /** Seconds for one call, if the job asked for it. */
  readonly predict?: number;
  /** On the test rows: the share of wrong labels, or the root mean squared error. */
  readonly error: number;
  /** Splits and leaves in all trees, if the library tells. */
  readonly nodes?: number;
}

/** One-row prediction goes through this many different rows, so that no path stays in the cache. */
export const SINGLE_ROWS = 500;

/** A random forest with the customary F: √columns for classes, a third of them for regression. */
export function forestJob(workload: Workload, members: number): Job {
  const columns = columnCount(workload);
  const share = workload.task === "regression" ? columns / 3 : Math.sqrt(columns);
  return { learner: "forest", members, maxFeatures: Math.max(1, Math.floor(share)) };
}

/** Weights spread evenly between ½ and 1½, no two alike. */
export function fractionalWeights(rows: number): number[] {
  return Array.from({ length: rows }, (_, row) => 0.5 + ((row * Math.SQRT2) % 1));
}

export function testError(task: Task, truth: Label[], predicted: ArrayLike<Label>): number {
  const losses = truth.map((label, row) =>
    task === "regression"
      ? (Number(label) - Number(predicted[row])) ** 2
      : Number(label !== predicted[row]),
  );
  return task === "regression" ? Math.sqrt(mean(losses)) : mean(losses);
}
