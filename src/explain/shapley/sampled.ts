import { range, sum } from "../../core/arrays.ts";
import { Random, shuffleItems } from "../../core/random.ts";
import type { Ask } from "../output.ts";
import type { Shares } from "./exact.ts";

export interface Sampling {
  readonly ask: Ask;
  /** The most rows to ask about at once. */
  readonly blockSize: number;
  readonly permutations: number;
  readonly seed: number;
}

/**
 * Turns a background row into the row to explain, one column at a time in a random order, and credits
 * each column with the change in output. Each such walk adds up exactly, so their mean does too. Every
 * order is also walked backwards, which makes the estimate exact where columns act in pairs at most.
 */
export function sampledShares(
  rows: readonly unknown[][],
  background: unknown[][],
  width: number,
  { ask, blockSize, permutations, seed }: Sampling,
): Shares {
  const pairs = Math.ceil(permutations / 2);
  const starts = spreadOver(background, ask(background), pairs);
  const startOutputs = ask(starts);
  const random = new Random(seed);
  const orders = Array.from({ length: Math.floor(pairs / starts.length) * starts.length }, () => {
    const order = shuffleItems(range(width), random);
    return [order, order.toReversed()];
  }).flat();

  const values = new Float64Array(rows.length * width);
  let steps: { cell: number; before: number | undefined }[] = [];
  let mixed: unknown[][] = [];
  let last = 0;
  const credit = (): void => {
    ask(mixed).forEach((output, at) => {
      const { cell, before = last } = steps[at];
      values[cell] += (output - before) / orders.length;
      last = output;
    });
    [steps, mixed] = [[], []];
  };
  rows.forEach((cells, row) => {
    orders.forEach((order, walk) => {
      const start = (walk >> 1) % starts.length;
      let current = starts[start];
      for (const column of order) {
        if (Object.is(current[column], cells[column])) continue;
        const before = current === starts[start] ? startOutputs[start] : undefined;
        steps.push({ cell: row * width + column, before });
        current = current.with(column, cells[column]);
        if (mixed.push(current) === blockSize) credit();
      }
    });
  });
  if (mixed.length > 0) credit();
  return { base: sum(startOutputs) / starts.length, values };
}

/** At most `count` rows, evenly spaced by their outputs, so that their mean is close to that of all. */
function spreadOver(rows: unknown[][], outputs: Float64Array, count: number): unknown[][] {
  if (rows.length <= count) return rows;
  const order = range(rows.length).sort((a, b) => outputs[a] - outputs[b]);
  return Array.from(
    range(count),
    (at) => rows[order[Math.floor(((at + 0.5) * rows.length) / count)]],
  );
}
