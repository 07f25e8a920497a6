import { type CategoricalColumns, categoricalRule } from "../core/data/infer-schema.ts";
import { anySeed, type Rules } from "../core/options.ts";

/** The options that nearest neighbours, naive Bayes and the linear models share. */
export interface BaseLearnerOptions {
  /** Columns, by name or position, whose numbers are codes for categories. */
  readonly categorical?: CategoricalColumns;
  /** Accepted as by every learner. These learners draw nothing at random, so it changes nothing. */
  readonly seed?: number;
}

export function baseLearnerRules(): Rules<BaseLearnerOptions> {
  return { categorical: categoricalRule(), seed: anySeed() };
}
