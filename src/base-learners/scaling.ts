import { positiveIndices, range } from "../core/arrays.ts";
import type { EncodedTable } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import type { Sample } from "../core/learner.ts";
import type { ModelParts } from "../core/model.ts";
import type { Rows } from "../core/data/rows.ts";
import type { Schema } from "../core/data/schema.ts";
import { areIndices, areNumbers, checkPart, isPositive } from "./check-parts.ts";
import { measureColumns, type WeightedRows } from "../core/moments.ts";

/**
 * How encoded rows become a model's inputs. A numeric column is standardised, or left out if it is
 * constant. Each category that training saw gets a *slot*: its position in a one-hot coding of all
 * the categorical columns, which is never written out.
 */
export interface Scaling {
  readonly schema: Schema;
  /** The numeric columns that vary. */
  readonly numeric: Int32Array;
  readonly means: Float64Array;
  /** 1 ÷ the standard deviation. */
  readonly factors: Float64Array;
  /** For each category of each categorical column in turn, its slot, or −1 if it was not seen. */
  readonly slotOf: Int32Array;
  readonly slotCount: number;
}

/** What a model that scales its inputs is built from. */
export type ScaledParts<T extends Label> = ModelParts<T> & Scaling;

/** Scaled rows. Both tables are flat and row-major. */
export interface ScaledRows {
  readonly count: number;
  readonly numbers: Float64Array;
  readonly numberWidth: number;
  /** One for each categorical column; −1 where the value is missing or unseen. */
  readonly slots: Int32Array;
  readonly slotWidth: number;
}

/** The rows that a fit uses. Their weights add up to the number of draws. */
export interface UsedRows extends WeightedRows {
  readonly draws: number;
}

/** Scaled values are capped here, so that their squares can be summed. */
export const FARTHEST = 1e100;
/** Relative weights are kept above this, so that a row that counts never rounds to nothing. */
const LIGHTEST = 1e-200;

/** Leaves out the rows of weight 0, and takes the scale out of the other weights. */
export function usedRows({ weights: given, repeats }: Sample): UsedRows {
  const rows = positiveIndices(given);
  const weights = gather(given, rows);
  let heaviest = 0;
  for (let row = 0; row < rows.length; row++) if (weights[row] > heaviest) heaviest = weights[row];
  let total = 0;
  let draws = 0;
  for (let row = 0; row < rows.length; row++) {
    total += weights[row] = Math.max(weights[row] / heaviest, LIGHTEST);
    draws += repeats ? repeats[rows[row]] : 1;
  }
  for (let row = 0; row < rows.length; row++) weights[row] *= draws / total;
  return { rows, weights, draws };
}

/** The entries of `values` at `positions`. */
export function gather(values: Float64Array, positions: Int32Array): Float64Array {
  const picked = new Float64Array(positions.length);
  for (let index = 0; index < positions.length; index++) picked[index] = values[positions[index]];
  return picked;
}

/** Each categorical column, with the range of `slotOf` that its categories take. */
export function categoricalSpans(schema: Schema): { column: number; start: number; end: number }[] {
  let end = 0;
  if (schema.isNumeric) return [];
  return schema.columns.flatMap(({ categories }, column) =>
    categories ? { column, start: end, end: (end += categories.length) } : [],
  );
}

export function learnScaling({ schema, values }: EncodedTable, used: WeightedRows): Scaling {
  const moments = measureColumns(values, schema.width, used);
  const numeric = range(schema.width).filter(
    (column) => !schema.columns[column].categories && isPositive(1 / moments.deviations[column]),
  );
  const spans = categoricalSpans(schema);
  const isSeen = new Int32Array(spans.at(-1)?.end ?? 0);
  for (const { column, start } of spans) {
    for (let position = 0; position < used.rows.length; position++) {
      const code = values[used.rows[position] * schema.width + column];
      if (code >= 0) isSeen[start + code] = 1;
    }
  }
  let slotCount = 0;
  const slotOf = isSeen.map((seen) => (seen ? slotCount++ : -1));
  const means = gather(moments.means, numeric);
  const factors = gather(moments.deviations, numeric).map((deviation) => 1 / deviation);
  return { schema, numeric, means, factors, slotOf, slotCount };
}

/** Scales the given `rows` of an encoded table. A missing number becomes `missing`: 0 is the mean. */
export function scaleRows(
  scaling: Scaling,
  values: Float64Array,
  rows: Int32Array,
  missing: number = 0,
): ScaledRows {
  const { schema, slotOf } = scaling;
  const spans = categoricalSpans(schema);
  const slots = new Int32Array(rows.length * spans.length);
  spans.forEach(({ column, start }, input) => {
    for (let position = 0; position < rows.length; position++) {
      const code = values[rows[position] * schema.width + column];
      slots[position * spans.length + input] = code >= 0 ? slotOf[start + code] : -1;
    }
  });
  const numberWidth = scaling.numeric.length;
  const numbers = new Float64Array(rows.length * numberWidth);
  standardize(scaling, values, rows, missing, numbers);
  return { count: rows.length, numbers, numberWidth, slots, slotWidth: spans.length };
}

/** Scales a block of rows to predict. */
export function scaleBlock(scaling: Scaling, block: Rows, missing?: number): ScaledRows {
  return scaleRows(scaling, block.encoded(scaling.schema), range(block.count), missing);
}

function standardize(
  { schema: { width }, numeric, means, factors }: Scaling,
  values: Float64Array,
  rows: Int32Array,
  missing: number,
  numbers: Float64Array,
): void {
  let cell = 0;
  for (let position = 0; position < rows.length; position++) {
    const start = rows[position] * width;
    for (let input = 0; input < numeric.length; input++, cell++) {
      const scaled = (values[start + numeric[input]] - means[input]) * factors[input];
      if (Math.abs(scaled) < FARTHEST) numbers[cell] = scaled;
      else numbers[cell] = scaled === scaled ? Math.sign(scaled) * FARTHEST : missing;
    }
  }
}

/** Throws unless a stored scaling agrees with its schema. */
export function checkScaling(scaling: Scaling): void {
  const { schema, numeric, means, factors, slotOf, slotCount } = scaling;
  checkPart("columns", schema !== undefined);
  checkPart("numeric columns", areIndices(numeric, numeric?.length, 0, schema.width));
  checkPart("means", areNumbers(means, numeric.length));
  checkPart("scale factors", areNumbers(factors, numeric.length, isPositive));
  const categoryCount = categoricalSpans(schema).at(-1)?.end ?? 0;
  checkPart("categories", areIndices(slotOf, categoryCount, -1, slotCount));
  checkPart("categories", slotOf.filter((slot) => slot >= 0).length === slotCount);
}
