import { positiveIndices, rankValues } from "../../core/arrays.ts";
import type { Outcomes } from "./outcomes.ts";

/** The rows grouped by their distinct scores for one class, ascending. */
export interface Levels {
  readonly scores: Float64Array;
  /** At each score, the weight of the class's own rows, and of the others. */
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
}

export function levelsOf(
  { truth, weights, values, width }: Omit<Outcomes, "classes" | "votes">,
  label: number,
): Levels {
  const rows = positiveIndices(weights);
  const column = new Float64Array(rows.length);
  if (label < width) {
    for (let index = 0; index < rows.length; index++) {
      column[index] = values[rows[index] * width + label];
    }
  }
  const { distinct, ranks } = rankValues(column);
  const positives = new Float64Array(distinct.length);
  const negatives = new Float64Array(distinct.length);
  for (let index = 0; index < rows.length; index++) {
    (truth[rows[index]] === label ? positives : negatives)[ranks[index]] += weights[rows[index]];
  }
  return { scores: distinct, positives, negatives };
}

/** The chance that a positive row outscores a negative one, with ties as half. NaN without both. */
export function areaUnderRoc({ positives, negatives }: Levels): number {
  let area = 0;
  let positivesSeen = 0;
  let negativesSeen = 0;
  for (let level = 0; level < positives.length; level++) {
    area += positives[level] * (negativesSeen + negatives[level] / 2);
    positivesSeen += positives[level];
    negativesSeen += negatives[level];
  }
  return area / positivesSeen / negativesSeen;
}

/** The mean, over the positive rows, of the precision among the rows that score as high. NaN without any. */
export function areaUnderPrecision({ positives, negatives }: Levels): number {
  let area = 0;
  let hits = 0;
  let called = 0;
  for (let level = positives.length - 1; level >= 0; level--) {
    hits += positives[level];
    called += positives[level] + negatives[level];
    area += (positives[level] * hits) / called;
  }
  return area / hits;
}

/** The `area` for class `positive`, or for −1 the mean of each class that occurs against the rest. */
export function meanArea(
  area: (levels: Levels) => number,
  outcomes: Outcomes,
  positive: number,
): number {
  if (positive >= 0) return area(levelsOf(outcomes, positive));
  const areas = outcomes.classes
    .map((_, label) => area(levelsOf(outcomes, label)))
    .filter((own) => own >= 0);
  return areas.reduce((total, own) => total + own, 0) / areas.length;
}
