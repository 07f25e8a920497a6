import { node } from "../node-rows.ts";
import { work } from "../workspace.ts";
import type { Axis } from "./axis.ts";

/** The lowest and highest of the loaded codes, as `measureCodes` last found them. */
// V8 would store them as doubles if any other `{ low, high }` in the program held a fraction.
export const codeRange = { lowestCode: 0, highestCode: 0 };

export function measureCodes(): void {
  const { codes } = work;
  let low = codes[0];
  let high = low;
  // A new extreme is a branch that cannot be predicted, so pairs are ordered and compared by sign.
  for (let at = 0, { size } = node; at < size; at = (at + 2) | 0) {
    const step = codes[at | 1] - codes[at];
    const fall = step & (step >> 31);
    const below = (codes[at] + fall - low) | 0;
    const above = (high - (codes[at | 1] - fall)) | 0;
    low = (low + (below & (below >> 31))) | 0;
    high = (high - (above & (above >> 31))) | 0;
  }
  codeRange.lowestCode = low;
  codeRange.highestCode = high;
}

/** Bin 0 holds the missing rows. From `lowCode` on, each later bin holds 2^`shift` codes. */
export interface BinLayout {
  lowCode: number;
  shift: number;
}

/**
 * Fits `layout` to the loaded codes, and returns the number of bins. Each code gets its own if that
 * takes at most `mostExact`; otherwise there are at most `mostCoarse`.
 */
export function layOutBins(
  layout: BinLayout,
  axis: Axis,
  mostExact: number,
  mostCoarse: number,
): number {
  const { codes } = work;
  const { size } = node;
  let low = 1;
  let high = axis.levels;
  // The node's own range takes a pass to find, so a few rows first tell whether it is narrow.
  const glimpse =
    Math.abs(codes[0] - codes[size - 1]) +
    Math.abs(codes[1] - codes[size >> 1]) +
    Math.abs(codes[0] - codes[1]);
  // Rows that all have the common value say nothing about the others.
  if (high > mostExact && glimpse < high >> 2 && codes[0] !== axis.commonCode) {
    measureCodes();
    low = codeRange.lowestCode || 1;
    high = codeRange.highestCode;
  }
  layout.lowCode = low;
  layout.shift = high - low < mostExact ? 0 : 32 - Math.clz32(((high - low) / mostCoarse) | 0);
  return ((high - low) >> layout.shift) + 2;
}
