import type { Feature } from "./bins.ts";
import { BYTES_PER_STRIP, DenseStrip, type Digit } from "./dense-strip.ts";
import { histogram, MOST_CELLS, reserveHistogram, type Strip } from "../growing/histogram.ts";
import { type SparseFeature, SparseStrip } from "./sparse-strip.ts";

/** A feature is sparse if it has no more than this share of its rows outside one bin, for each of its bits. */
const SPARSE_SHARE = 0.04;

/** Lays out the features that can split, each in the way that is quickest to count. */
export function toStrips(features: readonly Feature[], rowCount: number): Strip[] {
  reserveHistogram();
  const digits: Digit[] = [];
  const sparse: SparseFeature[] = [];
  for (const feature of features) {
    const counts = countBins(feature, rowCount);
    const commonCount = Math.max(...counts);
    if (commonCount === rowCount) continue;
    const lowest = +(counts[0] === 0);
    const radix = feature.binCount - lowest;
    if (rowCount - commonCount > SPARSE_SHARE * Math.log2(radix) * rowCount)
      digits.push({ feature, lowest, radix });
    else sparse.push({ feature, common: counts.indexOf(commonCount) });
  }
  // A byte's cells are read once for each leaf, so in a small table few features should share them.
  const room = Math.log2(Math.min(256, rowCount / 16)) + 1e-9;
  const bytes = inRuns(
    digits.sort((a, b) => a.radix - b.radix),
    ({ radix }) => Math.log2(radix),
    room,
  );
  return [
    ...inRuns(bytes, () => 1, BYTES_PER_STRIP).map((some) => new DenseStrip(some, rowCount)),
    ...inRuns(sparse, ({ feature }) => feature.binCount, MOST_CELLS).map(
      (some) => new SparseStrip(some, rowCount),
    ),
  ];
}

function countBins({ bins, binCount }: Feature, rowCount: number): Int32Array {
  const { firsts: counts } = histogram;
  counts.fill(0, 0, binCount);
  for (let row = 0; row < rowCount; row++) counts[bins[row]]++;
  return counts.slice(0, binCount);
}

/** Cuts `items` into runs whose sizes add up to at most `room`, or that hold one item. */
function inRuns<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  room: number,
): Item[][] {
  const runs: Item[][] = [];
  let filled = Infinity;
  for (const item of items) {
    if ((filled += sizeOf(item)) > room) {
      runs.push([]);
      filled = sizeOf(item);
    }
    runs[runs.length - 1].push(item);
  }
  return runs;
}
