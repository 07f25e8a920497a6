// Fitting, combining, describing and storing models.
import * as moot from "treemoot";
import { friedman1, type Sample, waveform } from "treemoot/datasets";
import { type Cases, classifying, each, type Group, nEstimators, ROWS } from "./group.ts";

function fitAndPredict(learners: moot.Learner<moot.Family>[], { X, y }: Sample): Cases {
  const entries = learners.flatMap((learner) => {
    let model: moot.Model;
    return [
      [`${learner.name}, fit`, () => (model = learner.fit(X, y))],
      [`${learner.name}, predict`, () => model.predict(X)],
    ];
  });
  return Object.fromEntries(entries);
}

const members = { nEstimators };

export const classifiers: Group = {
  ...ROWS,
  cases(rows) {
    const forest = moot.randomForestClassifier(members);
    const estimators = [forest, moot.naiveBayesClassifier(), moot.logisticRegression()];
    const learners = [
      ...estimators,
      moot.decisionTreeClassifier(),
      moot.extraTreesClassifier(members),
      moot.baggingClassifier(members),
      moot.adaBoostClassifier(members),
      moot.kNeighborsClassifier(),
      moot.votingClassifier({ estimators }),
      moot.stackingClassifier({ estimators }),
    ];
    const sample = waveform({ rows });
    return {
      ...fitAndPredict(learners, sample),
      fitAsync: () => moot.fitAsync(forest, sample.X, sample.y),
    };
  },
};

export const regressors: Group = {
  ...ROWS,
  cases(rows) {
    const estimators = [moot.randomForestRegressor(members), moot.ridgeRegression()];
    const learners = [
      ...estimators,
      moot.decisionTreeRegressor(),
      moot.extraTreesRegressor(members),
      moot.baggingRegressor(members),
      moot.adaBoostRegressor(members),
      moot.kNeighborsRegressor(),
      moot.votingRegressor({ estimators }),
      moot.stackingRegressor({ estimators }),
    ];
    return fitAndPredict(learners, friedman1({ rows }));
  },
};

export const fitted: Group = {
  ...ROWS,
  cases(rows) {
    const { X, y, forest } = classifying(rows);
    const isFirst = y.map((label) => label === 0);
    const twoClass = moot.randomForestClassifier(members).fit(X, isFirst);
    const tree = moot.decisionTreeClassifier().fit(X, y);
    const bytes = moot.serialize(forest, { metadata: { rows } });
    const under = (combiner: moot.Combiner): unknown => forest.withCombiner(combiner).predict(X);
    return {
      committee: () => moot.committee(forest.members).predict(X),
      majority: () => under(moot.majority({ ties: "random" })),
      classThresholds: () => under(moot.classThresholds({ thresholds: [0.2, 0.3, 0.5] })),
      sumThreshold: () =>
        twoClass.withCombiner(moot.sumThreshold({ positive: true, threshold: 0.3 })).predict(X),
      ...each(["treeNodes", "treeRules", "treeDot"], (name) => moot[name](tree)),
      serialize: () => moot.serialize(forest),
      deserialize: () => moot.deserialize(bytes),
      readMetadata: () => moot.readMetadata(bytes),
    };
  },
};
