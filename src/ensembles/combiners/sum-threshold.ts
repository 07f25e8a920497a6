import { normalizeRows } from "../../core/arrays.ts";
import { meanProbabilities, tallyVotes } from "../../core/ballots.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import { isLabel, type Label } from "../../core/data/labels.ts";
import { checkOptions, numberWhere, oneOf, type Rules, satisfying } from "../../core/options.ts";
import type { Combine } from "./combiner.ts";
import { type MadeCombiner, makeCombiner, rounded } from "./made.ts";
import { elect, slackOf } from "./ties.ts";

export interface SumThresholdOptions {
  /** The class that wins above the threshold. */
  readonly positive: Label;
  /** From 0 to 1. Default 0.5. */
  readonly threshold?: number;
  /** What the members contribute. Default `"votes"`. */
  readonly of?: "votes" | "probabilities";
}

export interface SumThreshold extends Required<SumThresholdOptions>, MadeCombiner {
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
  const rule = { threshold: 0.5, of: "votes" as const, ...checked };
  const title = `${rule.of} for ${rule.positive} > ${rounded(rule.threshold)}`;
  return makeCombiner<SumThreshold>({ kind: "sumThreshold", ...rule }, title, (classes) =>
    resolve(rule, classes),
  );
}

function resolve(rule: Required<SumThresholdOptions>, classes: readonly Label[]): Combine {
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
    const bar = threshold * (1 + slackOf(ballots));
    // Shares lie between 0 and 1, so 2 is sure to win and −1 to lose.
    const standings = values.slice();
    for (let cell = position; cell < values.length; cell += classCount) {
      standings[cell] = values[cell] > bar ? 2 : -1;
    }
    return { values, votes: elect(standings, ballots) };
  };
}
