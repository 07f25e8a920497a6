import type { Scores } from "../../core/voting/answers.ts";
import { gatherRows, sum } from "../../core/arrays.ts";
import { varianceOf } from "../../core/squares.ts";
import { ClassTally } from "../../evaluation/metrics/class-tally.ts";
import { type Metric, resolveMetric } from "../../evaluation/metrics/metric.ts";
import { type Outcomes, pickTruth } from "../../evaluation/metrics/outcomes.ts";

/** Follows a metric as some rows' scores change, without reading the other rows again. */
export interface RunningMetric {
  change(rows: Int32Array, scores: Scores): void;
  /** How much worse the metric has become. */
  drop(): number;
}

/** A maker of running metrics that start from `baseline`; `undefined` if the metric needs every row. */
export function runningMetricsFrom(
  baseline: Outcomes,
  metric: Metric,
): (() => RunningMetric) | undefined {
  if (metric.ofTally) return tallyMetrics(baseline, metric.ofTally);
  const { name } = metric;
  if (name === "rocAuc" || name === "averagePrecision") return undefined;
  if (name !== "r2" && name !== "rootMeanSquaredError")
    return lossMetrics(baseline, metric, (rise) => rise);
  const squares = resolveMetric({ metric: "meanSquaredError" }, baseline);
  if (name === "rootMeanSquaredError") {
    const before = squares.measure(baseline);
    const toDrop = (rise: number): number =>
      Math.sqrt(Math.max(before + rise, 0)) - Math.sqrt(before);
    return lossMetrics(baseline, squares, toDrop);
  }
  // R² is 1 − mean squared error ÷ a variance that no shuffle changes.
  const variance = varianceOf(baseline);
  return variance > 0 ? lossMetrics(baseline, squares, (rise) => rise / variance) : undefined;
}

function tallyMetrics(
  baseline: Outcomes,
  ofTally: (tally: ClassTally) => number,
): () => RunningMetric {
  const { truth, votes, weights } = baseline;
  const original = new ClassTally(baseline, votes);
  return () => {
    const tally = original.copy();
    return {
      change(rows, scores): void {
        for (let at = 0; at < rows.length; at++) {
          const row = rows[at];
          if (weights[row] === 0 || scores.votes[at] === votes[row]) continue;
          tally.move(truth[row], votes[row], scores.votes[at], weights[row]);
        }
      },
      drop: () => ofTally(original) - ofTally(tally),
    };
  };
}

/** For a metric that follows from the rise in a `loss` that is a mean over the rows. */
function lossMetrics(
  baseline: Outcomes,
  loss: Metric,
  toDrop: (rise: number) => number,
): () => RunningMetric {
  const totalWeight = sum(baseline.weights);
  return () => {
    let rise = 0;
    return {
      change(rows, scores): void {
        const after = { ...pickTruth(baseline, rows), ...scores };
        const before = { ...after, values: gatherRows(baseline.values, baseline.width, rows) };
        const share = sum(after.weights) / totalWeight;
        if (share > 0) rise += share * (loss.measure(after) - loss.measure(before));
      },
      drop: () => toDrop(rise),
    };
  };
}
