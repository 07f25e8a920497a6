import * as baseLearners from "../base-learners/index.ts";
import * as calibration from "../calibration/index.ts";
import type { Fit } from "../core/batch.ts";
import { remember } from "../core/data/dataset.ts";
import type { CategoricalColumns } from "../core/data/infer-schema.ts";
import { Learner } from "../core/learner.ts";
import { isPlainObject } from "../persistence/json.ts";
import * as ensembles from "../ensembles/index.ts";
import * as gradientBoosting from "../gradient-boosting/index.ts";
import * as trees from "../trees/index.ts";

/** A built-in learner as plain data, from which another thread can build the same learner. */
export interface Blueprint {
  /** The factory's name. */
  readonly name: string;
  /** The options that hold no learners. */
  readonly plain: Readonly<Record<string, unknown>>;
  readonly nested: Readonly<Record<string, Blueprint | Blueprint[]>>;
}

/** The learners that a worker can build. Any other trains on the calling thread. */
function factories(): Record<string, unknown> {
  return { ...trees, ...ensembles, ...gradientBoosting, ...baseLearners, ...calibration };
}

const isLearner = (value: unknown): value is Learner => value instanceof Learner;

/** Whether `value` is the same after it has been posted to another thread. */
function isPlain(value: unknown): boolean {
  if (Array.isArray(value)) return value.every(isPlain);
  if (isPlainObject(value)) return Object.values(value).every(isPlain);
  return Object(value) !== value || value instanceof Map || ArrayBuffer.isView(value);
}

/** `undefined` if a user's function or learner is anywhere inside, since code cannot be posted. */
function toBlueprint(name: string, options: object): Blueprint | undefined {
  if (!(name in factories())) return undefined;
  const plain: Record<string, unknown> = {};
  const nested: Record<string, Blueprint | Blueprint[]> = {};
  for (const [option, value] of Object.entries(options)) {
    if (isPlain(value)) {
      plain[option] = value;
      continue;
    }
    const inner = [value]
      .flat()
      .map((item) => isLearner(item) && toBlueprint(item.name, item.options));
    if (!inner.every((blueprint) => !!blueprint)) return undefined;
    nested[option] = Array.isArray(value) ? inner : inner[0];
  }
  return { name, plain, nested };
}

const memberBlueprints = /* @__PURE__ */ new WeakMap<Learner, Blueprint | null>();

/** `undefined` where the calling thread should do `fit`: a divisible one is shared out from there. */
export function blueprintOf({ learner, member }: Fit): Blueprint | undefined {
  const { name, options, recipe } = learner;
  if (member === undefined) return recipe.fitCount ? undefined : toBlueprint(name, options);
  return remember(memberBlueprints, learner, () => trainingBlueprint(learner) ?? null) ?? undefined;
}

/** The outermost combiner takes no part in training, so it may be a user's function. */
export function trainingBlueprint({ name, options }: Learner): Blueprint | undefined {
  const entries = Object.entries(options).filter(([option]) => option !== "combiner");
  return toBlueprint(name, Object.fromEntries(entries));
}

export function fromBlueprint({ name, plain, nested }: Blueprint): Learner {
  const learners = Object.entries(nested).map(([option, inner]) => [
    option,
    Array.isArray(inner) ? inner.map(fromBlueprint) : fromBlueprint(inner),
  ]);
  const factory = factories()[name] as (options: object) => Learner;
  return factory({ ...plain, ...Object.fromEntries(learners) });
}

/** The `categorical` option of each learner in `blueprint` that reads the rows itself. */
export function encodingsOf({ plain, nested }: Blueprint): CategoricalColumns[] {
  // A stack's final estimator reads other rows than the user's.
  const members = [nested.estimator ?? nested.estimators ?? []].flat();
  if (members.length > 0) return members.flatMap(encodingsOf);
  return [(plain.categorical ?? []) as CategoricalColumns];
}
