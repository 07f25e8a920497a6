import { hashNumbers, hashText } from "../hash.ts";
import type { Rows } from "./rows.ts";
import type { Schema } from "./schema.ts";

/** A 32-bit hash of one row's inputs, for a coin flip that depends on nothing else. */
export function hashRow(rows: Rows, row: number, schema: Schema | undefined): number {
  if (schema) return hashNumbers(rows.slice(row, row + 1).encoded(schema));
  const { source, indices } = rows;
  const entries = source.entries(indices[row]);
  return hashText(String(source.isNamed ? entries.sort() : entries.map(([, cell]) => cell)));
}
