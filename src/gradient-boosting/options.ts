import { type ClassWeight, classWeightRule } from "../core/class-weight.ts";
import type { CategoricalColumns } from "../core/data/infer-schema.ts";
import type { Task } from "../core/data/labels.ts";
import type { Schema } from "../core/data/schema.ts";
import { show, showList, type TreemootError } from "../core/errors.ts";
import { copyFolds, type Folds, foldsRule } from "../core/folds.ts";
import * as rules from "../core/options.ts";
import { countCandidates, type GrowthOptions, growthRules } from "../trees/options.ts";
import { MAX_BINS } from "./inputs/bins.ts";
import type { BoostingRules } from "./booster.ts";
import { MOST_LEAVES } from "./workspace.ts";

export interface EarlyStoppingOptions {
  /** The rows to hold out. Default 5 folds, or from 200,000 rows on a tenth of the rows. */
  readonly folds?: Folds;
  /** A fold stops after this many rounds without a lower held-out loss. Default 50. */
  readonly patience?: number;
}

/** The options that gradient boosting's classifier and regressor share. */
export interface GradientBoostingOptions {
  /** The most rounds. Default 1,000, or 100 without early stopping. */
  readonly nEstimators?: number;
  /** By default the rounds are chosen on held-out rows. `false` runs exactly `nEstimators`. */
  readonly earlyStopping?: boolean | EarlyStoppingOptions;
  /** The share of each tree's steps that is taken. Default 0.1. */
  readonly learningRate?: number;
  /** The most leaves in a tree. Default 31. */
  readonly maxLeafNodes?: number;
  /** The most splits on a path from the root to a leaf. No limit by default. */
  readonly maxDepth?: number;
  /** The fewest rows in a leaf. Default 1; 20 under a robust loss or without early stopping. */
  readonly minSamplesLeaf?: number;
  /** Added to each leaf's curvature. Default 0.25, or 0 without early stopping. */
  readonly l2Regularization?: number;
  /** The most bins for a column's numbers. Default 255, the highest. */
  readonly maxBins?: number;
  /** The share of the rows that each tree is grown on. Default 1. */
  readonly sampleFraction?: number;
  /** How many inputs each node tries. Default half of them, or all without early stopping. */
  readonly maxFeatures?: GrowthOptions["maxFeatures"];
  /** By a column's name or position, the only way in which it may move the prediction. */
  readonly monotonic?: Readonly<Record<string | number, "increasing" | "decreasing">>;
  /** Columns whose numbers are codes for categories. */
  readonly categorical?: CategoricalColumns;
  /** Settles the folds and the random draws. Default 0. */
  readonly seed?: number;
}

export interface GradientBoostingClassifierOptions extends GradientBoostingOptions {
  readonly loss?: "logLoss";
  readonly classWeight?: ClassWeight;
}

export interface GradientBoostingRegressorOptions extends GradientBoostingOptions {
  /** Default `"squaredError"`. */
  readonly loss?: "squaredError" | "absoluteError" | "huber" | "quantile" | "poisson";
  /** The quantile that `loss: "quantile"` predicts. */
  readonly quantile?: number;
}

export const LOSS_NAMES = [
  "logLoss",
  "squaredError",
  "absoluteError",
  "huber",
  "quantile",
  "poisson",
] as const;
export type LossName = "logLoss" | NonNullable<GradientBoostingRegressorOptions["loss"]>;

export interface AnyOptions extends GradientBoostingOptions {
  readonly loss?: LossName;
  readonly quantile?: number;
  readonly classWeight?: ClassWeight;
}

const MOST_ROUNDS = 100_000;

