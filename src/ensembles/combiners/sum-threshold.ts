import { normalizeRows } from "../../core/arrays.ts";
import { type Combine, meanProbabilities, tallyVotes } from "../../core/voting/ballots.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import { isLabel, type Label } from "../../core/data/labels.ts";
import { checkOptions, numberWhere, oneOf, type Rules, satisfying } from "../../core/options.ts";
import { beats, elect, slackOf } from "./ties.ts";

export interface SumThresholdOptions {
  /** The class that wins above the threshold. */
  readonly positive: Label;
  /** From 0 to 1. Default 0.5. */
  readonly threshold?: number;
  /** What the members contribute. Default `"votes"`. */
  readonly of?: "votes" | "probabilities";
}

export interface SumThreshold extends Required<SumThresholdOptions> {
  readonly kind: "sumThreshold";
}

function sumThresholdRules(): Rules<SumThresholdOptions> {
  return {
    positive: satisfying("a class label", isLabel),
    threshold: numberWhere("a number from 0 to 1", (value) => value >= 0 && value <= 1),
    of: oneOf(["votes", "probabilities"]),
  };
}

/**
 * The sum rule: `positive` wins if its weighted mean vote, or mean probability, is strictly above
 * `threshold`. Otherwise the best of the other classes wins.
 *
 * @example
 * forest.withCombiner(sumThreshold({ positive: "fraud", threshold: 0.2 }));
 */
export function sumThreshold(options: SumThresholdOptions): SumThreshold {
  const checked = checkOptions("sumThreshold", options, sumThresholdRules(), ["positive"]);
  return Object.freeze({ kind: "sumThreshold", threshold: 0.5, of: "votes", ...checked });
}

export function resolveSumThreshold(rule: SumThreshold, classes: readonly Label[]): Combine {
  const { positive, threshold, of } = rule;
  const position = classes.indexOf(positive);
  if (position < 0) {
    throw new TreemootError(
      `sumThreshold: positive is ${show(positive)}, but the classes are ${showList(classes)}.`,
    );
  }
  return (ballots) => {
    const { classCount } = ballots;
    const values =
      of === "votes" ? normalizeRows(tallyVotes(ballots), classCount) : meanProbabilities(ballots);
    const slack = slackOf(ballots);
    // Shares lie between 0 and 1, so 2 is sure to win and −1 to lose.
    const standings = values.slice();
    for (let cell = position; cell < values.length; cell += classCount) {
      standings[cell] = beats(values[cell], threshold, slack) ? 2 : -1;
    }
    return { values, votes: elect(standings, ballots) };
  };
}
