import { moderate } from "../core/arrays.ts";
import type { Ballots } from "../core/voting/ballots.ts";
import { checkWeights } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { type AnyCommittee, toPanel } from "../core/voting/join.ts";
import { checkOptions, isList, satisfying } from "../core/options.ts";
import type { Panel } from "../core/model.ts";
import { Rows } from "../core/data/rows.ts";
import { checkTable, type MemberOutput } from "./tables.ts";

export interface TableOptions {
  /** How much each member counts. By default they count alike. */
  readonly weights?: ArrayLike<number>;
}

/** The members' answers on some rows. It visits their ballots one block at a time. */
export type BallotStream = (visit: (ballots: Ballots, start: number) => void) => void;

/** A block of a raw table holds about this many cells. */
const TABLE_BLOCK_CELLS = 2 ** 16;

/** Throws unless a committee of regressors, or else of classifiers, can give `output`. */
export function checkSuits(owner: string, output: MemberOutput, isRegression: boolean): void {
  if (isRegression === (output === "predictions")) return;
  throw new TreemootError(
    isRegression
      ? `${owner} needs classifiers, but the members are regressors (they have no classes). ` +
          "Use predictionStd."
      : `${owner} needs regressors, but the members are classifiers. ` +
          "Use voteEntropy, consensusEntropy, maxDisagreement, meanKl or voteMargin.",
  );
}

export function streamPanel(panel: Panel, rows: Rows): BallotStream {
  return (visit) =>
    rows.forEachBlock(panel.blockSize, (block, start) => visit(panel.poll(block), start));
}

/** Streams the ballots of a committee and rows, or a raw table and options, so that each formula is written once. */
export function streamOf(
  owner: string,
  output: MemberOutput,
  source: AnyCommittee | readonly unknown[],
  second: unknown,
): BallotStream {
  // An empty array is a table of no rows, unless rows follow it.
  if (Array.isArray(source) && (source.length > 0 ? isList(source[0]) : !isList(second))) {
    return streamTable(owner, output, source, (second ?? {}) as TableOptions);
  }
  const panel = toPanel(owner, source as AnyCommittee);
  checkSuits(owner, output, panel.classes.length === 0);
  return streamPanel(panel, Rows.from(second as AnyFeatures));
}

function streamTable(
  owner: string,
  output: MemberOutput,
  table: unknown[],
  options: TableOptions,
): BallotStream {
  const given = checkOptions(owner, options, {
    weights: satisfying("an array of numbers", isList),
  });
  if (table.length === 0) return () => undefined;
  const { rowCount, memberCount, classCount, read } = checkTable(owner, output, table);
  const weights = moderate(checkWeights(`${owner}: weights`, given.weights, memberCount));
  const rowCells = output === "probabilities" ? memberCount * classCount : memberCount + classCount;
  const blockSize = Math.ceil(TABLE_BLOCK_CELLS / rowCells);
  return (visit) => {
    for (let start = 0; start < rowCount; start += blockSize) {
      const end = Math.min(start + blockSize, rowCount);
      const shape = {
        rowCount: end - start,
        classCount,
        weights,
      };
      visit({ ...shape, ...read(start, end) }, start);
    }
  };
}

/** What `formula` gives for each block, joined into one plain array. */
export function collect<Item>(
  stream: BallotStream,
  formula: (ballots: Ballots) => ArrayLike<Item>,
): Item[] {
  const blocks: ArrayLike<Item>[] = [];
  let count = 0;
  stream((ballots) => {
    blocks.push(formula(ballots));
    count += ballots.rowCount;
  });
  const items = new Array<Item>(count);
  let position = 0;
  for (const block of blocks) {
    for (let row = 0; row < block.length; row++) items[position++] = block[row];
  }
  return items;
}
