/*
 * Among many thin levels some subset always parts the targets well, so the best one is no evidence.
 * Here a level's effect is treated as random (as in a one-way analysis of variance). The column is
 * passed over unless different rows of one level agree beyond chance, and a subset competes with only
 * the part of its gain that new rows can be expected to repeat. It all comes from the node's own rows,
 * so a row that is out of the bag leaves no trace.
 */
import type { Criterion } from "../criteria/criterion.ts";
import { NO_AXIS, node } from "../node-rows.ts";
import { sortItems } from "../sort.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { bestSplit, NONE_MISSING } from "./best-split.ts";
import { makeHistogram, releaseCells, reserveCells } from "./histogram.ts";
import { mainSlots, type Subset } from "./subset-search.ts";

/** The most levels that are always searched exactly, and the most if they average `WELL_FILLED` rows. */
export const FEW_LEVELS = 16;
const MOST_EXACT_LEVELS = 32;
const WELL_FILLED = 10;
/** Standard errors above chance. A column that shows strong evidence at the root needs less below. */
const STRONG_EVIDENCE = 3;
const SOME_EVIDENCE = 1;
/** The share of rows alone in their level is the chance that a new row's level is unseen (Good, 1953). */
const MOST_LONE_SHARE = 0.35;
/** A level's pairs of rows count for less once it has more rows than this, or one level would decide. */
const FULL_LEVEL = 16;

/** In place of a slot: every other class against the rest, which shows an effect spread over many. */
const HALF_THE_CLASSES = -1;

// A level's cells. Sums over its rows, of 1, weight, residual and residual²:
const ROWS = 0;
const WEIGHT = 1;
const SUM = 2;
const SQUARES = 3;
// and over its pairs of different rows, of the products of the last three.
const PAIR_WEIGHT = 4;
const PAIR_SUM = 5;
const PAIR_SQUARES = 6;
const LEVEL_WIDTH = 7;

/** What a tree's rows as a whole say about a column of many levels. */
export interface ManyLevels {
  /** The evidence that a node must show, in standard errors. */
  readonly leastEvidence: number;
  /** Whether a level's only row in a node is worth learning: not if most levels never come again. */
  readonly trustsLoneRows: boolean;
}

/** Surveys a column at the root. `undefined` if it has few enough levels for an exact search. */
export function surveyLevels(axis: Axis): ManyLevels | undefined {
  if (axis.levels < FEW_LEVELS) return undefined;
  const count = numberLevels(axis);
  const isFew = count <= (node.size < WELL_FILLED * count ? FEW_LEVELS : MOST_EXACT_LEVELS);
  if (isFew) return undefined;
  let hasEffect = false;
  let loneRows = 0;
  for (const contrast of contrasts()) {
    const start = reserveCells(count * LEVEL_WIDTH);
    sumLevels(start, contrast);
    hasEffect ||= covarianceWithin(start, count, STRONG_EVIDENCE) > 0;
    loneRows = 0;
    for (let level = 0; level < count; level++) {
      loneRows += +(work.cells[start + level * LEVEL_WIDTH + ROWS] === 1);
    }
    releaseCells(start);
  }
  return {
    leastEvidence: hasEffect ? SOME_EVIDENCE : STRONG_EVIDENCE,
    trustsLoneRows: hasEffect && loneRows < MOST_LONE_SHARE * node.size,
  };
}

/** Enters the column's best subsets that the node's rows bear out, and writes a leader to `best`. */
export function searchManyLevels(
  criterion: Criterion,
  axis: Axis,
  { leastEvidence, trustsLoneRows }: ManyLevels,
  candidate: number,
  best: Subset,
): void {
  // The evidence is at most the root of the number of pairs.
  if (node.size * (node.size - 1) <= 2 * leastEvidence ** 2) return;
  let count = 0;
  for (const contrast of contrasts()) {
    count ||= numberLevels(axis);
    const start = reserveCells(count * LEVEL_WIDTH);
    const variance = sumLevels(start, contrast);
    const correlation = Math.min(covarianceWithin(start, count, leastEvidence) / variance, 1);
    const cut = correlation > 0 && cutLevels(start, count, correlation, trustsLoneRows);
    releaseCells(start);
    if (!cut) continue;
    if (enterCut(criterion, candidate, count, cut)) {
      for (let at = 0; at < count; at++) best.codes[at] = work.picked[work.items[at]];
      best.count = count;
      best.leftCount = cut.leftCount;
      best.unseenGoLeft = cut.unseenGoLeft;
    }
    // Entering it overwrote the levels' numbers.
    count = 0;
  }
}

/** The classes to set against the rest, by slot. */
function contrasts(): number[] {
  return node.classCount > 3 ? [HALF_THE_CLASSES, ...mainSlots()] : mainSlots();
}

/** Loads a number from 0 for each row's level, and lists their codes in `work.picked`. Returns how many. */
function numberLevels(axis: Axis): number {
  const { codes, picked, byCode: numbers } = work;
  axis.loadCodes();
  node.loadedAxis = NO_AXIS;
  let count = 0;
  for (let position = 0, { size } = node; position < size; position++) {
    const code = codes[position];
    if (numbers[code] === 0) {
      picked[count] = code;
      numbers[code] = ++count;
    }
    codes[position] = numbers[code] - 1;
  }
  for (let level = 0; level < count; level++) numbers[picked[level]] = 0;
  return count;
}

