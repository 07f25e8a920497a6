import { positiveIndices, range } from "../core/arrays.ts";
import { Random, shuffleItems } from "../core/random.ts";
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

function sampleOf(examples: LabelledMatrix, count: number, seed: number): LabelledMatrix {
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
  for (const { model, examples } of usable) {
    const { X, y, sampleWeight } = isOutOfBag
      ? thinned(examples, seed)
      : sampleOf(examples, rowsEach, seed);
    const repeats = y.length * usable.length * columns > MOST_RESHUFFLED_CELLS ? 1 : undefined;
    const on = isOutOfBag ? "outOfBag" : "heldOut";
    const { importances } = permutationImportance(model, X, y, { sampleWeight, seed, repeats, on });
    for (const { name, importance } of importances) {
      totals.set(name, (totals.get(name) ?? 0) + importance / usable.length);
    }
  }
  return Array.from(totals, ([name, importance]) => ({ name, importance })).sort(
    (a, b) => b.importance - a.importance,
  );
}

export function importanceBlocks(
  importances: readonly InputImportance[],
  metric: string,
): Passage[] {
  if (importances.length === 0) return [];
  const [{ importance: top }] = importances;
  const table = importances
    .slice(0, MOST_LISTED)
    .map(({ name, importance }) => [
      name,
      importance.toFixed(3),
      importance > 0 ? "█".repeat(Math.round((BAR_WIDTH * importance) / top)) : "",
    ]);
  const hidden = importances.length - table.length;
  return [
    { heading: `Importance (the fall in ${metricName(metric)} when an input is shuffled)` },
    { header: ["Input", "Fall", ""], table, wordColumns: [0, 2] },
    ...(hidden > 0 ? [`And ${formatCount(hidden)} more; --json lists them all.`] : []),
  ];
}
