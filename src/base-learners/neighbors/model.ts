import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { argmaxRows, normalizeRows } from "../../core/arrays.ts";
import type { Label } from "../../core/data/labels.ts";
import { Model } from "../../core/model.ts";
import type { Rows } from "../../core/data/rows.ts";
import { areIndices, areNumbers, checkPart, isPositive } from "../check-parts.ts";
import {
  categoricalSpans,
  checkScaling,
  FARTHEST,
  scaleBlock,
  type ScaledParts,
} from "../scaling.ts";
import type { Neighborhood } from "./neighborhood.ts";
import { type Examples, mergeEqualRows, type Points } from "./points.ts";
import { NeighborSearch } from "./search.ts";

export const MOST_NEIGHBORS = 1_000_000;

export interface NeighborsParts<T extends Label> extends ScaledParts<T>, Examples {
  /** At most the sum of `repeats`. */
  readonly neighborCount: number;
  readonly byDistance: boolean;
}

/** A fitted nearest-neighbours classifier or regressor. */
export class NeighborsModel<T extends Label = Label> extends Model<T> {
  readonly kind = "kNeighbors";
  /** @internal */
  readonly parts: NeighborsParts<T>;
  /** Built on first use, so that it need not be stored or sent between threads. */
  #index: { points: Points; search: NeighborSearch } | undefined;

  /** @internal */
  constructor(parts: NeighborsParts<T>) {
    super(parts);
    this.parts = parts;
  }

  /** @internal */
  score(block: Rows): Scores {
    const { parts, width } = this;
    if (!this.#index) {
      const points = mergeEqualRows(parts, this.classes.length);
      this.#index = { points, search: new NeighborSearch(points, parts.neighborCount) };
    }
    const { points, search } = this.#index;
    const values = new Float64Array(block.count * width);
    const isRegressor = this.task === "regression";
    const queries = scaleBlock(parts, block);
    for (let row = 0; row < block.count; row++) {
      const found = search.find(queries, row);
      if (parts.byDistance) weighByDistance(found);
      if (isRegressor) values[row] = meanTarget(found, points);
      else addVotes(found, points, values, row * width);
    }
    const votes = isRegressor ? NO_INDICES : argmaxRows(normalizeRows(values, width), width);
    return { values, votes };
  }
}

/** Relative to the nearest, so that exact matches take everything without a division by 0. */
function weighByDistance({ size, distances, shares }: Neighborhood): void {
  let nearest = Infinity;
  for (let entry = 0; entry < size; entry++) nearest = Math.min(nearest, distances[entry]);
  for (let entry = 0; entry < size; entry++) {
    if (distances[entry] > nearest) shares[entry] *= Math.sqrt(nearest / distances[entry]);
  }
}

function meanTarget({ size, rows, shares }: Neighborhood, { targets, weights }: Points): number {
  let total = 0;
  for (let entry = 0; entry < size; entry++) total += shares[entry] *= weights[rows[entry]];
  // Averaging the differences from one target returns equal targets exactly.
  const base = targets[rows[0]];
  let shift = 0;
  for (let entry = 0; entry < size; entry++) {
    shift += (shares[entry] / total) * (targets[rows[entry]] - base);
  }
  return base + shift;
}

function addVotes(
  { size, rows, shares }: Neighborhood,
  { starts, targets, weights }: Points,
  totals: Float64Array,
  start: number,
): void {
  for (let entry = 0; entry < size; entry++) {
    for (let vote = starts[rows[entry]]; vote < starts[rows[entry] + 1]; vote++) {
      totals[start + targets[vote]] += shares[entry] * weights[vote];
    }
  }
}

/** Throws unless `parts` make a nearest-neighbours model. */
export function checkNeighborsParts(parts: NeighborsParts<Label>): void {
  checkScaling(parts);
  const { count, numberWidth, slotWidth, neighborCount, repeats, classes } = parts;
  const isTarget = (target: number): boolean =>
    classes.length > 0 ? target in classes : Number.isFinite(target);
  checkPart("targets", count > 0 && areNumbers(parts.targets, count, isTarget));
  checkPart("weights", areNumbers(parts.weights, count, isPositive));
  checkPart("repeats", areIndices(repeats, count, 1, Infinity));
  checkPart("widths", numberWidth === parts.numeric.length);
  checkPart("widths", slotWidth === categoricalSpans(parts.schema).length);
  const isScaled = (value: number): boolean => Math.abs(value) <= FARTHEST;
  checkPart("rows", areNumbers(parts.numbers, count * numberWidth, isScaled));
  checkPart("rows", areIndices(parts.slots, count * slotWidth, -1, parts.slotCount));
  const most = Math.min(
    repeats.reduce((draws, copies) => draws + copies),
    MOST_NEIGHBORS,
  );
  const isCount = Number.isInteger(neighborCount) && neighborCount >= 1 && neighborCount <= most;
  checkPart("neighbour count", isCount);
}
