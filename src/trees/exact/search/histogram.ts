import { MAX_CLASSES } from "../../../core/data/labels.ts";
import type { Criterion } from "../criteria/criterion.ts";
import { growCells, work } from "../workspace.ts";
import { bestSplit, MISSING_LEFT, MISSING_RIGHT, NONE_MISSING } from "./best-split.ts";

/** The widest bin: one is always left empty beyond those in use. */
const SPARE_CELLS = MAX_CLASSES + 1;

/**
 * How much of the workspace the node's histograms take. A bin is `Criterion.binWidth` adjacent
 * `work.cells`, and is known by the index of the first. That cell counts the bin's rows, and the
 * others hold the criterion's sums.
 */
export const histograms = {
  /** The cells from here on are zero, so this is also an empty bin. */
  used: 0,
  suspectCount: 0,
};

/** The start of `count` zeroed cells. Read `work.cells` afterwards: it may be a new array. */
export function reserveCells(count: number): number {
  const start = histograms.used;
  if (start + count + SPARE_CELLS > work.cells.length) growCells(start + count + SPARE_CELLS);
  histograms.used = start + count;
  return start;
}

/** A new histogram of `binCount` bins, filled as `Criterion.count` describes. Returns its start. */
export function makeHistogram(
  criterion: Criterion,
  binCount: number,
  lowCode: number,
  shift: number,
): number {
  const start = reserveCells(binCount * criterion.binWidth);
  criterion.count(lowCode, shift, start);
  return start;
}

/**
 * Enters the cut after each bin from cell `start` up to `end`, with the missing rows of the first on
 * either side. Returns the bin of the last cut to take the lead, or −1.
 */
export function scanHistogram(
  criterion: Criterion,
  candidate: number,
  start: number,
  end: number,
): number {
  const missingRows = work.cells[start] | 0;
  bestSplit.admit(candidate, missingRows > 0 ? MISSING_LEFT : NONE_MISSING, missingRows, 0);
  const winner = criterion.scanBins(start, end, false);
  if (missingRows === 0) return winner;
  bestSplit.admit(candidate, MISSING_RIGHT, missingRows, 0);
  const later = criterion.scanBins(start + criterion.binWidth, end, false);
  return later >= 0 ? later : winner;
}

/** Gives back the cells from `start` on. */
export function releaseCells(start: number): void {
  const { cells } = work;
  const { used } = histograms;
  // A call of fill costs as much as a short loop.
  if (used - start > 48) cells.fill(0, start, used);
  else for (let cell = start; cell < used; cell++) cells[cell] = 0;
  histograms.used = start;
}

/** Forgets every histogram and suspect. */
export function releaseHistograms(): void {
  histograms.suspectCount = 0;
  releaseCells(0);
}

/** Notes that a cut inside `bin` might gain as much as `bound`. */
export function suspect(bin: number, bound: number): void {
  work.suspects[histograms.suspectCount] = bin;
  work.bounds[histograms.suspectCount++] = bound;
}
