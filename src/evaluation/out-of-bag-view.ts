import { toAnswers } from "../core/voting/answers.ts";
import { moderate } from "../core/arrays.ts";
import { ABSTAIN, type Ballots } from "../core/voting/ballots.ts";
import type { Labelled } from "../core/fingerprint.ts";
import type { Model, Panel } from "../core/model.ts";
import type { Rows } from "../core/data/rows.ts";
import { type BaggedModel, wasTrainedOn } from "../ensembles/bagged-model.ts";
import { drawBag } from "../ensembles/bags.ts";
import type { Committee } from "../ensembles/committee.ts";
import { hasBags, isVote } from "./abilities.ts";

/** A committee's view of its training rows, in which each member speaks on those it never saw. */
export interface OutOfBagView {
  /** 1 if the committee can speak on `row`, and otherwise 0. */
  covers(row: number): number;
  /** Polls the training rows from `start` on, which must be a multiple of 32. */
  poll(block: Rows, start: number): Ballots;
}

/** `undefined` unless `subject` is bagged, or joins bagged models, and trained on just these rows. */
export function findOutOfBagView(subject: Model | Panel, data: Labelled): OutOfBagView | undefined {
  if (hasBags(subject)) return wasTrainedOn(subject, data) ? viewOfBags(subject) : undefined;
  // A stack's final model and boosting's weights have seen every row.
  const panel = isVote(subject) && !subject.panel.link ? subject.panel : subject;
  if (!("poll" in panel)) return undefined;
  const inner: OutOfBagView[] = [];
  for (const member of panel.members) {
    const view = findOutOfBagView(member, data);
    if (!view) return undefined;
    inner.push(view);
  }
  return viewOfMembers(panel, inner);
}

/** It keeps one bit for each row and member. */
export function viewOfBags(model: BaggedModel): OutOfBagView {
  const { bags, panel } = model;
  const ofAny = new Int32Array(Math.ceil(bags.rowCount / 32));
  const ofMember = panel.members.map((_, member) => packZeros(drawBag(bags, member), ofAny));
  return {
    covers: (row) => (ofAny[row >> 5] >>> row) & 1,
    poll(block, start): Ballots {
      const keys = new Int32Array(ofMember.length * block.count).fill(ABSTAIN);
      const words = [start >> 5, (start + block.count + 31) >> 5];
      ofMember.forEach((bits, at) => clearAtBits(keys, at * block.count, bits.subarray(...words)));
      return panel.poll(block, keys);
    },
  };
}

/** Each member is a committee, and answers out of its own bags. */
function viewOfMembers(panel: Panel, inner: readonly OutOfBagView[]): OutOfBagView {
  const covers = (row: number): number => +inner.every((member) => member.covers(row));
  return {
    covers,
    poll(block, start): Ballots {
      const rowCount = block.count;
      const classCount = panel.classes.length;
      const keys = Int32Array.from({ length: inner.length * rowCount }, (_, cell) =>
        covers(start + (cell % rowCount)) ? cell % rowCount : ABSTAIN,
      );
      const answers = (panel.members as Committee[]).map((member, at) =>
        toAnswers(member.combine(inner[at].poll(block, start)), classCount),
      );
      const inputs = { rows: block, schema: panel.schema };
      const weights = moderate(panel.weights);
      return { rowCount, classCount, weights, keys, answers, inputs };
    },
  };
}

/** One bit for each entry of `repeats`, set where it is 0. The bits are also added to `union`. */
function packZeros(repeats: Int32Array, union: Int32Array): Int32Array {
  const bits = new Int32Array(union.length);
  for (let word = 0, row = 0; word < bits.length; word++) {
    let packed = 0;
    for (const end = Math.min(row + 32, repeats.length); row < end; row++) {
      packed |= ((repeats[row] - 1) >>> 31) << row;
    }
    bits[word] = packed;
    union[word] |= packed;
  }
  return bits;
}

/** Sets `keys[first + position]` to 0 for the position of each set bit. */
function clearAtBits(keys: Int32Array, first: number, bits: Int32Array): void {
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= (rest - 1) | 0) {
      keys[first + 32 * word + 31 - Math.clz32(rest & (~rest + 1))] = 0;
    }
  }
}