/**
 * Fills the levels' cells from `start` on, and returns the variance of the target: for classification,
 * of being on one side of `contrast`. Weights are scaled to a mean of 1.
 */
function sumLevels(start: number, contrast: number): number {
  const { cells, codes, weights, residuals, slots, classWeights } = work;
  const { size, classCount } = node;
  const mask = contrast === HALF_THE_CLASSES ? 1 : -1;
  const side = contrast & mask;
  let share = 0;
  for (let slot = 0; slot < classCount; slot++) {
    if ((slot & mask) === side) share += classWeights[slot] / node.weight;
  }
  const scale = size / node.weight;
  let variance = 0;
  for (let position = 0; position < size; position++) {
    const at = start + codes[position] * LEVEL_WIDTH;
    const weight = weights[position] * scale;
    const residual =
      classCount === 0
        ? residuals[position] * scale
        : weight * (+((slots[position] & mask) === side) - share);
    const square = residual * residual;
    cells[at + PAIR_WEIGHT] += weight * cells[at + WEIGHT];
    cells[at + PAIR_SUM] += residual * cells[at + SUM];
    cells[at + PAIR_SQUARES] += square * cells[at + SQUARES];
    cells[at + ROWS]++;
    cells[at + WEIGHT] += weight;
    cells[at + SUM] += residual;
    cells[at + SQUARES] += square;
    variance += square / weight;
  }
  return variance / size;
}

/** The covariance of two different rows of one level, or 0 if chance could explain it. */
function covarianceWithin(start: number, count: number, leastEvidence: number): number {
  const { cells } = work;
  let pairs = 0;
  let agreement = 0;
  let noise = 0;
  for (let at = start; at < start + count * LEVEL_WIDTH; at += LEVEL_WIDTH) {
    const say = 1 / (cells[at + WEIGHT] + FULL_LEVEL);
    pairs += say * cells[at + PAIR_WEIGHT];
    agreement += say * cells[at + PAIR_SUM];
    noise += say * say * cells[at + PAIR_SQUARES];
  }
  return agreement > leastEvidence * Math.sqrt(noise) ? agreement / pairs : 0;
}

interface Cut {
  /** How many of the levels in `work.items` go left. */
  readonly leftCount: number;
  readonly unseenGoLeft: boolean;
  /** The part of the difference between the two sides that new rows should repeat. */
  readonly reliability: number;
}

/** Sorts the levels into `work.items` by their shrunk means, and finds the best cut of those. */
function cutLevels(
  start: number,
  count: number,
  correlation: number,
  trustsLoneRows: boolean,
): Cut | undefined {
  const { cells, keys, items, picked } = work;
  const { size } = node;
  const effectOf = (at: number): number => {
    // Uneven weights are worth fewer rows: Kish's effective number.
    const weight = cells[at + WEIGHT];
    const rows = 1 / (1 - (2 * cells[at + PAIR_WEIGHT]) / (weight * weight));
    return (cells[at + SUM] / weight) * (correlation / (correlation + (1 - correlation) / rows));
  };
  // Unseen levels go with the missing values, and so does a lone row that is not trusted.
  const missing = start + picked.subarray(0, count).indexOf(0) * LEVEL_WIDTH;
  const unseenEffect = missing >= start && cells[missing + ROWS] > 1 ? effectOf(missing) : 0;
  let meanEffect = 0;
  for (let level = 0, at = start; level < count; level++, at += LEVEL_WIDTH) {
    keys[level] =
      cells[at + ROWS] > 1 || (trustsLoneRows && at !== missing) ? effectOf(at) : unseenEffect;
    items[level] = level;
    meanEffect += (keys[level] * cells[at + WEIGHT]) / size;
  }
  sortItems(0, count);

  let cut: Cut | undefined;
  let bestGain = 0;
  for (let next = 1, rows = 0, weight = 0, seen = 0, expected = 0; next < count; next++) {
    const at = start + items[next - 1] * LEVEL_WIDTH;
    rows += cells[at + ROWS];
    weight += cells[at + WEIGHT];
    seen += cells[at + SUM];
    expected += cells[at + WEIGHT] * (keys[next - 1] - meanEffect);
    const gain = (expected * expected) / (weight * (size - weight));
    const isAllowed =
      keys[next - 1] < keys[next] && Math.min(rows, size - rows) >= bestSplit.fewestLeft;
    if (!isAllowed || !(gain > bestGain)) continue;
    bestGain = gain;
    cut = {
      leftCount: next,
      unseenGoLeft: unseenEffect - keys[next - 1] < keys[next] - unseenEffect,
      reliability: Math.min(Math.abs(expected / seen), 1),
    };
  }
  return cut;
}

/** Returns whether the cut takes the lead. */
function enterCut(criterion: Criterion, candidate: number, count: number, cut: Cut): boolean {
  const { codes, items, spareItems: sides } = work;
  for (let at = 0; at < count; at++) sides[items[at]] = +(at >= cut.leftCount);
  for (let position = 0; position < node.size; position++) codes[position] = sides[codes[position]];
  const leftBin = makeHistogram(criterion, 2, 1, 0);
  criterion.shrink(leftBin, cut.reliability);
  bestSplit.admit(candidate, NONE_MISSING, 0, node.size);
  const leads = criterion.scanBins(leftBin, leftBin + criterion.binWidth, false) >= 0;
  releaseCells(leftBin);
  return leads;
}
