import type { Criterion } from "../criteria/criterion.ts";
import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";
import { bestSplit } from "./best-split.ts";
import { histograms, makeHistogram, releaseCells, scanHistogram } from "./histogram.ts";

/** With more cells than this for each row, sorting is quicker. */
const MOST_CELLS_PER_ROW = 10;

/** Whether the node has enough rows to fill a bin for each of the axis's codes. */
export function suitsFewValues({ binWidth }: Criterion, { levels }: Axis): boolean {
  return levels * binWidth <= MOST_CELLS_PER_ROW * node.size;
}

/** Enters every cut of an exact axis from one bin for each code. Returns whether the rows differ. */
export function searchFewValues(criterion: Criterion, axis: Axis, candidate: number): boolean {
  axis.loadCodes();
  const start = makeHistogram(criterion, axis.levels + 1, 1, 0);
  return enterCodeBins(criterion, candidate, start, work.codes[0]);
}

/**
 * As `searchFewValues`, from the last histogram, which begins at `start` and is then released. Some
 * row of the node has `anyCode`.
 */
export function enterCodeBins(
  criterion: Criterion,
  candidate: number,
  start: number,
  anyCode: number,
): boolean {
  const { binWidth } = criterion;
  const varies = work.cells[start + anyCode * binWidth] < node.size;
  const winner = varies ? scanHistogram(criterion, candidate, start, histograms.used) : -1;
  if (winner >= 0) bestSplit.setCutCode(((winner - start) / binWidth) | 0);
  releaseCells(start);
  return varies;
}
