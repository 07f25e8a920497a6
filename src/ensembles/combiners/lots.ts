import type { Ballots } from "../../core/voting/ballots.ts";
import { deriveSeed } from "../../core/random.ts";
import { hashRow } from "../../core/data/row-hash.ts";

/** A random number for each of `rows` and each class, so that each of the tied classes has an equal chance. */
export function drawLots(ballots: Ballots, rows: readonly number[], seed: number): Float64Array {
  const { classCount, inputs } = ballots;
  const salt = deriveSeed(seed, 0);
  const lots = new Float64Array(rows.length * classCount);
  for (const [pick, row] of rows.entries()) {
    const hash = scramble((inputs ? hashRow(inputs.rows, row, inputs.schema) : row) ^ salt);
    for (let label = 0; label < classCount; label++) {
      lots[pick * classCount + label] = scramble(hash + Math.imul(label, 0x9e3779b9));
    }
  }
  return lots;
}

/** Spreads every bit of a 32-bit word over all of them. */
function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}
