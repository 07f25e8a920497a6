import * as moot from "treemoot";
import { friedman1, type Sample, waveform } from "treemoot/datasets";

/** The work to time, by name. */
export type Cases = Record<string, () => unknown>;

/** Functions that are timed on the same two inputs. */
export interface Group {
  /** In rows. */
  readonly sizes: readonly [small: number, large: number];
  /** Prepares an input, which is not timed. It may keep files in `folder`. */
  cases(size: number, folder: string): Cases;
}

export const nEstimators = 20;
export const ROWS = { sizes: [1000, 20_000] } as const;
/** For work that is too quick to show its growth on fewer. */
export const MANY_ROWS = { sizes: [10_000, 200_000] } as const;

/** A forest with its training rows, and as many that it never saw. */
export function classifying(
  rows: number,
): Sample & { test: Sample; forest: moot.BaggedModel<number> } {
  const { X, y } = waveform({ rows });
  const forest = moot.randomForestClassifier({ nEstimators }).fit(X, y);
  return { X, y, test: waveform({ rows, seed: 1 }), forest };
}

export function regressing(rows: number): Sample & { forest: moot.BaggedModel<number> } {
  const { X, y } = friedman1({ rows });
  return { X, y, forest: moot.randomForestRegressor({ nEstimators }).fit(X, y) };
}

/** A case for each of `names`, which are all called in the same way. */
export function each<Name extends string>(
  names: readonly Name[],
  call: (name: Name) => unknown,
): Cases {
  return Object.fromEntries(names.map((name) => [name, () => call(name)]));
}
