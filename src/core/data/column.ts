import type { Label } from "./labels.ts";

/** A date is encoded as milliseconds since 1970, and a boolean as a category. */
export type ColumnType = "number" | "date" | "boolean" | "category";

/**
 * How a cell is matched with what training saw. `"loose"` passes over padding, letter case and the
 * cell's JavaScript type. `"keepCase"` minds letter case. `"strict"` converts nothing, and is how a
 * model from a file of format 1 reads.
 */
export type Spelling = "loose" | "keepCase" | "strict";

/** What a file says about a column beyond its numbers and categories. */
export interface ColumnDetails {
  readonly type?: ColumnType;
  /** What its numbers were written in, such as "%", "$" or "kg". 12% is the number 0.12. */
  readonly unit?: string;
  /** By default `"loose"`. */
  readonly spelling?: Spelling;
  /** More spellings of a missing value, such as "-999". */
  readonly missing?: readonly string[];
  /** Set if its numbers had a decimal comma, so that the text "1.200" has two readings. */
  readonly hasDecimalComma?: boolean;
  /** Plain JSON that `treemoot/io` keeps here, to read later files in the same way. */
  readonly notation?: unknown;
}

/** One input column, as a model saw it in training. */
export interface Column extends ColumnDetails {
  /** `null` where columns go by position. */
  readonly name: string | null;
  readonly type: ColumnType;
  /** Sorted; `null` for numbers and dates. A column that held no value at all has none. */
  readonly categories: readonly Label[] | null;
  /** Whether a record to predict must have this key: true if every training record had it. */
  readonly required: boolean;
  /** The least and the greatest number or date, rounded outwards. */
  readonly range?: readonly [number, number];
  /** Whether any training row lacked a value. */
  readonly hasMissing?: boolean;
}
