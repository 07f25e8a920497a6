import * as v from "valibot";
import { TreemootError } from "../core/errors.ts";
import type { Label, Task } from "../core/data/labels.ts";
import type { Column } from "../core/data/schema.ts";
import type { DateOrder } from "./spelling/dates.ts";

/** How a column's cells are read. A date becomes milliseconds since 1970. */
export type ColumnType = "number" | "date" | "category";

/** Why a column is not used: it looks like an id, holds nothing, or is in the `ignore` option. */
export type LeftOut = "id" | "empty" | "ignored";

/** One column of the file that a model was trained on. */
export interface LayoutColumn {
  readonly name: string;
  readonly role: "input" | "target" | "unused";
  readonly type: ColumnType;
  /** A category column's values, or a target's classes. */
  readonly categories?: readonly Label[];
  /** The order of a date column's day and month, if the training file showed one. */
  readonly dateOrder?: DateOrder;
  /** The first of the hundred years that a year of two digits may stand for. By default 1969. */
  readonly firstYear?: number;
  /** What a number column was written in, such as "%", "$" or "kg", or "" for bare numbers. */
  readonly unit?: string;
  /** Set if its numbers had a decimal comma, or points between thousands. */
  readonly hasDecimalComma?: boolean;
  /** Whether its numbers were all from −1 to 1, as shares are. */
  readonly holdsShares?: boolean;
  /** Whether a later file may lack this input. */
  readonly optional?: boolean;
}

/** How a training file was read. It is plain JSON, to store with a model and pass as `like`. */
export interface Layout {
  /** Whether the columns have names. Otherwise they go by position. */
  readonly named: boolean;
  /** Absent if the file was read with no target. */
  readonly task?: Task;
  /** In the order of the file. */
  readonly columns: readonly LayoutColumn[];
  /** The `missing` option that training had. */
  readonly missing?: readonly string[];
  /** The `letterCase` option that training had. */
  readonly letterCase?: "ignore" | "keep";
}

/** What reading needs of a model. */
export interface Trained {
  readonly columns: readonly Pick<Column, "name" | "categories" | "required">[];
  /** Empty for regression. */
  readonly classes: readonly Label[];
}

/** Checks a layout, which may come from a file, or makes one from a model. Its target has no name. */
export function toLayout(like: Layout | Trained): Layout {
  const labels = v.array(v.union([v.string(), v.number(), v.boolean()]));
  const model = v.object({
    columns: v.array(
      v.object({
        name: v.nullable(v.string()),
        categories: v.nullable(labels),
        required: v.boolean(),
      }),
    ),
    classes: labels,
  });
  if (v.is(model, like) && like.columns.length > 0) return layoutOfModel(like);
  const column = v.object({
    name: v.string(),
    role: v.picklist(["input", "target", "unused"]),
    type: v.picklist(["number", "date", "category"]),
    categories: v.optional(labels),
    dateOrder: v.optional(v.picklist(["dayFirst", "monthFirst"])),
    firstYear: v.optional(v.number()),
    unit: v.optional(v.string()),
    hasDecimalComma: v.optional(v.boolean()),
    holdsShares: v.optional(v.boolean()),
    optional: v.optional(v.boolean()),
  });
  const layout = v.object({
    named: v.boolean(),
    columns: v.array(column),
    missing: v.optional(v.array(v.string())),
    letterCase: v.optional(v.picklist(["ignore", "keep"])),
  });
  if (v.is(layout, like)) return like;
  throw new TreemootError(
    "The like option must be a table's layout, or a model that knows its columns.",
  );
}

function layoutOfModel({ columns, classes }: Trained): Layout {
  const typed = (categories: readonly Label[] | null): Pick<LayoutColumn, "type" | "categories"> =>
    categories ? { type: "category", categories } : { type: "number" };
  const inputs = columns.map(({ name, categories, required }, position): LayoutColumn => ({
    name: name ?? `x${position}`,
    role: "input",
    optional: !required,
    ...typed(categories),
  }));
  return {
    named: columns.some(({ name }) => name !== null),
    columns: [
      ...inputs,
      { name: "", role: "target", ...typed(classes.length > 0 ? classes : null) },
    ],
  };
}
