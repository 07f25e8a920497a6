// Data to try the library on: one real table, and generators of problems whose lowest possible error
// is known. A generator draws row by row from a seed, so a longer sample begins with the shorter.
export { friedman1, friedman2, friedman3 } from "./friedman.ts";
export type { Friedman1Options, FriedmanOptions } from "./friedman.ts";
export { ringnorm, threenorm, twonorm, twonormPosterior } from "./gaussians.ts";
export type { NumericTable as Sample, SampleOptions } from "./sample.ts";
export { loadSegment } from "./segment.ts";
export type { Segment } from "./segment.ts";
export { twoDiscs } from "./two-discs.ts";
export { waveform } from "./waveform.ts";
