import type { Label } from "../core/data/labels.ts";
import type { ShapValues } from "../explain/index.ts";
import { formatNumber } from "./text.ts";

/** What an explanation is about, in lower case: "probability of spam". */
export function outputName({ scale, label }: Pick<ShapValues, "scale" | "label">): string {
  if (label === undefined) return scale === "log" ? "log of the prediction" : "prediction";
  return `${scale === "probability" ? "probability" : scale === "log" ? "log score" : "log odds"} of ${label}`;
}

export function formatCell(cell: Label | null): string {
  // A year has no comma.
  if (typeof cell === "number")
    return Number.isInteger(cell) && Math.abs(cell) < 1e4 ? `${cell}` : formatNumber(cell, 4);
  return `${cell ?? "missing"}`;
}
