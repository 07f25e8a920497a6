import { showList, TreemootError } from "../core/errors.ts";

const TITLES: Readonly<Record<string, string>> = {
  accuracy: "Accuracy",
  balancedAccuracy: "Balanced accuracy",
  f1: "F1",
  precision: "Precision",
  recall: "Recall",
  logLoss: "Log loss",
  brier: "Brier score",
  rocAuc: "ROC AUC",
  meanSquaredError: "Mean squared error",
  averagePrecision: "Average precision",
  meanAbsoluteError: "Mean absolute error",
  rootMeanSquaredError: "Root mean squared error",
  r2: "R²",
  squaredError: "Mean squared error",
  zeroOne: "Error rate",
  errorRate: "Error rate",
  kl: "KL divergence (nats)",
};

/** A metric or a loss, as an axis title. */
export function metricTitle(name: string): string {
  return Object.hasOwn(TITLES, name) ? TITLES[name] : name;
}

/** Whether it is a share of the rows, which reads best in percent. */
export function isShare(name: string): boolean {
  return ["accuracy", "balancedAccuracy", "zeroOne", "errorRate"].includes(name);
}

export function formatPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** The loss of results that are to share an axis. */
export function sharedLoss(owner: string, named: readonly [string, { loss: string }][]): string {
  const losses = [...new Set(named.map(([, { loss }]) => loss))];
  if (losses.length === 1) return losses[0];
  throw new TreemootError(`${owner}: the results must have one loss; got ${showList(losses)}.`);
}
