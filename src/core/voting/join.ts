import { toModel } from "../adapter.ts";
import { panelOf } from "./panel.ts";
import { checkWeights } from "../data/dataset.ts";
import { TreemootError } from "../errors.ts";
import type { Label } from "../data/labels.ts";
import { Model, type ModelLike, type Panel } from "../model.ts";

/** The most members that one ensemble may have. */
export const MAX_MEMBERS = 100_000;

/** Anything with fitted members: every ensemble of ours, or a user's own object. */
export interface CommitteeLike<T extends Label = Label> {
  readonly members: readonly ModelLike<T>[];
  readonly weights?: ArrayLike<number>;
}

/** Any fitted ensemble of ours, a user's `{ members, weights }`, or an array of fitted models. */
export type AnyCommittee<T extends Label = Label> = CommitteeLike<T> | readonly ModelLike<T>[];

/** The panel of a committee, after checking a user's members and weights. `owner` names the caller. */
export function toPanel<T extends Label>(owner: string, committee: AnyCommittee<T>): Panel<T> {
  if (Array.isArray(committee)) return toPanel(owner, { members: committee });
  if (Object(committee) === committee && !("members" in committee)) {
    const problem =
      "fit" in committee ? "This is a learner: call fit first" : "This has no members";
    throw new TreemootError(
      `${owner} needs a fitted ensemble, { members, weights } or an array of models. ${problem}.`,
    );
  }
  if (committee instanceof Model && committee.panel) return committee.panel;
  const { members, weights } = (committee ?? {}) as CommitteeLike<T>;
  if (!Array.isArray(members) || members.length === 0) {
    throw new TreemootError(`${owner} needs a committee with at least one member.`);
  }
  if (members.length > MAX_MEMBERS) {
    throw new TreemootError(
      `${owner} got ${members.length} members, and the limit is ${MAX_MEMBERS}.`,
    );
  }
  const models = Array.from(members, (model, index) =>
    toModel<T>(model, `${owner}: member ${index}`),
  );
  const sortOf = ({ classes }: Model): string =>
    classes.length > 0 ? `a classifier with ${typeof classes[0]} labels` : "a regressor";
  const odd = models.findIndex((model) => sortOf(model) !== sortOf(models[0]));
  if (odd >= 0) {
    throw new TreemootError(
      `${owner}: member ${odd} is ${sortOf(models[odd])}, but member 0 is ${sortOf(models[0])}.`,
    );
  }
  return panelOf(models, checkWeights(`${owner}: weights`, weights, models.length));
}
