import { range } from "../../core/arrays.ts";
import type { EncodedTable } from "../../core/data/dataset.ts";
import type { Random } from "../../core/random.ts";
import { columnReader } from "../../trees/column-reader.ts";
import type { Rankings } from "../../trees/model/rankings.ts";
import { binNumbers, type Feature } from "./bins.ts";
import { binCategories, rankCategories } from "./categories.ts";
import type { Strip } from "../growing/histogram.ts";
import { toStrips } from "./strips.ts";
import type { Loss } from "../losses/loss.ts";
import { work } from "../workspace.ts";

/** The table as the trees of one output see it. */
export interface Inputs {
  readonly strips: readonly Strip[];
  readonly rankings?: Rankings;
}

/** Bins the table. Outputs share all its features but the ranked ones, which follow their targets. */
export function binInputs(
  table: EncodedTable,
  loss: Loss,
  maxBins: number,
  random: Random,
): Inputs[] {
  const { rows } = loss;
  const { schema } = table;
  const read = columnReader(table, range(schema.width), rows.positions);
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
    const readCrowded = columnReader(table, new Int32Array(crowded), rows.positions);
    const ranked = crowded.flatMap((column, index) => {
      const count = schema.columns[column].categories?.length ?? 0;
      const found = rankCategories(column, readCrowded(index), count, signal, rows, random);
      if (found) rankings.set(column, found.ranks);
      return found ? [found.feature] : [];
    });
    return {
      strips: [...strips, ...toStrips(ranked, rows.trainingCount)],
      ...(rankings.size > 0 && { rankings }),
    };
  });
}
