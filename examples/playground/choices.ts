import {
  adaBoostClassifier,
  baggingClassifier,
  decisionTreeClassifier,
  extraTreesClassifier,
  kNeighborsClassifier,
  logisticRegression,
  naiveBayesClassifier,
  randomForestClassifier,
  votingClassifier,
} from "treemoot";

const nEstimators = 50;

export const ENSEMBLES = {
  "Forest-RI": randomForestClassifier({ nEstimators }),
  "Forest-RC": randomForestClassifier({ nEstimators, maxFeatures: 2, combinationSize: 2 }),
  "Forest with soft leaves": randomForestClassifier({ nEstimators, minSamplesLeaf: 3 }),
  "Extra trees": extraTreesClassifier({ nEstimators }),
  Bagging: baggingClassifier({ nEstimators }),
  AdaBoost: adaBoostClassifier({ nEstimators, estimator: decisionTreeClassifier({ maxDepth: 2 }) }),
  "Vote of four algorithms": votingClassifier({
    estimators: [
      decisionTreeClassifier(),
      kNeighborsClassifier(),
      naiveBayesClassifier(),
      logisticRegression(),
    ],
  }),
};

export const CLASSES = ["A", "B", "C"];
export const FIXED_RULES = ["average", "majority", "product", "min", "max", "median"] as const;
export const COMBINERS = [...FIXED_RULES, "sum rule"] as const;

export const MEASURES = {
  "Vote entropy": "voteEntropy",
  "Consensus entropy": "consensusEntropy",
  "Max disagreement": "maxDisagreement",
} as const;
