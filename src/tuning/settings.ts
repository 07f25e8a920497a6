import { show, type TreemootError } from "../core/errors.ts";
import { Learner } from "../core/learner.ts";
import {
  checkValue,
  isList,
  isRecord,
  optionError,
  type Rule,
  satisfying,
} from "../core/options.ts";
import type { Space } from "../core/space.ts";

/** One value for each option of a space, under the same names. */
export type TrialSettings = Readonly<Record<string, unknown>>;

export function builtInRule(): Rule {
  return satisfying("a built-in learner", (value) => value instanceof Learner);
}

function optionsOf({ recipe, options }: Learner): TrialSettings {
  return { ...recipe.defaults, ...options };
}

/**
 * What `tune` searches unless it is given a space. An ensemble's includes those of its learners.
 *
 * @example
 * tune(forest, X, y, { space: { ...defaultSpace(forest), combinationSize: [1, 2, 3] } });
 */
export function defaultSpace(learner: Learner): Space {
  checkValue("defaultSpace: the learner", learner, builtInRule());
  const own = Object.entries(learner.recipe.space ?? {});
  const within = (path: string, value: unknown): typeof own => {
    if (Array.isArray(value)) return value.flatMap((item, at) => within(`${path}.${at}`, item));
    const isCovered = own.some(([name]) => name.startsWith(`${path}.`));
    if (isCovered || !(value instanceof Learner)) return [];
    return Object.entries(defaultSpace(value)).map(([name, values]) => [`${path}.${name}`, values]);
  };
  const inner = Object.entries(optionsOf(learner)).flatMap(([name, value]) => within(name, value));
  return Object.fromEntries([...own, ...inner]);
}

/** `learner.with(settings)`, where a name may be dotted. */
export function withSettings<L extends Learner>(learner: L, settings: TrialSettings): L {
  return change(learner, Object.entries(settings), "") as L;
}

type Change = readonly [path: string, value: unknown];

/** A copy of `holder` (a learner, a list or a record) at `place`, with all of `changes` made at once. */
function change(holder: unknown, changes: readonly Change[], place: string): unknown {
  const current = holder instanceof Learner ? optionsOf(holder) : (holder as TrialSettings);
  const changed = new Map(changes.filter(([path]) => !path.includes(".")));
  for (const name of new Set(changes.flatMap(([path]) => /^([^.]*)\./.exec(path)?.[1] ?? []))) {
    const deeper = changes
      .filter(([path]) => path.startsWith(`${name}.`))
      .map(([path, value]): Change => [path.slice(name.length + 1), value]);
    const inner = changed.has(name) ? changed.get(name) : current[name];
    if (!(inner instanceof Learner || isList(inner) || (isRecord(inner) && !("fit" in inner)))) {
      throw misnamed(`${place}${name}.${deeper[0][0]}`, `${place}${name} has no options to change`);
    }
    changed.set(name, change(inner, deeper, `${place}${name}.`));
  }
  const values = Object.fromEntries(changed);
  if (holder instanceof Learner) return holder.with(values);
  if (!isList(holder)) return { ...current, ...values };
  const stray = Object.keys(values).find((name) => !/^\d+$/.test(name) || !(name in holder));
  if (stray) throw misnamed(place + stray, `the list has ${holder.length} items`);
  return Object.assign(Array.from(holder), values);
}

function misnamed(path: string, reason: string): TreemootError {
  return optionError("tune: space", "space", `names ${show(path)}, but ${reason}.`);
}
