import { toScores } from "../core/voting/answers.ts";
import { toNestedRows } from "../core/arrays.ts";
import { type Ballots, meanProbabilities } from "../core/voting/ballots.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { type AnyCommittee, toPanel } from "../core/voting/join.ts";
import type { Label } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { eachDivergence } from "./divergence.ts";
import { shareVotes } from "./formulas.ts";
import {
  checkSuits,
  collect,
  type BallotStream,
  streamOf,
  streamPanel,
  type TableOptions,
} from "./ballot-stream.ts";
import type { ProbabilityTable, VoteTable } from "./tables.ts";

function collectRows(
  stream: BallotStream,
  formula: (ballots: Ballots) => Float64Array,
): number[][] {
  return collect(stream, (ballots) => {
    const table = formula(ballots);
    return toNestedRows(table, table.length / ballots.rowCount);
  });
}

/** The sorted union of the members' classes, which names the columns of the other steps. */
export function committeeClasses<T extends Label>(committee: AnyCommittee<T>): readonly T[] {
  return toPanel("committeeClasses", committee).classes;
}

/**
 * Rows × members: the label, or for regression the number, that each member predicts.
 *
 * @example
 * memberVotes(forest.take(3), rows); // [["ham", "spam", "ham"], …]
 */
export function memberVotes<T extends Label>(committee: AnyCommittee<T>, X: AnyFeatures): T[][] {
  const panel = toPanel("memberVotes", committee);
  const { classes } = panel;
  return collect(streamPanel(panel, Rows.from(X)), ({ rowCount, keys, answers }) =>
    Array.from({ length: rowCount }, (_, row) =>
      answers.map(({ votes, values }, member) => {
        const key = keys[member * rowCount + row];
        return classes.length > 0 ? classes[votes[key]] : (values[key] as T);
      }),
    ),
  );
}

/** Members × rows × classes. A member gives 0 to a class that it never saw. */
export function memberProbabilities(committee: AnyCommittee, X: AnyFeatures): number[][][] {
  const panel = toPanel("memberProbabilities", committee);
  checkSuits("memberProbabilities", "probabilities", panel.classes.length === 0);
  const tables = panel.members.map((): number[][] => []);
  const stream = streamPanel(panel, Rows.from(X));
  stream(({ rowCount, classCount, keys, answers }) => {
    tables.forEach((table, member) => {
      const own = keys.subarray(member * rowCount, (member + 1) * rowCount);
      const { values } = toScores(answers[member], own, classCount);
      for (const row of toNestedRows(values, classCount)) table.push(row);
    });
  });
  return tables;
}

/** Rows × classes, in sorted order: each class's share of the weighted votes. */
export function voteShares(
  source: AnyCommittee | VoteTable,
  X?: AnyFeatures | TableOptions,
): number[][] {
  return collectRows(streamOf("voteShares", "votes", source, X), shareVotes);
}

/** Rows × classes: the weighted mean of the members' probabilities, whatever the combiner. */
export function consensus(
  source: AnyCommittee | ProbabilityTable,
  X?: AnyFeatures | TableOptions,
): number[][] {
  return collectRows(streamOf("consensus", "probabilities", source, X), meanProbabilities);
}

/** Rows × members: KL(member ‖ consensus). A member of weight 0 gets 0. */
export function memberKl(
  source: AnyCommittee | ProbabilityTable,
  X?: AnyFeatures | TableOptions,
): number[][] {
  return collectRows(streamOf("memberKl", "probabilities", source, X), eachDivergence);
}
