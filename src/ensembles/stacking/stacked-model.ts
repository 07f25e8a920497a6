import type { Scores } from "../../core/voting/answers.ts";
import { range } from "../../core/arrays.ts";
import { panelOf } from "../../core/voting/panel.ts";
import { TreemootError } from "../../core/errors.ts";
import type { Label } from "../../core/data/labels.ts";
import { type Description, hasUsersModel, type Model, type Panel } from "../../core/model.ts";
import { checkValue } from "../../core/options.ts";
import type { Rows } from "../../core/data/rows.ts";
import type { Schema } from "../../core/data/schema.ts";
import { average } from "../combiners/average.ts";
import { type Combiner, combinerRule, movesThresholds } from "../combiners/combiner.ts";
import { Committee } from "../committee.ts";
import { Ensemble } from "../ensemble.ts";
import { MetaTable } from "./meta-table.ts";

/** An ensemble whose members' answers are merged by `finalModel`. */
export class StackedModel<T extends Label = Label> extends Ensemble<T> {
  readonly kind = "stacking";
  /** The fitted `finalEstimator`. */
  readonly finalModel: Model<T>;
  /** Whether `finalModel` also reads the original columns. */
  readonly passthrough: boolean;
  /** With passthrough, the columns that are passed. @internal */
  override readonly schema: Schema | undefined;
  readonly #layout: MetaTable;
  readonly #isForUser: boolean;
  /** Aligns a final model that knows fewer classes than the members. */
  readonly #aligner: Panel<T> | undefined;

  /** @internal */
  constructor(panel: Panel<T>, finalModel: Model<T>, passed: Schema | undefined) {
    super(panel);
    const { classes } = panel;
    this.finalModel = finalModel;
    this.passthrough = passed !== undefined;
    this.schema = passed ?? panel.schema;
    this.#layout = new MetaTable(panel, passed);
    this.#isForUser = hasUsersModel(finalModel);
    if (finalModel.classes.length < classes.length) {
      this.#aligner = panelOf([finalModel], Float64Array.of(1), { classes });
    }
  }

  /** Thresholds apply to the stack's own probabilities. Any other combiner replaces the final model. */
  withCombiner(combiner: Combiner): Committee<T> {
    checkValue("withCombiner: the combiner", combiner, combinerRule());
    const model = new Committee(movesThresholds(combiner) ? panelOf([this]) : this.panel, combiner);
    Object.freeze(model);
    return model;
  }

  /** The final model needs every member, so a stack can only be cut after `withCombiner`. */
  take(count: number): this {
    if (count === this.members.length) return this;
    throw new TreemootError(
      `take: count is ${count}, but a stack's final model needs all ${this.members.length} members. ` +
        "Call withCombiner first.",
    );
  }

  /** @internal */
  override get blockSize(): number {
    return Math.min(super.blockSize, this.finalModel.blockSize);
  }

  /** @internal */
  override get children(): readonly Model[] {
    return [...this.members, this.finalModel];
  }

  /** @internal */
  override describe(): Description {
    return { finalModel: this.finalModel.kind };
  }

  /** @internal */
  score(block: Rows): Scores {
    const table = this.#layout.allocate(block.count);
    this.#layout.addOpinions(table, range(block.count), this.panel, block);
    const inputs = this.#layout.toRows(table, block, this.#isForUser);
    try {
      return this.#aligner ? average(this.#aligner.poll(inputs)) : this.finalModel.score(inputs);
    } catch (cause) {
      if (!(cause instanceof Error)) throw cause;
      throw new TreemootError(`In the final model: ${cause.message}`, { cause });
    }
  }
}

/** A fitted stack. */
export type Stack<T extends Label = Label> = StackedModel<T>;
