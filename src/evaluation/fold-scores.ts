import { positiveIndices } from "../core/arrays.ts";
import type { Sample } from "../core/learner.ts";
import { acrossFolds, acrossRows, type Measured } from "./estimate.ts";
import { type Metric, undefinedMetric } from "./metrics/metric.ts";
import { joinOutcomes, type Outcomes } from "./metrics/outcomes.ts";

/** The groups of rows in the jackknife of a lone test set, and of each of several folds. */
const TEST_SET_GROUPS = 50;
const FOLD_GROUPS = 10;

/** Gathers one contender's scores, round by round. */
export class FoldScores {
  /** The rounds whose rows define the metric. */
  readonly #rounds: Measured[] = [];
  readonly #metric: Metric;
  readonly #isSingleRound: boolean;
  /** Each round's predicted classes, for a metric that reads no more. */
  readonly #predictions: Outcomes[] = [];
  #testRows = 0;
  #trainRows = 0;

  constructor(metric: Metric, roundCount: number) {
    this.#metric = metric;
    this.#isSingleRound = roundCount === 1;
  }

  get scores(): number[] {
    return this.#rounds.map(({ mean }) => mean);
  }

  add(outcomes: Outcomes, sample: Sample): void {
    const mostGroups = this.#isSingleRound ? TEST_SET_GROUPS : FOLD_GROUPS;
    const round = acrossRows(this.#metric, outcomes, { seed: sample.seed, mostGroups });
    if (!Number.isNaN(round.mean)) this.#rounds.push(round);
    if (this.#metric.isByClass) {
      const { classes, truth, weights, votes } = outcomes;
      this.#predictions.push({
        classes,
        truth,
        weights,
        votes,
        width: 0,
        values: new Float64Array(0),
      });
    }
    this.#testRows += outcomes.truth.length;
    this.#trainRows += positiveIndices(sample.weights).length;
  }

  measured(): Measured {
    if (this.#rounds.length === 0) throw undefinedMetric(this.#metric.name);
    if (this.#isSingleRound) return this.#rounds[0];
    const testToTrain = this.#testRows / this.#trainRows;
    const classCounts = this.#predictions.map(({ truth }) => new Set(truth).size);
    const pooled = joinOutcomes(this.#predictions);
    const classCount = new Set(pooled.truth).size;
    if (classCounts.every((count) => count === classCount))
      return acrossFolds(this.#rounds, testToTrain);
    // A fold that lacks a class says nothing of it, so the rows of all folds are scored together.
    const together = acrossRows(this.#metric, pooled, { seed: 0, mostGroups: TEST_SET_GROUPS });
    const timesTested = Math.max((this.#rounds.length * testToTrain) / (1 + testToTrain), 1);
    return { ...together, inflation: together.inflation * timesTested };
  }
}
