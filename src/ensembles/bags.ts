import { positiveIndices, sum } from "../core/arrays.ts";
import type { Sample } from "../core/learner.ts";
import { deriveSeed, Random } from "../core/random.ts";

/** All that decides which rows each member leaves out, so that the bags can be drawn again. */
export interface Bags {
  readonly seed: number;
  readonly sampleFraction: number;
  /** Whether rows are drawn with replacement. */
  readonly bootstrap: boolean;
  readonly rowCount: number;
  /** The rows that can be drawn: those of positive weight. `null` stands for all of them. */
  readonly eligible: Int32Array | null;
}

/** The bags that are drawn from rows with the weights in `population`. */
export function bagsFor(
  population: Float64Array,
  seed: number,
  { sampleFraction = 1, bootstrap = true }: Partial<Pick<Bags, "sampleFraction" | "bootstrap">>,
): Bags {
  const rowCount = population.length;
  const weighted = positiveIndices(population);
  const eligible = weighted.length < rowCount ? weighted : null;
  return { seed, sampleFraction, bootstrap, rowCount, eligible };
}

/** How often each training row is in the bag of `member`. A bag is never empty. */
export function drawBag(
  bags: Bags,
  member: number,
  repeats: Int32Array = new Int32Array(bags.rowCount),
): Int32Array {
  const { eligible, rowCount } = bags;
  const random = new Random(deriveSeed(bags.seed, 2 * member));
  const available = eligible?.length ?? rowCount;
  let wanted = Math.max(1, Math.round(bags.sampleFraction * available));
  const draws = eligible ? new Int32Array(available) : repeats.fill(0);
  if (bags.bootstrap) {
    for (; wanted > 0; wanted--) draws[random.below(available)]++;
  } else if (wanted === available) {
    draws.fill(1);
  } else {
    for (let position = 0; position < available; position++) {
      draws[position] = +(random.below(available - position) < wanted);
      wanted -= draws[position];
    }
  }
  for (let position = 0; eligible && position < available; position++) {
    repeats[eligible[position]] = draws[position];
  }
  return repeats;
}

/** For each training row, 1 if `member` cannot have seen it, whatever the weights were. */
export function leftOutBy(bags: Bags, member: number): Int32Array {
  const flags = drawBag(bags, member);
  for (let row = 0; row < flags.length; row++) flags[row] = +(flags[row] === 0);
  return flags;
}

/**
 * What each member trains on: its bag, thinned by the weights in `population`. Each sample
 * overwrites the last, so that a large fit leaves no trail of garbage.
 */
export function samplerOf(bags: Bags, population: Float64Array): (member: number) => Sample {
  const repeats = new Int32Array(bags.rowCount);
  const weights = new Float64Array(bags.rowCount);
  const chances = chancesOfStaying(population);
  // A row that stays also stands for those like it that go.
  const worths = chances ? population.map((weight, row) => weight / chances[row]) : population;
  return (member) => {
    const seed = deriveSeed(bags.seed, 2 * member + 1);
    drawBag(bags, member, repeats);
    if (chances) thin(repeats, chances, new Random(deriveSeed(seed, -2)));
    for (let row = 0; row < weights.length; row++) weights[row] = repeats[row] * worths[row];
    // A new view, since statistics are remembered by the identity of their weights.
    return { weights: weights.subarray(), repeats, population, seed };
  };
}

/** So few rows, however heavy, do not crowd the others out of the bags. */
const OUTLIERS = 4;
const LEAST_CHANCE = 1 / 16;

/**
 * A full-grown tree gives every row that it sees a pure leaf, whatever its weight. So weights must
 * decide who is seen: a row stays in a bag with a chance in proportion to its weight, which reaches
 * 1 at twice the mean weight or at the greatest. `undefined` if every row stays.
 */
function chancesOfStaying(population: Float64Array): Float64Array | undefined {
  if (areEven(population)) return undefined;
  const positive = population.filter((weight) => weight > 0);
  const greatest = positive.sort()[Math.max(positive.length - 1 - OUTLIERS, 0)];
  const mean = sum(positive.map((weight) => Math.min(weight, greatest))) / positive.length;
  const certain = Math.min(2 * mean, greatest);
  return population.map((weight) => Math.min(Math.max(weight / certain, LEAST_CHANCE), 1));
}

/** Whether the positive weights are all equal. */
function areEven(weights: Float64Array): boolean {
  const first = weights.find((weight) => weight > 0);
  for (let row = 0; row < weights.length; row++) {
    if (weights[row] !== first && weights[row] > 0) return false;
  }
  return true;
}

/** Keeps each row of a bag with its chance, in place. A bag that would be emptied stays whole. */
function thin(repeats: Int32Array, chances: Float64Array, random: Random): void {
  const kept = repeats.map((count, row) =>
    count > 0 && random.share() < chances[row] ? count : 0,
  );
  if (kept.some((count) => count > 0)) repeats.set(kept);
}
