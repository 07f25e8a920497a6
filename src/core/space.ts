/** The numbers from `low` to `high`, both included. */
export interface NumberRange {
  readonly low: number;
  readonly high: number;
  /** Spreads the draws evenly over the logarithm. `low` must then be above 0. */
  readonly log?: boolean;
  /** Draws whole numbers only. */
  readonly integer?: boolean;
}

/**
 * The values that `tune` may give each option: a list of choices, or a range. A dotted name reaches
 * into the learners of an ensemble, as in `"estimator.maxDepth"` or `"estimators.0.C"`.
 */
export type Space = Readonly<Record<string, readonly unknown[] | NumberRange>>;
