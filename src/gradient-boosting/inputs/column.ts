import { thresholdBetween } from "../../trees/model/nodes.ts";
import { nextNoise } from "../noise.ts";
import { placesOf } from "../places.ts";
import type { BoostingRows } from "../rows.ts";
import { reserveWorkspace, work } from "../workspace.ts";

/** Quantiles are taken from this many values: 32 for each bin. */
const SAMPLE_SIZE = 8192;
/** Only so many of them are sorted, and the others are weighed in the gaps. */
const MOST_SORTED = 1024;

/** A column cut into many thin slices, from which to make bins. */
export interface Slices {
  /** Slice s ends at `edges[s]`, and the last has no end. */
  readonly edges: Float64Array;
  readonly weights: Float64Array;
  /** The share of the training rows that have another number than the commonest. */
  readonly otherShare: number;
  readonly low: number;
  readonly high: number;
}

/**
 * A column being binned. Rows with the commonest value cost next to nothing: the others are listed in
 * `work.lists`, with their values in `work.packed`, until the next column is made.
 */
export class Column {
  readonly #rows: BoostingRows;
  readonly #length: number;
  /** NaN if no training row that was looked at has a number. */
  readonly #common: number;
  /** How many rows are listed, and how many of those, at the front, are training rows. */
  readonly #count: number;
  readonly #trainingCount: number;

  constructor(values: Float64Array, rows: BoostingRows) {
    reserveWorkspace(values.length, 1);
    this.#rows = rows;
    this.#length = values.length;
    const common = (this.#common = majority(values, rows.trainingCount));
    this.#trainingCount = listOthers(values, common, 0, rows.trainingCount, 0);
    this.#count = listOthers(
      values,
      common,
      rows.trainingCount,
      values.length,
      this.#trainingCount,
    );
  }

  /** The training rows' distinct numbers, sorted, unless there are more than `most`. */
  distinct(most: number): Float64Array | undefined {
    const { packed: values, byNode: seen } = work;
    const distinct = new Set([NaN, this.#common]);
    seen.fill(NaN, 0, 1024);
    for (let at = 0, end = this.#trainingCount; at < end; at++) {
      const value = values[at];
      // A set is slow to ask.
      const slot = (value * 7919.618) & 1023;
      if (seen[slot] === value || value !== value) continue;
      if (distinct.add((seen[slot] = value)).size > most + 1) return undefined;
    }
    return new Float64Array(distinct).subarray(1).sort();
  }

  /** Weighs a sample of the training rows, in which a heavy row is likelier to be. */
  slices(): Slices {
    const { weights: rowWeights, trainingWeight, trainingCount } = this.#rows;
    const { count, weight, missingWeight, low, high } = weighOthers(
      this.#trainingCount,
      rowWeights,
    );
    const drawnCount = drawOthers(
      this.#trainingCount,
      rowWeights,
      SAMPLE_SIZE / count,
      weight / count,
    );
    const { gradients: drawn, curvatures: standsFor } = work;
    const points = new Float64Array(Math.min(drawnCount, MOST_SORTED) + 1).fill(this.#common);
    const stride = drawnCount / (points.length - 1);
    // One from each stretch, but no fixed one, or rows that repeat a cycle could all be alike.
    for (let at = 1, noise = 0; at < points.length; at++) {
      noise = nextNoise(noise);
      points[at] = drawn[Math.floor((at - 0.5 + noise * 2 ** -32) * stride)];
    }
    const edges = edgesBetween(points.sort());
    const weights = new Float64Array(edges.length + 1);
    const places = placesOf(drawn.subarray(0, drawnCount), edges);
    for (let at = 0; at < drawnCount; at++) weights[places[at]] += standsFor[at];
    weights[this.#placeOfCommon(edges)] += Math.max(0, trainingWeight - weight - missingWeight);
    const otherShare = (count + 1) / trainingCount;
    return {
      edges,
      weights,
      otherShare,
      low: this.#common < low ? this.#common : low,
      high: this.#common > high ? this.#common : high,
    };
  }

  /** Each row's bin: 1 more than the number of `edges` below its value, or 0 if that is missing. */
  bins(edges: Float64Array): Uint8Array {
    const { packed: values, lists } = work;
    const count = this.#count;
    const bins = new Uint8Array(this.#length).fill(1 + this.#placeOfCommon(edges));
    placesOf(values.subarray(0, count), edges, lists.subarray(count));
    for (let at = 0; at < count; at++)
      bins[lists[at]] = values[at] === values[at] ? lists[(count + at) | 0] + 1 : 0;
    return bins;
  }

  #placeOfCommon(edges: Float64Array): number {
    return placesOf(Float64Array.of(this.#common), edges)[0];
  }
}

/** The thresholds between each of some sorted numbers and the next higher one. */
export function edgesBetween(sorted: Float64Array): Float64Array {
  const edges = new Float64Array(sorted.length);
  let count = 0;
  for (let at = 1; at < sorted.length; at++)
    if (sorted[at] > sorted[at - 1]) edges[count++] = thresholdBetween(sorted[at - 1], sorted[at]);
  return edges.slice(0, count);
}

/** The number that most of a sample are, if there is one, and else any (Boyer and Moore's vote). */
function majority(values: Float64Array, count: number): number {
  let leader = NaN;
  for (let step = 0, lead = 0, noise = 0; step < Math.min(count, 256); step++) {
    noise = nextNoise(noise);
    const value = values[count > 256 ? Math.floor((noise * 2 ** -32 + 0.5) * count) : step];
    if (value !== value) continue;
    if (lead === 0) leader = value;
    lead += value === leader ? 1 : -1;
  }
  return leader;
}

/** Adds to a list of `count` rows, and returns its new length. */
function listOthers(
  values: Float64Array,
  common: number,
  start: number,
  end: number,
  count: number,
): number {
  const { packed, lists } = work;
  for (let row = start; row < end; row++) {
    lists[count] = row;
    count += +((packed[count] = values[row]) !== common);
  }
  return count;
}

function weighOthers(
  end: number,
  weights: Float64Array,
): { count: number; weight: number; missingWeight: number; low: number; high: number } {
  const { packed: values, lists } = work;
  let count = 0, weight = 0, missingWeight = 0, low = Infinity, high = -Infinity; // prettier-ignore
  for (let at = 0; at < end; at++) {
    const value = values[at];
    if (value < low) low = value;
    if (value > high) high = value;
    if (value === value) weight += weights[lists[at]];
    else missingWeight += weights[lists[at]];
    count += +(value === value);
  }
  return { count, weight, missingWeight, low, high };
}

/** Draws about `share` of them into `work.gradients`, with the weights that they stand for in `work.curvatures`. */
function drawOthers(end: number, weights: Float64Array, share: number, meanWeight: number): number {
  const { packed: values, lists, gradients: drawn, curvatures: standsFor } = work;
  const slope = share / 2 / meanWeight;
  let count = 0;
  for (let at = 0, noise = 0; at < end; at++) {
    noise = nextNoise(noise);
    const weight = weights[lists[at]];
    const chance = share / 2 + slope * weight;
    if (noise * 2 ** -32 + 0.5 >= chance || values[at] !== values[at]) continue;
    drawn[count] = values[at];
    standsFor[count++] = weight / Math.min(chance, 1);
  }
  return count;
}
