import { show, showList, TreemootError } from "../errors.ts";
import type { ColumnReader, Features, Heading, Source } from "./source.ts";
import { isLabel, isMissing, type Label, sortedLabels } from "./labels.ts";
import { listOf, type Rule, satisfying } from "../options.ts";
import { badCell, Schema } from "./schema.ts";

/** Columns, by name or position, whose numbers are codes for categories. */
export type CategoricalColumns = readonly (string | number)[];

export function categoricalRule(): Rule {
  const isColumn = (value: unknown): boolean =>
    typeof value === "string" || Number.isInteger(value);
  return listOf(satisfying("a column's name or position", isColumn));
}

/** The most cells that one table may have: 8 GiB of doubles, and well within 32-bit indices. */
export const MAX_CELLS = 2 ** 30;

const wholes = /* @__PURE__ */ new WeakMap<Features, Source>();

/**
 * Marks `X` as a bag, a fold or the labelled rows of `whole`. A model that is fitted on it, even by
 * a user's own learner, then reads all of `whole`: a key is optional if any record there lacks it.
 */
export function asPartOf(whole: Source, X: Features): Features {
  if (whole.rowCount > 0) wholes.set(X, whole);
  return X;
}

/**
 * Reads the columns off the training rows. A column's first value settles its type; a later value
 * of another type is refused, here or when the rows are encoded.
 */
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
    headings.map((heading, column) => {
      const { name, rows } = heading;
      const cellAt = source.column(name, column);
      const categories = categoriesOf(cellAt, rows ?? rowCount, name ?? column, marked.has(column));
      return { name, required: required.has(name), categories };
    }),
  );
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

function categoriesOf(
  cellAt: ColumnReader,
  rows: readonly number[] | number,
  place: string | number,
  isMarked: boolean,
): readonly Label[] | null {
  const categories = new Set<Label>();
  const count = typeof rows === "number" ? rows : rows.length;
  for (let at = 0; at < count; at++) {
    const row = typeof rows === "number" ? at : rows[at];
    const cell = cellAt(row);
    if (isMissing(cell)) continue;
    if (!isLabel(cell)) throw badCell(cell, row, place, "");
    if (typeof cell === "number" && !isMarked) {
      if (categories.size === 0) return null;
      const [first] = categories;
      const advice = ` Its first value is ${show(first)}. To mix types, list it in categorical.`;
      throw badCell(cell, row, place, typeof first, advice);
    }
    categories.add(cell);
  }
  return sortedLabels(categories);
}
