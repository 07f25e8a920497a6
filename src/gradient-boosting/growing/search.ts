import type { Random } from "../../core/random.ts";
import type { Feature } from "../inputs/bins.ts";
import { BLOCK, boundBlocks, scanBlocks } from "./blocks.ts";
import { histogram, type Strip } from "./histogram.ts";
import type { LeafSplit } from "./split.ts";
import { searchSubsets } from "./subsets.ts";

/**
 * Tries every cut of the `drawn` features. It first bounds their blocks of cuts, and learns from the
 * blocks' ends about what the best will score. Most blocks then need no closer look.
 */
export function searchAll(split: LeafSplit, { features, starts }: Strip, drawn: Uint8Array): void {
  const { cells } = histogram;
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0, block = 0; index < features.length; index++) {
      const feature = features[index];
      const start = starts[index];
      if (drawn[feature.column] === 0) continue;
      if (feature.categories) {
        if (pass === 1) searchSubsets(split, feature, start);
        continue;
      }
      const end = start + feature.binCount - 1;
      // Missing values go right, and then left.
      for (let side = 0; side <= +(cells[start] !== 0); side++) {
        if (pass === 0) boundBlocks(split, feature, start, end, side === 1, block);
        else scanBlocks(split, feature, start, end, side === 1, block);
        block += ((end - start - 1) / BLOCK) | 0;
      }
      if (pass === 1) searchMissing(split, feature, start);
    }
  }
}

/** Tries `most` evenly spaced cuts of each of the `drawn` features, at a random offset. */
export function searchSome(
  split: LeafSplit,
  { features, starts }: Strip,
  drawn: Uint8Array,
  most: number,
  random: Random,
): void {
  for (let index = 0; index < features.length; index++) {
    const feature = features[index];
    if (drawn[feature.column] === 0) continue;
    const phase = random.share();
    if (feature.categories) searchSubsets(split, feature, starts[index]);
    else searchSpaced(split, feature, starts[index], most, phase);
  }
}

function searchSpaced(
  split: LeafSplit,
  feature: Feature,
  start: number,
  most: number,
  phase: number,
): void {
  const { cells } = histogram;
  const missing = cells[start];
  let [low, high] = [start + 1, start + feature.binCount - 1];
  while (low < high && cells[low] === 0) low++;
  while (low < high && cells[high] === 0) high--;
  const count = Math.min(most, high - low);
  for (let cut = 0, cell = low, left = 0; cut < count; cut++) {
    const last = low + ((((cut + phase) * (high - low)) / count) | 0);
    for (; cell <= last; cell++) left += cells[cell];
    if (split.offer(split.directionOf(feature), left))
      split.keep(feature, last - start, missing !== 0 || split.isRightLarger());
    if (missing !== 0 && split.offer(split.directionOf(feature), left + missing))
      split.keep(feature, last - start, false);
  }
  searchMissing(split, feature, start);
}

/** A cut past every number parts the missing values from the rest. No order of the numbers binds it. */
function searchMissing(split: LeafSplit, feature: Feature, start: number): void {
  const missing = histogram.cells[start];
  if (missing !== 0 && split.offer(0, split.total - missing))
    split.keep(feature, feature.binCount - 1, true);
}
