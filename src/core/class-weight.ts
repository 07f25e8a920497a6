import { moderate } from "./arrays.ts";
import { show, showList, TreemootError } from "./errors.ts";
import type { Label, Targets } from "./data/labels.ts";
import { isRecord, type Rule, satisfying } from "./options.ts";

/**
 * How much each class counts: `"balanced"` gives every class the same total weight, and a record
 * or map gives a factor for each label that it lists (1 for the others).
 */
export type ClassWeight =
  "balanced" | Readonly<Record<string, number>> | ReadonlyMap<Label, number>;

function entriesOf(factors: object): [unknown, unknown][] {
  return factors instanceof Map ? [...factors] : Object.entries(factors);
}

export function classWeightRule(): Rule {
  const isFactor = (factor: unknown): boolean => Number.isFinite(factor) && (factor as number) >= 0;
  return satisfying(
    '"balanced", or a record or map from labels to numbers of at least 0',
    (value) =>
      value === "balanced" ||
      (isRecord(value) && entriesOf(value).every(([, factor]) => isFactor(factor))),
  );
}

/** The row weights multiplied by their classes' weights. */
export function applyClassWeight(
  classWeight: ClassWeight | undefined,
  { classes, values }: Targets,
  weights: Float64Array,
): Float64Array {
  if (classWeight === undefined) return weights;
  const factors = new Float64Array(classes.length);
  if (classWeight === "balanced") {
    weights.forEach((weight, row) => (factors[values[row]] += weight));
    const present = factors.filter((total) => total > 0);
    const fairShare = present.reduce((share, total) => share + total / present.length, 0);
    factors.set(factors.map((total) => (total > 0 ? fairShare / total : 0)));
  } else {
    factors.fill(1);
    const names = classes.map(String);
    for (const [label, factor] of entriesOf(classWeight)) {
      const position = names.indexOf(String(label));
      if (position < 0) {
        throw new TreemootError(
          `classWeight names ${show(label)}, but the classes are ${showList(classes)}.`,
        );
      }
      factors[position] = factor as number;
    }
  }
  const moderated = moderate(factors);
  const weighted = weights.map((weight, row) => weight * moderated[values[row]]);
  if (weighted.some((weight) => weight > 0)) return weighted;
  throw new TreemootError("classWeight leaves no row with a weight above 0.");
}
