import { argmaxRows, sum } from "../core/arrays.ts";
import { encodeTargets, type Label, type Task } from "../core/data/labels.ts";
import { explainedShare, sampleVariance } from "../core/squares.ts";
import { criticalT } from "../core/student.ts";
import { accuracy } from "../evaluation/metrics/functions.ts";

/** A mean over independent runs, with Student's 95% interval. */
export interface RunInterval {
  readonly mean: number;
  readonly low: number;
  readonly high: number;
}

export function intervalOver(runs: readonly number[]): RunInterval {
  const scores = Float64Array.from(runs);
  const mean = sum(scores) / runs.length;
  const margin = criticalT(0.95, runs.length - 1) * Math.sqrt(sampleVariance(scores) / runs.length);
  return { mean, low: mean - margin, high: mean + margin };
}

/** Accuracy, or for regression R². */
export function scoreOf(task: Task, truth: ArrayLike<Label>, predictions: Label[]): number {
  const { length } = predictions;
  if (task === "classification") return accuracy(truth, predictions);
  return explainedShare({
    truth: Float64Array.from(truth, Number),
    values: Float64Array.from(predictions, Number),
    weights: new Float64Array(length).fill(1),
  });
}

/** The best prediction without a model: the commonest label, or the mean. */
export function blindGuess(task: Task, labels: readonly Label[]): Label {
  const { classes, values } = encodeTargets(labels, task, labels.length);
  if (task === "regression") return sum(values) / values.length;
  const counts = new Float64Array(classes.length);
  for (const label of values) counts[label]++;
  return classes[argmaxRows(counts, classes.length)[0]];
}
