import { toNestedRows } from "../../core/arrays.ts";
import type { AnyFeatures } from "../../core/data/features.ts";
import type { Label } from "../../core/data/labels.ts";
import { Rows } from "../../core/data/rows.ts";
import { nameOf, type Schema } from "../../core/data/schema.ts";
import { TreemootError } from "../../core/errors.ts";
import { hasUsersModel, type Model, type ModelLike } from "../../core/model.ts";
import { anySeed, checkOptions, satisfying, wholeNumber } from "../../core/options.ts";
import { labelRule } from "../../evaluation/metrics/outcomes.ts";
import { adoptModel } from "../../evaluation/test-set.ts";
import { cellsOf, inputsOf, typesOf, valuesOf, type ValueType } from "../inputs.ts";
import { askerOf, outputOf, rowsAtOnce } from "../output.ts";
import { exactShares, type Shares, treeSumOf, type SummedTreeSet } from "./exact.ts";
import { sampledShares } from "./sampled.ts";

export interface ShapOptions {
  /** The class to explain. By default the later of two; with more, it is required. */
  readonly label?: Label;
  /** For an estimate: typical rows to compare with. By default `X` itself, if it has 10 rows or more. */
  readonly background?: AnyFeatures;
  /** For an estimate: about how many orders of the columns to try for each row. Default 100. */
  readonly permutations?: number;
  /** For an estimate. Default 0. */
  readonly seed?: number;
}

export interface ShapValues {
  /** The mean output. With the sum of `values[row]` it makes that row's output. */
  readonly base: number;
  /** `values[row][column]` */
  readonly values: number[][];
  /** Each column's own name, or `x3` for column 3. */
  readonly columns: string[];
  readonly types: ValueType[];
  /** What the output is. `"log"` is the log of a prediction, or a class's score before the softmax. */
  readonly scale: "prediction" | "probability" | "log" | "logOdds";
  /** For a classifier, the class that is explained. */
  readonly label?: Label;
  /** False for a sampling estimate. */
  readonly exact: boolean;
  /** `inputs[row][column]` is the cell that was explained: ISO 8601 text for a date, `null` if it is missing. */
  readonly inputs: (Label | null)[][];
}

const OWNER = "shapValues";
const MOST_PERMUTATIONS = 100_000;
/** Fewer rows than this say too little about what is typical. */
const FEWEST_BACKGROUND_ROWS = 10;

/**
 * Shares each row's output among its columns. The values are exact for a model that is a sum of trees,
 * and a seeded estimate for any other.
 *
 * @example
 * const { base, values, columns } = shapValues(forest, X.slice(0, 10));
 */
export function shapValues<T extends Label>(
  model: ModelLike<T>,
  X: AnyFeatures,
  options: ShapOptions = {},
): ShapValues {
  const checked = checkOptions(OWNER, options, {
    label: labelRule(),
    background: satisfying("rows, in any form that X takes", (rows) => Object(rows) === rows),
    permutations: wholeNumber(2, MOST_PERMUTATIONS),
    seed: anySeed(),
  });
  const ours: Model = adoptModel(OWNER, model);
  const output = outputOf(OWNER, ours, checked.label);
  const rows = Rows.from(X);
  const inputs = inputsOf(ours, rows.source);
  const cells = valuesOf(ours, rows, inputs);
  const trees = treeSumOf(ours);
  const scale = scaleOf(ours, trees);
  const { base, values } = trees
    ? exactShares(trees, ours, signsOf(trees, output, scale), rows, inputs)
    : estimate(ours, output, rows, inputs, checked);
  return {
    base,
    values: toNestedRows(values, inputs.width),
    columns: inputs.columns.map((_, column) => nameOf(inputs, column)),
    types: typesOf(inputs, cells),
    scale,
    ...(ours.task === "classification" && { label: ours.classes[output] }),
    exact: trees !== undefined,
    inputs: cells,
  };
}

function scaleOf({ task, width }: Model, trees: SummedTreeSet | undefined): ShapValues["scale"] {
  const link = trees?.sum.link ?? "identity";
  if (link === "identity") return task === "regression" ? "prediction" : "probability";
  return width === 2 ? "logOdds" : "log";
}

/** Log odds are one class's score less the other's. Under a logit they are the later class's one score. */
function signsOf({ sum }: SummedTreeSet, output: number, scale: ShapValues["scale"]): Float64Array {
  if (sum.link === "logit") return Float64Array.of(output === 1 ? 1 : -1);
  return sum.offset.map((_, score) => (score === output ? 1 : scale === "logOdds" ? -1 : 0));
}

function estimate(
  model: Model,
  output: number,
  rows: Rows,
  inputs: Schema,
  { background, permutations = 100, seed = 0 }: ShapOptions,
): Shares {
  const cells = cellsOf(rows, inputs);
  const ask = askerOf(model, output, inputs, rows.source);
  const typical = background
    ? readBackground(model, background, inputs)
    : backgroundFor(model, cells, inputs);
  const sampling = { ask, blockSize: rowsAtOnce(inputs), permutations, seed };
  return sampledShares(cells, typical, inputs.width, sampling);
}

function readBackground(model: Model, background: AnyFeatures, inputs: Schema): unknown[][] {
  const rows = Rows.from(background);
  if (rows.count === 0) throw badBackground("background has no rows; at least one is needed.");
  if (model.schema) rows.encoded(model.schema);
  return cellsOf(rows, inputs);
}

/** A built-in model takes a row of missing values for a typical one. A user's own may not take it at all. */
function backgroundFor(model: Model, cells: unknown[][], { columns }: Schema): unknown[][] {
  if (cells.length >= FEWEST_BACKGROUND_ROWS) return cells;
  if (!hasUsersModel(model)) return [columns.map(() => null)];
  if (cells.length > 1) return cells;
  throw badBackground(
    "your own model is explained by comparing rows, and X has no two. Pass some typical rows as background.",
  );
}

function badBackground(problem: string): TreemootError {
  return new TreemootError(`${OWNER}: ${problem}`, { code: "badOption", option: "background" });
}
