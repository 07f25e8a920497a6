/*
 * A measure of a campaign's progress. Queried rows are the hardest ones, so any score on them falls as
 * the model improves. Stability instead asks how much the predictions on the pool still depend on
 * which labels were given. It needs no more labels.
 */
import { range, sum } from "../core/arrays.ts";
import type { Label, Task } from "../core/data/labels.ts";
import { Random, shuffleItems } from "../core/random.ts";
import { scoreOf } from "./scoring.ts";

const FOLDS = 5;
/** With this many labels, one refit says as much as five. */
const MANY_LABELS = 5000;
const MOST_PROBES = 2000;

/** The labelled rows that each refit keeps: all but a fifth. Too few labels give no refits. */
export function stabilityFolds(labelCount: number): Int32Array[] {
  if (labelCount < FOLDS) return [];
  const order = shuffleItems(range(labelCount), new Random(0));
  return Array.from({ length: labelCount < MANY_LABELS ? FOLDS : 1 }, (_, fold) =>
    order.filter((__, at) => at % FOLDS !== fold).sort(),
  );
}

/** An even share of the pool's `rows`, on which the models are compared. */
export function probeRows(rows: Int32Array): Int32Array {
  const stride = Math.ceil(rows.length / MOST_PROBES);
  return rows.filter((_, at) => at % stride === 0);
}

/**
 * The mean agreement of the `refits`' predictions with the model's `own`: Cohen's κ, or for
 * regression R². It is `null` where the model says the same of every row, which would agree for nothing.
 */
export function stabilityOf(task: Task, own: Label[], refits: Label[][]): number | null {
  if (refits.length === 0 || own.every((label) => label === own[0])) return null;
  const agreements = Float64Array.from(refits, (other) => {
    const chance = task === "regression" ? 0 : chanceAgreement(own, other);
    return (scoreOf(task, own, other) - chance) / (1 - chance);
  });
  return Math.max(0, sum(agreements) / refits.length);
}

function chanceAgreement(one: Label[], other: Label[]): number {
  const counts = countLabels(one);
  return other.reduce((all: number, label) => all + (counts.get(label) ?? 0), 0) / one.length ** 2;
}

export function countLabels(labels: readonly Label[]): Map<Label, number> {
  const counts = new Map<Label, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}
