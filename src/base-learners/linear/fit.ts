import type { Training } from "../../core/training.ts";
import type { LinearProblem } from "./preconditioner.ts";
import type { WeightedTargets, Loss } from "./losses.ts";
import { minimize, type Stopping } from "./lbfgs.ts";
import { PenalizedLoss } from "./objective.ts";
import { inRowSpace } from "./row-space.ts";

export interface LinearFit extends LinearProblem, WeightedTargets, Stopping {
  readonly loss: Loss;
  /** Where each output's intercept starts. The other coefficients start at 0. */
  readonly intercepts: ArrayLike<number>;
}

/** The coefficients that minimise a penalised loss. */
export function fitCoefficients(fit: LinearFit): Training<Float64Array> {
  const { outputs, loss, intercepts } = fit;
  return inRowSpace(fit.inputs, outputs, (inputs) => {
    const terms = fit.terms - fit.inputs.numberWidth + inputs.numberWidth;
    const start = new Float64Array(terms * outputs);
    start.set(intercepts, inputs.numberWidth * outputs);
    return minimize(new PenalizedLoss({ ...fit, inputs, terms }, loss, fit), start, fit);
  });
}
