import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parseTable } from "treemoot/io";
import { type Labelled, sliceSet } from "./load.ts";

/** Public tables with categories and missing values: shuffled, gzipped CSV files with the target last. */
export const TABULAR = {
  classification: ["adult", "bank", "credit", "hpc", "magic", "spam", "telco", "wine"],
  regression: [
    "abalone",
    "ames",
    "bike",
    "california",
    "claims",
    "concrete",
    "diamonds",
    "insteval",
  ],
};

/** The first three quarters of the rows train, and the rest test. */
export function loadTabular(folder: string, name: string): Record<"train" | "test", Labelled> {
  const text = gunzipSync(readFileSync(join(folder, "tabular", `${name}.csv.gz`))).toString();
  const task = TABULAR.regression.includes(name) ? "regression" : "classification";
  const table = parseTable(text, { task });
  const cut = Math.floor(0.75 * table.y.length);
  return { train: sliceSet(table, 0, cut), test: sliceSet(table, cut) };
}
