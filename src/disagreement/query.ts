import { range } from "../core/arrays.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { type AnyCommittee, type CommitteeLike, toPanel } from "../core/voting/join.ts";
import {
  anySeed,
  checkOptions,
  flag,
  numberWhere,
  oneOf,
  type Rules,
  wholeNumber,
} from "../core/options.ts";
import { deriveSeed, Random, shuffleItems } from "../core/random.ts";
import { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import { diverseRows } from "./diverse-rows.ts";
import { RowDistance } from "./row-distance.ts";
import { scoreRows, type Strategy, strategyRule } from "./strategy.ts";
import { topRows } from "./top-rows.ts";

export interface QueryOptions<C = CommitteeLike> {
  /** Default `"voteMargin"`, or `"predictionStd"` for regressors. */
  readonly strategy?: Strategy<C>;
  /** How many rows to ask for; a smaller pool is returned whole. Default 1. */
  readonly count?: number;
  /** Equal scores go by lowest index (`"first"`, the default), or by a seeded shuffle. */
  readonly ties?: "first" | "random";
  /** Whether to pass over near-copies of rows that are already in the batch. Default false. */
  readonly diverse?: boolean;
  /** For random ties and the `"random"` strategy. Default 0. */
  readonly seed?: number;
}

export interface QueryResult {
  /** Distinct positions in the pool. */
  readonly indices: number[];
  /** The strategy's score for each of them. */
  readonly scores: number[];
}

export interface StreamOptions<C = CommitteeLike> {
  /** As for {@link query}, but not `"random"`, which would draw the same numbers on every call. */
  readonly strategy?: Exclude<Strategy<C>, "random">;
  /** A row is worth a label if its score is strictly above this. */
  readonly threshold: number;
}

export function queryRules(): Rules<QueryOptions> {
  return {
    strategy: strategyRule(["random"]),
    count: wholeNumber(0),
    ties: oneOf(["first", "random"]),
    diverse: flag(),
    seed: anySeed(),
  };
}

/** The batch to ask for, best first, as positions in the table that `rows` were taken from. */
export function selectRows(
  rows: Rows,
  scores: Float64Array,
  schema: Schema | undefined,
  { count = 1, ties, diverse, seed = 0 }: Omit<QueryOptions, "strategy">,
): QueryResult {
  const size = Math.min(count, rows.count);
  if (size === 0) return { indices: [], scores: [] };
  const order = range(rows.count);
  if (ties === "random") shuffleItems(order, new Random(deriveSeed(seed, 0)));
  const chosen =
    diverse && size > 1 && size < rows.count
      ? diverseRows(scores, order, size, new RowDistance(rows, schema))
      : topRows(scores, order, size);
  // The sort is stable, so ties keep their order.
  chosen.sort((first, second) => scores[second] - scores[first]);
  return {
    indices: chosen.map((row) => rows.indices[row]),
    scores: chosen.map((row) => scores[row]),
  };
}

/**
 * The rows of `pool` to label next, best first.
 *
 * @example
 * const { indices, scores } = query(forest, pool, { strategy: "voteEntropy", count: 10 });
 */
export function query<C extends AnyCommittee>(
  committee: C,
  pool: AnyFeatures,
  options: QueryOptions<C> = {},
): QueryResult {
  const checked = checkOptions("query", options, queryRules());
  const panel = toPanel("query", committee);
  const rows = Rows.from(pool);
  const scores = scoreRows("query", { committee, panel }, rows, checked);
  return selectRows(rows, scores, panel.schema, checked);
}

/**
 * The form of {@link query} for rows that arrive a few at a time: all whose score is above
 * `threshold`, in their order of arrival. A measure's verdict on a row does not depend on the others.
 *
 * @example
 * if (queryStream(forest, [row], { threshold: 0.5 }).indices.length > 0) askForLabel(row);
 */
export function queryStream<C extends AnyCommittee>(
  committee: C,
  X: AnyFeatures,
  options: StreamOptions<C>,
): QueryResult {
  const rules = {
    strategy: strategyRule([]),
    threshold: numberWhere("a finite number", () => true),
  };
  const checked = checkOptions("queryStream", options, rules, ["threshold"]);
  const panel = toPanel("queryStream", committee);
  const all = scoreRows("queryStream", { committee, panel }, Rows.from(X), checked);
  const indices: number[] = [];
  for (let row = 0; row < all.length; row++) if (all[row] > checked.threshold) indices.push(row);
  return { indices, scores: indices.map((row) => all[row]) };
}
