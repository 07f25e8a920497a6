import { toSource } from "../core/data/features.ts";
import { imitate } from "../core/data/imitate.ts";
import type { Label } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import type { Source } from "../core/data/source.ts";
import { show, showList, TreemootError } from "../core/errors.ts";
import { hasUsersModel, type Model, scoreAll } from "../core/model.ts";

/** The position of the score to explain: that of `label`, by default the later of two; 0 for regression. */
export function outputOf(owner: string, { classes }: Model, label: Label | undefined): number {
  if (label === undefined && classes.length <= 2) return +(classes.length === 2);
  if (classes.includes(label as Label)) return classes.indexOf(label as Label);
  const details = { code: "badOption", option: "label" } as const;
  if (classes.length === 0) {
    throw new TreemootError(
      `${owner}: label needs a classifier, but this is a regressor.`,
      details,
    );
  }
  const found = label === undefined ? "" : `; got ${show(label)}`;
  throw new TreemootError(
    `${owner}: label must name the class to explain, one of ${showList(classes)}${found}.`,
    details,
  );
}

/** One score of a model for made-up rows, each a list of cells. */
export type Ask = (cells: unknown[][]) => Float64Array;

/** `inputs` are the cells' columns. A user's own model gets the rows in the form of `like`. */
export function askerOf(model: Model, output: number, inputs: Schema, like: Source): Ask {
  const takesLists = inputs === model.schema && !hasUsersModel(model);
  const toRecord = (cells: unknown[]): object =>
    Object.fromEntries(inputs.names.map((name, column) => [name, cells[column]]));
  return (cells) => {
    const given = !takesLists && inputs.isNamed && like.isNamed ? cells.map(toRecord) : cells;
    const { values } = scoreAll(
      model,
      Rows.from(takesLists ? given : imitate(like, toSource(given))),
    );
    return new Float64Array(cells.length).map((_, row) => values[row * model.width + output]);
  };
}

/** How many made-up rows to hold at once. */
export function rowsAtOnce({ width }: Schema): number {
  return Math.ceil(2 ** 17 / (width + 16));
}
