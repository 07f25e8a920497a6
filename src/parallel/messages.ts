import type { Sample } from "../core/learner.ts";
import type { Blueprint } from "./blueprint.ts";
import type { PostedData } from "./posted-data.ts";
import type { PostedModel } from "./posted-model.ts";

export interface PostedFit {
  /** Left out where they are those of the fit before. */
  readonly setup?: { readonly blueprint: Blueprint; readonly sample: Sample };
  readonly member?: number;
}

/** To a worker: a run of fits, with their data if it has other data or none. */
export interface Run {
  readonly data?: PostedData;
  readonly fits: readonly PostedFit[];
}

/** `"forget"` ends a job: the worker keeps nothing of it, and does not answer. */
export type Order = Run | "forget";

export interface FitResult {
  readonly model: PostedModel;
  readonly seconds: number;
}

/** From a worker. It is ready when its script has loaded, and answers each run once. */
export type Report =
  | { readonly kind: "ready" }
  /** `null` stands for a fit that threw. */
  | { readonly kind: "trained"; readonly results: readonly (FitResult | null)[] };
