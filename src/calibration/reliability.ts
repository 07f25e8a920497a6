import { argmaxRows, sum } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import { checkOptions, wholeNumber } from "../core/options.ts";
import {
  type Probabilities,
  type ProbabilityOptions,
  probabilityRules,
  scoreOutcomes,
} from "../evaluation/metrics/inputs.ts";
import { type Outcomes, positiveOf } from "../evaluation/metrics/outcomes.ts";
import { type Levels, levelsOf } from "../evaluation/metrics/ranking.ts";

export interface ReliabilityOptions<T extends Label = Label> extends ProbabilityOptions<T> {
  /** The most groups of about equal weight to part the rows into. Default 10. */
  readonly bins?: number;
}

export interface ReliabilityPoint {
  /** The group's mean probability, and how often that came true. */
  readonly predicted: number;
  readonly observed: number;
  /** Its share of the rows. */
  readonly share: number;
}

export interface ReliabilityCurve<T extends Label = Label> {
  /** The class that it is about; `null` for each row's likeliest class. */
  readonly positive: T | null;
  /** The mean, over the rows, of the gap between their group's `predicted` and `observed`. */
  readonly calibrationError: number;
  readonly points: ReliabilityPoint[];
}

const MOST_BINS = 1000;

/**
 * How often predictions came true, against their probability. With more than two classes and no
 * `positive`, it is about each row's likeliest class.
 *
 * @example
 * reliabilityCurve(test.y, model.predictProba(test.X), { classes: model.classes }).points;
 */
export function reliabilityCurve<T extends Label>(
  truth: ArrayLike<T>,
  probabilities: Probabilities,
  options: ReliabilityOptions<T> = {},
): ReliabilityCurve<T> {
  const rules = { ...probabilityRules(), bins: wholeNumber(1, MOST_BINS) };
  const { bins = 10, ...checked } = checkOptions("reliabilityCurve", options, rules);
  const outcomes = scoreOutcomes(truth, probabilities, checked, "probabilities");
  const label = positiveOf(outcomes, checked.positive);
  const points = groupLevels(
    label < 0 ? levelsOfLikeliest(outcomes) : levelsOf(outcomes, label),
    bins,
  );
  const calibrationError = points.reduce(
    (total, { predicted, observed, share }) => total + share * Math.abs(predicted - observed),
    0,
  );
  return { positive: outcomes.classes[label] ?? null, calibrationError, points };
}

/** As if there were one class, 0, that meant "the likeliest class was right". */
function levelsOfLikeliest({ values, width, truth, weights }: Outcomes): Levels {
  const votes = argmaxRows(values, width);
  const tops = truth.map((_, row) => values[row * width + votes[row]]);
  const misses = truth.map((label, row) => +(label !== votes[row]));
  return levelsOf({ values: tops, width: 1, truth: misses, weights }, 0);
}

/** Rows of equal probability stay together, in the group that holds their middle. */
function groupLevels({ scores, positives, negatives }: Levels, bins: number): ReliabilityPoint[] {
  const total = sum(positives) + sum(negatives);
  const groups = Array.from({ length: bins }, () => ({ weight: 0, hits: 0, promised: 0 }));
  let below = 0;
  scores.forEach((score, level) => {
    const weight = positives[level] + negatives[level];
    const group = groups[Math.min(Math.floor((bins * (below + weight / 2)) / total), bins - 1)];
    group.weight += weight;
    group.hits += positives[level];
    group.promised += weight * score;
    below += weight;
  });
  return groups
    .filter(({ weight }) => weight > 0)
    .map(({ weight, hits, promised }) => ({
      predicted: promised / weight,
      observed: hits / weight,
      share: weight / total,
    }));
}
