import { show, TreemootError } from "../core/errors.ts";
import { isMissing } from "../core/data/labels.ts";
import { checkValue, isRecord, listOf, satisfying } from "../core/options.ts";

/** One classifier's result. Any other fields, such as a name, are kept. */
export interface ParetoPoint {
  readonly accuracy?: number | null;
  readonly depth?: number | null;
  /** Points compete only with those of the same source. */
  readonly source?: unknown;
}

/**
 * The points, in their given order, for which no other of the same source has no greater depth and
 * strictly higher accuracy. Points that lack either value are dropped.
 *
 * @example
 * paretoFront([{ depth: 3, accuracy: 90 }, { depth: 4, accuracy: 88 }]); // the first alone
 */
export function paretoFront<Point extends ParetoPoint>(points: readonly Point[]): Point[] {
  checkValue("paretoFront: points", points, listOf(satisfying("an object", isRecord)));
  const read = (index: number, field: "accuracy" | "depth"): number => {
    const value = points[index][field];
    if (isMissing(value)) return NaN;
    if (typeof value === "number") return value;
    throw new TreemootError(
      `paretoFront: ${field} of point ${index} must be a number or missing; got ${show(value)}.`,
    );
  };
  const shallowFirst = points
    .map((_, index) => ({ index, accuracy: read(index, "accuracy"), depth: read(index, "depth") }))
    .filter(({ accuracy, depth }) => !Number.isNaN(accuracy) && !Number.isNaN(depth))
    .sort((a, b) => a.depth - b.depth || b.accuracy - a.accuracy);
  const bestOfSource = new Map<unknown, number>();
  const front = new Set<number>();
  for (const { index, accuracy } of shallowFirst) {
    if (accuracy < (bestOfSource.get(points[index].source) ?? -Infinity)) continue;
    bestOfSource.set(points[index].source, accuracy);
    front.add(index);
  }
  return points.filter((_, index) => front.has(index));
}
