// A layout travels inside a model. Each input column carries its own details; the first also carries
// the file's other columns, which the model has no place for.
import * as v from "valibot";
import type { Column, ColumnDetails } from "../core/data/column.ts";
import type { Label } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import type { Layout, LayoutColumn, Trained } from "./layout.ts";

/** Where the target or an unused column stood in the file, and how it was read. */
type OtherColumn = LayoutColumn & { readonly position: number };

interface Notation extends Pick<LayoutColumn, "dateOrder" | "firstYear"> {
  readonly others?: readonly OtherColumn[];
}

/** The details of a layout's inputs, for `fit` to keep. */
export function detailsOf({ columns, missing, letterCase }: Layout): ColumnDetails[] {
  const others = columns.flatMap((column, position): OtherColumn[] =>
    column.role === "input" ? [] : [{ ...column, categories: undefined, position }],
  );
  return columns
    .filter(({ role }) => role === "input")
    .map(({ type, unit, hasDecimalComma, dateOrder, firstYear }, at) => {
      const notation: Notation = { dateOrder, firstYear, others: at === 0 ? others : undefined };
      const details: ColumnDetails = {
        type,
        unit: unit || undefined,
        hasDecimalComma,
        spelling: letterCase === "keep" ? "keepCase" : undefined,
        missing: missing?.length ? missing : undefined,
        notation: at === 0 || type === "date" ? notation : undefined,
      };
      // Without the undefined fields, a model equals its copy from a file.
      return JSON.parse(JSON.stringify(details));
    });
}

/** The shapes are checked because a layout or a notation may come from a file. */
function shapes(): {
  model: v.GenericSchema;
  notation: v.GenericSchema<Notation>;
  layout: v.GenericSchema<Layout>;
} {
  const labels = v.array(v.union([v.string(), v.number(), v.boolean()]));
  const dates = {
    dateOrder: v.optional(v.picklist(["dayFirst", "monthFirst"])),
    firstYear: v.optional(v.number()),
  };
  const column = {
    name: v.string(),
    role: v.picklist(["input", "target", "unused"]),
    type: v.picklist(["number", "date", "category"]),
    categories: v.optional(labels),
    unit: v.optional(v.string()),
    hasDecimalComma: v.optional(v.boolean()),
    holdsShares: v.optional(v.boolean()),
    optional: v.optional(v.boolean()),
    ...dates,
  };
  const other = v.object({
    ...column,
    role: v.picklist(["target", "unused"]),
    position: v.number(),
  });
  const modelColumn = v.object({
    name: v.nullable(v.string()),
    categories: v.nullable(labels),
    required: v.boolean(),
  });
  return {
    model: v.object({ columns: v.pipe(v.array(modelColumn), v.nonEmpty()), classes: labels }),
    notation: v.object({ ...dates, others: v.optional(v.array(other)) }),
    layout: v.object({
      named: v.boolean(),
      columns: v.array(v.object(column)),
      missing: v.optional(v.array(v.string())),
      letterCase: v.optional(v.picklist(["ignore", "keep"])),
    }),
  };
}

/** Checks a layout, or takes one out of a model. */
export function toLayout(like: Layout | Trained): Layout {
  const { model, notation, layout } = shapes();
  if (v.safeParse(model, like).success) {
    const { columns, classes } = like as Trained;
    const notations = columns.map((column) =>
      v.is(notation, column.notation) ? column.notation : {},
    );
    return layoutOf(columns, notations, classes);
  }
  if (v.is(layout, like)) return like;
  throw new TreemootError(
    "The like option must be a table's layout, or a model that knows its columns.",
    { code: "badOption", option: "like" },
  );
}

function layoutOf(
  inputs: readonly Column[],
  notations: Notation[],
  classes: readonly Label[],
): Layout {
  const [{ missing, spelling }] = inputs;
  const others = [...(notations[0].others ?? [])];
  // A model that was not trained from a file does not know its target's name.
  if (!others.some(({ role }) => role === "target"))
    others.push({ name: "", role: "target", type: "number", position: Infinity });
  const columns: LayoutColumn[] = [];
  let next = 0;
  for (const { position, ...other } of others) {
    for (; columns.length < position && next < inputs.length; next++)
      columns.push(inputOf(inputs[next], notations[next], next));
    columns.push(other.role === "target" ? targetOf(other, classes) : other);
  }
  for (; next < inputs.length; next++) columns.push(inputOf(inputs[next], notations[next], next));
  return {
    named: inputs.some(({ name }) => name !== null),
    columns,
    missing,
    letterCase: spelling === "keepCase" ? "keep" : undefined,
  };
}

function inputOf(column: Column, { dateOrder, firstYear }: Notation, at: number): LayoutColumn {
  const { name, type, categories, required, unit = "", hasDecimalComma, range } = column;
  const input = { name: name ?? `x${at}`, role: "input", optional: !required } as const;
  if (categories) return { ...input, type: "category", categories };
  if (type === "date") return { ...input, type, dateOrder, firstYear };
  // A model from a file of format 1 has no range, and knows no unit.
  const holdsShares = range?.every((end) => Math.abs(end) <= 1);
  return { ...input, type: "number", ...(range && { unit, hasDecimalComma, holdsShares }) };
}

/** The model has the last word, as it may have been fitted to other labels than the file's. */
function targetOf(target: LayoutColumn, classes: readonly Label[]): LayoutColumn {
  if (classes.length > 0) return { ...target, type: "category", categories: classes };
  return target.type === "category" ? { ...target, type: "number" } : target;
}
