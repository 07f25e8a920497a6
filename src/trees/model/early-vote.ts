import type { Rows } from "../../core/data/rows.ts";
import type { Answers } from "../../core/voting/answers.ts";
import { tile } from "./tile.ts";
import { Traversal } from "./traversal.ts";
import type { Term, TreeSet } from "./tree-set.ts";

/** The trees walked between two looks at the tally. */
const TREES_PER_LOOK = 6;
/** With fewer trees or rows, or more classes, the looks cost more than they save. */
const FEWEST_TREES = 16;
export const FEWEST_EARLY_ROWS = 32;
const MOST_CLASSES = 64;
/** A lead must exceed the weight still to come by this much, which rounding cannot explain. */
const SAFE_MARGIN = 1e-9;

/** The vote of a row that stayed too close to call. */
export const UNDECIDED = -1;

/** Each row's winning class, or `UNDECIDED`. */
export type EarlyVote = (block: Rows) => Int32Array;

/**
 * A vote that stops for each row once no later tree could change its winner, if `set` allows one:
 * its scores must be a weighted mean of trees that know all `classCount` classes.
 */
export function earlyVoteOf(set: TreeSet | undefined, classCount: number): EarlyVote | undefined {
  if (set?.sum?.link !== "identity" || classCount < 2 || classCount > MOST_CLASSES)
    return undefined;
  const { terms } = set;
  const { schema } = terms[0].tree;
  const areAlike = terms.every(({ tree }) => tree.schema === schema && tree.width === classCount);
  if (!areAlike || terms.length < FEWEST_TREES) return undefined;

  const traversal = new Traversal(terms.map(({ tree }) => tree.flat.nodes));
  return (block) => {
    const votes = new Int32Array(block.count).fill(UNDECIDED);
    const keys = new Int32Array(TREES_PER_LOOK * block.count);
    const tally = new Float64Array(block.count * classCount);
    traversal.forEachTile(block.encoded(schema), schema.width, (paths) => {
      let toCome = 1 + SAFE_MARGIN;
      for (let from = 0; from < terms.length && paths.count > 0; from += TREES_PER_LOOK) {
        const to = Math.min(from + TREES_PER_LOOK, terms.length);
        traversal.walk(from, to, paths, keys, block.count);
        for (let tree = from; tree < to; tree++) {
          const { answers } = terms[tree].tree.flat;
          addTerm(
            terms[tree],
            answers,
            keys,
            (tree - from) * block.count,
            paths.count,
            tally,
            classCount,
          );
          toCome -= terms[tree].weight;
        }
        if (toCome < 0.5) paths.count = dropDecided(tally, classCount, toCome, paths.count, votes);
      }
    });
    return votes;
  };
}

/** Adds one tree's answers on the `count` listed rows to the tally. */
function addTerm(
  { weight, output }: Term,
  { starts, classes, values, votes, isCertain }: Answers,
  keys: Int32Array,
  firstKey: number,
  count: number,
  tally: Float64Array,
  classCount: number,
): void {
  const { places } = tile;
  const isVote = isCertain || output === "vote";
  for (let path = 0; path < count; path++) {
    const key = keys[(firstKey + places[path]) | 0];
    const start = Math.imul(places[path], classCount);
    if (isVote) {
      tally[(start + votes[key]) | 0] += weight;
      continue;
    }
    for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) {
      tally[(start + classes[entry]) | 0] += weight * values[entry];
    }
  }
}

/** Gives a vote to each listed row whose lead exceeds `toCome`. Lists the others, and counts them. */
function dropDecided(
  tally: Float64Array,
  classCount: number,
  toCome: number,
  count: number,
  votes: Int32Array,
): number {
  const { places, starts } = tile;
  let kept = 0;
  for (let path = 0; path < count; path++) {
    const row = places[path];
    const start = Math.imul(row, classCount);
    // No branch depends on the tally.
    let leader = 0;
    for (let label = 1; label < classCount; label++) {
      leader += (label - leader) & (0 - +(tally[start + label] > tally[start + leader]));
    }
    const bar = tally[start + leader] - toCome;
    let contenders = 0;
    for (let label = 0; label < classCount; label++) contenders += +(tally[start + label] >= bar);
    const isOpen = +(contenders > 1);
    votes[row] = leader | (0 - isOpen);
    places[kept] = row;
    starts[kept] = starts[path];
    kept += isOpen;
  }
  return kept;
}
