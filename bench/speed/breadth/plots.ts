// The charts that grow with the rows, timed up to its SVG text.
import * as moot from "treemoot";
import { twoDiscs } from "treemoot/datasets";
import * as plot from "treemoot/plot";
import { type Cases, type Group, nEstimators, ROWS } from "./group.ts";

function drawn(charts: Record<string, () => plot.Chart>): Cases {
  const entries = Object.entries(charts).map(([name, draw]) => [name, () => draw().toSvg()]);
  return Object.fromEntries(entries);
}

export const charts: Group = {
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
