import type { AnyFeatures } from "../core/data/features.ts";
import { Rows } from "../core/data/rows.ts";
import { TreemootError } from "../core/errors.ts";
import { Model } from "../core/model.ts";
import { checkOptions, numberWhere } from "../core/options.ts";
import type { Scores } from "../core/voting/answers.ts";
import { type TreeSet, treeSetOf } from "../trees/model/tree-set.ts";
import { type Spread, spreadInputs, spreadOf } from "./spread.ts";

export interface IntervalOptions {
  /** The share of new rows whose interval should hold the truth. Default 0.9. */
  readonly coverage?: number;
}

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** A new row's error ÷ spread is at most `margins[i]` with a chance of at least `coverages[i]`. Both rise. */
export interface Margins {
  readonly margins: Float64Array;
  readonly coverages: Float64Array;
}

const ROUNDING = 1e-12;

/** A regressor that predicts as its base model does, and gives intervals too. */
export class ConformalModel extends Model<number> {
  readonly kind = "conformal";
  /** The fitted `estimator`. */
  override readonly baseModel: Model<number>;
  /** @internal */
  readonly margins: Margins;
  /** @internal */
  readonly spread: Spread | undefined;

  /** @internal */
  constructor(baseModel: Model<number>, margins: Margins, spread: Spread | undefined) {
    super(baseModel);
    this.baseModel = baseModel;
    this.margins = margins;
    this.spread = spread;
  }

  /** For each row, an interval around its prediction. */
  predictInterval(X: AnyFeatures, options: IntervalOptions = {}): Interval[] {
    const { coverage = 0.9 } = checkOptions("predictInterval", options, {
      coverage: numberWhere("a number above 0 and below 1", (value) => value > 0 && value < 1),
    });
    const margin = this.#marginFor(coverage);
    const { spread, schema } = this;
    const intervals: Interval[] = [];
    Rows.from(X).forEachBlock(this.blockSize, (block) => {
      const { values } = this.score(block);
      const sizes = spread?.forest.score(spreadInputs(block, schema, values)).values;
      values.forEach((value, row) => {
        const reach = spread && sizes ? margin * spreadOf(spread.trust, sizes[row]) : margin;
        intervals.push({ low: value - reach, high: value + reach });
      });
    });
    return intervals;
  }

  #marginFor(coverage: number): number {
    const { margins, coverages } = this.margins;
    const at = coverages.findIndex((reached) => reached >= coverage - ROUNDING);
    if (at >= 0) return margins[at];
    const most = Math.floor((coverages.at(-1) ?? 0) * 1e6) / 1e6;
    const needed = Math.ceil((coverage - ROUNDING) / (1 - coverage));
    throw new TreemootError(
      `predictInterval: a coverage of ${coverage} needs at least ${needed} held-out rows of equal ` +
        `weight. This model's training rows support at most ${most}.`,
      { code: "badOption", option: "coverage" },
    );
  }

  /** @internal */
  override get blockSize(): number {
    return this.baseModel.blockSize;
  }

  /** @internal */
  override get children(): readonly Model[] {
    return this.spread ? [this.baseModel, this.spread.forest] : [this.baseModel];
  }

  /** @internal */
  treeSet(): TreeSet | undefined {
    return treeSetOf(this.baseModel);
  }

  /** @internal */
  score(block: Rows): Scores {
    return this.baseModel.score(block);
  }
}
