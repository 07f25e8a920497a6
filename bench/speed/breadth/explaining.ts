// Explanations, calibration, intervals and tuning.
import * as moot from "treemoot";
import { classifying, type Group, nEstimators, regressing, ROWS } from "./group.ts";

export const explaining: Group = {
  ...ROWS,
  cases(rows) {
    const { X, y, test, forest } = classifying(rows);
    const boosted = moot
      .gradientBoostingClassifier({ nEstimators, earlyStopping: false })
      .fit(X, y);
    const linear = moot.logisticRegression().fit(X, y);
    const few = test.X.slice(0, 20);
    return {
      "shapValues of 20 rows, forest": () => moot.shapValues(forest, few, { label: 0 }),
      "shapValues of 20 rows, boosted": () => moot.shapValues(boosted, few, { label: 0 }),
      "shapValues of 20 rows, linear": () =>
        moot.shapValues(linear, few, { label: 0, background: X }),
      "partialDependence, one column": () =>
        moot.partialDependence(forest, X, { label: 0, columns: [6] }),
      "partialDependence, two columns": () =>
        moot.partialDependence(forest, X, { label: 0, columns: [6, 10] }),
      checkInputs: () => moot.checkInputs(forest, test.X),
    };
  },
};

export const calibrating: Group = {
  ...ROWS,
  cases(rows) {
    const { X, y, test, forest } = classifying(rows);
    const estimator = moot.randomForestClassifier({ nEstimators });
    const calibrator = moot.calibratedClassifier({ estimator });
    const calibrated = calibrator.fit(X, y);
    const probabilities = forest.predictProba(test.X);
    const quantities = regressing(rows);
    const bounder = moot.conformalRegressor({
      estimator: moot.randomForestRegressor({ nEstimators }),
    });
    const bounded = bounder.fit(quantities.X, quantities.y);
    return {
      "calibratedClassifier, fit": () => calibrator.fit(X, y),
      "calibratedClassifier, predict": () => calibrated.predictProba(test.X),
      reliabilityCurve: () => moot.reliabilityCurve(test.y, probabilities),
      "conformalRegressor, fit": () => bounder.fit(quantities.X, quantities.y),
      "conformalRegressor, intervals": () => bounded.predictInterval(quantities.X),
      "tune, five trials of a tree": () =>
        moot.tune(moot.decisionTreeClassifier(), X, y, { trials: 5, workers: 0 }),
    };
  },
};
