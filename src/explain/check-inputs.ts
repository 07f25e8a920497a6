import { gapTest } from "../core/data/cell-reader.ts";
import { toLabel } from "../core/data/cells.ts";
import { type AnyFeatures, toSource } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { type Column, nameOf, type Schema } from "../core/data/schema.ts";
import { show, showList, TreemootError } from "../core/errors.ts";
import { Model } from "../core/model.ts";

/** One way in which one column of a batch differs from training. */
export interface InputFinding {
  /** A category that training never saw, a gap where it had none, or a number or date beyond its range. */
  readonly kind: "unseenCategory" | "newGap" | "outOfRange";
  /** The column's name, or its position if it has none. */
  readonly column: string | number;
  /** Counted from 0. */
  readonly rows: number[];
  /** The first ten distinct values, with a date as ISO text. A gap has none. */
  readonly values: Label[];
  /** The finding as a sentence, for a log. */
  readonly message: string;
}

type Kind = InputFinding["kind"];

const KINDS: readonly Kind[] = ["unseenCategory", "newGap", "outOfRange"];
const MOST_VALUES = 10;

/**
 * What `X` holds that the model's training never did; empty if all is familiar. The model answers
 * such rows, but on little evidence. Rows that `predict` would refuse throw the same error here.
 *
 * @example
 * for (const { message } of checkInputs(model, batch)) console.warn(message);
 */
export function checkInputs(model: Model, X: AnyFeatures): InputFinding[] {
  const schemas = model instanceof Model ? [...new Set(schemasOf(model))] : [];
  if (schemas.length === 0) {
    throw new TreemootError(
      `checkInputs needs a fitted model that knows its columns; got ${show(model)}.`,
    );
  }
  const source = toSource(X);
  // Members that were trained apart may know different values. New is what none of them saw.
  const suspects = new Map<string | number, Suspects>();
  for (const schema of schemas) {
    const table = new Rows(source).encoded(schema);
    schema.columns.forEach((column, position) => {
      const cellAt = source.column(column.name, position);
      const isGap = gapTest(column);
      const kindAt = (row: number): Kind | undefined => {
        const value = table[row * schema.width + position];
        if (!Number.isNaN(value)) {
          const { range } = column;
          return range && (value < range[0] || value > range[1]) ? "outOfRange" : undefined;
        }
        const label = column.categories ? toLabel(cellAt(row)) : undefined;
        if (label !== undefined && !isGap(label)) return "unseenCategory";
        return column.hasMissing === false ? "newGap" : undefined;
      };
      const key = column.name ?? position;
      const earlier = suspects.get(key);
      const rows: Suspects["rows"] = new Map();
      for (let row = 0; row < source.rowCount; row++) {
        const kind = kindAt(row);
        if (!kind || earlier?.rows.has(row) === false) continue;
        const value = table[row * schema.width + position];
        const date = column.type === "date" ? toLabel(new Date(value)) : undefined;
        rows.set(row, {
          kind,
          value: kind === "outOfRange" ? (date ?? value) : toLabel(cellAt(row)),
        });
      }
      suspects.set(key, { column, title: nameOf(schema, position), rows });
    });
  }
  return [...suspects].flatMap(([key, found]) =>
    KINDS.flatMap((kind) => toFinding(kind, key, found)),
  );
}

/** The rows that hold something new in one column. */
interface Suspects {
  readonly column: Column;
  readonly title: string;
  readonly rows: Map<number, { readonly kind: Kind; readonly value: Label | undefined }>;
}

function schemasOf({ schema, panel }: Model): Schema[] {
  return [...(schema ? [schema] : []), ...(panel?.members.flatMap(schemasOf) ?? [])];
}

function toFinding(
  kind: Kind,
  key: string | number,
  { column, title, rows: all }: Suspects,
): InputFinding[] {
  const rows: number[] = [];
  const distinct = new Set<Label>();
  for (const [row, suspect] of all) {
    if (suspect.kind !== kind) continue;
    rows.push(row);
    if (kind !== "newGap" && distinct.size < MOST_VALUES) distinct.add(suspect.value as Label);
  }
  if (rows.length === 0) return [];
  const values = [...distinct];
  const bounds = column.range?.map((bound) =>
    column.type === "date" ? new Date(bound).toJSON()?.split("T")[0] : bound,
  );
  const what = {
    unseenCategory: `a category that training never saw, which counts as missing: ${showList(values)}`,
    newGap: "no value, though every training row had one",
    outOfRange: `a value outside training's ${bounds?.join(" to ")}: ${showList(values)}`,
  }[kind];
  const message = `Column ${show(title)}: ${rows.length === 1 ? "1 row has" : `${rows.length} rows have`} ${what}.`;
  return [{ kind, column: key, rows, values, message }];
}
