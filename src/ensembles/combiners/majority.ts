import type { Scores } from "../../core/voting/answers.ts";
import { normalizeRows } from "../../core/arrays.ts";
import { type Ballots, type Combine, tallyVotes } from "../../core/voting/ballots.ts";
import { anySeed, checkOptions, oneOf } from "../../core/options.ts";
import { drawLots } from "./lots.ts";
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

export interface Majority extends Required<MajorityOptions> {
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
  return Object.freeze({ kind: "majority", ties, seed });
}

/** Each member gives its weight to the class that it predicts, and the heaviest class wins. */
export function majorityVote(ballots: Ballots, breakTie?: TieBreak): Scores {
  const tally = tallyVotes(ballots);
  const votes = elect(tally, ballots, breakTie);
  const values = ballots.link?.probabilities(tally) ?? normalizeRows(tally, ballots.classCount);
  return { values, votes };
}

export function resolveMajority({ ties, seed }: Majority): Combine {
  if (ties === "probability") return majorityVote;
  return (ballots) => majorityVote(ballots, (_, tied) => drawLots(ballots, tied, seed));
}
