import * as Plot from "@observablehq/plot";
import type { Simulation } from "../disagreement/index.ts";
import type { ErrorCurve, RocCurve, ThresholdCurve } from "../evaluation/index.ts";
import type { GradientBoostedModel } from "../gradient-boosting/index.ts";
import type { Chart } from "./chart.ts";
import { drawLines, type LineOptions } from "./lines.ts";
import { isShare, metricTitle, sharedLoss } from "./metric-names.ts";
import { checkResult, namedResults, type OneOrNamed } from "./options.ts";
import { MUTED } from "./palette.ts";

/**
 * Error against the number of members, out of bag and on test rows.
 *
 * @example
 * plotErrorCurve(errorCurve(forest, { outOfBag: train, test }));
 * plotErrorCurve({ forest: errorCurve(forest, { test }), boosted: errorCurve(boosted, { test }) });
 */
export function plotErrorCurve(curves: OneOrNamed<ErrorCurve>, options: LineOptions = {}): Chart {
  const named = namedResults<ErrorCurve>("plotErrorCurve", curves, "loss", "errorCurve");
  for (const [, curve] of named) checkResult("plotErrorCurve", curve, "points", "errorCurve");
  const series = named.flatMap(([name, { points }]) =>
    (["outOfBag", "test", "train"] as const)
      .filter((rows) => points.some((point) => typeof point[rows] === "number"))
      .map((rows) => ({
        name:
          (name && `${name}, `) + { outOfBag: "out of bag", test: "test", train: "training" }[rows],
        x: points.map(({ members }) => members),
        y: points.map((point) => point[rows] ?? null),
      })),
  );
  const loss = sharedLoss("plotErrorCurve", named);
  return drawLines("plotErrorCurve", series, options, {
    title: "Error as members are added",
    xLabel: "Members",
    yLabel: metricTitle(loss),
    percent: isShare(loss),
  });
}

/**
 * The true against the false positive rate. The diagonal is what guessing gives.
 *
 * @example
 * plotRoc(rocCurve(test.y, model.predictProba(test.X), { classes: model.classes }));
 */
export function plotRoc(curves: OneOrNamed<RocCurve>, options: LineOptions = {}): Chart {
  const named = namedResults<RocCurve>("plotRoc", curves, "auc", "rocCurve");
  const series = named.map(([name, { positive, auc, points }]) => ({
    name: `${name || `class ${positive}`} (AUC ${auc.toFixed(3)})`,
    x: points.map(({ falsePositiveRate }) => falsePositiveRate),
    y: points.map(({ truePositiveRate }) => truePositiveRate),
  }));
  const diagonal = Plot.line([0, 1], { x: [0, 1], y: [0, 1], stroke: MUTED, strokeWidth: 0.7 });
  const labels = { xLabel: "False positive rate", yLabel: "True positive rate" };
  const defaults = { title: "ROC curve", ...labels, square: true, width: 440 };
  return drawLines("plotRoc", series, options, defaults, [diagonal]);
}

/**
 * Accuracy, balanced accuracy, F1, precision and recall against the threshold.
 *
 * @example
 * plotThresholds(thresholdCurve(test.y, model.predictProba(test.X), { classes: model.classes }));
 */
export function plotThresholds(curve: ThresholdCurve, options: LineOptions = {}): Chart {
  checkResult("plotThresholds", curve, "positive", "thresholdCurve");
  checkResult("plotThresholds", curve.points?.[0], "recall", "thresholdCurve");
  const x = curve.points.map(({ threshold }) => threshold);
  const metrics = ["accuracy", "balancedAccuracy", "f1", "precision", "recall"] as const;
  const series = metrics.map((metric) => ({
    name: metricTitle(metric),
    shape: "steps" as const,
    x,
    // Above the last threshold no row is called positive, so there is no precision to draw.
    y: curve.points.map((point, at) =>
      metric === "precision" && at === x.length - 1 ? null : point[metric],
    ),
  }));
  return drawLines("plotThresholds", series, options, {
    title: "Moving the threshold",
    xLabel: `Threshold above which a row is called ${curve.positive}`,
    yLabel: "Score",
    percent: true,
  });
}

/**
 * Each labelling strategy's score against the number of labels, with its interval as a band.
 *
 * @example
 * plotLearningCurves(simulateLabelling({ estimator, pool, test }));
 */
export function plotLearningCurves(simulation: Simulation, options: LineOptions = {}): Chart {
  checkResult("plotLearningCurves", simulation, "curves", "simulateLabelling");
  const series = simulation.curves.map(({ strategy, points }) => ({
    name: strategy,
    x: points.map(({ labels }) => labels),
    y: points.map(({ mean }) => mean),
    low: points.map(({ low }) => low),
    high: points.map(({ high }) => high),
  }));
  return drawLines("plotLearningCurves", series, options, {
    title: "Learning curves",
    xLabel: "Labelled rows",
    yLabel: `${metricTitle(simulation.metric)} on the test rows`,
    percent: isShare(simulation.metric),
  });
}

/**
 * A gradient-boosted model's training and held-out loss, round by round.
 *
 * @example
 * plotLossCurves(gradientBoostingRegressor().fit(X, y));
 */
export function plotLossCurves(model: GradientBoostedModel, options: LineOptions = {}): Chart {
  checkResult("plotLossCurves", model, "trainingLoss", "gradient boosting's fit");
  const series = Object.entries({ training: model.trainingLoss, "held out": model.heldOutLoss })
    .filter(([, y]) => y.length > 0)
    .map(([name, y]) => ({ name, x: y.map((_, round) => round + 1), y }));
  return drawLines("plotLossCurves", series, options, {
    title: "Loss as rounds are added",
    note: `The model keeps ${model.rounds.toLocaleString("en")} of ${model.trainingLoss.length.toLocaleString("en")} rounds.`,
    xLabel: "Rounds",
    yLabel: "Mean loss",
  });
}
