import * as v from "valibot";
import { checkPart } from "../base-learners/check-parts.ts";
import { TreemootError } from "../core/errors.ts";
import type { Fingerprint } from "../core/fingerprint.ts";
import { compareLabels, isLabel, type Label } from "../core/data/labels.ts";
import { type Column, Schema } from "../core/data/schema.ts";
import type { Standardization } from "../trees/model/combination.ts";

/** What is not plain numbers, or is shared by many members. The body refers to it by position. */
export interface Header {
  readonly classes: readonly (readonly Label[])[];
  readonly schemas: readonly (readonly StoredColumn[])[];
  readonly scalings: readonly StoredScaling[];
  /** Combiners, and what `saveModel` made of users' own models. */
  readonly values: readonly unknown[];
  readonly fingerprints?: readonly Fingerprint[];
  readonly metadata?: unknown;
}

/** A column without the fourth part is from format 1, and converts nothing. */
type StoredColumn = readonly [
  name: string | null,
  categories: Label[] | null,
  required: boolean,
  rest?: Omit<Column, "name" | "categories" | "required">,
];

/** For each column, its centre and scale; `null` for a categorical one. */
type StoredScaling = readonly (readonly [number, number] | null)[];

function headerSchema(): v.GenericSchema<Header> {
  const isSorted = (labels: Label[]): boolean =>
    labels.every((label, index) => index === 0 || compareLabels(labels[index - 1], label) < 0);
  const labels = v.pipe(v.array(v.custom<Label>(isLabel)), v.check(isSorted));
  const finite = v.pipe(v.number(), v.finite());
  const rest = v.strictObject({
    type: v.picklist(["number", "date", "boolean", "category"]),
    range: v.optional(v.pipe(v.strictTuple([finite, finite]), v.readonly())),
    hasMissing: v.optional(v.boolean()),
    unit: v.optional(v.string()),
    spelling: v.optional(v.picklist(["loose", "keepCase", "strict"])),
    missing: v.optional(v.array(v.string())),
    hasDecimalComma: v.optional(v.boolean()),
    notation: v.optional(v.unknown()),
  });
  const column = v.pipe(
    v.strictTuple([v.nullable(v.string()), v.nullable(labels), v.boolean(), v.optional(rest)]),
    v.check(
      ([, categories, , more]) => !more || !categories === ["number", "date"].includes(more.type),
    ),
  );
  const areNamesSound = (columns: v.InferOutput<typeof column>[]): boolean => {
    const names = new Set(columns.map(([name]) => name));
    return names.size === (names.has(null) ? 1 : columns.length);
  };
  return v.strictObject({
    classes: v.array(labels),
    schemas: v.array(v.pipe(v.array(column), v.nonEmpty(), v.check(areNamesSound))),
    scalings: v.array(v.array(v.nullable(v.strictTuple([finite, finite])))),
    values: v.array(v.unknown()),
    fingerprints: v.optional(
      v.array(
        v.strictObject({
          rowCount: finite,
          sum: finite,
          witnesses: v.array(finite),
          twinRate: finite,
        }),
      ),
    ),
    metadata: v.optional(v.unknown()),
  });
}

export function parseHeader(text: string): Header {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw new TreemootError("The model is inconsistent in its header, which is not JSON.", {
      cause,
    });
  }
  const result = v.safeParse(headerSchema(), json, { abortEarly: true });
  checkPart(
    `header, at ${(result.issues && v.getDotPath(result.issues[0])) ?? "the top"}`,
    result.success,
  );
  return result.output;
}

export function storeSchema({ columns }: Schema): unknown {
  return columns.map(({ name, categories, required, ...rest }) => {
    // In the order of `headerSchema`, as equal columns are known by their JSON.
    const { type, range, hasMissing, unit, spelling, missing, hasDecimalComma, notation } = rest;
    const ordered = { type, range, hasMissing, unit, spelling, missing, hasDecimalComma, notation };
    return [name, categories, required, ordered];
  });
}

export function restoreSchema(columns: readonly StoredColumn[]): Schema {
  return new Schema(
    columns.map(([name, categories, required, rest = format1Column(categories)]) => {
      for (const list of [categories, rest.range, rest.missing]) Object.freeze(list);
      return { name, ...rest, categories, required };
    }),
  );
}

function format1Column(categories: readonly Label[] | null): NonNullable<StoredColumn[3]> {
  const isBoolean = categories?.length && categories.every((label) => typeof label === "boolean");
  return { type: isBoolean ? "boolean" : categories ? "category" : "number", spelling: "strict" };
}

export function storeScaling({ centres, scales }: Standardization): StoredScaling {
  return Array.from(scales, (scale, column) => (scale === scale ? [centres[column], scale] : null));
}

export function restoreScaling(stored: StoredScaling, { columns }: Schema): Standardization {
  checkPart(
    "scalings",
    stored.length === columns.length &&
      columns.every(({ categories }, column) => !categories === (stored[column] !== null)),
  );
  return {
    centres: Float64Array.from(stored, (pair) => pair?.[0] ?? NaN),
    scales: Float64Array.from(stored, (pair) => pair?.[1] ?? NaN),
  };
}
