import { positiveIndices } from "../core/arrays.ts";

/** More rows than this can be in several folds, which then vouch for each other. */
const MOST_WILD = 3;
/** A wild target lies this many times the range of the tame ones beyond it. */
const WILD_GAP = 1000;
/** Fewer rows do not show what is tame. */
const FEWEST_ROWS = 30;

/**
 * Brings a few targets that dwarf all the others to the ends of the others' range. No fold could learn
 * them from the rest, yet their errors alone would choose the rounds.
 */
export function tameTargets(targets: Float64Array, weights: Float64Array): Float64Array {
  const highs = extremes(targets, weights, 1);
  const lows = extremes(targets, weights, -1);
  if (highs[MOST_WILD] <= lows[MOST_WILD] || positiveIndices(weights).length < FEWEST_ROWS)
    return targets;
  // The tame targets are the narrowest run with a wide gap, or nothing, beyond each end.
  for (let above = MOST_WILD; above >= 0; above--) {
    for (let below = MOST_WILD; below >= 0 && above + below > 0; below--) {
      const [low, high] = [lows[below], highs[above]];
      const gap = Math.min(gapBeyond(lows, below), gapBeyond(highs, above));
      if (gap > WILD_GAP * (high - low))
        return targets.map((target) => Math.max(low, Math.min(target, high)));
    }
  }
  return targets;
}

function gapBeyond(ends: readonly number[], at: number): number {
  return at > 0 ? Math.abs(ends[at - 1] - ends[at]) : Infinity;
}

/** The outermost targets on the side of `sign`, from the outside in. */
function extremes(targets: Float64Array, weights: Float64Array, sign: number): number[] {
  const ends = new Array<number>(MOST_WILD + 1).fill(-sign * Infinity);
  targets.forEach((target, row) => {
    if (weights[row] === 0 || sign * target <= sign * ends[MOST_WILD]) return;
    ends[MOST_WILD] = target;
    ends.sort((a, b) => sign * (b - a));
  });
  return ends;
}
