// The models that can be named at the command line. Flags and help follow from this one table.
import {
  kNeighborsClassifier,
  kNeighborsRegressor,
  logisticRegression,
  naiveBayesClassifier,
  ridgeRegression,
} from "../base-learners/index.ts";
import { show } from "../core/errors.ts";
import type { Label, Task } from "../core/data/labels.ts";
import type { Learner } from "../core/learner.ts";
import * as ensembles from "../ensembles/index.ts";
import {
  gradientBoostingClassifier,
  gradientBoostingRegressor,
} from "../gradient-boosting/index.ts";
import { LOSS_NAMES } from "../gradient-boosting/options.ts";
import { decisionTreeClassifier, decisionTreeRegressor } from "../trees/index.ts";
import { UsageError } from "./messages.ts";

export type Options = Record<string, unknown>;

/** What a model's defaults may depend on. */
export interface TrainingData {
  readonly task: Task;
  readonly X: { readonly columns: number };
  readonly y: readonly Label[];
}

export interface ModelChoice {
  readonly name: string;
  readonly title: string;
  /** Its line in the help. */
  readonly summary: string;
  readonly isEnsemble: boolean;
  readonly classification?: (options: never) => Learner;
  readonly regression?: (options: never) => Learner;
  /** Its starting options. A nested learner is a name, or `{ model: name, …options }`. */
  readonly defaults?: (problem: TrainingData) => Options;
}

/** Breiman's L for Forest-RC. */
const COMBINATION_SIZE = 3;

/** Stumps cannot tell many classes apart. */
const BOOSTED_DEPTH = 6;

function boostedDepthFor({ task, y }: TrainingData): number {
  if (task === "regression") return 3;
  return new Set(y).size > 2 ? BOOSTED_DEPTH : 1;
}

function linearFor(task: Task): string {
  return task === "regression" ? "ridge" : "logistic";
}

export const MODELS: readonly ModelChoice[] = [
  {
    name: "tree",
    title: "Tree",
    summary: "one decision tree",
    isEnsemble: false,
    classification: decisionTreeClassifier,
    regression: decisionTreeRegressor,
  },
  {
    name: "bagging",
    title: "Bagging",
    summary: "bagging, of full trees unless you set the estimator",
    isEnsemble: true,
    classification: ensembles.baggingClassifier,
    regression: ensembles.baggingRegressor,
    defaults: () => ({ estimator: "tree" }),
  },
  {
    name: "forest",
    title: "Forest-RI",
    summary: "random forest (Forest-RI)",
    isEnsemble: true,
    classification: ensembles.randomForestClassifier,
    regression: ensembles.randomForestRegressor,
  },
  {
    name: "forest-rc",
    title: "Forest-RC",
    summary: "random forest on combinations of inputs (Forest-RC)",
    isEnsemble: true,
    classification: ensembles.randomForestClassifier,
    regression: ensembles.randomForestRegressor,
    defaults: ({ X }) => ({ combinationSize: Math.min(COMBINATION_SIZE, X.columns) }),
  },
  {
    name: "extra-trees",
    title: "Extra trees",
    summary: "extremely randomised trees",
    isEnsemble: true,
    classification: ensembles.extraTreesClassifier,
    regression: ensembles.extraTreesRegressor,
  },
  {
    name: "adaboost",
    title: "AdaBoost",
    summary: "AdaBoost, of shallow trees; --max-depth sets how shallow",
    isEnsemble: true,
    classification: ensembles.adaBoostClassifier,
    regression: ensembles.adaBoostRegressor,
    defaults: (problem) => ({ estimator: { model: "tree", maxDepth: boostedDepthFor(problem) } }),
  },
  {
    name: "gradient-boosting",
    title: "Gradient boosting",
    summary: "gradient boosting, which chooses its own number of rounds",
    isEnsemble: true,
    classification: gradientBoostingClassifier,
    regression: gradientBoostingRegressor,
  },
  {
    name: "voting",
    title: "Voting",
    summary: "a vote of a forest, nearest neighbours and a linear model",
    isEnsemble: true,
    classification: ensembles.votingClassifier,
    regression: ensembles.votingRegressor,
    defaults: ({ task }) => ({ estimators: ["forest", "knn", linearFor(task)] }),
  },
  {
    name: "stacking",
    title: "Stacking",
    summary: "those three, under a linear model",
    isEnsemble: true,
    classification: ensembles.stackingClassifier,
    regression: ensembles.stackingRegressor,
    defaults: ({ task }) => ({ estimators: ["forest", "knn", linearFor(task)] }),
  },
  {
    name: "knn",
    title: "Nearest neighbours",
    summary: "nearest neighbours",
    isEnsemble: false,
    classification: kNeighborsClassifier,
    regression: kNeighborsRegressor,
  },
  {
    name: "naive-bayes",
    title: "Naive Bayes",
    summary: "naive Bayes, for classes",
    isEnsemble: false,
    classification: naiveBayesClassifier,
  },
  {
    name: "logistic",
    title: "Logistic regression",
    summary: "logistic regression, for classes",
    isEnsemble: false,
    classification: logisticRegression,
  },
  {
    name: "ridge",
    title: "Ridge regression",
    summary: "ridge regression, for a quantity",
    isEnsemble: false,
    regression: ridgeRegression,
  },
];

/** What `random-forest`, `randomForest` and `randomForestClassifier` share. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[-_ ]/g, "")
    .replace(/classifier$|regressor$/, "");
}

/** The model with this name, title or factory. `place` says where it was typed. */
export function findModel(place: string, name: unknown = "forest"): ModelChoice {
  const found = MODELS.find((choice) =>
    [choice.name, choice.title, choice.classification?.name].some(
      (known) => known !== undefined && typeof name === "string" && keyOf(known) === keyOf(name),
    ),
  );
  if (found) {
    // A factory's name says which task is meant.
    if (/regressor$/i.test(String(name))) return { ...found, classification: undefined };
    return /classifier$/i.test(String(name)) ? { ...found, regression: undefined } : found;
  }
  const names = MODELS.map((choice) => choice.name).join(", ");
  throw new UsageError(`${place}: there is no model ${show(name)}. The models are ${names}.`);
}

/** The task of a model, or of its `--loss`, that has only one. It settles a target of whole numbers. */
export function onlyTaskOf(
  { classification, regression }: ModelChoice,
  { loss }: { readonly loss?: unknown },
): Task | undefined {
  const isRegressionLoss = loss !== "logLoss" && LOSS_NAMES.some((name) => name === loss);
  if (!classification || (regression && isRegressionLoss)) return "regression";
  return regression ? undefined : "classification";
}
