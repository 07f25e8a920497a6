import { TreemootError } from "../core/errors.ts";
import { anySeed, checkOptions, type Rules, wholeNumber } from "../core/options.ts";
import { deriveSeed, Random } from "../core/random.ts";

/** Rows of numbers, with one target each. */
export interface NumericTable<Target = number> {
  X: number[][];
  y: Target[];
}

/** What every generator takes. */
export interface SampleOptions {
  /** How many rows to draw. Default 300, at most 10,000,000. */
  readonly rows?: number;
  /** The same seed gives the same rows, and a longer sample begins with the shorter. Default 0. */
  readonly seed?: number;
}

const DEFAULT_ROWS = 300;
const MOST_ROWS = 10_000_000;
const MOST_CELLS = 2 ** 28;
/** Keeps the data's random numbers apart from those of a learner that has the same seed. */
const DATA_STREAM = -1;

export function sampleRules(): Rules<SampleOptions> {
  return { rows: wholeNumber(1, MOST_ROWS), seed: anySeed() };
}

export function checkSampleOptions(owner: string, options: SampleOptions): SampleOptions {
  return checkOptions(owner, options, sampleRules());
}

/** Draws a sample. `drawRow` appends one row's inputs to `x` and returns its target. */
export function drawSample(
  { rows = DEFAULT_ROWS, seed = 0 }: SampleOptions,
  drawRow: (random: Random, x: number[]) => number,
): NumericTable {
  const random = new Random(deriveSeed(seed, DATA_STREAM));
  const sample: NumericTable = { X: [], y: [] };
  for (let row = 0; row < rows; row++) {
    const x: number[] = [];
    sample.y.push(drawRow(random, x));
    if (rows * x.length > MOST_CELLS) {
      throw new TreemootError(
        `${rows} rows × ${x.length} columns is past the limit of ${MOST_CELLS} generated cells.`,
      );
    }
    // A copy drops the spare room that an array gains as it grows.
    sample.X.push(x.slice());
  }
  return sample;
}
