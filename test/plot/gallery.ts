import * as moot from "../../src/index.ts";
import * as plot from "../../src/plot/index.ts";
import { makeData } from "../helpers.ts";

/** One chart of every kind, from real results, with `text` in every place that a user can name. */
export function gallery(text: string): Record<string, plot.Chart> {
  const data = makeData({ rows: 60, columns: 2, classes: 2 });
  const X = data.X.map(([a, b]) => ({ [`${text}a`]: a, [`${text}b`]: b }));
  const y = data.labels.map((label) => text + label);
  const learner = moot.randomForestClassifier({ nEstimators: 8 });
  const forest = learner.fit(X, y);
  const rows = { X, y };
  const probabilities = forest.predictProba(X);
  const strategies = [{ strategy: "voteEntropy", name: text }] as const;
  return {
    bars: plot.plotBars([{ name: text, value: 1 }], { title: text, note: text, xLabel: text }),
    ratios: plot.plotRatios([{ name: text, ratio: 2 }]),
    lines: plot.plotLines([{ name: text, x: [0, 1], y: [2, 3] }], { yLabel: text }),
    points: plot.plotPoints(X, y),
    regions: plot.plotRegions(forest, X, y, { resolution: 20 }),
    disagreement: plot.plotDisagreement(forest, X, y, { resolution: 20 }),
    tree: plot.plotTree(forest.members[0]),
    depth: plot.plotAccuracyByDepth([{ name: text, source: text, accuracy: 90, depth: 3 }]),
    errors: plot.plotErrorCurve({ [text]: moot.errorCurve(forest, { outOfBag: rows }) }),
    rounds: plot.plotLossCurves(
      moot.gradientBoostingClassifier({ nEstimators: 5 }).fit(rows.X, rows.y),
      { title: text },
    ),
    comparison: plot.plotComparison(
      moot.compareCombiners({ [text]: learner, tree: moot.decisionTreeClassifier() }, X, y, {
        folds: 2,
      }),
    ),
    thresholds: plot.plotThresholds(moot.thresholdCurve(y, probabilities)),
    roc: plot.plotRoc(moot.rocCurve(y, probabilities)),
    biasVariance: plot.plotBiasVariance({
      [text]: moot.biasVariance(learner, {
        train: rows,
        test: { X: data.X.map(([a, b]) => [b, a]), y },
        rounds: 3,
      }),
    }),
    learning: plot.plotLearningCurves(
      moot.simulateLabelling({
        estimator: learner,
        pool: rows,
        test: rows,
        strategies,
        budget: 30,
        repeats: 2,
      }),
    ),
    importances: plot.plotImportances(moot.permutationImportance(forest, X, y)),
    waterfall: plot.plotWaterfall(moot.shapValues(forest, X)),
    summary: plot.plotShapSummary(moot.shapValues(forest, X)),
    dependence: plot.plotDependence(
      moot.partialDependence(forest, X, { columns: [0], curves: true }),
    ),
    interaction: plot.plotDependence(
      moot.partialDependence(forest, X, { columns: [0, 1], gridSize: 4 }),
    ),
    reliability: plot.plotReliability({ [text]: moot.reliabilityCurve(y, probabilities) }),
    confusion: plot.plotConfusion(moot.confusionMatrix(y, forest.predict(X))),
  };
}
