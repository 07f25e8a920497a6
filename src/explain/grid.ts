import { range } from "../core/arrays.ts";
import { compareLabels, type Label } from "../core/data/labels.ts";
import type { ValueType } from "./inputs.ts";

/** Rows that hold at most `count` representative `values` of a column, in the values' order. */
export function gridRows(
  values: readonly (Label | null)[],
  type: ValueType,
  count: number,
): number[] {
  const keys = values.map((value) =>
    type === "date" && value !== null ? Date.parse(`${value}`) : value,
  );
  const rowOf = new Map(keys.map((key, row) => [key, row]));
  const present = keys.filter((key) => key !== null);
  const chosen =
    type === "category" ? commonest(present, count) : quantiles(present as number[], count);
  return chosen.map((key) => rowOf.get(key) as number);
}

/** Values that occur, closer together where the rows are, and short of the outliers. */
function quantiles(values: number[], count: number): number[] {
  const spaced = (sorted: number[]): number[] => [
    ...new Set(
      Array.from(range(count), (at) => sorted[Math.floor(((at + 0.5) * sorted.length) / count)]),
    ),
  ];
  const sorted = Array.from(Float64Array.from(values).sort());
  const distinct = [...new Set(sorted)];
  if (distinct.length <= count) return distinct;
  const byRows = spaced(sorted);
  if (2 * byRows.length > count) return byRows;
  // One value, such as 0, fills most rows and would leave nothing of the rest.
  const others = spaced(distinct).filter((_, at) => at % 2 === 1);
  return [...new Set([...byRows, ...others])].sort((a, b) => a - b);
}

function commonest(values: Label[], count: number): Label[] {
  const counts = new Map<Label, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]).slice(0, count);
  return ranked.map(([value]) => value).sort(compareLabels);
}
