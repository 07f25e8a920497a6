// Fits each ensemble once to a table, and scores every combiner on the same members.
import * as tm from "treemoot";

export interface Examples {
  readonly X: tm.Features;
  readonly y: tm.Label[];
}

export type Split = Record<"train" | "test", Examples>;

/** One ensemble under one combiner, on one table. */
export interface Score {
  readonly ensemble: string;
  readonly combiner: string;
  readonly metrics: Readonly<Record<string, number>>;
}

const SOFT = { leafSmoothing: 1 };

export function scoreClassifiers({ train, test }: Split): Score[] {
  const { X, y } = train;
  const scores: Score[] = [];
  const add = (ensemble: string, combiner: string, model: tm.Model, forBalance = model): void => {
    const probabilities = model.predictProba(test.X);
    const { classes } = model;
    const metrics = {
      Accuracy: 100 * tm.accuracy(test.y, model.predict(test.X)),
      "Balanced accuracy": 100 * tm.balancedAccuracy(test.y, forBalance.predict(test.X)),
      "Brier score": tm.brierScore(test.y, probabilities, { classes }),
      "Log loss": tm.logLoss(test.y, probabilities, { classes }),
    };
    scores.push({ ensemble, combiner, metrics });
  };
  /** Thresholds are tuned on the training rows: out of bag, or by cross-validating `learner`. */
  const addRules = (
    name: string,
    model: tm.Committee,
    rules: readonly tm.NamedCombiner[],
    learner?: tm.Learner,
  ): void => {
    const [forAccuracy, forBalance] = (["accuracy", "balancedAccuracy"] as const).map((metric) =>
      model.withCombiner(tm.tuneThresholds(learner ?? model, X, y, { metric })),
    );
    add(name, "majority", model.withCombiner("majority"));
    add(name, "sum-threshold", forAccuracy, forBalance);
    for (const rule of rules) add(name, rule, model.withCombiner(rule));
  };

  const rules = ["average", "product", "min", "max", "median"] as const;
  add("Baseline", "", tm.decisionTreeClassifier({ minSamplesSplit: y.length + 1 }).fit(X, y));
  add("Tree", "", tm.decisionTreeClassifier().fit(X, y));
  // On pure leaves the other rules only count votes again.
  addRules("Forest", tm.randomForestClassifier().fit(X, y), []);
  addRules("Forest (soft)", tm.randomForestClassifier(SOFT).fit(X, y), rules);
  const adaBoost = tm.adaBoostClassifier({
    estimator: tm.decisionTreeClassifier({ maxDepth: 4, ...SOFT }),
  });
  addRules("AdaBoost (soft)", adaBoost.fit(X, y), rules, adaBoost);
  const estimators = [
    tm.randomForestClassifier(SOFT),
    tm.kNeighborsClassifier(),
    tm.naiveBayesClassifier(),
    tm.logisticRegression(),
  ];
  const vote = tm.votingClassifier({ estimators });
  addRules("Unlike four", vote.fit(X, y), rules, vote);
  add("Unlike four", "stacked", tm.stackingClassifier({ estimators }).fit(X, y));
  return scores;
}

export function scoreRegressors({ train, test }: Split): Score[] {
  const [X, y] = [train.X, train.y as number[]];
  const score = (ensemble: string, combiner: string, model: tm.Model<number>): Score => ({
    ensemble,
    combiner,
    metrics: { "R²": tm.r2Score(test.y as number[], model.predict(test.X)) },
  });
  const estimators = [tm.randomForestRegressor(), tm.kNeighborsRegressor(), tm.ridgeRegression()];
  const committees = {
    Forest: tm.randomForestRegressor().fit(X, y),
    "Unlike three": tm.votingRegressor({ estimators }).fit(X, y),
  };
  return [
    score("Tree", "", tm.decisionTreeRegressor().fit(X, y)),
    ...Object.entries(committees).flatMap(([name, model]) =>
      (["average", "median"] as const).map((rule) => score(name, rule, model.withCombiner(rule))),
    ),
    score("Unlike three", "stacked", tm.stackingRegressor({ estimators }).fit(X, y)),
  ];
}
