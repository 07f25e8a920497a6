import { type Answers, certainAnswers, renumberClasses, toAnswers } from "./answers.ts";
import { filterIndices, range } from "../arrays.ts";
import { ABSTAIN } from "./ballots.ts";
import { remember } from "../data/dataset.ts";
import { show, TreemootError } from "../errors.ts";
import { type Label, positionsOf } from "../data/labels.ts";
import type { AskAll, Model } from "../model.ts";
import { pickFrom, type Rows } from "../data/rows.ts";

/** Asks members of any kind, which may know only some of `classes`. */
export function askMembers(members: readonly Model[], classes: readonly Label[]): AskAll {
  const isAligned = (member: Model): boolean => member.classes.length === classes.length;
  const together = members.every(isAligned) && members[0].askTogether?.(members);
  if (together) return together;

  const positions = positionsOf(classes);
  const renumbered = new WeakMap<Answers, Answers>();
  const askers = members.map((member, index): Ask => {
    const ask: Ask = (block, keys) => askMember(member, index, block, keys);
    if (isAligned(member)) return ask;
    const places = Int32Array.from(member.classes, (label) => positions.get(label) as number);
    return (block, keys) => {
      const answers = ask(block, keys);
      return remember(renumbered, answers, () => renumberClasses(answers, places));
    };
  });
  const misfit = firstMisfit(members);
  return (block, keys, hasAbstentions) => {
    if (misfit >= 0 && !block.source.isNamed) {
      throw new TreemootError(
        `X has no column names, but member ${misfit} orders its columns differently from an ` +
          "earlier member. Pass records, or a matrix with names.",
      );
    }
    return askers.map((ask, index) => {
      const own = keys.subarray(index * block.count, (index + 1) * block.count);
      return hasAbstentions ? askSome(ask, block, own, classes.length) : ask(block, own);
    });
  };
}

/** The first member whose columns are named otherwise than an earlier one's, or −1. */
function firstMisfit(members: readonly Model[]): number {
  const first = members.find(({ schema }) => schema?.isNamed)?.schema;
  return members.findIndex(
    ({ schema }) =>
      schema?.isNamed &&
      schema !== first &&
      schema.columns.some(({ name }, column) => name !== first?.columns[column]?.name),
  );
}

type Ask = (block: Rows, keys: Int32Array) => Answers;

/** Asks only about the rows whose key is not `ABSTAIN`. */
function askSome(ask: Ask, block: Rows, keys: Int32Array, classCount: number): Answers {
  const asked = filterIndices(range(block.count), (row) => keys[row] !== ABSTAIN);
  // A user's model need not accept an empty list of rows.
  if (asked.length === 0) return certainAnswers(classCount);
  const replies = new Int32Array(asked.length);
  const answers = ask(pickFrom(block, asked), replies);
  for (let at = 0; at < asked.length; at++) keys[asked[at]] = replies[at];
  return answers;
}

/** One member's answers, with each row's key in `keys`. Errors name the member by its `index`. */
export function askMember(member: Model, index: number, block: Rows, keys: Int32Array): Answers {
  try {
    if (member.answer) return member.answer(block, keys);
    keys.set(range(block.count));
    return toAnswers(member.score(block), member.classes.length);
  } catch (cause) {
    const message = cause instanceof Error ? cause.message : show(cause);
    throw new TreemootError(`In member ${index}: ${message}`, { cause });
  }
}
