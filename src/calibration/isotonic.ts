import { normalizeRows } from "../core/arrays.ts";
import { type Levels, levelsOf } from "../evaluation/metrics/ranking.ts";
import type { Forecasts } from "./forecasts.ts";

/** For each class, a rising line through some points. The classes' results are then scaled to sum to 1. */
export interface Isotonic {
  readonly method: "isotonic";
  readonly curves: readonly Curve[];
}

export interface Curve {
  /** Strictly rising. The curve is level beyond both ends. */
  readonly scores: Float64Array;
  readonly shares: Float64Array;
}

export function applyIsotonic({ curves }: Isotonic, values: Float64Array): Float64Array {
  const shares = values.map((value, cell) => shareAt(curves[cell % curves.length], value));
  return normalizeRows(shares, curves.length);
}

function shareAt({ scores, shares }: Curve, score: number): number {
  let low = 0;
  for (let span = scores.length; span > 1; span -= span >> 1) {
    if (scores[low + (span >> 1)] <= score) low += span >> 1;
  }
  if (score <= scores[0] || low === scores.length - 1) return shares[low];
  const way = (score - scores[low]) / (scores[low + 1] - scores[low]);
  return shares[low] + way * (shares[low + 1] - shares[low]);
}

/** Rows of weight 0 are left out. */
export function fitIsotonic(forecasts: Forecasts): Isotonic {
  const { width, truth } = forecasts;
  // No number of rows shows that something never happens.
  const least = 0.5 / (truth.length + 1);
  const curves = Array.from({ length: width }, (_, label) =>
    risingCurve(levelsOf(forecasts, label), least),
  );
  return { method: "isotonic", curves };
}

/** Pools adjacent violators: a run of scores joins the run before it until its share is the higher. */
function risingCurve({ scores, positives, negatives }: Levels, least: number): Curve {
  const runs: { first: number; last: number; hits: number; weight: number }[] = [];
  scores.forEach((score, level) => {
    const run = {
      first: score,
      last: score,
      hits: positives[level],
      weight: positives[level] + negatives[level],
    };
    for (
      let before;
      (before = runs.at(-1)) && before.hits / before.weight >= run.hits / run.weight;
    ) {
      runs.pop();
      run.first = before.first;
      run.hits += before.hits;
      run.weight += before.weight;
    }
    runs.push(run);
  });
  const points = runs.flatMap(({ first, last, hits, weight }) =>
    [...new Set([first, last])].map((score) => ({ score, share: Math.max(hits / weight, least) })),
  );
  return {
    scores: Float64Array.from(points, ({ score }) => score),
    shares: Float64Array.from(points, ({ share }) => share),
  };
}
