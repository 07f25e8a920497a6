import type { Rows } from "./data/rows.ts";

/**
 * Work that can pause. It yields the fraction done, every few milliseconds where it can, which lets
 * `fitAsync` report progress and abort while `fit` runs the same code straight through.
 */
export type Training<Result> = Generator<number, Result, undefined>;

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
  let step = training.next();
  for (; !step.done; step = training.next()) yield (index + step.value) / count;
  yield (index + 1) / count;
  return step.value;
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
