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

/** How a training file was read, as plain JSON. A model that is fitted to the table knows it too. */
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
  readonly columns: readonly Column[];
  /** Empty for regression. */
  readonly classes: readonly Label[];
}
