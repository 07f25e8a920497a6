import type { AnyFeatures } from "./features.ts";
import type { Label } from "./labels.ts";
import { isRecord, type Rule, satisfying } from "../options.ts";

/** Rows and their targets. */
export interface LabelledRows<T extends Label = Label> {
  readonly X: AnyFeatures;
  readonly y: ArrayLike<T>;
}

export function labelledRule(): Rule {
  return satisfying(
    "an object { X, y }",
    (value) => isRecord(value) && "X" in value && "y" in value,
  );
}
