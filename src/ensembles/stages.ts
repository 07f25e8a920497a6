import type { Label } from "../core/data/labels.ts";
import type { Model, Panel, Stages } from "../core/model.ts";
import type { Ballots, Combine } from "../core/voting/ballots.ts";
import type { Combiner } from "./combiners/combiner.ts";
import { RunningCombiner } from "./combiners/running-combiner.ts";

interface Vote<T extends Label> {
  readonly panel: Panel<T>;
  readonly combiner: Combiner;
  readonly combine: Combine;
  take(count: number): Model<T>;
}

/** A committee after each of its members has joined, from one poll of them all. */
export function stagesOfVote<T extends Label>(vote: Vote<T>): Stages<T> {
  const { panel, combiner, combine } = vote;
  const isIncremental = RunningCombiner.follows(combiner);
  return {
    count: panel.members.length,
    isIncremental,
    *scores(block, sizes, ballots = panel.poll(block)) {
      const running = isIncremental ? new RunningCombiner(ballots, combiner === "majority") : null;
      for (const size of sizes) yield running?.advanceTo(size) ?? combine(firstOf(ballots, size));
    },
    take: (count) => vote.take(count),
  };
}

/** The ballots of the first `size` members. */
function firstOf(ballots: Ballots, size: number): Ballots {
  return {
    ...ballots,
    weights: ballots.weights.subarray(0, size),
    keys: ballots.keys.subarray(0, size * ballots.rowCount),
    answers: ballots.answers.slice(0, size),
  };
}
