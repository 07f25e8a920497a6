import { Column, edgesBetween, type Slices } from "./column.ts";
import { placesOf } from "../places.ts";
import type { BoostingRows } from "../rows.ts";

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
  rows: BoostingRows,
  maxBins: number,
): Feature {
  const own = new Column(values, rows);
  const few = own.distinct(maxBins);
  const edges = few ? edgesBetween(few) : manyEdges(own.slices(), maxBins);
  return { column, bins: own.bins(edges), binCount: edges.length + 2, edges };
}

/** Most bins hold equal weights. A few are kept to cut up wide ones, where rare and distant values lie. */
function manyEdges(slices: Slices, maxBins: number): Float64Array {
  const { low, high } = slices;
  const spare = maxBins >> 3;
  const edges = quantileEdges(slices, maxBins - spare);
  const step = high / (spare + 1) - low / (spare + 1);
  const even = new Float64Array(spare).map((_, index) => low + (index + 1) * step);
  const bins = placesOf(even, edges);
  const isApart = (edge: number, bin: number): boolean =>
    Math.min(edge - (edges[bin - 1] ?? -Infinity), (edges[bin] ?? Infinity) - edge) > step / 4;
  return Float64Array.of(...edges, ...even.filter((edge, at) => isApart(edge, bins[at]))).sort();
}

function quantileEdges(
  { edges: ends, weights: shares, otherShare }: Slices,
  maxBins: number,
): Float64Array {
  // A value that outweighs a bin fills just one, and leaves the other bins to the other values.
  let remaining = 0;
  for (let pass = 0, cap = Infinity; pass < 4; pass++, cap = remaining / maxBins) {
    remaining = 0;
    for (let at = 0; at < shares.length; at++) remaining += shares[at] = Math.min(shares[at], cap);
  }
  // The few rows beside a very common value would make bins too thin to be worth a search.
  const share = otherShare < 0.5 ? Math.sqrt(otherShare) : 1;
  const count = Math.max(Math.min(maxBins, 16), Math.ceil(maxBins * share));
  const edges: number[] = [];
  for (let at = 1, filled = 0; at < shares.length && edges.length < count - 1; at++) {
    filled += shares[at - 1];
    if (filled + shares[at] / 2 < remaining / (count - edges.length)) continue;
    edges.push(ends[at - 1]);
    remaining -= filled;
    filled = 0;
  }
  return new Float64Array(edges);
}
