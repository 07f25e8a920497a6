import { thresholdBetween } from "../trees/model/nodes.ts";
import type { BoostingRows } from "./rows.ts";
import { countBelow, tallySample } from "./value-sample.ts";

/** One input column in a byte a row. Bin 0 holds the missing values. */
export interface Feature {
  readonly column: number;
  readonly bins: Uint8Array;
  /** The number of bins, bin 0 included. */
  readonly binCount: number;
  /** For ordered bins: bin b ends at `edges[b - 1]`. */
  readonly edges: Float64Array;
  /** For unordered bins: bin b holds `categories[b - 1]`. */
  readonly categories?: readonly number[];
}

export const MAX_BINS = 255;

/** Bins `values`: each alone if they are few enough, and else in bins of about equal weight. */
export function binNumbers(
  column: number,
  values: Float64Array,
  { trainingCount, weights }: BoostingRows,
  maxBins: number,
): Feature {
  const training = values.subarray(0, trainingCount);
  const few = fewDistinct(training, maxBins);
  const edges = few
    ? few.subarray(1).map((value, index) => thresholdBetween(few[index], value))
    : manyEdges(training, weights, maxBins);
  const bins = assignBins(values, edges);
  return { column, bins, binCount: edges.length + 2, edges };
}

function assignBins(values: Float64Array, edges: Float64Array): Uint8Array {
  const bins = new Uint8Array(values.length);
  for (let row = 0, last = NaN, bin = 0; row < values.length; row++) {
    const value = values[row];
    if (value !== last) bin = value === value ? 1 + countBelow(edges, edges.length, value) : 0;
    bins[row] = bin;
    last = value;
  }
  return bins;
}

/** The distinct values, sorted, unless there are more than `most`. */
function fewDistinct(values: Float64Array, most: number): Float64Array | undefined {
  const distinct = new Float64Array(most + 1);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const place = countBelow(distinct, count, value);
    if ((place < count && distinct[place] === value) || value !== value) continue;
    if (count === most) return undefined;
    distinct.copyWithin(place + 1, place, count++)[place] = value;
  }
  return distinct.subarray(0, count);
}

/** Most bins hold equal weights. A few are kept to cut up wide ones, where rare and distant values lie. */
function manyEdges(values: Float64Array, weights: Float64Array, maxBins: number): Float64Array {
  const spare = maxBins >> 3;
  const edges = quantileEdges(values, weights, maxBins - spare);
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    if (values[row] < low) low = values[row];
    if (values[row] > high) high = values[row];
  }
  const step = high / (spare + 1) - low / (spare + 1);
  const even = Array.from({ length: spare }, (_, index) => low + (index + 1) * step).filter(
    (edge) => {
      const bin = countBelow(edges, edges.length, edge);
      return (
        Math.min(edge - (edges[bin - 1] ?? -Infinity), (edges[bin] ?? Infinity) - edge) > step / 4
      );
    },
  );
  return Float64Array.of(...edges, ...even).sort();
}

function quantileEdges(values: Float64Array, weights: Float64Array, maxBins: number): Float64Array {
  const { distinct, shares, otherShare } = tallySample(values, weights);
  // A value that outweighs a bin fills just one, and leaves the other bins to the other values.
  let remaining = 0;
  for (let pass = 0, cap = Infinity; pass < 4; pass++, cap = remaining / maxBins) {
    remaining = 0;
    for (let at = 0; at < shares.length; at++) remaining += shares[at] = Math.min(shares[at], cap);
  }
  // The few rows beside a very common value would make bins too thin to be worth a search.
  const count = Math.max(Math.min(maxBins, 16), Math.ceil(maxBins * Math.sqrt(otherShare)));
  const edges: number[] = [];
  for (let at = 1, filled = 0; at < distinct.length && edges.length < count - 1; at++) {
    filled += shares[at - 1];
    if (filled + shares[at] / 2 < remaining / (count - edges.length)) continue;
    edges.push(thresholdBetween(distinct[at - 1], distinct[at]));
    remaining -= filled;
    filled = 0;
  }
  return new Float64Array(edges);
}
