import type { Scores } from "../../core/answers.ts";
import { normalizeRows, softmaxRows } from "../../core/arrays.ts";
import { type Ballots, tallyVotes } from "../../core/ballots.ts";
import { anySeed, checkOptions, oneOf } from "../../core/options.ts";
import { deriveSeed } from "../../core/random.ts";
import { hashRow } from "../../core/data/row-hash.ts";
import { type MadeCombiner, makeCombiner } from "./made.ts";
import { elect, type TieBreak } from "./ties.ts";

export interface MajorityOptions {
  /**
   * `"probability"`, the default, settles a tie by the tied classes' average probability, then by
   * class order. `"random"` flips a coin, which depends on `seed` and the row's inputs alone.
   */
  readonly ties?: "probability" | "random";
  /** Default 0. */
  readonly seed?: number;
}

export interface Majority extends Required<MajorityOptions>, MadeCombiner {
  readonly kind: "majority";
}

/**
 * The weighted majority vote, with a choice of tie rule.
 *
 * @example
 * model.withCombiner(majority({ ties: "random", seed: 7 }));
 */
export function majority(options: MajorityOptions = {}): Majority {
  const { ties = "probability", seed = 0 } = checkOptions("majority", options, {
    ties: oneOf(["probability", "random"]),
    seed: anySeed(),
  });
  const byLot = (ballots: Ballots): Scores =>
    majorityVote(ballots, (_, tied) => drawLots(ballots, tied, seed));
  return makeCombiner<Majority>(
    { kind: "majority", ties, seed },
    ties === "random" ? "majority, random ties" : "majority",
    () => (ties === "random" ? byLot : majorityVote),
  );
}

export function majorityVote(ballots: Ballots, meritsOf?: TieBreak): Scores {
  const tally = tallyVotes(ballots);
  const votes = elect(tally, ballots, meritsOf);
  const values = ballots.boosted
    ? softmaxOfSays(tally, ballots)
    : normalizeRows(tally, ballots.classCount);
  return { values, votes };
}

/** Boosting's summed says are half log odds: p(c) ∝ exp(2 × the say for c). Works in place. */
export function softmaxOfSays(tally: Float64Array, ballots: Ballots): Float64Array {
  const { classCount, absentClasses = [] } = ballots;
  for (let cell = 0; cell < tally.length; cell++) tally[cell] *= 2;
  for (const label of absentClasses) {
    for (let cell = label; cell < tally.length; cell += classCount) tally[cell] = -Infinity;
  }
  return softmaxRows(tally, classCount);
}

/** A random number for each of `rows` and each class, so that each of the tied classes has an equal chance. */
function drawLots(ballots: Ballots, rows: readonly number[], seed: number): Float64Array {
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
