import type { Ballots } from "../../core/voting/ballots.ts";
import { slackOf } from "./ties.ts";

/**
 * The weighted median of the first `count` values, by quickselect, which overwrites both arrays.
 * A further weight `below`, under half of all, lies beneath them.
 */
export function weightedMedian(
  values: Float64Array,
  weights: Float64Array,
  count: number,
  below: number,
  ballots: Ballots,
): number {
  let total = below;
  for (let index = 0; index < count; index++) total += weights[index];
  const half = total / 2;
  const slack = half * slackOf(ballots);
  // The greatest value with at most half of the weight on or under it, and the least with more.
  let floor = NaN;
  let ceiling = NaN;
  while (count > 0) {
    const pivot = values[count >> 1];
    let upTo = below;
    for (let index = 0; index < count; index++) upTo += weights[index] * +(values[index] <= pivot);
    const side = upTo > half + slack ? -1 : 1;
    if (side < 0) ceiling = pivot;
    else [floor, below] = [pivot, upTo];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const value = (values[kept] = values[index]);
      weights[kept] = weights[index];
      kept += +(side * value > side * pivot);
    }
    count = kept;
  }
  if (below < half - slack) return ceiling;
  const link = ballots.classCount === 0 ? ballots.link : undefined;
  return link ? link.median(floor, ceiling) : floor / 2 + ceiling / 2;
}
