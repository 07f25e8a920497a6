import { categoricalTerm, factorOf, numericTerm, type Standardization } from "./combination.ts";

/**
 * A tree's shape, in 16 bytes a node. Node 0 is the root. Children are adjacent and come after their
 * parent, so a row's next node is `left + (value > threshold)`, with no branch.
 *
 * | Bytes | Split                | Leaf                                         |
 * | ----- | -------------------- | -------------------------------------------- |
 * | 0–7   | threshold            | a NaN, with the answer's key in its low half |
 * | 8–11  | input                | 0                                            |
 * | 12–15 | 4 × the left child   | 4 × the leaf itself                          |
 *
 * Nothing is greater than NaN, so a row that has reached a leaf stays there.
 *
 * The input of a plain split is its column, plus `MAX_COLUMNS` if missing values go right.
 *
 * A subset that lists only categories below `OTHER` has its column plus `MASKED`, and for a threshold
 * a NaN whose low half has bit c set if category c goes right. Bit `OTHER` stands for missing values
 * and all higher categories.
 *
 * Any other split has ~i, where `tests[i]` begins one of:
 *
 * - a subset: `column, listed go right (1 or 0), count`, then that many sorted categories. Missing
 *   values and all other categories go the other way.
 * - a combination: `−count`, then that many pairs of `column, coefficient`.
 */
export interface Nodes {
  readonly count: number;
  /** `thresholds[2 * node]`. */
  readonly thresholds: Float64Array;
  /** The same bytes: `words[4 * node + KEY]`, `INPUT` and `LEFT`. */
  readonly words: Int32Array;
  readonly tests: Int32Array;
  /** Whether any input is `MASKED`. */
  readonly hasMasks: boolean;
  /** Only a tree with combinations has one. */
  readonly scaling: Standardization | null;
}

/** The most columns that a tree takes. */
export const MAX_COLUMNS = 2 ** 20;

export const KEY = 0;
export const INPUT = 2;
export const LEFT = 3;
export const NAN_HIGH_WORD = 0x7ff80000;
export const MASKED = 2 ** 30;
export const OTHER = 31;
const SUBSET_HEADER = 3;

export function leftOf({ words }: Nodes, node: number): number {
  return words[4 * node + LEFT] >> 2;
}

export function isLeaf(nodes: Nodes, node: number): boolean {
  return leftOf(nodes, node) === node;
}

export function keyOf({ words }: Nodes, leaf: number): number {
  return words[4 * leaf + KEY];
}

/** A threshold t with `low` ≤ t < `high`: halfway, unless no double lies there. */
export function thresholdBetween(low: number, high: number): number {
  // With only missing values on the left, every number goes right.
  if (low !== low) return -Infinity;
  const middle = low / 2 + high / 2;
  return middle >= low && middle < high ? middle : low;
}

/** A split's test, spelt out. */
export type Test =
  | { kind: "threshold"; column: number; threshold: number; missingGoesRight: boolean }
  | { kind: "subset"; column: number; categories: ArrayLike<number>; listedGoRight: boolean }
  | { kind: "combination"; terms: ArrayLike<number>; threshold: number };

export function testOf({ thresholds, words, tests }: Nodes, node: number): Test {
  const input = words[4 * node + INPUT];
  const threshold = thresholds[2 * node];
  if (input >= MASKED) {
    const mask = words[4 * node + KEY];
    const listed = mask ^ (mask >> OTHER);
    const categories: number[] = [];
    for (let category = 0; category < OTHER; category++) {
      if ((listed >> category) & 1) categories.push(category);
    }
    return { kind: "subset", column: input - MASKED, categories, listedGoRight: mask >= 0 };
  }
  if (input >= 0) {
    return {
      kind: "threshold",
      column: input % MAX_COLUMNS,
      threshold,
      missingGoesRight: input >= MAX_COLUMNS,
    };
  }
  const at = ~input;
  if (tests[at] < 0) {
    return {
      kind: "combination",
      terms: tests.subarray(at + 1, at + 1 - 2 * tests[at]),
      threshold,
    };
  }
  const categories = tests.subarray(at + SUBSET_HEADER, at + SUBSET_HEADER + tests[at + 2]);
  return { kind: "subset", column: tests[at], categories, listedGoRight: tests[at + 1] === 1 };
}

/** The child of the split `node` that the row beginning at `values[start]` goes to. */
export function childOf(nodes: Nodes, node: number, values: Float64Array, start: number): number {
  const { words, thresholds, tests } = nodes;
  const input = words[4 * node + INPUT];
  let side: number;
  if (input >= 0) {
    const value = values[start + (input & (MAX_COLUMNS - 1))];
    if (input >= MASKED) side = (words[4 * node + KEY] >> (value < OTHER ? value : OTHER)) & 1;
    else side = value === value ? +(value > thresholds[2 * node]) : +(input >= MAX_COLUMNS);
  } else if (tests[~input] >= 0) {
    side = subsetSide(tests, ~input, values[start + tests[~input]]);
  } else {
    side = +(combinationValue(nodes, ~input, values, start) > thresholds[2 * node]);
  }
  return leftOf(nodes, node) + side;
}

/** The leaf that the row reaches from `node`. Unlike its key, which pure leaves share, it is unique. */
export function leafOf(nodes: Nodes, node: number, values: Float64Array, start: number): number {
  while (!isLeaf(nodes, node)) node = childOf(nodes, node, values, start);
  return node;
}

/** 1 if the subset at `tests[at]` sends `value` right, and 0 if left. */
function subsetSide(tests: Int32Array, at: number, value: number): number {
  let low = at + SUBSET_HEADER;
  for (let span = tests[at + 2]; span > 1; span -= span >> 1) {
    low += (span >> 1) * +(tests[low + (span >> 1)] <= value);
  }
  return +(tests[low] !== value) ^ tests[at + 1];
}

/** The value of the combination at `tests[at]` for the row that begins at `values[start]`. */
function combinationValue(nodes: Nodes, at: number, values: Float64Array, start: number): number {
  const { tests } = nodes;
  const { centres, scales } = nodes.scaling as Standardization;
  let total = 0;
  for (let term = at + 1, end = term - 2 * tests[at]; term < end; term += 2) {
    const column = tests[term];
    const scale = scales[column];
    total +=
      scale === scale
        ? numericTerm(values[start + column], centres[column], factorOf(tests[term + 1], scale))
        : categoricalTerm(values[start + column], tests[term + 1]);
  }
  return total;
}
