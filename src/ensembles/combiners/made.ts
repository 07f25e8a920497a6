import type { Label } from "../../core/data/labels.ts";
import type { Combine } from "./combiner.ts";

/** A combiner with settings. It brings its own rule, so a bundle holds only those that it uses. */
export interface MadeCombiner {
  readonly kind: string;
  /** A short name for a table's heading. @internal */
  readonly title: string;
  /** Checks that it suits `classes`, and prepares it. @internal */
  resolve(classes: readonly Label[]): Combine;
}

/** Only `settings` are enumerable, so they alone are printed, stored and posted to workers. */
export function makeCombiner<Made extends MadeCombiner>(
  settings: Omit<Made, "title" | "resolve">,
  title: string,
  resolve: (classes: readonly Label[]) => Combine,
): Made {
  const hidden = { title: { value: title }, resolve: { value: resolve } };
  return Object.freeze(Object.defineProperties(settings, hidden)) as Made;
}

/** A threshold for a title. */
export function rounded(threshold: number): number {
  return Number(threshold.toPrecision(4));
}
