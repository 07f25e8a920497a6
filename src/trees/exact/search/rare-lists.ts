/*
 * In a sparse column most rows have one code, such as the 0 of counts and flags. A node picks and
 * counts only its other, rare rows. It finds them by the column's bits, or in the list that its
 * nearest ancestor left, if that is short enough.
 */
import { node, numberRows } from "../node-rows.ts";
import { rareCodeOf, type RareRows } from "../rare-rows.ts";
import { work } from "../workspace.ts";

/** What a column's axis knows of its rare rows. */
interface RareColumn {
  readonly rare: RareRows | null;
  readonly lists: RareLists | null;
}

/** For each row of the node, the longest list that is quicker than the bits, and for a two-valued column. */
const MOST_LISTED = 1.6;
const MOST_LISTED_FLAGS = 0.4;
/** A node leaves a list of its own if that is at most this share of the one that it found. */
const MOST_KEPT = 0.6;
/** The bits serve a smaller node's descendants as well. */
const FEWEST_ROWS = 24;

/** A sparse column's rare rows in some of the ancestors of the node, as pairs of row and code. */
export class RareLists {
  /** The nearest ancestor's list is in `pairs`, from `start` up to `end`. */
  pairs: Int32Array;
  start = 0;
  end = 0;
  /** It serves the nodes that begin before this among the tree's rows. */
  private until = 0;
  private readonly whole: Int32Array;
  /** The lists one after another, each after the `start` and `until` of the one before. */
  private stack: Int32Array | null = null;

  constructor(whole: Int32Array) {
    this.pairs = this.whole = whole;
  }

  /** Goes back to the whole column's list. */
  reset(): void {
    this.pairs = this.whole;
    this.start = 0;
    this.end = this.whole.length;
    this.until = 2 ** 30;
  }

  /** Drops the lists of nodes that are done, and returns how many rows the nearest ancestor's has. */
  nearest(): number {
    // Left children go first, so the later nodes that begin within a node are its descendants.
    while (node.start >= this.until) {
      const { pairs, start } = this;
      this.end = start - 2;
      this.start = pairs[start - 2];
      this.until = pairs[start - 1];
      if (start === 2) this.reset();
    }
    return (this.end - this.start) >> 1;
  }

  /** Leaves the `count` picked rows for the node's descendants. */
  push(count: number): void {
    const { rows, items, buckets } = work;
    const start = this.start === 0 ? 2 : this.end + 2;
    const end = start + 2 * count;
    let { stack } = this;
    if (!stack || stack.length < end) {
      stack = new Int32Array(2 * end);
      if (this.stack) stack.set(this.stack);
    }
    stack[start - 2] = this.start;
    stack[start - 1] = this.until;
    for (let at = 0; at < count; at++) {
      stack[start + 2 * at] = rows[items[at]];
      stack[start + 2 * at + 1] = buckets[at];
    }
    this.pairs = this.stack = stack;
    this.start = start;
    this.end = end;
    this.until = node.start + node.size;
  }
}

/** Whether a two-valued column's rare rows are so few that picking them beats summing by its bits. */
export function suitsList({ lists }: RareColumn): boolean {
  return lists !== null && lists.nearest() <= MOST_LISTED_FLAGS * node.size;
}

/**
 * Puts the positions of the node's rare rows in `work.items`, and their codes in `work.buckets`.
 * Returns how many there are.
 */
export function pickRareRows(axis: RareColumn): number {
  const { lists } = axis;
  const rare = axis.rare as RareRows;
  if (!lists) return pickFromBits(rare);
  const listed = lists.nearest();
  const count = listed < MOST_LISTED * node.size ? pickFromList(lists) : pickFromBits(rare);
  if (count > 0 && count < MOST_KEPT * listed && node.size >= FEWEST_ROWS) lists.push(count);
  return count;
}

function pickFromList({ pairs, start, end }: RareLists): number {
  const { items, buckets, rowNumbers } = work;
  const first = numberRows();
  let count = 0;
  let at = start;
  // Reads may have to wait for earlier writes, so four rows are read first.
  // prettier-ignore
  for (; at + 7 < end; at += 8) {
    const a = (rowNumbers[pairs[at]] - first) | 0, b = (rowNumbers[pairs[at + 2]] - first) | 0;
    const c = (rowNumbers[pairs[at + 4]] - first) | 0, d = (rowNumbers[pairs[at + 6]] - first) | 0;
    const codeA = pairs[at + 1], codeB = pairs[at + 3], codeC = pairs[at + 5], codeD = pairs[at + 7];
    items[count] = a; buckets[count] = codeA; count = (count + (~a >>> 31)) | 0;
    items[count] = b; buckets[count] = codeB; count = (count + (~b >>> 31)) | 0;
    items[count] = c; buckets[count] = codeC; count = (count + (~c >>> 31)) | 0;
    items[count] = d; buckets[count] = codeD; count = (count + (~d >>> 31)) | 0;
  }
  for (; at < end; at += 2) {
    const position = (rowNumbers[pairs[at]] - first) | 0;
    items[count] = position;
    buckets[count] = pairs[at + 1];
    count = (count + (~position >>> 31)) | 0;
  }
  return count;
}

function pickFromBits(rare: RareRows): number {
  const { rows, items, buckets } = work;
  const { bits } = rare;
  const { size } = node;
  let count = 0;
  // V8 checks `bits` once a turn, so each turn takes two rows.
  for (let at = 0; at < size; at = (at + 2) | 0) {
    const first = (bits[rows[at] >> 5] >> rows[at]) & 1;
    const second = (bits[rows[at | 1] >> 5] >> rows[at | 1]) & (((at | 1) - size) >>> 31);
    items[count] = at;
    items[(count + first) | 0] = at | 1;
    count = (count + first + second) | 0;
  }
  for (let at = 0; at < count; at++) {
    buckets[at] = rareCodeOf(rare, rows[items[at]]);
  }
  return count;
}
