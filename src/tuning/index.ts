/*
 * The search for a learner's best options.
 *
 * A `Space` lists the values that each option may take. `TrialSettings` are one value for each, and a
 * trial is the learner with those settings. The trials race through the folds in a few rungs, and
 * after each rung the worse half is dropped (successive halving).
 */
export type { NumberRange, Space } from "../core/space.ts";
export { defaultSpace, type TrialSettings } from "./settings.ts";
export { tune, type TuneOptions, type Tuning } from "./tune.ts";
export type { Trial } from "./race.ts";
