// Prints what calibration does to the log loss, and the coverage and width of intervals, as Markdown.
// Usage: npm run bench:calibration -- --data DIR
import {
  adaBoostClassifier,
  calibratedClassifier,
  conformalRegressor,
  logLoss,
  naiveBayesClassifier,
  randomForestClassifier,
  randomForestRegressor,
  ridgeRegression,
} from "treemoot";
import { dataFolder } from "../data/load.ts";
import { loadTabular, TABULAR } from "../data/tabular.ts";
import { mean } from "../shared/statistics.ts";
import { printTable } from "../shared/table.ts";

const CLASSIFIERS = {
  Forest: randomForestClassifier(),
  AdaBoost: adaBoostClassifier(),
  "Naive Bayes": naiveBayesClassifier(),
};
const REGRESSORS = { Forest: randomForestRegressor(), Ridge: ridgeRegression() };
const COVERAGE = 0.9;

function calibrationRow(folder: string, name: string): string[] {
  const { train, test } = loadTabular(folder, name);
  const cells = Object.values(CLASSIFIERS).map((estimator) => {
    const model = calibratedClassifier({ estimator }).fit(train.X, train.y);
    const losses = [model.baseModel, model].map((one) =>
      logLoss(test.y, one.predictProba(test.X), { classes: one.classes }).toFixed(3),
    );
    return losses.join(" → ") + (model.method === "isotonic" ? " i" : "");
  });
  return [name, ...cells];
}

function intervalRow(folder: string, name: string): string[] {
  const { train, test } = loadTabular(folder, name);
  const truth = test.y as number[];
  const cells = Object.values(REGRESSORS).flatMap((estimator) => {
    const model = conformalRegressor({ estimator }).fit(train.X, train.y as number[]);
    const intervals = model.predictInterval(test.X, { coverage: COVERAGE });
    const covered = mean(
      intervals.map(({ low, high }, row) => +(low <= truth[row] && truth[row] <= high)),
    );
    const errors = Float64Array.from(model.predict(test.X), (value, row) =>
      Math.abs(value - truth[row]),
    );
    const fixedWidth = 2 * errors.sort()[Math.round(covered * errors.length) - 1];
    const width = mean(intervals.map(({ low, high }) => high - low));
    return [
      `${(100 * covered).toFixed(1)}%`,
      `${Number(width.toPrecision(3))} (${(width / fixedWidth).toFixed(2)})`,
    ];
  });
  return [name, ...cells];
}

const folder = dataFolder();
if (!folder) throw new Error("Pass the folder that holds tabular/ as --data DIR.");
await printTable("Test log loss before → after calibration; i marks an isotonic fit.", [
  ["Table", ...Object.keys(CLASSIFIERS)],
  ...TABULAR.classification.map((name) => calibrationRow(folder, name)),
]);
await printTable(
  `Intervals for a coverage of ${COVERAGE}: the mean width, and its ratio to the one width that covers as many rows.`,
  [
    ["Table", ...Object.keys(REGRESSORS).flatMap((name) => [`${name}: covered`, "Width"])],
    ...TABULAR.regression.map((name) => intervalRow(folder, name)),
  ],
);
