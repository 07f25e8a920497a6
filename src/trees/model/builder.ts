import { type Answers, regressionAnswers } from "../../core/voting/answers.ts";
import type { Standardization } from "./combination.ts";
import {
  INPUT,
  KEY,
  LEFT,
  MASKED,
  MAX_COLUMNS,
  NAN_HIGH_WORD,
  type Nodes,
  OTHER,
  type Test,
} from "./nodes.ts";

/** A tree as plain data, which one thread can post to another. */
export interface FlatTree {
  readonly nodes: Nodes;
  readonly answers: Answers;
  /** By node: the weight and the number of a leaf's training rows; 0 for a split. */
  readonly leafWeights: Float64Array;
  readonly leafRows: Int32Array;
  /** Set by `smoothLeaves`. Answer `key` was `observedKeys[key]` among the `observed`. */
  readonly smoothing?: {
    readonly added: number;
    readonly observed: Answers;
    readonly observedKeys: Int32Array;
  };
}

/** The training rows in a leaf. */
export interface LeafContents {
  readonly size: number;
  readonly weight: number;
  /** For regression. */
  readonly mean: number;
  /** For classification: how many classes it holds. */
  readonly classCount: number;
}

/** A leaf's classes, in any order, and their weights: the first `classCount` entries count. */
export interface LeafClasses {
  readonly classes: Int32Array;
  readonly classWeights: Float64Array;
}

/** Writes trees, one after another, in the layout of `Nodes`. Node 0 exists from the start. */
export class TreeBuilder {
  #count = 1;
  #hasMasks = false;
  #thresholds = new Float64Array(0);
  #words = new Int32Array(0);
  #leafWeights = new Float64Array(0);
  #leafRows = new Int32Array(0);
  #tests: number[] = [];
  #starts: number[] = [0];
  #classes: number[] = [];
  #votes: number[] = [];
  #values = new Float64Array(64);
  #valueCount = 0;
  /** All the pure leaves of a class share one answer; −1 until there is one. */
  readonly #pureKeys: Int32Array;

  /** `classCount` is 0 for regression. */
  constructor(classCount: number) {
    this.#pureKeys = new Int32Array(classCount).fill(-1);
    this.#makeRoom(64);
  }

  /** Makes `node` a plain split, and returns its left child. */
  splitAt(node: number, column: number, threshold: number, missingGoesRight: boolean): number {
    return this.#branch(node, missingGoesRight ? column + MAX_COLUMNS : column, threshold);
  }

  setThreshold(node: number, threshold: number): void {
    this.#thresholds[2 * node] = threshold;
  }

  /** Makes `node` a split of any kind, and returns its left child. */
  split(node: number, test: Test): number {
    if (test.kind === "threshold") {
      return this.splitAt(node, test.column, test.threshold, test.missingGoesRight);
    }
    const items = test.kind === "subset" ? test.categories : test.terms;
    if (test.kind === "subset" && items[items.length - 1] < OTHER) {
      let mask = test.listedGoRight ? 0 : -1;
      for (let index = 0; index < items.length; index++) mask ^= 1 << items[index];
      this.#hasMasks = true;
      const left = this.#branch(node, test.column + MASKED, 0);
      this.#setPayload(node, mask);
      return left;
    }
    const tests = this.#tests;
    const at = tests.length;
    if (test.kind === "subset") tests.push(test.column, +test.listedGoRight, items.length);
    else tests.push(-(items.length >> 1));
    for (let index = 0; index < items.length; index++) tests.push(items[index]);
    return this.#branch(node, ~at, test.kind === "subset" ? 0 : test.threshold);
  }

  /** Makes `node` the same split as `original` among `words`, and returns its left child. */
  copySplit(node: number, words: Int32Array, original: number): number {
    const left = this.#branch(node, 0, 0);
    this.#words.set(words.subarray(4 * original, 4 * original + LEFT), 4 * node);
    return left;
  }

