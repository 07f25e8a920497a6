import { checkPart } from "../base-learners/check-parts.ts";
import { checkWeights, remember } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import type { Model, ModelParts, Panel } from "../core/model.ts";
import { panelOf } from "../core/voting/panel.ts";
import type { Combiner } from "../ensembles/combiners/combiner.ts";
import { Committee } from "../ensembles/committee.ts";
import { Ensemble } from "../ensembles/ensemble.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";

/** A stack has no combiner, but the format keeps a place for one. */
export function writeCommittee(
  { combiner = "average", members, weights }: Ensemble & { readonly combiner?: Combiner },
  writer: ModelWriter,
): void {
  const { body, functions } = writer;
  const isFunction = typeof combiner === "function";
  writer.value(
    isFunction ? remember(functions, combiner, () => functions.size) : combiner,
    "The combiner",
  );
  const areAlike = weights.every((weight) => weight === 1);
  body.doubles(areAlike ? [] : weights);
  body.count(members.length);
  for (const member of members) writer.model(member);
}

/** What `writeCommittee` wrote: the arguments that every committee's constructor begins with. */
export function readShared({ classes }: ModelParts<Label>, reader: ModelReader): [Panel, Combiner] {
  const { body } = reader;
  const combiner = readCombiner(reader);
  const given = body.doubles();
  const members: Model[] = [];
  for (let left = body.length(3); left > 0; left--) members.push(reader.model());
  checkPart("members", members.length > 0);

  checkClasses(members, classes, reader);
  const place = "The model is inconsistent: weights";
  const weights = checkWeights(place, given.length > 0 ? given : undefined, members.length);
  return [panelOf(members, weights, { classes }), combiner];
}

/** A number stands for a user's function. A committee checks any other combiner itself. */
function readCombiner(reader: ModelReader): Combiner {
  const stored = reader.value();
  if (typeof stored !== "number") return stored as Combiner;
  checkPart("combiners", Number.isInteger(stored) && stored >= 0);
  const { combiners = [] } = reader.supplies;
  if (stored < combiners.length) return combiners[stored] as Combiner;
  throw new TreemootError(
    "The model has a combiner that is your own function, which a file cannot hold. Supply it " +
      `with deserialize(bytes, { combiners: [yourFunction] }), as item ${stored} of that list.`,
  );
}

export function readCommittee(parts: ModelParts<Label>, reader: ModelReader): Committee {
  return new Committee(...readShared(parts, reader));
}

/** Throws unless all `members` have the committee's task, and no class that it has not. */
export function checkClasses(
  members: readonly Model[],
  classes: readonly Label[],
  reader: ModelReader,
): void {
  reader.visit(8 * classes.length);
  const known = new Set(classes);
  for (const member of members) {
    if (member.classes === classes) continue;
    reader.visit(member.classes.length);
    checkPart("members' tasks", (member.task === "regression") === (known.size === 0));
    checkPart(
      "members' classes",
      member.classes.every((label) => known.has(label)),
    );
  }
}
