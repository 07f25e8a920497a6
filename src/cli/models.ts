// The models that can be named at the command line.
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
import { decisionTreeClassifier, decisionTreeRegressor } from "../trees/index.ts";
import { UsageError } from "./messages.ts";

export type Options = Record<string, unknown>;

/** What a model's defaults may depend on. */
export interface Problem {
  readonly task: Task;
  readonly X: { readonly columns: number };
  readonly y: readonly Label[];
}

export interface ModelChoice {
  readonly name: string;
  readonly title: string;
  readonly isEnsemble: boolean;
  readonly classification?: (options: never) => Learner;
  readonly regression?: (options: never) => Learner;
  /** Its starting options. A nested learner is a name, or `{ model: name, …options }`. */
  readonly defaults?: (problem: Problem) => Options;
}

/** Breiman's L for Forest-RC. */
const COMBINATION_SIZE = 3;

/** Stumps cannot tell many classes apart. */
const BOOSTED_DEPTH = 6;

function boostedDepthFor({ task, y }: Problem): number {
  if (task === "regression") return 3;
  return new Set(y).size > 2 ? BOOSTED_DEPTH : 1;
}

function linearFor(task: Task): string {
  return task === "regression" ? "ridge" : "logistic";
}

const MODELS: readonly ModelChoice[] = [
  {
    name: "tree",
    title: "Tree",
    isEnsemble: false,
    classification: decisionTreeClassifier,
    regression: decisionTreeRegressor,
  },
  {
    name: "bagging",
    title: "Bagging",
    isEnsemble: true,
    classification: ensembles.baggingClassifier,
    regression: ensembles.baggingRegressor,
    defaults: () => ({ estimator: "tree" }),
  },
  {
    name: "forest",
    title: "Forest-RI",
    isEnsemble: true,
    classification: ensembles.randomForestClassifier,
    regression: ensembles.randomForestRegressor,
  },
  {
    name: "forest-rc",
    title: "Forest-RC",
    isEnsemble: true,
    classification: ensembles.randomForestClassifier,
    regression: ensembles.randomForestRegressor,
    defaults: ({ X }) => ({ combinationSize: Math.min(COMBINATION_SIZE, X.columns) }),
  },
  {
    name: "extra-trees",
    title: "Extra trees",
    isEnsemble: true,
    classification: ensembles.extraTreesClassifier,
    regression: ensembles.extraTreesRegressor,
  },
  {
    name: "adaboost",
    title: "AdaBoost",
    isEnsemble: true,
    classification: ensembles.adaBoostClassifier,
    regression: ensembles.adaBoostRegressor,
    defaults: (problem) => ({ estimator: { model: "tree", maxDepth: boostedDepthFor(problem) } }),
  },
  {
    name: "voting",
    title: "Voting",
    isEnsemble: true,
    classification: ensembles.votingClassifier,
    regression: ensembles.votingRegressor,
    defaults: ({ task }) => ({ estimators: ["forest", "knn", linearFor(task)] }),
  },
  {
    name: "stacking",
    title: "Stacking",
    isEnsemble: true,
    classification: ensembles.stackingClassifier,
    regression: ensembles.stackingRegressor,
    defaults: ({ task }) => ({ estimators: ["forest", "knn", linearFor(task)] }),
  },
  {
    name: "knn",
    title: "Nearest neighbours",
    isEnsemble: false,
    classification: kNeighborsClassifier,
    regression: kNeighborsRegressor,
  },
  {
    name: "naive-bayes",
    title: "Naive Bayes",
    isEnsemble: false,
    classification: naiveBayesClassifier,
  },
  {
    name: "logistic",
    title: "Logistic regression",
    isEnsemble: false,
    classification: logisticRegression,
  },
  { name: "ridge", title: "Ridge regression", isEnsemble: false, regression: ridgeRegression },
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

/** The task of a model that has only one. It settles a target of whole numbers. */
export function onlyTaskOf({ classification, regression }: ModelChoice): Task | undefined {
  if (!classification) return "regression";
  return regression ? undefined : "classification";
}
