import { ABSTAIN, type Ballots } from "../../core/voting/ballots.ts";
import {
  childOf,
  INPUT,
  isLeaf,
  keyOf,
  leafOf,
  MAX_COLUMNS,
  type Nodes,
} from "../../trees/model/nodes.ts";

/** The four numbers of a change in `ChangedLeaves.list`. */
export const ROW = 0;
export const MEMBER = 1;
export const NEW_KEY = 2;
/** Where the same column's previous change is, or −1. */
export const PREVIOUS = 3;

/**
 * The answers of trees that change when a row takes one column's value from another row, its donor.
 * A row is led down its own path once. Only where the donor's value would turn it aside is the rest
 * of that way walked, so the work depends on the trees' depth and not on the number of columns.
 */
export class ChangedLeaves {
  list = new Int32Array(1024);
  /** Where each column's last change is in `list`, or −1. */
  readonly lasts: Int32Array;
  readonly #trees: readonly Nodes[];
  /** For each column, the last path that it turned a row from: only the first turn counts. */
  readonly #turned: Int32Array;
  #end = 0;

  constructor(trees: readonly Nodes[], width: number) {
    this.#trees = trees;
    this.lasts = new Int32Array(width);
    this.#turned = new Int32Array(width);
  }

  /** Lists the changes of `rows` in `values`, which it changes and puts back, given `donated`. */
  find(ballots: Ballots, rows: Int32Array, values: Float64Array, donated: Float64Array): void {
    this.#end = 0;
    this.lasts.fill(-1);
    this.#turned.fill(-1);
    for (let member = 0; member < this.#trees.length; member++) {
      this.#findInTree(member, ballots, rows, values, donated);
    }
  }

  #findInTree(
    member: number,
    { keys, rowCount }: Ballots,
    rows: Int32Array,
    values: Float64Array,
    donated: Float64Array,
  ): void {
    const nodes = this.#trees[member];
    const { words, tests } = nodes;
    const turned = this.#turned;
    for (let listed = 0; listed < rows.length; listed++) {
      const row = rows[listed];
      const path = member * rowCount + row;
      if (keys[path] === ABSTAIN) continue;
      const start = row * turned.length;
      for (let at = 0, next; !isLeaf(nodes, at); at = next) {
        next = childOf(nodes, at, values, start);
        const input = words[4 * at + INPUT];
        const isCombination = input < 0 && tests[~input] < 0;
        for (let term = isCombination ? -tests[~input] : 1; term > 0; term--) {
          const column =
            input >= 0
              ? input & (MAX_COLUMNS - 1)
              : tests[~input + (isCombination ? 2 * term - 1 : 0)];
          if (turned[column] === path) continue;
          const own = values[start + column];
          values[start + column] = donated[start + column];
          const aside = childOf(nodes, at, values, start);
          if (aside !== next) {
            turned[column] = path;
            const key = keyOf(nodes, leafOf(nodes, aside, values, start));
            if (key !== keys[path]) this.#add(column, row, member, key);
          }
          values[start + column] = own;
        }
      }
    }
  }

  #add(column: number, row: number, member: number, key: number): void {
    const at = this.#end;
    if (at === this.list.length) {
      const full = this.list;
      (this.list = new Int32Array(2 * at)).set(full);
    }
    const { list, lasts } = this;
    list[at + ROW] = row;
    list[at + MEMBER] = member;
    list[at + NEW_KEY] = key;
    list[at + PREVIOUS] = lasts[column];
    lasts[column] = at;
    this.#end = at + 4;
  }
}
