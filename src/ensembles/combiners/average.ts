import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import { type Ballots, meanPredictions, meanProbabilities } from "../../core/voting/ballots.ts";
import { electLargest } from "./ties.ts";

/** The weighted mean of the members' probabilities, or of their predictions. */
export function average(ballots: Ballots): Scores {
  if (ballots.classCount === 0) return { values: meanPredictions(ballots), votes: NO_INDICES };
  return electLargest(meanProbabilities(ballots), ballots);
}