  /** Makes `node` a leaf. A regression tree's has no `classes`. Returns its answer's key. */
  leaf(node: number, contents: LeafContents, classes?: LeafClasses): number {
    const key =
      this.#pureKeys.length === 0
        ? this.#addValue(contents.mean)
        : this.#classAnswer(contents, classes as LeafClasses);
    const words = this.#words;
    this.#setPayload(node, key);
    words[4 * node + INPUT] = 0;
    words[4 * node + LEFT] = 4 * node;
    this.#leafWeights[node] = contents.weight;
    this.#leafRows[node] = contents.size;
    return key;
  }

  /** Returns the tree, and starts the next. */
  finish(scaling: Standardization | null): FlatTree {
    const count = this.#count;
    const words = this.#words.slice(0, 4 * count);
    const values = this.#values.slice(0, this.#valueCount);
    const tree: FlatTree = {
      nodes: {
        count,
        thresholds: new Float64Array(words.buffer),
        words,
        tests: new Int32Array(this.#tests),
        hasMasks: this.#hasMasks,
        scaling,
      },
      answers:
        this.#pureKeys.length === 0
          ? regressionAnswers(values)
          : {
              starts: new Int32Array(this.#starts),
              classes: new Int32Array(this.#classes),
              values,
              votes: new Int32Array(this.#votes),
              isCertain: this.#votes.length === this.#classes.length,
            },
      leafWeights: this.#leafWeights.slice(0, count),
      leafRows: this.#leafRows.slice(0, count),
    };
    this.#count = 1;
    this.#hasMasks = false;
    this.#valueCount = 0;
    this.#tests = [];
    this.#starts = [0];
    this.#classes = [];
    this.#votes = [];
    this.#pureKeys.fill(-1);
    return tree;
  }

  /** Makes the threshold a NaN that carries `payload`. */
  #setPayload(node: number, payload: number): void {
    this.#words[4 * node + KEY] = payload;
    this.#words[4 * node + KEY + 1] = NAN_HIGH_WORD;
  }

  #branch(node: number, input: number, threshold: number): number {
    const left = this.#count;
    this.#count += 2;
    if (this.#count > this.#leafRows.length) this.#makeRoom(2 * this.#count);
    this.#thresholds[2 * node] = threshold;
    this.#words[4 * node + INPUT] = input;
    this.#words[4 * node + LEFT] = 4 * left;
    this.#leafWeights[node] = 0;
    this.#leafRows[node] = 0;
    return left;
  }

  #classAnswer(
    { classCount, weight }: LeafContents,
    { classes, classWeights }: LeafClasses,
  ): number {
    const key = this.#votes.length;
    if (classCount === 1) {
      if (this.#pureKeys[classes[0]] >= 0) return this.#pureKeys[classes[0]];
      this.#pureKeys[classes[0]] = key;
    }
    let vote = classes[0];
    let top = 0;
    for (let slot = 0; slot < classCount; slot++) {
      const share = classCount === 1 ? 1 : classWeights[slot] / weight;
      this.#classes.push(classes[slot]);
      this.#addValue(share);
      if (share > top || (share === top && classes[slot] < vote)) {
        top = share;
        vote = classes[slot];
      }
    }
    this.#starts.push(this.#valueCount);
    this.#votes.push(vote);
    return key;
  }

  #addValue(value: number): number {
    if (this.#valueCount === this.#values.length) {
      this.#values = enlarged(this.#values, new Float64Array(2 * this.#valueCount));
    }
    this.#values[this.#valueCount] = value;
    return this.#valueCount++;
  }

  #makeRoom(capacity: number): void {
    this.#words = enlarged(this.#words, new Int32Array(4 * capacity));
    this.#thresholds = new Float64Array(this.#words.buffer);
    this.#leafWeights = enlarged(this.#leafWeights, new Float64Array(capacity));
    this.#leafRows = enlarged(this.#leafRows, new Int32Array(capacity));
  }
}

function enlarged<List extends Int32Array | Float64Array>(old: List, larger: List): List {
  larger.set(old);
  return larger;
}
