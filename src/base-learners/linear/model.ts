import { NO_INDICES, type Scores } from "../../core/voting/answers.ts";
import type { Label } from "../../core/data/labels.ts";
import { Model } from "../../core/model.ts";
import type { Rows } from "../../core/data/rows.ts";
import { areNumbers, checkPart } from "../check-parts.ts";
import { checkScaling, scaleBlock, type ScaledParts } from "../scaling.ts";
import { toProbabilities } from "../softmax.ts";
import { applyCoefficients, termCount } from "./design.ts";

export interface LinearParts<T extends Label> extends ScaledParts<T> {
  /** Laid out as design.ts says. A class that had no weight has the intercept −∞. */
  readonly coefficients: Float64Array;
}

/** A fitted logistic or ridge regression: X β, through a softmax if there are classes. */
export class LinearModel<T extends Label = Label> extends Model<T> {
  readonly kind: "logisticRegression" | "ridgeRegression";
  /** @internal */
  readonly parts: LinearParts<T>;

  /** @internal */
  constructor(parts: LinearParts<T>) {
    super(parts);
    this.kind = this.task === "regression" ? "ridgeRegression" : "logisticRegression";
    this.parts = parts;
  }

  /** @internal */
  score(block: Rows): Scores {
    const { parts, width: outputs } = this;
    const values = new Float64Array(block.count * outputs);
    const whole = { from: 0, to: block.count, outputs, values };
    applyCoefficients(scaleBlock(parts, block), parts.coefficients, whole);
    if (this.task === "regression") return { values, votes: NO_INDICES };
    return toProbabilities(values, outputs);
  }
}

/** Throws unless `parts` make a logistic or ridge regression. */
export function checkLinearParts(parts: LinearParts<Label>): void {
  checkScaling(parts);
  const { coefficients, classes, numeric } = parts;
  const outputs = classes.length || 1;
  const isAllowed = (value: number, cell: number): boolean =>
    Number.isFinite(value) || (value < 0 && Math.floor(cell / outputs) === numeric.length);
  checkPart("coefficients", areNumbers(coefficients, termCount(parts) * outputs, isAllowed));
  const intercepts = coefficients.subarray(numeric.length * outputs).subarray(0, outputs);
  checkPart("intercepts", intercepts.some(Number.isFinite));
}
