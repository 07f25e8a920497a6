import { sum } from "../core/arrays.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { isLabel, type Label } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { nameOf, type Schema } from "../core/data/schema.ts";
import { show, showList, TreemootError } from "../core/errors.ts";
import type { Model, ModelLike } from "../core/model.ts";
import { checkOptions, flag, listOf, satisfying, wholeNumber } from "../core/options.ts";
import { labelRule } from "../evaluation/metrics/outcomes.ts";
import { adoptModel } from "../evaluation/test-set.ts";
import { gridRows } from "./grid.ts";
import { cellsOf, inputsOf, typesOf, valuesOf, type ValueType } from "./inputs.ts";
import { askerOf, outputOf, rowsAtOnce } from "./output.ts";
import { meansOfTrees } from "./tree-dependence.ts";

export interface PartialDependenceOptions {
  /** One or two columns, by name or position. */
  readonly columns: readonly (string | number)[];
  /** The class whose probability is the output. By default the later of two; with more, it is required. */
  readonly label?: Label;
  /** The most values to try in a column: quantiles of `X`, or its commonest categories. Default 20. */
  readonly gridSize?: number;
  /** For each of `columns`, the values to try in place of those. */
  readonly grid?: readonly (readonly Label[])[];
  /** Whether to return each row's own curve too. Default false. */
  readonly curves?: boolean;
}

export interface PartialDependence {
  readonly columns: string[];
  /** For each of `columns`, the values that were tried. */
  readonly grid: Label[][];
  /** For each of `columns`, what its values are. */
  readonly types: ValueType[];
  /** The mean output at each value. For two columns, values i and j are at `i * grid[1].length + j`. */
  readonly mean: number[];
  /** On request, each row's outputs, laid out as `mean`. */
  readonly curves?: number[][];
  readonly scale: "prediction" | "probability";
  /** For a classifier, the class whose probability this is. */
  readonly label?: Label;
}

const OWNER = "partialDependence";
const DEFAULT_GRID_SIZE = 20;
const MOST_GRID_SIZE = 1000;

/**
 * The model's mean output over the rows of `X`, as one or two columns are set to each of a grid of values.
 *
 * @example
 * const { grid, mean } = partialDependence(forest, X, { columns: ["age"] });
 */
export function partialDependence<T extends Label>(
  model: ModelLike<T>,
  X: AnyFeatures,
  options: PartialDependenceOptions,
): PartialDependence {
  const isOneOrTwo = (list: unknown): boolean =>
    Array.isArray(list) && [1, 2].includes(list.length);
  const rules = {
    columns: satisfying("an array of one or two columns' names or positions", isOneOrTwo),
    label: labelRule(),
    gridSize: wholeNumber(2, MOST_GRID_SIZE),
    grid: listOf(listOf(satisfying("a number or a category", isLabel))),
    curves: flag(),
  };
  const checked = checkOptions(OWNER, options, rules, ["columns"]);
  const ours: Model = adoptModel(OWNER, model);
  const output = outputOf(OWNER, ours, checked.label);
  const rows = Rows.from(X);
  if (rows.count === 0)
    throw new TreemootError("X has no rows; at least one is needed.", { code: "badShape" });
  const inputs = inputsOf(ours, rows.source);
  const columns = checked.columns.map((column) => findColumn(inputs, column));
  if (columns[0] === columns[1]) throw badOption("columns", "lists one column twice");
  const names = columns.map((column) => nameOf(inputs, column));

  const known = valuesOf(ours, rows, inputs);
  const allTypes = typesOf(inputs, known);
  const types = columns.map((column) => allTypes[column]);
  // The model is given the very cells that X holds, which a user's own model may need.
  const steps = columns.map((column, at): { value: Label; cell: unknown }[] => {
    if (checked.grid) return (checked.grid[at] ?? []).map((value) => ({ value, cell: value }));
    const cellAt = rows.source.column(inputs.columns[column].name, column);
    const values = known.map((cells) => cells[column]);
    const chosen = gridRows(values, types[at], checked.gridSize ?? DEFAULT_GRID_SIZE);
    if (chosen.length === 0)
      throw badOption("columns", `has ${show(names[at])}, which holds no value in X`);
    return chosen.map((row) => ({ value: values[row] as Label, cell: cellAt(row) }));
  });
  if (
    (checked.grid ?? steps).length !== columns.length ||
    steps.some(({ length }) => length === 0)
  ) {
    throw badOption("grid", "needs one list of values for each of columns");
  }
  const grid = steps.map((own) => own.map(({ value }) => value));

  const points = steps[0].flatMap(
    ({ cell }) => steps[1]?.map((second) => [cell, second.cell]) ?? [[cell]],
  );
  const curves = checked.curves
    ? Array.from({ length: rows.count }, (): number[] => [])
    : undefined;
  const meansByPredicting = (): number[] => {
    const ask = askerOf(ours, output, inputs, rows.source);
    const means = points.map(() => 0);
    rows.forEachBlock(rowsAtOnce(inputs), (block, start) => {
      const cells = cellsOf(block, inputs);
      points.forEach((point, place) => {
        for (const own of cells) columns.forEach((column, at) => (own[column] = point[at]));
        const outputs = ask(cells);
        means[place] += sum(outputs) / rows.count;
        if (curves) outputs.forEach((value, row) => curves[start + row].push(value));
      });
    });
    return means;
  };
  const shortcut = curves ? undefined : meansOfTrees(ours, output, rows, inputs, columns, points);
  const mean = shortcut ?? meansByPredicting();
  const scale =
    ours.task === "regression"
      ? ({ scale: "prediction" } as const)
      : ({ scale: "probability", label: ours.classes[output] } as const);
  return { columns: names, grid, types, mean, ...(curves && { curves }), ...scale };
}

function findColumn(inputs: Schema, wanted: string | number): number {
  const names = inputs.columns.map((_, column) => nameOf(inputs, column));
  const column = typeof wanted === "number" ? wanted : names.indexOf(wanted);
  if (names[column] !== undefined) return column;
  throw badOption("columns", `has ${show(wanted)}, but the columns are ${showList(names)}`);
}

function badOption(option: string, problem: string): TreemootError {
  return new TreemootError(`${OWNER}: ${option} ${problem}.`, { code: "badOption", option });
}
