import { positiveIndices, sum } from "../core/arrays.ts";
import type { Targets } from "../core/data/labels.ts";
import { type Family, Learner } from "../core/learner.ts";
import { checkOptions, oneOf } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { CalibratedModel, type Calibrator } from "./calibrated-model.ts";
import { type Forecasts, totalLogLoss } from "./forecasts.ts";
import { type HeldOut, type HeldOutOptions, heldOutRecipe, heldOutRules } from "./held-out.ts";
import { applyIsotonic, fitIsotonic } from "./isotonic.ts";
import { applySigmoid, fitSigmoid } from "./sigmoid.ts";

export interface CalibratedOptions extends HeldOutOptions {
  /** Default `"auto"`: the sigmoid, unless there are 1,000 rows or more and the isotonic fit does better. */
  readonly method?: "auto" | "sigmoid" | "isotonic";
}

export interface CalibratedFamily extends Family {
  readonly model: CalibratedModel<this["label"]>;
}

const FEWEST_ISOTONIC_ROWS = 1000;
const ISOTONIC_FOLDS = 5;

/**
 * Fits `estimator`, and maps its probabilities to ones that come true as often as they say, judging by
 * rows that it did not train on.
 *
 * @example
 * calibratedClassifier({ estimator: randomForestClassifier() }).fit(X, y).predictProba(rows);
 */
export function calibratedClassifier(
  options: CalibratedOptions,
): Learner<CalibratedFamily, CalibratedOptions> {
  const name = "calibratedClassifier";
  const rules = { ...heldOutRules(), method: oneOf(["auto", "sigmoid", "isotonic"]) };
  const checked = checkOptions<CalibratedOptions>(name, options, rules, ["estimator"]);
  return new Learner(
    heldOutRecipe(
      name,
      "classification",
      checked,
      calibratedClassifier,
      function* (heldOut, { targets }, { weights }) {
        const classWeights = new Float64Array(targets.classes.length);
        weights.forEach((weight, row) => (classWeights[targets.values[row]] += weight));
        const present = positiveIndices(classWeights);
        const calibrator = yield* fitCalibrator(
          forecastsOf(heldOut, targets, present),
          checked.method,
        );
        return new CalibratedModel(heldOut.model, targets.classes, present, calibrator);
      },
    ),
  );
}

/** The rows that were held out, and the columns of the `present` classes. */
function forecastsOf(
  { scores, weights }: HeldOut,
  { classes, values }: Targets,
  present: Int32Array,
): Forecasts {
  const rows = positiveIndices(weights);
  const width = present.length;
  const places = new Map(Array.from(present, (label, place) => [label, place]));
  const meanWeight = sum(weights) / rows.length;
  return {
    width,
    values: new Float64Array(rows.length * width).map(
      (_, cell) => scores[rows[Math.floor(cell / width)] * classes.length + present[cell % width]],
    ),
    truth: Float64Array.from(rows, (row) => places.get(values[row]) as number),
    weights: Float64Array.from(rows, (row) => weights[row] / meanWeight),
  };
}

function* fitCalibrator(
  forecasts: Forecasts,
  method: CalibratedOptions["method"],
): Training<Calibrator> {
  const { width, values, truth } = forecasts;
  if (method === "isotonic" && truth.length > 0) return fitIsotonic(forecasts);
  const sigmoid = yield* fitSigmoid(forecasts);
  if (method === "sigmoid" || truth.length < FEWEST_ISOTONIC_ROWS) return sigmoid;
  // A sigmoid flatters itself by about 1 a parameter (Akaike). A free curve has to be cross-validated.
  const sigmoidLoss = totalLogLoss(forecasts, applySigmoid(sigmoid, values)) + width;
  let isotonicLoss = 0;
  for (let fold = 0; fold < ISOTONIC_FOLDS; fold++) {
    const part = (isTest: boolean): Forecasts => ({
      ...forecasts,
      weights: forecasts.weights.map((weight, row) =>
        (row % ISOTONIC_FOLDS === fold) === isTest ? weight : 0,
      ),
    });
    isotonicLoss += totalLogLoss(part(true), applyIsotonic(fitIsotonic(part(false)), values));
    yield 1;
  }
  return isotonicLoss < sigmoidLoss ? fitIsotonic(forecasts) : sigmoid;
}
