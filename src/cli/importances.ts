import { positiveIndices, range } from "../core/arrays.ts";
import { Random, shuffleItems } from "../core/random.ts";
import { TreemootError } from "../core/errors.ts";
import {
  isHigherBetter,
  type MetricName,
  type MetricOptions,
} from "../evaluation/metrics/metric.ts";
import { permutationImportance } from "../explain/index.ts";
import { type Assessment, type LabelledMatrix, pickExamples } from "./assessment.ts";
import type { Passage } from "./document.ts";
import { formatCount, metricName } from "./format.ts";
import type { Terminal } from "./terminal.ts";

export interface InputImportance {
  readonly name: string;
  readonly importance: number;
}

/** Each input costs a prediction of the held-out rows, so both are limited. Out of bag is cheaper. */
const MOST_HELD_OUT_INPUTS = 500;
const MOST_HELD_OUT_ROWS = 2000;
const MOST_HELD_OUT_CELLS = 100_000;
const MOST_OUT_OF_BAG_ROWS = 50_000;
/** Beyond this, each input is shuffled once. */
const MOST_RESHUFFLED_CELLS = 20_000;
const MOST_LISTED = 12;
const BAR_WIDTH = 24;

export function sampleOf(examples: LabelledMatrix, count: number, seed: number): LabelledMatrix {
  if (examples.y.length <= count) return examples;
  return pickExamples(
    examples,
    shuffleItems(range(examples.y.length), new Random(seed)).subarray(0, count),
  );
}

/** Out of bag, all the training rows must be passed, so those outside the sample lose their weight. */
function thinned(examples: LabelledMatrix, seed: number): LabelledMatrix {
  const { y, sampleWeight } = examples;
  if (y.length <= MOST_OUT_OF_BAG_ROWS) return examples;
  const weights = Float64Array.from(y as ArrayLike<unknown>, (_, row) => sampleWeight?.[row] ?? 1);
  const rows = shuffleItems(positiveIndices(weights), new Random(seed));
  for (const row of rows.subarray(MOST_OUT_OF_BAG_ROWS)) weights[row] = 0;
  return { ...examples, sampleWeight: Array.from(weights) };
}

/** How far the score falls when each input is shuffled, best first. A part of one row shows nothing. */
export function importancesOf(
  terminal: Terminal,
  { method, parts }: Assessment,
  scoring: MetricOptions,
  seed: number = 0,
): InputImportance[] {
  const { columns } = parts[0].examples.X;
  const isOutOfBag = method === "out of bag";
  if (!isOutOfBag && columns > MOST_HELD_OUT_INPUTS) {
    terminal.tell(
      `note: With over ${MOST_HELD_OUT_INPUTS} inputs, only an out-of-bag score comes with importances.`,
    );
    return [];
  }
  const usable = parts.filter(
    ({ examples: { y, sampleWeight } }) => (sampleWeight?.filter(Boolean) ?? y).length > 1,
  );
  const affordable = Math.min(MOST_HELD_OUT_ROWS, MOST_HELD_OUT_CELLS / columns);
  const rowsEach = Math.max(Math.ceil(affordable / usable.length), 2);
  const totals = new Map<string, number>();
  let counted = 0;
  for (const { model, examples } of usable) {
    const { X, y, sampleWeight } = isOutOfBag
      ? thinned(examples, seed)
      : sampleOf(examples, rowsEach, seed);
    const repeats = y.length * usable.length * columns > MOST_RESHUFFLED_CELLS ? 1 : undefined;
    const on = isOutOfBag ? "outOfBag" : "heldOut";
    try {
      const { importances } = permutationImportance(model, X, y, {
        ...scoring,
        sampleWeight,
        seed,
        repeats,
        on,
      });
      for (const { name, importance } of importances)
        totals.set(name, (totals.get(name) ?? 0) + importance);
      counted++;
    } catch (error) {
      // A metric that is about one class means nothing in a part that lacks it.
      if (!(error instanceof TreemootError && scoring.metric)) throw error;
    }
  }
  return Array.from(totals, ([name, total]) => ({ name, importance: total / counted })).sort(
    (a, b) => b.importance - a.importance,
  );
}

export function importanceBlocks(
  importances: readonly InputImportance[],
  metric: MetricName,
): Passage[] {
  if (importances.length === 0) return [];
  const [{ importance: top }] = importances;
  const table = importances
    .slice(0, MOST_LISTED)
    .map(({ name, importance }) => [
      name,
      importance.toFixed(top >= 100 ? 0 : 3).replace(/^-(?=[0.]+$)/, ""),
      importance > 0 ? "█".repeat(Math.round((BAR_WIDTH * importance) / top)) : "",
    ]);
  const change = isHigherBetter(metric) ? "Fall" : "Rise";
  const hidden = importances.length - table.length;
  return [
    {
      heading: `Importance (the ${change.toLowerCase()} in ${metricName(metric)} when an input is shuffled)`,
    },
    { header: ["Input", change, ""], table, wordColumns: [0, 2] },
    ...(hidden > 0 ? [`And ${formatCount(hidden)} more; --json lists them all.`] : []),
  ];
}
