/** What went wrong, for a program to act on. Messages may be reworded; these stay. */
export type ErrorCode =
  /** An option that the function does not have. */
  | "unknownOption"
  /** An option's value is not allowed. */
  | "badOption"
  /** `X` or `y` is in no known form, or its lengths disagree. */
  | "badShape"
  /** A column that training had is absent. */
  | "missingColumn"
  /** A cell cannot be read as its column's type. */
  | "wrongType"
  /** A cell of the right type is no usable value, such as `Infinity`. */
  | "badValue"
  /** A target is missing, or does not suit the task. */
  | "badTarget"
  /** A file has no row with a target. */
  | "noLabels"
  /** The input is past a documented limit. */
  | "tooLarge"
  /** AdaBoost's first member is no better than chance. */
  | "tooWeak"
  /** Anything else. */
  | "badInput";

export interface ErrorDetails {
  /** By default `"badInput"`. */
  readonly code?: ErrorCode;
  /** The option that is at fault, or that would settle the matter. */
  readonly option?: string;
  /** Counted from 0. */
  readonly row?: number;
  /** The column's name, or its position if it has none. */
  readonly column?: string | number;
  /** The message after its subject, as in "must be a number; got true." */
  readonly problem?: string;
  /** For an unknown option, the known ones. */
  readonly allowed?: readonly string[];
}

/** Bad input. The message names the option, row or column, the value, and what is allowed. */
export class TreemootError extends Error implements ErrorDetails {
  override readonly name: string = "TreemootError";
  readonly code: ErrorCode = "badInput";
  declare readonly option?: string;
  declare readonly row?: number;
  declare readonly column?: string | number;
  declare readonly problem?: string;
  declare readonly allowed?: readonly string[];

  /** An error that wraps another of ours, as its `cause`, keeps that one's details. */
  constructor(message?: string, { cause, ...details }: ErrorDetails & { cause?: unknown } = {}) {
    super(message, cause === undefined ? undefined : { cause });
    Object.assign(this, cause instanceof TreemootError && cause, details);
  }
}

const LONGEST_TEXT = 60;
const LONGEST_LIST = 12;

/** A value as it should read in an error message. */
export function show(value: unknown): string {
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
  }
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (value instanceof Date)
    return value.toJSON() ? `the Date ${value.toJSON()}` : "an invalid Date";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** The first few of `values`, for an error message. */
export function showList(values: readonly unknown[]): string {
  const shown = values.slice(0, LONGEST_LIST).map(show).join(", ");
  return values.length > LONGEST_LIST ? `${shown} and ${values.length - LONGEST_LIST} more` : shown;
}
