/*
 * How an ensemble's members are asked, and what they say.
 *
 * A model's `Answers` are the distinct things that it can say: for a tree, its leaves. A `Panel` polls
 * every member about a block of rows, and gets one key a row into that member's answers. The keys and
 * answers together are the block's `Ballots`. Combiners, disagreement measures and out-of-bag scores
 * are all functions of ballots. A member that must not speak on a row abstains.
 */
import { moderate } from "../arrays.ts";
import { type Label, sortedLabels } from "../data/labels.ts";
import type { Model, Panel } from "../model.ts";
import { askMembers } from "./ask-members.ts";
import type { Ballots } from "./ballots.ts";

/** A block's ballots hold at most about this many keys and probabilities. */
const MOST_ENTRIES = 2 ** 21;

/** `classes` must include all of the members', and is by default their union. */
export function panelOf<T extends Label>(
  members: readonly Model<T>[],
  weights: Float64Array = new Float64Array(members.length).fill(1),
  { link, classes = unionOfClasses(members) }: Partial<Pick<Panel<T>, "classes" | "link">> = {},
): Panel<T> {
  const schema = members.find((member) => member.schema)?.schema;
  const askAll = askMembers(members, classes);
  const ballotWeights = link ? weights : moderate(weights);
  // A tree's answer is one key, whatever the number of classes.
  const entries = members.reduce((all, { kind, width }) => all + (kind === "tree" ? 1 : width), 0);
  const blockSize = members.reduce(
    (size, member) => Math.min(size, member.blockSize),
    Math.ceil(MOST_ENTRIES / entries),
  );
  return {
    members: [...members],
    weights,
    link,
    classes,
    schema,
    blockSize,
    poll(block, preset): Ballots {
      // The first member would otherwise be blamed for a bad row.
      if (schema) block.encoded(schema);
      const keys = preset ?? new Int32Array(members.length * block.count);
      return {
        rowCount: block.count,
        classCount: classes.length,
        weights: ballotWeights,
        link,
        keys,
        answers: askAll(block, keys, preset !== undefined),
        inputs: { rows: block, schema },
      };
    },
  };
}

function unionOfClasses<T extends Label>(members: readonly Model<T>[]): readonly T[] {
  return sortedLabels([...new Set(members.map((model) => model.classes))].flat());
}