export function checkBoostingOptions(name: string, task: Task, given: AnyOptions): AnyOptions {
  const { maxDepth, minSamplesLeaf, maxFeatures, categorical, seed } = growthRules(task);
  const isDirection = (value: unknown): boolean => value === "increasing" || value === "decreasing";
  const all = {
    nEstimators: rules.wholeNumber(1, MOST_ROUNDS),
    earlyStopping: rules.either(
      rules.flag(),
      rules.satisfying("{ folds, patience }", rules.isRecord),
    ),
    learningRate: rules.numberWhere(
      "a number above 0 and at most 10",
      (rate) => rate > 0 && rate <= 10,
    ),
    maxLeafNodes: rules.wholeNumber(2, MOST_LEAVES),
    l2Regularization: rules.nonNegativeNumber(),
    maxBins: rules.wholeNumber(2, MAX_BINS),
    sampleFraction: rules.numberWhere(
      "a number above 0 and at most 1",
      (share) => share > 0 && share <= 1,
    ),
    monotonic: rules.satisfying(
      'a record from columns to "increasing" or "decreasing"',
      (value) =>
        rules.isRecord(value) && !(value instanceof Map) && Object.values(value).every(isDirection),
    ),
    ...{ maxDepth, minSamplesLeaf, maxFeatures, categorical, seed },
    ...(task === "classification"
      ? { loss: rules.oneOf(LOSS_NAMES.slice(0, 1)), classWeight: classWeightRule() }
      : {
          loss: rules.oneOf(LOSS_NAMES.slice(1)),
          quantile:
            given?.loss === "quantile"
              ? rules.numberWhere("a number between 0 and 1", (share) => share > 0 && share < 1)
              : rules.satisfying('left out unless loss is "quantile"', () => false),
        }),
  } as rules.Rules<AnyOptions>;
  const required = given?.loss === "quantile" && all.quantile ? (["quantile"] as const) : [];
  const options = rules.checkOptions(name, given, all, required);
  const { monotonic, earlyStopping } = options;
  return Object.freeze({
    ...options,
    ...(monotonic && { monotonic: Object.freeze({ ...monotonic }) }),
    ...(typeof earlyStopping === "object" && { earlyStopping: checkStopping(name, earlyStopping) }),
  });
}

function checkStopping(name: string, given: EarlyStoppingOptions): EarlyStoppingOptions {
  const { folds, ...rest } = rules.checkOptions(`${name}: earlyStopping`, given, {
    folds: foldsRule(),
    patience: rules.wholeNumber(1),
  });
  return Object.freeze({ ...rest, ...(folds && { folds: copyFolds(folds) }) });
}

/** The options with their defaults, for a table of these columns and classes. */
export function toRules(options: AnyOptions, schema: Schema, classCount: number): BoostingRules {
  const { earlyStopping = true, loss } = options;
  // Held-out rows let it take many cautious, varied rounds. Without them it is the textbook's algorithm.
  const isVaried = earlyStopping !== false;
  const { maxFeatures = isVaried ? Math.ceil(schema.width / 2) : "all" } = options;
  // The median of a few rows may be a wild one.
  const isRobust = loss === "absoluteError" || loss === "huber" || loss === "quantile";
  return {
    isVaried,
    parentRows: isVaried ? 16 : 0,
    nEstimators: options.nEstimators ?? (isVaried ? 1000 : 100),
    patience: (typeof earlyStopping === "object" && earlyStopping.patience) || 50,
    learningRate: options.learningRate ?? 0.1,
    maxLeafNodes: options.maxLeafNodes ?? 31,
    maxDepth: options.maxDepth ?? Infinity,
    minSamplesLeaf: options.minSamplesLeaf ?? (isVaried && !isRobust ? 1 : 20),
    l2Regularization: options.l2Regularization ?? (isVaried ? 0.25 : 0),
    maxBins: options.maxBins ?? MAX_BINS,
    sampleFraction: options.sampleFraction ?? 1,
    candidateCount: countCandidates({ maxFeatures }, schema.width),
    directions: toDirections(options, schema, classCount),
  };
}

function toDirections(
  { monotonic = {} }: AnyOptions,
  { columns }: Schema,
  classCount: number,
): Int8Array {
  const directions = new Int8Array(columns.length);
  const names = columns.map(({ name }, column) => name ?? String(column));
  const refuse = (problem: string): TreemootError =>
    rules.optionError("monotonic", "monotonic", `${problem}.`);
  for (const [key, direction] of Object.entries(monotonic)) {
    const column = names.includes(key) || !/^\d+$/.test(key) ? names.indexOf(key) : Number(key);
    if (classCount > 2)
      throw refuse(`needs a quantity or two classes, but y has ${classCount} classes`);
    if (!columns[column])
      throw refuse(`names ${show(key)}, but the columns are ${showList(names)}`);
    if (columns[column].categories?.length)
      throw refuse(`names ${show(key)}, whose categories have no order`);
    directions[column] = direction === "increasing" ? 1 : -1;
  }
  return directions;
}
