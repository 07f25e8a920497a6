import type { Rows } from "./data/rows.ts";

/**
 * Work that can pause. It yields the fraction done, every few milliseconds where it can, which lets
 * `fitAsync` report progress and abort while `fit` runs the same code straight through. It
 * may also yield an `Offer` of fits that could run side by side.
 */
export type Training<Result> = Generator<number | Offer, Result, undefined>;

/** What a training that merely passes it on needs to know of a `Batch` (batch.ts). */
export interface Offer {
  /** The progress of the training that yielded it, when a `fraction` of the batch is done. */
  toProgress: (fraction: number) => number;
}

/** Runs `training` to its end. */
export function finish<Result>(training: Training<Result>): Result {
  for (;;) {
    const step = training.next();
    if (step.done) return step.value;
  }
}

/** Runs `training` as part `index` of `count` equal parts of a larger job. */
export function* asPart<Result>(
  training: Training<Result>,
  index: number,
  count: number,
): Training<Result> {
  const result = yield* withProgress(training, (fraction) => (index + fraction) / count);
  yield (index + 1) / count;
  return result;
}

/** Runs `training`, and reports `convert` of each fraction that it reports. */
export function* withProgress<Result>(
  training: Training<Result>,
  convert: (fraction: number) => number,
): Training<Result> {
  for (;;) {
    const { done, value } = training.next();
    if (done) return value;
    if (typeof value === "number") {
      yield convert(value);
    } else {
      const { toProgress } = value;
      value.toProgress = (fraction) => convert(toProgress(fraction));
      yield value;
    }
  }
}

const FIRST_BLOCK_ROWS = 64;
const QUICK_MILLISECONDS = 5;

/**
 * Visits `rows` in blocks of at most `most`, and pauses after each. A row may take a model
 * nanoseconds or milliseconds, so the blocks start small and grow while they are quick.
 */
export function* inBlocks(
  rows: Rows,
  most: number,
  visit: (block: Rows, start: number) => void,
): Training<void> {
  let size = Math.min(FIRST_BLOCK_ROWS, most);
  for (let start = 0; start < rows.count;) {
    const end = Math.min(start + size, rows.count);
    const began = performance.now();
    visit(rows.slice(start, end), start);
    if (performance.now() - began < QUICK_MILLISECONDS) size = Math.min(4 * size, most);
    start = end;
    yield end / rows.count;
  }
}
