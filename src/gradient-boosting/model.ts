import { argmaxRows, softmaxRows } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import { fingerprints } from "../core/fingerprint.ts";
import { type Description, Model, type Panel, type Stages } from "../core/model.ts";
import { checkValue, wholeNumber } from "../core/options.ts";
import { NO_INDICES, type Scores } from "../core/voting/answers.ts";
import { panelOf } from "../core/voting/panel.ts";
import { Tree } from "../trees/model/tree.ts";
import type { LinkName, TreeSet } from "../trees/model/tree-set.ts";
import type { BoosterParts } from "./booster.ts";
import type { LossName } from "./options.ts";
import { SLICE } from "./prediction/slice.ts";
import { type Series, TreeSum } from "./prediction/tree-sum.ts";

/** It has either `series` or `members`. */
export interface GradientBoostedParts<T extends Label> extends BoosterParts {
  readonly classes: readonly T[];
  readonly schema: Schema;
  readonly loss: LossName;
  readonly members: readonly GradientBoostedModel<T>[];
}

/** A block's leaves, one for each row and tree, stay in the cache. */
const BLOCK_LEAVES = 2 ** 17;

/** A sum of regression trees. With early stopping it is the mean of one such sum for each fold. */
export class GradientBoostedModel<T extends Label = Label> extends Model<T> {
  readonly kind = "gradientBoosting";
  readonly loss: LossName;
  /** The rounds that it predicts with. */
  readonly rounds: number;
  /** The mean loss on the training rows after each round that was tried. */
  readonly trainingLoss: readonly number[];
  /** The same on the held-out rows; empty without early stopping. */
  readonly heldOutLoss: readonly number[];
  /** The models that it averages, one for each fold. A single model has none. */
  readonly members: readonly GradientBoostedModel<T>[];
  /** @internal */
  declare readonly schema: Schema;
  /** @internal */
  readonly series: readonly Series[];
  /** @internal */
  override readonly panel?: Panel<T>;
  /** @internal */
  override readonly stages: Stages<T>;
  readonly #link: LinkName;
  /** Made on first use: most fold models are never asked alone. */
  #made: TreeSum | undefined;

  /** @internal */
  constructor(parts: GradientBoostedParts<T>) {
    super(parts);
    const { members, series, loss, classes } = parts;
    this.loss = loss;
    this.series = series;
    this.members = Object.freeze([...members]);
    this.rounds =
      series[0]?.trees.length ?? members.reduce((most, { rounds }) => Math.max(most, rounds), 0);
    this.trainingLoss = Object.freeze(parts.trainingLoss);
    this.heldOutLoss = Object.freeze(parts.heldOutLoss);
    this.#link = linkOf(loss, classes.length);
    this.stages = {
      count: this.rounds,
      isIncremental: true,
      scores: (block, sizes) => this.#scores(block, sizes),
      take: (count) => this.take(count),
    };
    if (members.length > 0) this.panel = panelOf(members);
  }

  /** The model after its first `count` rounds. */
  take(count: number): GradientBoostedModel<T> {
    checkValue("take: count", count, wholeNumber(1, this.rounds));
    const model = new GradientBoostedModel({
      ...this,
      series: this.series.map((own) => ({ ...own, trees: own.trees.slice(0, count) })),
      members: this.members.map((member) => member.take(Math.min(count, member.rounds))),
    });
    const fingerprint = fingerprints.get(this);
    if (fingerprint) fingerprints.set(model, fingerprint);
    Object.freeze(model);
    return model;
  }

  /** A single model with `shift` added to its scores. @internal */
  shifted(shift: number): GradientBoostedModel<T> {
    const series = this.series.map((own) => ({ ...own, offset: own.offset + shift }));
    const model = new GradientBoostedModel({ ...this, series });
    Object.freeze(model);
    return model;
  }

  /** @internal */
  override get blockSize(): number {
    const treeCount =
      this.rounds * (this.members.length || 1) * (this.members[0] ?? this).series.length;
    const size = Math.min(super.blockSize, Math.max(128, Math.floor(BLOCK_LEAVES / treeCount)));
    return size > SLICE ? size - (size % SLICE) : size;
  }

  /** @internal */
  score(block: Rows): Scores {
    const [scores] = this.#scores(block, [this.rounds]);
    return scores;
  }

  /** @internal */
  treeSet(): TreeSet {
    const { addends, offset, weight } = this.#sum;
    const { schema } = this;
    const terms = addends.map(({ flat, output, rankings }) => {
      const tree = new Tree({ classes: [], schema, criterion: "squaredError", flat });
      return { tree, weight, output, rankings };
    });
    return { terms, sum: { offset, link: this.#link } };
  }

  /** @internal */
  override describe(): Description {
    return { loss: this.loss, rounds: this.rounds };
  }

  get #sum(): TreeSum {
    const boosters = this.members.length > 0 ? this.members : [this];
    return (this.#made ??= new TreeSum(
      boosters.map(({ series }) => series),
      this.rounds,
    ));
  }

  *#scores(block: Rows, sizes: readonly number[]): Generator<Scores> {
    const { schema, width } = this;
    for (const sums of this.#sum.scores(block.encoded(schema), schema.width, sizes)) {
      const values = undoLink(this.#link, sums, width);
      yield { values, votes: this.task === "regression" ? NO_INDICES : argmaxRows(values, width) };
    }
  }
}

function linkOf(loss: LossName, classCount: number): LinkName {
  if (loss === "logLoss") return classCount === 2 ? "logit" : "softmax";
  return loss === "poisson" ? "log" : "identity";
}

function undoLink(link: LinkName, sums: Float64Array, width: number): Float64Array {
  if (link === "identity") return sums;
  if (link === "log") return sums.map(Math.exp);
  if (link === "softmax") return softmaxRows(sums.slice(), width);
  const probabilities = new Float64Array(2 * sums.length);
  for (let row = 0; row < sums.length; row++) {
    const odds = Math.exp(-Math.abs(sums[row]));
    const likelier = +(sums[row] > 0);
    probabilities[2 * row + likelier] = 1 / (1 + odds);
    probabilities[2 * row + 1 - likelier] = odds / (1 + odds);
  }
  return probabilities;
}
