import { largest } from "../../core/arrays.ts";
import type { Answers } from "../../core/voting/answers.ts";
import { askMember } from "../../core/voting/ask-members.ts";
import type { Dataset } from "../../core/data/dataset.ts";
import type { Targets } from "../../core/data/labels.ts";
import type { FittedValues } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { pickFrom, type Rows } from "../../core/data/rows.ts";
import { inBlocks, type Training } from "../../core/training.ts";
import type { BoostingLoss } from "./options.ts";

/** A residual this small, as a fraction of its target, is the rounding of a leaf's mean. */
const ROUNDING = 1e-14;

/** Measures each round's member on the training rows at `positions`. */
export class RowLosses {
  /** Room for a key for each row. */
  readonly keys: Int32Array;
  readonly #targets: Targets;
  readonly #positions: Int32Array;
  readonly #rows: Rows;
  readonly #loss: BoostingLoss;
  readonly #losses: Float64Array;

  constructor({ rows, targets }: Dataset, positions: Int32Array, loss: BoostingLoss = "linear") {
    this.#targets = targets;
    this.#positions = positions;
    this.#rows = positions.length === rows.count ? rows : pickFrom(rows, positions);
    this.#loss = loss;
    this.#losses = new Float64Array(rows.count);
    this.keys = new Int32Array(rows.count);
  }

  /** Each row's loss, from 0 (right) to 1 (wrong). The next call overwrites the result. */
  *of(member: Model, round: number, fitted?: FittedValues): Training<Float64Array> {
    const { keys } = this;
    const positions = this.#positions;
    if (fitted?.answers) {
      if (positions.length < keys.length) positions.forEach((row, at) => (keys[at] = keys[row]));
      this.#mark(member, fitted.answers, keys, positions);
    } else {
      yield* inBlocks(this.#rows, member.blockSize, (block, start) => {
        const answers = askMember(member, round, block, keys.subarray(0, block.count));
        this.#mark(member, answers, keys, positions.subarray(start, start + block.count));
      });
    }
    if (member.task === "regression") this.#scaleResiduals();
    return this.#losses;
  }

  #mark(member: Model, answers: Answers, keys: Int32Array, rows: Int32Array): void {
    if (member.task === "regression") this.#markResiduals(answers, keys, rows);
    else this.#markMistakes(this.#votesOf(member, answers), keys, rows);
  }

  /** A model that a user's learner fitted on a sample may know fewer classes than the data has. */
  #votesOf(member: Model, { votes }: Answers): Int32Array {
    const { classes } = this.#targets;
    if (member.classes.length === classes.length) return votes;
    const positions = member.classes.map((label) => classes.indexOf(label));
    return votes.map((vote) => positions[vote]);
  }

  #markMistakes(votes: Int32Array, keys: Int32Array, rows: Int32Array): void {
    const losses = this.#losses;
    const truth = this.#targets.values;
    for (let at = 0; at < rows.length; at++) {
      // A comparison would be a branch that cannot be predicted.
      losses[rows[at]] = ((0 - (votes[keys[at]] ^ truth[rows[at]])) | 0) >>> 31;
    }
  }

  #markResiduals({ values }: Answers, keys: Int32Array, rows: Int32Array): void {
    const losses = this.#losses;
    const truth = this.#targets.values;
    for (let at = 0; at < rows.length; at++) {
      // Halved, so that the difference cannot overflow. Only the residuals' ratios are used.
      const half = truth[rows[at]] / 2;
      const residual = Math.abs(values[keys[at]] / 2 - half);
      losses[rows[at]] = residual > ROUNDING * Math.abs(half) ? residual : 0;
    }
  }

  /** AdaBoost.R2 measures each residual against the largest. */
  #scaleResiduals(): void {
    const losses = this.#losses;
    const worst = largest(losses);
    if (worst === 0) return;
    const isLinear = this.#loss === "linear";
    const isSquare = this.#loss === "square";
    for (let row = 0; row < losses.length; row++) {
      const ratio = losses[row] / worst;
      losses[row] = isLinear ? ratio : isSquare ? ratio * ratio : 1 - Math.exp(-ratio);
    }
  }
}
