import { show, TreemootError } from "../core/errors.ts";
import type { Features } from "../core/data/features.ts";
import type { AnyCommittee, CommitteeLike } from "../core/voting/join.ts";
import { either, functionRule, isList, oneOf, type Rule } from "../core/options.ts";
import type { Panel } from "../core/model.ts";
import { Random } from "../core/random.ts";
import { originalOf, type Rows } from "../core/data/rows.ts";
import { type MeasureName, MEASURES, voteMargin } from "./measures.ts";
import { checkSuits, streamPanel } from "./ballot-stream.ts";

/**
 * How to score rows: a measure's name, `"random"`, or a function that gives one finite number a row.
 * A higher score always means "ask first", so `"voteMargin"` scores 1 − margin.
 */
export type Strategy<C = CommitteeLike> =
  MeasureName | "random" | ((committee: C, X: Features) => ArrayLike<number>);

/** A measure's name, one of `otherNames`, or a function. */
export function strategyRule(otherNames: readonly string[]): Rule {
  const custom = functionRule();
  return either(oneOf([...Object.keys(MEASURES), ...otherNames]), custom);
}

/** The strategy to use, after checking that it suits the task. */
export function chooseStrategy<C>(
  owner: string,
  given: Strategy<C> | undefined,
  isRegression: boolean,
): Strategy<C> {
  // Called as any other function, voteMargin would ask for the surest rows first.
  const named = (given as unknown) === voteMargin ? "voteMargin" : given;
  const strategy = named ?? (isRegression ? "predictionStd" : "voteMargin");
  if (typeof strategy === "string" && strategy !== "random") {
    checkSuits(`${owner}: ${strategy}`, MEASURES[strategy].output, isRegression);
  }
  return strategy;
}

/** A committee, both as the user knows it and ready to be polled. */
export interface PolledCommittee<C extends AnyCommittee> {
  readonly committee: C;
  readonly panel: Panel;
}

/** One score for each row; the higher, the sooner to ask. */
export function scoreRows<C extends AnyCommittee>(
  owner: string,
  { committee, panel }: PolledCommittee<C>,
  rows: Rows,
  { strategy: given, seed = 0 }: { strategy?: Strategy<C>; seed?: number },
): Float64Array {
  const strategy = chooseStrategy(owner, given, panel.classes.length === 0);
  const scores = new Float64Array(rows.count);
  if (rows.count === 0) return scores;
  if (typeof strategy === "function") {
    scores.set(checkScores(owner, strategy(committee, originalOf(rows)), rows));
  } else if (strategy === "random") {
    const random = new Random(seed);
    for (let row = 0; row < rows.count; row++) scores[row] = random.uniform();
  } else {
    const { formula } = MEASURES[strategy];
    streamPanel(panel, rows)((ballots, start) => scores.set(formula(ballots), start));
    if (strategy === "voteMargin") {
      for (let row = 0; row < rows.count; row++) scores[row] = 1 - scores[row];
    }
  }
  return scores;
}

function checkScores(owner: string, scores: ArrayLike<number>, rows: Rows): ArrayLike<number> {
  const refuse = (found: string): never => {
    throw new TreemootError(
      `${owner}: strategy returned ${found}, but it must return one finite number a row.`,
    );
  };
  if (!isList(scores) || scores.length !== rows.count) {
    refuse(`${show(scores)} for ${rows.count} rows`);
  }
  for (let row = 0; row < rows.count; row++) {
    if (!Number.isFinite(scores[row])) refuse(`${show(scores[row])} for row ${rows.indices[row]}`);
  }
  return scores;
}
