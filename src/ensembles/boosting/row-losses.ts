import type { Answers } from "../../core/answers.ts";
import type { Dataset } from "../../core/dataset.ts";
import { gatherRows } from "../../core/features.ts";
import type { Model } from "../../core/model.ts";
import { askMember } from "../../core/ask-members.ts";
import { pickFrom, type Rows } from "../../core/rows.ts";
import type { Schema } from "../../core/schema.ts";
import type { BoostingLoss } from "./options.ts";

/** Tests each round's member on the training rows that have weight. */
export class Examiner {
  /** The positions of the classes that none of those rows has. */
  readonly absentClasses: readonly number[];
  readonly #data: Dataset;
  readonly #rows: Int32Array;
  readonly #loss: BoostingLoss;
  readonly #truth: Float64Array;
  readonly #losses: Float64Array;
  readonly #keys: Int32Array;
  /** The rows in blocks, which keep their encoding for as long as members share `#schema`. */
  #blocks: Rows[] = [];
  #schema: Schema | undefined | null = null;

  constructor(data: Dataset, rows: Int32Array, loss: BoostingLoss = "linear") {
    this.#data = data;
    this.#rows = rows;
    this.#loss = loss;
    this.#truth = gatherRows(data.targets.values, 1, rows);
    this.#losses = new Float64Array(rows.length);
    this.#keys = new Int32Array(rows.length);
    const { classes } = data.targets;
    const isPresent = new Uint8Array(classes.length);
    if (classes.length > 0) for (const label of this.#truth) isPresent[label] = 1;
    this.absentClasses = [...classes.keys()].filter((label) => !isPresent[label]);
  }

  /** Each row's loss, from 0 (right) to 1 (wrong). The next call overwrites the result. */
  lossesOf(member: Model, round: number): Float64Array {
    let start = 0;
    for (const block of this.#blocksFor(member)) {
      const keys = this.#keys.subarray(0, block.count);
      const answers = askMember(member, round, block, keys);
      if (member.task === "regression") this.#markResiduals(answers, keys, start);
      else this.#markMistakes(this.#votesOf(member, answers), keys, start);
      start += block.count;
    }
    if (member.task === "regression") this.#scaleResiduals();
    return this.#losses;
  }

  #blocksFor({ schema, blockSize }: Model): Rows[] {
    if (schema === this.#schema) return this.#blocks;
    const all = this.#data.rows;
    const rows = this.#rows;
    this.#schema = schema;
    this.#blocks = [];
    for (let start = 0; start < rows.length; start += blockSize) {
      const end = Math.min(start + blockSize, rows.length);
      const isWhole = rows.length === all.count;
      this.#blocks.push(isWhole ? all.slice(start, end) : pickFrom(all, rows.subarray(start, end)));
    }
    return this.#blocks;
  }

  /** A model that a user's learner fitted on a sample may know fewer classes than the data has. */
  #votesOf(member: Model, { votes }: Answers): Int32Array {
    const { classes } = this.#data.targets;
    if (member.classes.length === classes.length) return votes;
    const positions = member.classes.map((label) => classes.indexOf(label));
    return votes.map((vote) => positions[vote]);
  }

  #markMistakes(votes: Int32Array, keys: Int32Array, start: number): void {
    const losses = this.#losses;
    const truth = this.#truth;
    for (let row = 0; row < keys.length; row++) {
      losses[start + row] = +(votes[keys[row]] !== truth[start + row]);
    }
  }

  #markResiduals({ values }: Answers, keys: Int32Array, start: number): void {
    const losses = this.#losses;
    const truth = this.#truth;
    // Halved, so that the difference cannot overflow. Only the residuals' ratios are used.
    for (let row = 0; row < keys.length; row++) {
      losses[start + row] = Math.abs(values[keys[row]] / 2 - truth[start + row] / 2);
    }
  }

  /** AdaBoost.R2 measures each residual against the largest. */
  #scaleResiduals(): void {
    const losses = this.#losses;
    let largest = 0;
    for (let row = 0; row < losses.length; row++) if (losses[row] > largest) largest = losses[row];
    if (largest === 0) return;
    const isLinear = this.#loss === "linear";
    const isSquare = this.#loss === "square";
    for (let row = 0; row < losses.length; row++) {
      const ratio = losses[row] / largest;
      losses[row] = isLinear ? ratio : isSquare ? ratio * ratio : 1 - Math.exp(-ratio);
    }
  }
}
