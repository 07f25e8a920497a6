import { categoricalRule, type CategoricalColumns } from "../core/data/infer-schema.ts";
import type { Task } from "../core/data/labels.ts";
import {
  flag,
  isRecord,
  listOf,
  oneOf,
  type Rules,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { textCodecs } from "../core/text-codecs.ts";
import type { DateOrder } from "./spelling/dates.ts";
import type { Layout, Trained } from "./layout.ts";
import { toLayout } from "./model-layout.ts";
import type { DecimalMark } from "./spelling/numbers.ts";
import type { Wording } from "./wording.ts";

/** How to read a file. Columns are given by name, or by position from 0. */
export interface ReadOptions {
  /** Reads the columns that training had, with their types: a table's `layout`, or a model. */
  readonly like?: Layout | Trained;
  /** Columns to read as categories, whatever they hold. */
  readonly categorical?: CategoricalColumns;
  /** Columns to leave out. */
  readonly ignore?: readonly (string | number)[];
  /** Columns to use even if they look like ids. */
  readonly keep?: readonly (string | number)[];
  /** More spellings of a missing value, such as `"unknown"` or `"-999"`. */
  readonly missing?: readonly string[];
  /** How bytes become text: a name that `TextDecoder` knows, such as `"windows-1252"`. By default UTF-8. */
  readonly encoding?: string;
  /** The name of the workbook's sheet to read. By default the first that holds a table. */
  readonly sheet?: string;
  /** The character between cells. By default a comma, semicolon, tab, bar or spaces are recognised. */
  readonly delimiter?: string;
  /** Whether the table starts with column names. By default its first rows tell. */
  readonly header?: boolean;
  /** How many lines come before the table. By default titles are recognised. */
  readonly skipLines?: number;
  /** Settles numbers such as 1,234. */
  readonly decimal?: DecimalMark;
  /** Settles dates such as 01/02/2024. */
  readonly dateOrder?: DateOrder;
  /** Whether categories that differ only in letter case are one (`"ignore"`) or two (`"keep"`). */
  readonly letterCase?: "ignore" | "keep";
}

/** How to read a file that has a target column. */
export interface TableOptions extends ReadOptions {
  /** The column to predict. By default the last, or with `like` the one that training had. */
  readonly target?: string | number;
  /** Settles whether a target of whole numbers holds classes or quantities. */
  readonly task?: Task;
}

/** The options of one reading, and how its messages name them. */
export interface Settings extends TableOptions {
  /** What `like` stands for. */
  readonly layout?: Layout;
  readonly wording: Wording;
}

/** Options that show, also to the compiler, that the target holds numbers. */
export type RegressionOptions = TableOptions &
  ({ readonly task: "regression" } | { readonly like: { readonly task: "regression" } });

/** Options whose `like` is a model that predicts numbers. */
export type NumberModelOptions = TableOptions & {
  readonly like: { readonly classes: readonly number[] };
};

/** Takes over from training the options that hold for every later file. */
export function toSettings(options: TableOptions, wording: Wording): Settings {
  const layout = options.like && toLayout(options.like);
  const missing = [...(layout?.missing ?? []), ...(options.missing ?? [])];
  return {
    ...options,
    layout,
    wording,
    missing,
    letterCase: options.letterCase ?? layout?.letterCase,
  };
}

function isEncoding(value: unknown): boolean {
  try {
    return typeof value === "string" && !!new (textCodecs().TextDecoder)(value);
  } catch {
    return false;
  }
}

export function readRules(): Rules<ReadOptions> {
  const isDelimiter = (value: unknown): boolean =>
    typeof value === "string" && /^[^"\r\n\uFEFF]$/.test(value);
  return {
    like: satisfying("a table's layout or a model", isRecord),
    categorical: categoricalRule(),
    ignore: categoricalRule(),
    keep: categoricalRule(),
    missing: listOf(satisfying("a string", (value) => typeof value === "string")),
    encoding: satisfying('an encoding such as "windows-1252" or "utf-16le"', isEncoding),
    sheet: satisfying("a sheet's name", (value) => typeof value === "string"),
    delimiter: satisfying("one character other than a quote or line break", isDelimiter),
    header: flag(),
    skipLines: wholeNumber(0),
    decimal: oneOf([".", ","]),
    dateOrder: oneOf(["dayFirst", "monthFirst"]),
    letterCase: oneOf(["ignore", "keep"]),
  };
}

export function tableRules(): Rules<TableOptions> {
  const isColumn = (value: unknown): boolean =>
    typeof value === "string" || Number.isInteger(value);
  return {
    ...readRules(),
    target: satisfying("a column's name or position", isColumn),
    task: oneOf(["classification", "regression"]),
  };
}
