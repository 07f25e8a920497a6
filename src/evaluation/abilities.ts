import type { Label } from "../core/data/labels.ts";
import type { Model, Panel } from "../core/model.ts";
import type { BaggedModel } from "../ensembles/bagged-model.ts";
import type { Committee } from "../ensembles/committee.ts";

/** Whether its scores are its members' ballots under a combiner, which could be swapped for another. */
export function isVote<T extends Label>(subject: Model<T> | Panel<T>): subject is Committee<T> {
  return "combiner" in subject;
}

/** Whether it knows which rows each member trained on. */
export function hasBags<T extends Label>(subject: Model<T> | Panel<T>): subject is BaggedModel<T> {
  return "bags" in subject;
}
