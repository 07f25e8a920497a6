import { positiveIndices } from "../../core/arrays.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import type { Label, Task } from "../../core/data/labels.ts";
import { oneOf, optionError, type Rules } from "../../core/options.ts";
import { explainedShare, meanSquare } from "../../core/squares.ts";
import { ClassTally } from "./class-tally.ts";
import { meanAbsolute, meanBrier, meanLogLoss } from "./losses.ts";
import {
  labelRule,
  type Outcomes,
  positiveOf,
  type Truth,
  type WeightOptions,
  weightRules,
} from "./outcomes.ts";
import { areaUnderPrecision, areaUnderRoc, meanArea } from "./ranking.ts";

/** A metric that an evaluation can be asked for. The last four are for regression. */
export type MetricName =
  | "accuracy"
  | "balancedAccuracy"
  | "precision"
  | "recall"
  | "f1"
  | "logLoss"
  | "brier"
  | "rocAuc"
  | "averagePrecision"
  | "meanAbsoluteError"
  | "meanSquaredError"
  | "rootMeanSquaredError"
  | "r2";

export interface MetricOptions extends WeightOptions {
  /** Default `"accuracy"`, or for regression `"r2"`. */
  readonly metric?: MetricName;
  /** The class that precision, recall, F1 and the two areas are about. By default the later of two, or the mean of more. */
  readonly positive?: Label;
}

interface Definition {
  readonly task: Task;
  /** The worst and the best possible values. */
  readonly bounds: readonly [worst: number, best: number];
  /** NaN where the rows do not define it. */
  readonly measure: (outcomes: Outcomes, positive: number) => number;
  readonly ofTally?: (tally: ClassTally, positive: number) => number;
}

/** A metric that reads only the predicted classes. */
function tallied(ofTally: NonNullable<Definition["ofTally"]>): Definition {
  const measure: Definition["measure"] = (outcomes, positive) =>
    ofTally(new ClassTally(outcomes, outcomes.votes), positive);
  return { task: "classification", bounds: [0, 1], measure, ofTally };
}

const METRICS: Record<MetricName, Definition> = {
  accuracy: /* @__PURE__ */ tallied((tally) => tally.accuracy()),
  balancedAccuracy: /* @__PURE__ */ tallied((tally) => tally.balancedAccuracy()),
  precision: /* @__PURE__ */ tallied((tally, positive) => tally.of("precision", positive)),
  recall: /* @__PURE__ */ tallied((tally, positive) => tally.of("recall", positive)),
  f1: /* @__PURE__ */ tallied((tally, positive) => tally.of("f1", positive)),
  logLoss: { task: "classification", bounds: [Infinity, 0], measure: meanLogLoss },
  brier: { task: "classification", bounds: [2, 0], measure: meanBrier },
  rocAuc: {
    task: "classification",
    bounds: [0, 1],
    measure: (outcomes, positive) => meanArea(areaUnderRoc, outcomes, positive),
  },
  averagePrecision: {
    task: "classification",
    bounds: [0, 1],
    measure: (outcomes, positive) => meanArea(areaUnderPrecision, outcomes, positive),
  },
  meanAbsoluteError: { task: "regression", bounds: [Infinity, 0], measure: meanAbsolute },
  meanSquaredError: { task: "regression", bounds: [Infinity, 0], measure: meanSquare },
  rootMeanSquaredError: {
    task: "regression",
    bounds: [Infinity, 0],
    measure: (outcomes) => Math.sqrt(meanSquare(outcomes)),
  },
  r2: {
    task: "regression",
    bounds: [-Infinity, 1],
    measure: (outcomes) =>
      positiveIndices(outcomes.weights).length > 1 ? explainedShare(outcomes) : NaN,
  },
};

/** A metric, ready to run. */
export interface Metric extends Pick<Definition, "bounds"> {
  readonly name: MetricName;
  readonly higherIsBetter: boolean;
  /** Whether each class has its own part in the score, however few its rows. */
  readonly isByClass: boolean;
  /** NaN where the rows do not define it. */
  measure(outcomes: Outcomes): number;
  /** The same from a tally, for a metric that needs no more. */
  readonly ofTally?: (tally: ClassTally) => number;
}

export function metricRules(): Rules<MetricOptions> {
  return { metric: oneOf(Object.keys(METRICS)), positive: labelRule(), ...weightRules() };
}

export function isHigherBetter(name: MetricName): boolean {
  const [worst, best] = METRICS[name].bounds;
  return best > worst;
}

export function taskOfMetric(name: MetricName): Task {
  return METRICS[name].task;
}

/** Checks that the metric suits `truth`, and prepares it. */
export function resolveMetric(options: MetricOptions, truth: Truth): Metric {
  const task = truth.classes.length > 0 ? "classification" : "regression";
  const name = options.metric ?? (task === "regression" ? "r2" : "accuracy");
  if (taskOfMetric(name) !== task) {
    const suitable = Object.keys(METRICS).filter((key) => taskOfMetric(key as MetricName) === task);
    const problem = `is ${show(name)}, but ${task} takes ${showList(suitable)}.`;
    throw optionError("metric", "metric", problem);
  }
  const { bounds, measure, ofTally } = METRICS[name];
  const positive = positiveOf(truth, options.positive);
  const higherIsBetter = isHigherBetter(name);
  return {
    name,
    bounds,
    higherIsBetter,
    isByClass: ofTally !== undefined && name !== "accuracy",
    measure: (outcomes) => measure(outcomes, positive),
    ofTally: ofTally && ((tally): number => ofTally(tally, positive)),
  };
}

/** The error for a metric that came out as NaN. */
export function undefinedMetric(name: MetricName): TreemootError {
  const others = name === "rocAuc" ? " and rows of another" : "";
  const [needs, instead] =
    name === "r2"
      ? ["at least 2 rows", "meanSquaredError"]
      : [`rows of the class${others}`, "brier"];
  return new TreemootError(
    `The metric ${name} needs ${needs} among those that it scores; ${instead} does not.`,
  );
}
