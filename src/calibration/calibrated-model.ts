import { argmaxRows } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import type { Rows } from "../core/data/rows.ts";
import { type Description, Model } from "../core/model.ts";
import type { Scores } from "../core/voting/answers.ts";
import { scorerOf } from "./held-out.ts";
import { applyIsotonic, type Isotonic } from "./isotonic.ts";
import { applySigmoid, type Sigmoid } from "./sigmoid.ts";

export type Calibrator = Sigmoid | Isotonic;

/** A classifier whose probabilities are its base model's, calibrated. It predicts the likeliest class. */
export class CalibratedModel<T extends Label = Label> extends Model<T> {
  readonly kind = "calibrated";
  /** The fitted `estimator`, uncalibrated. */
  override readonly baseModel: Model<T>;
  readonly method: Calibrator["method"];
  /** @internal */
  readonly calibrator: Calibrator;
  /** The positions of the classes that had weight. The calibrator knows no others. @internal */
  readonly present: Int32Array;
  readonly #scoreBase: (block: Rows) => Scores;

  /** @internal */
  constructor(
    baseModel: Model<T>,
    classes: readonly T[],
    present: Int32Array,
    calibrator: Calibrator,
  ) {
    super({ classes, schema: baseModel.schema });
    this.baseModel = baseModel;
    this.method = calibrator.method;
    this.calibrator = calibrator;
    this.present = present;
    this.#scoreBase = scorerOf(baseModel, classes);
  }

  /** @internal */
  override get blockSize(): number {
    return this.baseModel.blockSize;
  }

  /** @internal */
  override get children(): readonly Model[] {
    return [this.baseModel];
  }

  /** @internal */
  override describe(): Description {
    return { calibration: this.method };
  }

  /** @internal */
  score(block: Rows): Scores {
    const { calibrator, present, width } = this;
    const given = this.#scoreBase(block).values;
    const cellOf = (at: number): number =>
      Math.floor(at / present.length) * width + present[at % present.length];
    const own = new Float64Array(block.count * present.length).map((_, at) => given[cellOf(at)]);
    const shares =
      calibrator.method === "sigmoid"
        ? applySigmoid(calibrator, own)
        : applyIsotonic(calibrator, own);
    const values = new Float64Array(given.length);
    shares.forEach((share, at) => (values[cellOf(at)] = share));
    return { values, votes: argmaxRows(values, width) };
  }
}
