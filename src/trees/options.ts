import { type ClassWeight, classWeightRule } from "../core/class-weight.ts";
import { TreemootError } from "../core/errors.ts";
import { type CategoricalColumns, categoricalRule } from "../core/data/infer-schema.ts";
import type { Task } from "../core/data/labels.ts";
import {
  anySeed,
  either,
  nonNegativeNumber,
  numberWhere,
  oneOf,
  type Rules,
  wholeNumber,
} from "../core/options.ts";

/** The options that classification and regression trees share. */
export interface GrowthOptions {
  /** The most splits on a path from the root to a leaf. No limit by default. */
  readonly maxDepth?: number;
  /** A node with fewer rows is not split. Rows count once, whatever their weight. Default 2. */
  readonly minSamplesSplit?: number;
  /** The fewest rows in a leaf. Default 1. */
  readonly minSamplesLeaf?: number;
  /** The least gain for a split: the fall in impurity times the node's share of all weight. */
  readonly minImpurityDecrease?: number;
  /** The price of a leaf in cost-complexity pruning. Default 0: no pruning. */
  readonly ccpAlpha?: number;
  /** Breiman's F: how many inputs, or combinations, each node tries. The words round down. */
  readonly maxFeatures?: number | "sqrt" | "log2" | "third" | "all";
  /** Breiman's L: how many inputs each candidate combines. Default 1. */
  readonly combinationSize?: number;
  /** Columns whose numbers are codes for categories. */
  readonly categorical?: CategoricalColumns;
  /** Settles the random draws, and ties between inputs. Default 0. */
  readonly seed?: number;
}

export interface ClassificationTreeOptions extends GrowthOptions {
  /** Default `"gini"`. Entropy is measured in bits. */
  readonly criterion?: "gini" | "entropy";
  readonly classWeight?: ClassWeight;
  /** Rows of every class added to each leaf's probabilities; 1 is Laplace's rule. Default 0. */
  readonly leafSmoothing?: number;
}

export interface RegressionTreeOptions extends GrowthOptions {
  readonly criterion?: "squaredError";
}

export type CriterionName = "gini" | "entropy" | "squaredError";

export interface TreeOptions extends GrowthOptions {
  readonly criterion?: CriterionName;
  readonly classWeight?: ClassWeight;
  readonly leafSmoothing?: number;
}

/** `TreeOptions`, and the choices that only the library makes. */
export interface TreeSettings extends TreeOptions {
  /** Each input offers one random cut, as in extra trees. */
  readonly randomCuts?: boolean;
  /** Forces one way to search numeric inputs. Both find the same splits, which the tests check. */
  readonly strategy?: "sorted" | "binned";
}

const MAX_CANDIDATES = 1_000_000;
export const MAX_SMOOTHING = 1000;

export function growthRules(task: Task): Rules<TreeOptions> {
  const rules = {
    criterion: oneOf(task === "regression" ? ["squaredError"] : ["gini", "entropy"]),
    maxDepth: wholeNumber(1),
    minSamplesSplit: wholeNumber(2),
    minSamplesLeaf: wholeNumber(1),
    minImpurityDecrease: nonNegativeNumber(),
    ccpAlpha: nonNegativeNumber(),
    maxFeatures: either(wholeNumber(1, MAX_CANDIDATES), oneOf(["sqrt", "log2", "third", "all"])),
    combinationSize: wholeNumber(1),
    categorical: categoricalRule(),
    seed: anySeed(),
    ...(task === "classification" && {
      classWeight: classWeightRule(),
      leafSmoothing: numberWhere(
        `a number from 0 to ${MAX_SMOOTHING}`,
        (value) => value >= 0 && value <= MAX_SMOOTHING,
      ),
    }),
  };
  return rules as Rules<TreeOptions>;
}

/** Breiman's F for `columnCount` inputs, after checking that F and L fit them. */
export function countCandidates(options: GrowthOptions, columnCount: number): number {
  const { maxFeatures = "all", combinationSize = 1 } = options;
  const [name, drawn] =
    combinationSize > 1 ? ["combinationSize", combinationSize] : ["maxFeatures", maxFeatures];
  if (typeof drawn === "number" && drawn > columnCount) {
    throw new TreemootError(`${name} is ${drawn}, but X has only ${columnCount} columns.`, {
      code: "badOption",
      option: name,
      problem: `is ${drawn}, but the data has only ${columnCount} columns.`,
    });
  }
  if (typeof maxFeatures === "number") return maxFeatures;
  const counts = {
    sqrt: Math.sqrt(columnCount),
    log2: Math.log2(columnCount),
    third: columnCount / 3,
    all: columnCount,
  };
  return Math.max(1, Math.floor(counts[maxFeatures]));
}
