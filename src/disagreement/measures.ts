import { type Ballots, meanProbabilities } from "../core/voting/ballots.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import type { AnyCommittee } from "../core/voting/join.ts";
import { largestDivergence, meanDivergence } from "./divergence.ts";
import { deviations, entropies, margins, shareVotes } from "./formulas.ts";
import { collect, streamOf, type TableOptions } from "./ballot-stream.ts";
import type { MemberOutput, PredictionTable, ProbabilityTable, VoteTable } from "./tables.ts";

export type MeasureName =
  | "voteEntropy"
  | "consensusEntropy"
  | "maxDisagreement"
  | "meanKl"
  | "voteMargin"
  | "predictionStd";

interface Measure {
  readonly output: MemberOutput;
  formula(ballots: Ballots): Float64Array;
}

export const MEASURES: Readonly<Record<MeasureName, Measure>> = {
  voteEntropy: {
    output: "votes",
    formula: (ballots) => entropies(shareVotes(ballots), ballots.classCount),
  },
  consensusEntropy: {
    output: "probabilities",
    formula: (ballots) => entropies(meanProbabilities(ballots), ballots.classCount),
  },
  maxDisagreement: { output: "probabilities", formula: largestDivergence },
  meanKl: { output: "probabilities", formula: meanDivergence },
  voteMargin: { output: "votes", formula: margins },
  predictionStd: { output: "predictions", formula: deviations },
};

function measure(
  name: MeasureName,
  source: AnyCommittee | readonly unknown[],
  X: unknown,
): number[] {
  const { output, formula } = MEASURES[name];
  return collect(streamOf(name, output, source, X), formula);
}

/**
 * −Σ v ln v for each row, where v is each class's share of the members' weighted votes. Like
 * every measure, it takes a committee and rows, or a raw table and perhaps `{ weights }`.
 *
 * @example
 * voteEntropy(forest, pool);
 * voteEntropy([[0, 1, 0], [2, 2, 2]]); // rows × members: [0.6365…, 0]
 */
export function voteEntropy(
  source: AnyCommittee | VoteTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("voteEntropy", source, X);
}

/**
 * −Σ q ln q for each row, where the consensus q is the weighted mean of the members' probabilities.
 * It is high where the members differ, and also where they all agree that they are unsure.
 */
export function consensusEntropy(
  source: AnyCommittee | ProbabilityTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("consensusEntropy", source, X);
}

/**
 * The largest KL(p ‖ q) = Σ p ln(p / q) for each row, over the members' probabilities p, where q is
 * the consensus. Members of weight 0 are left out.
 */
export function maxDisagreement(
  source: AnyCommittee | ProbabilityTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("maxDisagreement", source, X);
}

/**
 * The weighted mean of KL(member ‖ consensus) for each row. It equals the consensus entropy minus
 * the members' mean entropy: the mutual information between the label and the choice of member.
 */
export function meanKl(
  source: AnyCommittee | ProbabilityTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("meanKl", source, X);
}

/**
 * The leading class's share of the weighted votes minus the runner-up's, for each row. Here a low
 * value means disagreement, so a query scores a row as 1 − margin.
 */
export function voteMargin(
  source: AnyCommittee | VoteTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("voteMargin", source, X);
}

/**
 * √(Σ w (f − f̄)² ÷ Σ w) for each row, over the regressors' predictions f and weights w.
 *
 * @example
 * predictionStd([[1, 3], [5, 5]]); // rows × members: [1, 0]
 */
export function predictionStd(
  source: AnyCommittee | PredictionTable,
  X?: AnyFeatures | TableOptions,
): number[] {
  return measure("predictionStd", source, X);
}
