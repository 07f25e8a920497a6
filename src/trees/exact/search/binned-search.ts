import type { Criterion } from "../criteria/criterion.ts";
import { node } from "../node-rows.ts";
import { sortItems } from "../sort.ts";
import { MAX_BINS, MAX_SUSPECTS, work } from "../workspace.ts";
import type { Axis, ColumnAxis } from "./axis.ts";
import { type BinLayout, layOutBins } from "./bin-layout.ts";
import { bestSplit, MISSING_LEFT, MISSING_RIGHT, NONE_MISSING } from "./best-split.ts";
import {
  histograms,
  makeHistogram,
  releaseCells,
  releaseHistograms,
  reserveCells,
} from "./histogram.ts";
import { pickRareRows } from "./rare-lists.ts";
import { orderSharedCodes, scanSorted } from "./sorted-search.ts";

/** Suspects are looked into once the waiting histograms take this many cells. */
const MOST_WAITING_CELLS = 2 ** 15;

/** One bin for each code needs no second look, which is worth a scan this long. */
const EXACT_BINS_PER_ROW = 4;
const MOST_EXACT_BINS = 256;
/** Times √rows: it balances the scan of the bins against the sorting of the suspects' rows. */
const COARSE_BINS = 6;
/** The same for a sparse column's rare rows. */
const SPARSE_BINS = 3;
/** With more cells than this for each row, a histogram is slower than sorting. */
const MOST_CELLS_PER_ROW = 16;
const MOST_SPARSE_CELLS_PER_ROW = 4;

/** One pass over a histogram, with the missing rows on one side. */
class Scan implements BinLayout {
  axis!: Axis;
  /** The same axis, if only its rare rows were counted. */
  sparse: ColumnAxis | null = null;
  candidate = 0;
  missing = 0;
  lowCode = 0;
  shift = 0;
  /** The histogram's first cell. */
  start = 0;
  firstSuspect = 0;
  endSuspect = 0;

  /** Takes over the histogram of `other`. */
  copy(other: Scan): this {
    this.axis = other.axis;
    this.sparse = other.sparse;
    this.candidate = other.candidate;
    this.lowCode = other.lowCode;
    this.shift = other.shift;
    this.start = other.start;
    return this;
  }
}

/**
 * Finds the exact best cut at the speed of a histogram. It counts the rows into coarse bins, enters
 * the cuts between bins, and bounds the gain of any cut inside each one. Once all the candidates have
 * raised the bar, it sorts the rows of the few bins whose bound still clears it.
 */
export class BinnedSearch {
  /** Reused from node to node. The first `waitingCount` have suspects. */
  readonly #scans = [new Scan()];
  #waitingCount = 0;

  /**
   * Enters the cuts between the bins of the axis, and leaves those inside them for `finish`. Returns
   * false, having done nothing, if the node has so many classes that sorting its rows is quicker.
   */
  search(criterion: Criterion, axis: Axis, candidate: number, isForced: boolean): boolean {
    const scan = this.#scans[this.#waitingCount];
    axis.loadCodes();
    const mostExact = isForced ? 0 : Math.min(EXACT_BINS_PER_ROW * node.size, MOST_EXACT_BINS);
    const mostCoarse = Math.min(MAX_BINS, (COARSE_BINS * Math.sqrt(node.size)) | 0);
    const binCount = layOutBins(scan, axis, mostExact, mostCoarse);
    const usedCells = Math.min(binCount, node.size) * criterion.binWidth;
    if (usedCells > MOST_CELLS_PER_ROW * node.size && !isForced) return false;

    scan.sparse = null;
    scan.start = makeHistogram(criterion, binCount, scan.lowCode, scan.shift);
    this.#enter(criterion, scan, axis, candidate);
    return true;
  }

  /**
   * As `search`, from the `count` rare rows that are picked in a sparse column. The majority's bin is
   * what they leave of the node's totals.
   */
  searchPicked(
    criterion: Criterion,
    axis: ColumnAxis,
    candidate: number,
    majorityCode: number,
    count: number,
  ): boolean {
    const { levels, commonGap } = axis;
    const { binWidth } = criterion;
    const wanted = Math.min(MAX_BINS / 2, (SPARSE_BINS * Math.sqrt(count)) | 0);
    // The majority must have its bin to itself, as the missing rows always do.
    const widest = majorityCode === 0 ? levels : commonGap || 1;
    const shift = 31 - Math.clz32(Math.min(widest, ((2 * levels) / wanted) | 0) || 1);
    const binCount = ((levels - 1) >> shift) + 2;
    if (binCount * binWidth > MOST_SPARSE_CELLS_PER_ROW * (node.size + 12)) return false;

    const scan = this.#scans[this.#waitingCount];
    scan.sparse = axis;
    scan.lowCode = 1;
    scan.shift = shift;
    scan.start = reserveCells(binCount * binWidth);
    const rest = scan.start + (((majorityCode - 1) >> shift) + 1) * binWidth;
    criterion.countPicked(count, shift, scan.start, rest);
    this.#enter(criterion, scan, axis, candidate);
    return true;
  }

  #enter(criterion: Criterion, scan: Scan, axis: Axis, candidate: number): void {
    const waitingCount = this.#waitingCount;
    scan.axis = axis;
    scan.candidate = candidate;
    if (work.cells[scan.start] === 0) {
      this.#scan(criterion, scan, NONE_MISSING);
    } else {
      this.#scan(criterion, scan, MISSING_LEFT);
      this.#scan(criterion, this.#scans[this.#waitingCount].copy(scan), MISSING_RIGHT);
    }
    if (this.#waitingCount === waitingCount) releaseCells(scan.start);
    if (
      histograms.used > MOST_WAITING_CELLS ||
      histograms.suspectCount > MAX_SUSPECTS - 3 * MAX_BINS
    ) {
      this.finish(criterion);
    }
  }

