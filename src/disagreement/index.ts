/*
 * Query by committee: label the rows that a committee's members disagree about.
 *
 * - A measure (measures.ts) is a formula over ballots, which come a block at a time from any model
 *   that has members, or from a user's raw table (ballot-stream.ts).
 * - The consensus is the weighted mean of the members' probabilities.
 * - A strategy scores rows by a measure or by a user's function, and a query picks the batch.
 * - The pool holds the rows that have no label. An active learner keeps the labelled ones as plain
 *   data (state.ts), from which a `Trainer` fits the committee afresh.
 */
export type { AnyCommittee } from "../core/voting/join.ts";
export type { LabelledRows } from "../core/data/labelled-rows.ts";
export { activeLearner } from "./active-learner.ts";
export type { ActiveLearner, ActiveLearnerOptions, TeachOptions } from "./active-learner.ts";
export {
  consensusEntropy,
  maxDisagreement,
  meanKl,
  predictionStd,
  voteEntropy,
  voteMargin,
} from "./measures.ts";
export type { MeasureName } from "./measures.ts";
export { query, queryStream } from "./query.ts";
export type { QueryOptions, QueryResult, StreamOptions } from "./query.ts";
export * from "./steps.ts";
export type { Strategy } from "./strategy.ts";
export type { TableOptions } from "./ballot-stream.ts";
export type { PredictionTable, ProbabilityTable, VoteTable } from "./tables.ts";
export type { PlainRow } from "./plain-rows.ts";
export * from "./simulate.ts";
export type { ActiveLearnerState } from "./state.ts";
export type { FittedCommittee, TrainerOptions } from "./trainer.ts";
export type { RunInterval } from "./scoring.ts";
