import { show, showList, TreemootError } from "../errors.ts";
import { listOf, type Rule, satisfying } from "../options.ts";
import type { Column, ColumnDetails, ColumnType } from "./column.ts";
import { inferColumn } from "./infer-column.ts";
import { isMissing } from "./labels.ts";
import { Schema } from "./schema.ts";
import type { AnyFeatures, Features, Heading, Source } from "./source.ts";

/** Columns, by name or position, that hold categories though they look like numbers or dates. */
export type CategoricalColumns = readonly (string | number)[];

export function categoricalRule(): Rule {
  const isColumn = (value: unknown): boolean =>
    typeof value === "string" || Number.isInteger(value);
  return listOf(satisfying("a column's name or position", isColumn));
}

/** The most cells that one table may have: 8 GiB of doubles, and well within 32-bit indices. */
export const MAX_CELLS = 2 ** 30;

const wholes = /* @__PURE__ */ new WeakMap<AnyFeatures, Source>();

/**
 * Marks `X` as a bag, a fold or the labelled rows of `whole`. A model that is fitted on it, even by
 * a user's own learner, then reads all of `whole`: a key is optional if any record there lacks it,
 * and text that is categories there is not taken for numbers here.
 */
export function asPartOf(whole: Source, X: Features): Features {
  if (whole.rowCount > 0) wholes.set(X, whole);
  return X;
}

/** Reads the columns off the training rows. */
export function inferSchema(source: Source, categorical: CategoricalColumns): Schema {
  const { rowCount, headings } = source;
  if (headings.length === 0) {
    throw new TreemootError("X has no columns; at least one is needed.", { code: "badShape" });
  }
  if (rowCount * headings.length > MAX_CELLS) {
    throw new TreemootError(
      `X has ${rowCount} rows × ${headings.length} columns, and the limit is ${MAX_CELLS} cells.`,
      { code: "tooLarge" },
    );
  }
  const marked = new Set(categorical.map((column) => locate(column, headings)));
  const required = requiredNames(source);
  return new Schema(
    headings.map(({ name, details }, position): Column => {
      let { type, categories } = inferColumn(source, position, marked.has(position));
      if (type !== "category" && isTextOfCategories(source, position)) {
        ({ type, categories } = inferColumn(source, position, true));
      }
      // Only a file knows that its numbers are dates.
      if (type === "number" && details?.type === "date") type = "date";
      return {
        name,
        ...(details && ownDetails(details)),
        type,
        categories,
        required: required.has(name),
      };
    }),
  );
}

/** A copy that a model file gives back unchanged. */
function ownDetails({
  type,
  unit,
  spelling,
  missing,
  hasDecimalComma,
  notation,
}: ColumnDetails): ColumnDetails {
  const known = { type, unit, spelling, missing, hasDecimalComma, notation };
  return JSON.parse(JSON.stringify(known), (_, value: unknown) =>
    Object.freeze(value),
  ) as ColumnDetails;
}

/** `schema` with each column's range and gaps in `table`, which it has encoded. */
export function withRanges({ columns, width }: Schema, table: Float64Array): Schema {
  const least = new Float64Array(width).fill(Infinity);
  const most = new Float64Array(width).fill(-Infinity);
  const gaps = new Uint8Array(width);
  for (let start = 0; start < table.length; start += TILE_ROWS * width) {
    widenRanges(table.subarray(start, start + TILE_ROWS * width), least, most, gaps);
  }
  return new Schema(
    columns.map((column, at) => {
      const hasRange = column.categories === null && least[at] <= most[at];
      const range = hasRange && Object.freeze(roundOutwards(least[at], most[at], column.type));
      return { ...column, ...(range && { range }), hasMissing: gaps[at] === 1 };
    }),
  );
}

/** So few rows stay in the cache while each column is visited. */
const TILE_ROWS = 16;

function widenRanges(
  tile: Float64Array,
  least: Float64Array,
  most: Float64Array,
  gaps: Uint8Array,
): void {
  const width = least.length;
  for (let column = 0; column < width; column++) {
    let low = least[column];
    let high = most[column];
    for (let at = column; at < tile.length; at = (at + width) | 0) {
      const value = tile[at];
      if (value >= low && value <= high) continue;
      if (value < low) low = value;
      if (value > high) high = value;
      if (value !== value) gaps[column] = 1;
    }
    least[column] = low;
    most[column] = high;
  }
}

const DAY = 86_400_000;

/** To whole days, or by at most a hundredth of the span, so that a model file quotes no row's value. */
function roundOutwards(least: number, most: number, type: ColumnType): [number, number] {
  const power = Math.floor(Math.log10(most - least || Math.abs(most) || 1)) - 2;
  const floor = (value: number): number => {
    if (type === "date") return Math.floor(value / DAY) * DAY;
    // Through text, 0.3 comes out as 0.3 and not as 3 × 0.1.
    const steps = Math.round(value / 10 ** power);
    const below = [steps, steps - 1].map((count) => Number(`${count}e${power}`));
    return below.find((bound) => bound <= value && bound > -Infinity) ?? value;
  };
  // JSON cannot hold −0.
  return [floor(least) + 0, 0 - floor(-most)];
}

/** Whether a column of text holds categories in the data that `part` was taken from. */
function isTextOfCategories(part: Source, position: number): boolean {
  const whole = wholes.get(part.X);
  if (whole?.isNamed !== part.isNamed) return false;
  const { name } = part.headings[position];
  const cellAt = part.column(name, position);
  let row = 0;
  while (row < part.rowCount - 1 && isMissing(cellAt(row))) row++;
  if (typeof cellAt(row) !== "string") return false;
  const origin = name === null ? position : whole.positionOf(name);
  if (!(origin in whole.headings)) return false;
  return (whole.holdsCategories[origin] ??= holdsCategories(whole, origin));
}

function holdsCategories(source: Source, position: number): boolean {
  const { type, categories } = inferColumn(source, position, false);
  return type === "category" && Boolean(categories?.length);
}

/** The columns that no row lacks, here or in the data that this is a part of. */
function requiredNames(source: Source): Set<string | null> {
  const whole = wholes.get(source.X);
  const inWhole = whole?.isNamed === source.isNamed ? requiredNames(whole) : undefined;
  const full = source.headings.filter(({ name, rows }) => !rows && (inWhole?.has(name) ?? true));
  return new Set(full.map(({ name }) => name));
}

function locate(column: string | number, headings: readonly Heading[]): number {
  const names = headings.map(({ name }) => name);
  const position = typeof column === "string" ? names.indexOf(column) : column;
  if (position in headings) return position;
  const known = names[0] === null ? `0 to ${names.length - 1}` : showList(names);
  throw new TreemootError(`categorical names column ${show(column)}, but X has columns ${known}.`, {
    code: "badOption",
    option: "categorical",
    column,
  });
}
