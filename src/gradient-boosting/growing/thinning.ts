/*
 * In a very long table, a sample finds as good a split as all the rows would, if it favours rows with
 * large gradients and weights each by the inverse of its chance (Ibragimov and Gusev, 2019).
 */
import type { Loss } from "../losses/loss.ts";
import { nextNoise } from "../noise.ts";
import { type Chances, measure } from "./packing.ts";
import { work } from "../workspace.ts";

/** Trees are thinned from 100,000 rows on, or later if they may have over 32 leaves. */
const FEWEST_FOR_A_LEAF = 3125;
/** The rest of the chances follow the curvatures, so that every kind of row is seen. */
const GRADIENT_SHARE = 0.7;

/**
 * Whether a sample can stand for the rows. A robust loss gives a row that is far off no better chance
 * than any other, and a few rows with most of the weight would leave the rest almost none.
 */
export function canThin(loss: Loss): boolean {
  return !loss.bestStep && loss.rows.trainingWeight < 2 * loss.rows.trainingCount;
}

/** About how many of `count` rows to search. */
export function thinnedCount(count: number, maxLeafNodes: number, minSamplesLeaf: number): number {
  const forLeaf = count / Math.max(maxLeafNodes, 32);
  // Only kept rows count toward a leaf's least size, so that must be far from binding.
  if (forLeaf < Math.max(FEWEST_FOR_A_LEAF, 60 * minSamplesLeaf)) return count;
  return count * Math.min(0.5, Math.sqrt(1250 / forLeaf));
}

/** Moves about `wanted` of the first `count` listed rows to the front. It uses the lists from `spare` on. */
export function thin(
  count: number,
  wanted: number,
  spare: number,
  seed: number,
): { count: number; chances?: Chances } {
  const { mass, curvature, largest } = measure({ start: 0, end: count }, 0);
  const byGradient = (GRADIENT_SHARE * wanted) / (2 * mass);
  const byCurvature = ((1 - GRADIENT_SHARE) * wanted) / curvature;
  if (!Number.isFinite(byGradient + byCurvature)) return { count };
  const kept = draw(count, byGradient, byCurvature, spare, seed);
  work.lists.copyWithin(kept, spare, spare + count - kept);
  const sizes = { mass, curvature, largest: Math.max(largest, 1 / byCurvature) };
  return { count: kept, chances: { byGradient, byCurvature, sizes } };
}

function draw(
  count: number,
  byGradient: number,
  byCurvature: number,
  spare: number,
  seed: number,
): number {
  const { gradients, curvatures, lists } = work;
  let kept = 0;
  for (let at = 0, noise = seed | 0; at < count; at++) {
    const row = lists[at];
    const chance = byGradient * Math.abs(gradients[row]) + byCurvature * curvatures[row];
    noise = nextNoise(noise);
    lists[kept] = lists[(spare + at - kept) | 0] = row;
    kept = (kept + +(noise * 2 ** -32 + 0.5 < chance)) | 0;
  }
  return kept;
}