  /** Enters the cuts inside the suspect bins of every histogram so far. */
  finish(criterion: Criterion): void {
    const scans = this.#scans;
    const waitingCount = this.#waitingCount;
    // The leader's own bins are the likeliest to raise the bar, and so to spare the others a pass.
    const leader = bestSplit.candidate;
    for (let index = 0; index < waitingCount; index++) {
      if (scans[index].candidate === leader) lookInside(criterion, scans[index]);
    }
    for (let index = 0; index < waitingCount; index++) {
      if (scans[index].candidate !== leader) lookInside(criterion, scans[index]);
    }
    this.#waitingCount = 0;
    releaseHistograms();
  }

  #scan(criterion: Criterion, scan: Scan, missing: number): void {
    const { start, shift } = scan;
    const { binWidth } = criterion;
    scan.missing = missing;
    scan.firstSuspect = histograms.suspectCount;
    bestSplit.admit(scan.candidate, missing, work.cells[start] | 0, 0);
    const first = missing === MISSING_LEFT ? start : start + binWidth;
    const winner = criterion.scanBins(first, histograms.used, shift > 0 || !scan.axis.isExact);
    if (winner >= 0) {
      bestSplit.setCutCode(scan.lowCode - 1 + (((winner - start) / binWidth) << shift));
    }
    scan.endSuspect = histograms.suspectCount;
    if (scan.endSuspect === scan.firstSuspect) return;
    if (++this.#waitingCount === this.#scans.length) this.#scans.push(new Scan());
  }
}

function lookInside(criterion: Criterion, scan: Scan): void {
  const { axis, candidate, missing, start, firstSuspect, endSuspect } = scan;
  const { binWidth } = criterion;
  bestSplit.admit(candidate, missing, work.cells[start] | 0, 0);
  if (!wantSuspects(scan, binWidth)) return;
  collect(scan);

  const before = reserveCells(binWidth);
  const { cells, suspects, bounds, isWanted, places } = work;
  let summed = missing === MISSING_LEFT ? start : start + binWidth;
  for (let suspect = firstSuspect; suspect < endSuspect; suspect++) {
    const bin = suspects[suspect];
    const number = ((bin - start) / binWidth) | 0;
    if (isWanted[number] === 0) continue;
    isWanted[number] = 0;
    for (; summed < bin; summed += binWidth) {
      for (let cell = 0; cell < binWidth; cell++) cells[before + cell] += cells[summed + cell];
    }
    bestSplit.admit(candidate, missing, cells[start] | 0, cells[before] | 0);
    if (!(bounds[suspect] > bestSplit.bar)) continue;
    const end = places[number];
    const first = end - (cells[bin] | 0);
    sortItems(first, end);
    if (!axis.isExact) orderSharedCodes(axis, first, end);
    scanSorted(criterion, first, end, before);
  }
}

/** Marks the bins whose bound clears the bar, and gives each a range of the items to sort. */
function wantSuspects(scan: Scan, binWidth: number): boolean {
  const { axis, lowCode, shift, start, firstSuspect, endSuspect } = scan;
  // No cut lies among missing values, nor in a bin that the commonest value has to itself.
  const commonBin = 1 << shift <= axis.commonGap ? ((axis.commonCode - lowCode) >> shift) + 1 : 0;
  const { cells, suspects, bounds, isWanted, places } = work;
  const { bar } = bestSplit;
  let wantedRows = 0;
  for (let suspect = firstSuspect; suspect < endSuspect; suspect++) {
    const bin = suspects[suspect];
    if (!(bounds[suspect] > bar)) continue;
    const number = ((bin - start) / binWidth) | 0;
    if (number === 0 || number === commonBin) continue;
    isWanted[number] = 1;
    places[number] = wantedRows;
    wantedRows += cells[bin] | 0;
  }
  return wantedRows > 0;
}

/** Puts the rows of each wanted bin in its range. */
function collect(scan: Scan): void {
  const { keys, items, places, picked, spareItems: pickedCodes } = work;
  const { lowCode, shift, sparse } = scan;
  const count = sparse ? pickWantedRare(sparse, shift) : pickWanted(scan);
  for (let next = 0; next < count; next++) {
    const place = places[((pickedCodes[next] - lowCode) >> shift) + 1]++;
    keys[place] = pickedCodes[next];
    items[place] = picked[next];
  }
}

/** Lists the wanted rows in `work.picked`, and their codes in `work.spareItems`. Returns how many. */
function pickWanted({ axis, lowCode, shift }: Scan): number {
  const { codes, isWanted, picked, spareItems: pickedCodes } = work;
  axis.loadCodes();
  let count = 0;
  for (let position = 0, { size } = node; position < size; position++) {
    if (isWanted[((codes[position] - lowCode) >> shift) + 1] === 0) continue;
    picked[count] = position;
    pickedCodes[count++] = codes[position];
  }
  return count;
}

/** The same among a sparse column's rare rows. */
function pickWantedRare(axis: ColumnAxis, shift: number): number {
  const { items, buckets, isWanted, picked, spareItems: pickedCodes } = work;
  let count = 0;
  for (let at = 0, end = pickRareRows(axis); at < end; at++) {
    picked[count] = items[at];
    pickedCodes[count] = buckets[at];
    count += isWanted[((buckets[at] - 1) >> shift) + 1];
  }
  return count;
}
