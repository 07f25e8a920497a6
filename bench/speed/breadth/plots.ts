// Every chart is timed up to its SVG text.
import * as moot from "treemoot";
import { twoDiscs } from "treemoot/datasets";
import * as plot from "treemoot/plot";
import { type Cases, type Group, nEstimators, ROWS } from "./group.ts";

function drawn(charts: Record<string, () => plot.Chart>): Cases {
  const entries = Object.entries(charts).map(([name, draw]) => [name, () => draw().toSvg()]);
  return Object.fromEntries(entries);
}

export const chartsOfRows: Group = {
  ...ROWS,
  cases(rows) {
    const { X, y } = twoDiscs({ rows });
    const noisy = y.map((label, row) => (row % 7 === 0 ? 1 - label : label));
    const forest = moot.randomForestClassifier({ nEstimators }).fit(X, noisy);
    const tree = moot.decisionTreeClassifier().fit(X, noisy);
    const scores = X.map(([across]) => 1 / (1 + Math.exp(-across)));
    const [roc, thresholds] = [moot.rocCurve(noisy, scores), moot.thresholdCurve(noisy, scores)];
    return drawn({
      plotPoints: () => plot.plotPoints(X, y),
      plotRegions: () => plot.plotRegions(forest, X, y),
      plotDisagreement: () => plot.plotDisagreement(forest, X, y),
      plotTree: () => plot.plotTree(tree),
      plotRoc: () => plot.plotRoc(roc),
      plotThresholds: () => plot.plotThresholds(thresholds),
      plotLines: () => plot.plotLines([{ name: "scores", x: [...scores.keys()], y: scores }]),
    });
  },
};

/** An item is a bar, point, class, member, round or table row. */
export const chartsOfItems: Group = {
  unit: "items",
  sizes: [10, 200],
  cases(count) {
    const items = Array.from({ length: count }, (_, at) => {
      const value = (1 + ((at * 37) % 97)) / 100;
      return { name: `item ${at}`, value, ratio: 2 * value, accuracy: value, depth: 1 + (at % 20) };
    });
    const named = <T>(value: T): Record<string, T> =>
      Object.fromEntries(items.map(({ name }) => [name, value]));
    const test = twoDiscs({ rows: 300 });
    const { X, y } = test;
    const tree = moot.decisionTreeClassifier();
    const forest = moot.randomForestClassifier({ nEstimators: count }).fit(X, y);
    const errors = moot.errorCurve(forest, { outOfBag: test });
    const estimator = moot.randomForestClassifier({ nEstimators: 3 });
    const comparison = moot.compareCombiners(named(estimator), X, y, { combiners: ["average"] });
    const study = { estimator, pool: test, test, count: 1, budget: 20 + count, repeats: 2 };
    const simulation = moot.simulateLabelling({ ...study, strategies: ["voteMargin"] });
    const parts = named(
      moot.biasVariance(tree, { train: twoDiscs({ rows: 300, seed: 1 }), test, rounds: 3 }),
    );
    const wide = X.map((row) => items.map((_, column) => row[column % 2] + column));
    const importance = moot.impurityImportance(tree.fit(wide, y));
    const names = items.map(({ name }) => name);
    const confusion = moot.confusionMatrix(names, names.toReversed());
    const charts = drawn({
      plotBars: () => plot.plotBars(items),
      plotRatios: () => plot.plotRatios(items),
      plotAccuracyByDepth: () => plot.plotAccuracyByDepth(items),
      plotErrorCurve: () => plot.plotErrorCurve(errors),
      plotComparison: () => plot.plotComparison(comparison),
      plotLearningCurves: () => plot.plotLearningCurves(simulation),
      plotBiasVariance: () => plot.plotBiasVariance(parts),
      plotImportances: () => plot.plotImportances(importance, { count }),
      plotConfusion: () => plot.plotConfusion(confusion),
    });
    const blocks = [...names, plot.plotBars(items)];
    return { ...charts, htmlReport: () => plot.htmlReport({ title: "Report", blocks }) };
  },
};
