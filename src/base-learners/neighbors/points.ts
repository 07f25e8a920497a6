import { gatherRows, range } from "../../core/arrays.ts";
import { hashNumbers } from "../../core/hash.ts";
import type { ScaledRows } from "../scaling.ts";

/** Scaled training rows, and what each of them says. */
export interface Examples extends ScaledRows {
  readonly targets: Float64Array;
  /** Each row's weight, over all its repeats. */
  readonly weights: Float64Array;
  readonly repeats: Int32Array;
}

/**
 * The distinct training rows. Equal rows tie for every query, so they are searched and counted as
 * one point. Its votes are entries `starts[point]` up to `starts[point + 1]` of `targets` and
 * `weights`: one for each of its classes, or one for its mean target.
 */
export interface Points extends Examples {
  readonly starts: Int32Array;
}

export function mergeEqualRows(examples: Examples, classCount: number): Points {
  const { numbers, numberWidth, slots, slotWidth } = examples;
  const { firsts, nexts } = chainEqualRows(examples);
  const repeats = new Int32Array(firsts.length);
  const starts = new Int32Array(firsts.length + 1);
  const targets = new Float64Array(examples.count);
  const weights = new Float64Array(examples.count);
  const latestVotes = new Int32Array(classCount || 1).fill(-1);
  let voteCount = 0;
  firsts.forEach((first, point) => {
    for (let row = first; row >= 0; row = nexts[row]) {
      const target = examples.targets[row];
      const label = classCount > 0 ? target : 0;
      if (latestVotes[label] < starts[point]) targets[(latestVotes[label] = voteCount++)] = target;
      const vote = latestVotes[label];
      weights[vote] += examples.weights[row];
      targets[vote] += (examples.weights[row] / weights[vote]) * (target - targets[vote]);
      repeats[point] += examples.repeats[row];
    }
    starts[point + 1] = voteCount;
  });
  return {
    count: firsts.length,
    numbers: gatherRows(numbers, numberWidth, firsts),
    numberWidth,
    slots: range(firsts.length * slotWidth).map(
      (cell) => slots[firsts[Math.floor(cell / slotWidth)] * slotWidth + (cell % slotWidth)],
    ),
    slotWidth,
    repeats,
    starts,
    targets,
    weights,
  };
}

/** The first row of each set of equal ones, and for each row the next of its set, or −1. */
function chainEqualRows(inputs: ScaledRows): { firsts: Int32Array; nexts: Int32Array } {
  const { count, numbers, numberWidth, slots, slotWidth } = inputs;
  const cellOf = (row: number, input: number): number =>
    input < numberWidth
      ? numbers[row * numberWidth + input]
      : slots[row * slotWidth + input - numberWidth];
  const cells = new Float64Array(numberWidth + slotWidth);
  const differs = (row: number): boolean => cells.some((cell, at) => cell !== cellOf(row, at));
  const table = new Int32Array(2 * count + 1).fill(-1);
  const nexts = new Int32Array(count);
  for (let row = count - 1; row >= 0; row--) {
    for (let input = 0; input < cells.length; input++) cells[input] = cellOf(row, input);
    let place = (hashNumbers(cells) >>> 1) % table.length;
    while (table[place] >= 0 && differs(table[place])) place = (place + 1) % table.length;
    nexts[row] = table[place];
    table[place] = row;
  }
  return { firsts: table.filter((row) => row >= 0).sort(), nexts };
}
