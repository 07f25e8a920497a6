import { MODELS, type ModelChoice } from "./models.ts";

function listed(models: readonly ModelChoice[]): string {
  const width = Math.max(...models.map(({ name }) => name.length));
  const lines = models.map(({ name, summary }) => `  ${name.padEnd(width)}  ${summary}`);
  return ["Models:", ...lines].join("\n");
}

const METRICS = `Metrics:
  accuracy, balancedAccuracy, precision, recall, f1, logLoss, brier, rocAuc,
  averagePrecision; r2, meanAbsoluteError, meanSquaredError, rootMeanSquaredError`;

/** What follows the flags in each command's help. */
export const HELP = {
  program: `
Examples:
  treemoot compare loans.csv --target repaid --report report.html
  treemoot train loans.csv --target repaid --out loans.model
  treemoot predict loans.model new.csv --proba > predictions.csv
  treemoot explain loans.model new.csv
  treemoot query loans.csv unlabelled.csv --target repaid --count 20
  treemoot inspect loans.model`,

  train: `
${listed(MODELS)}

${METRICS}

Examples:
  treemoot train loans.csv --target repaid --out loans.model
  treemoot train loans.csv --tune --calibrate --metric logLoss --report report.html
  treemoot train houses.csv --target price --intervals --out houses.model
  treemoot train train.arff --test test.arff --model adaboost --max-depth 4
  treemoot train loans.csv --target repaid --threshold no=0.3
  treemoot train houses.csv --task regression --model tree --set ccpAlpha=0.01
  treemoot train loans.csv --model bagging --set estimator=knn \\
      --set estimator.nNeighbors=3
  treemoot train loans.csv --model stacking --set estimators=forest,knn \\
      --set estimators.0.nEstimators=300`,

  predict: `
Examples:
  treemoot predict loans.model new.csv > predictions.csv
  treemoot predict loans.model new.csv --proba --copy id --out predictions.csv
  treemoot predict houses.model new.csv --interval 0.9`,

  explain: `
Examples:
  treemoot explain loans.model new.csv --copy id > reasons.csv
  treemoot explain loans.model new.csv --class no --top 5 --json`,

  compare: `
${listed(MODELS)}

Combiners:
  majority, sumThreshold (tuned on the training rows), average, product, min,
  max, median. Regression has average and median, and min and max if named.

${METRICS}

Examples:
  treemoot compare train.csv --test test.csv
  treemoot compare loans.csv --target repaid --repeats 3 --report report.html
  treemoot compare loans.csv --models forest,stacking --metric balancedAccuracy`,

  query: `
Strategies:
  voteMargin (default), voteEntropy, consensusEntropy, maxDisagreement, meanKl,
  predictionStd (default for regression), random

${listed(MODELS.filter(({ isEnsemble }) => isEnsemble))}

Examples:
  treemoot query labelled.csv pool.csv --target species --count 20
  treemoot query labelled.csv pool.csv --strategy maxDisagreement --diverse
  treemoot query sheet.csv    # its rows that have no label yet`,

  inspect: `
Examples:
  treemoot inspect loans.model
  treemoot inspect tree.model --rules
  treemoot inspect forest.model --member 0 --dot | dot -Tsvg > tree.svg`,
};
