import type { EncodedTable } from "../core/data/dataset.ts";
import type { Random } from "../core/random.ts";
import type { Rankings } from "../trees/model/rankings.ts";
import { binNumbers, type Feature } from "./bins.ts";
import { binCategories, rankCategories } from "./categories.ts";
import type { Strip } from "./histogram.ts";
import { toStrips } from "./strips.ts";
import type { Loss } from "./loss.ts";
import { work } from "./workspace.ts";

/** The table as the trees of one output see it. */
export interface Inputs {
  readonly strips: readonly Strip[];
  readonly rankings?: Rankings;
}

/** Bins the table. Outputs share all its features but the ranked ones, which follow their targets. */
export function binInputs(
  { schema, values }: EncodedTable,
  loss: Loss,
  maxBins: number,
  random: Random,
): Inputs[] {
  const { rows } = loss;
  const read = columnReader(values, schema.width, rows.positions);
  const shared: Feature[] = [];
  const crowded: number[] = [];
  schema.columns.forEach(({ categories }, column) => {
    const feature = (categories ? binCategories : binNumbers)(column, read(column), rows, maxBins);
    if (feature) shared.push(feature);
    else crowded.push(column);
  });
  const strips = toStrips(shared, rows.trainingCount);

  return loss.scores.map((_, output) => {
    const rankings = new Map<number, Uint8Array>();
    if (crowded.length === 0) return { strips };
    // The first gradients are the target as the loss sees it: centred, and clipped if it is robust.
    loss.derive(output);
    const signal = work.gradients
      .subarray(0, rows.trainingCount)
      .map((gradient, row) => -gradient / rows.weights[row]);
    const ranked = crowded.flatMap((column) => {
      const count = schema.columns[column].categories?.length ?? 0;
      const found = rankCategories(column, read(column), count, signal, rows, random);
      if (found) rankings.set(column, found.ranks);
      return found ? [found.feature] : [];
    });
    return {
      strips: [...strips, ...toStrips(ranked, rows.trainingCount)],
      ...(rankings.size > 0 && { rankings }),
    };
  });
}

/** Reads some rows' cells of a column, which last until the next is read. */
function columnReader(
  values: Float64Array,
  width: number,
  positions: Int32Array,
): (column: number) => Float64Array {
  const count = positions.length;
  // The next few columns lie in the same lines of the cache, so they are read at the same time.
  const together = Math.min(Math.ceil(width / 8), 8);
  const cells = new Float64Array(together * count);
  let first = -Infinity;
  return (column) => {
    if (column < first || column >= first + together) {
      first = Math.min(column, width - together);
      transpose(values.subarray(first), width, positions, cells);
    }
    return cells.subarray((column - first) * count, (column - first + 1) * count);
  };
}

function transpose(
  values: Float64Array,
  width: number,
  positions: Int32Array,
  into: Float64Array,
): void {
  const count = positions.length;
  for (let row = 0; row < count; row++) {
    for (let from = positions[row] * width, to = row; to < into.length; to += count)
      into[to] = values[from++];
  }
}
