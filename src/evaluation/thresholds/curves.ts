import { sum } from "../../core/arrays.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import type { Label } from "../../core/data/labels.ts";
import { checkOptions } from "../../core/options.ts";
import { ClassTally } from "../metrics/class-tally.ts";
import {
  type Probabilities,
  type ProbabilityOptions,
  probabilityRules,
  scoreOutcomes,
} from "../metrics/inputs.ts";
import { positiveOf } from "../metrics/outcomes.ts";
import { areaUnderRoc, type Levels, levelsOf } from "../metrics/ranking.ts";

/** What happens if rows whose score is strictly above `threshold` are called positive. */
export interface RocPoint {
  readonly threshold: number;
  readonly falsePositiveRate: number;
  readonly truePositiveRate: number;
}

export interface RocCurve<T extends Label = Label> {
  readonly positive: T;
  readonly auc: number;
  /** From (0, 0) to (1, 1), by falling threshold. */
  readonly points: RocPoint[];
}

/** What happens if rows whose score is strictly above `threshold` are called positive. */
export interface ThresholdPoint {
  readonly threshold: number;
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  readonly f1: number;
  /** 0 where no row is called positive. */
  readonly precision: number;
  readonly recall: number;
}

export interface ThresholdCurve<T extends Label = Label> {
  readonly positive: T;
  /** By rising threshold. Each point holds until the next. */
  readonly points: ThresholdPoint[];
}

function prepare<T extends Label>(
  owner: string,
  truth: ArrayLike<T>,
  scores: Probabilities,
  options: ProbabilityOptions<T>,
): Levels & { positive: T } {
  const checked = checkOptions(owner, options, probabilityRules());
  const outcomes = scoreOutcomes(truth, scores, checked, "scores");
  const position = positiveOf(outcomes, checked.positive);
  if (position < 0) {
    throw new TreemootError(`${owner}: set positive to one of ${showList(outcomes.classes)}.`);
  }
  const positive = outcomes.classes[position];
  const levels = levelsOf(outcomes, position);
  if (sum(levels.positives) > 0 && sum(levels.negatives) > 0) return { ...levels, positive };
  throw new TreemootError(`${owner} needs rows of ${show(positive)} and rows of another class.`);
}

/** Visits the tally at each distinct score, highest first, and then just under the lowest. */
function traceCurve<Point>(
  { scores, positives, negatives }: Levels,
  pointAt: (threshold: number, tally: ClassTally) => Point,
): Point[] {
  const weights = Float64Array.of(sum(negatives), sum(positives));
  const truth = { classes: [0, 1], width: 2, truth: Float64Array.of(0, 1), weights };
  const tally = new ClassTally(truth, new Int32Array(2));
  const points: Point[] = [];
  for (let level = scores.length - 1; level >= 0; level--) {
    points.push(pointAt(scores[level], tally));
    tally.move(1, 0, 1, positives[level]);
    tally.move(0, 0, 1, negatives[level]);
  }
  // A finite threshold, unlike −∞, survives JSON and fits on an axis.
  points.push(pointAt(scores[0] - Number.EPSILON * Math.max(1, Math.abs(scores[0])), tally));
  return points;
}

/**
 * The true against the false positive rate, at every distinct score.
 *
 * @example
 * rocCurve(y, model.predictProba(X), { classes: model.classes, positive: "spam" }).points;
 */
export function rocCurve<T extends Label>(
  truth: ArrayLike<T>,
  scores: Probabilities,
  options: ProbabilityOptions<T> = {},
): RocCurve<T> {
  const levels = prepare("rocCurve", truth, scores, options);
  const points = traceCurve(levels, (threshold, tally) => ({
    threshold,
    falsePositiveRate: 1 - tally.recall(0),
    truePositiveRate: tally.recall(1),
  }));
  return { positive: levels.positive, auc: areaUnderRoc(levels), points };
}

/**
 * The metrics of `positive` against the rest, at every distinct score.
 *
 * @example
 * thresholdCurve(y, model.predictProba(X), { classes: model.classes, positive: "spam" }).points;
 */
export function thresholdCurve<T extends Label>(
  truth: ArrayLike<T>,
  scores: Probabilities,
  options: ProbabilityOptions<T> = {},
): ThresholdCurve<T> {
  const levels = prepare("thresholdCurve", truth, scores, options);
  const points = traceCurve(levels, (threshold, tally) => ({
    threshold,
    accuracy: tally.accuracy(),
    balancedAccuracy: tally.balancedAccuracy(),
    f1: tally.f1(1),
    precision: tally.precision(1),
    recall: tally.recall(1),
  }));
  return { positive: levels.positive, points: points.reverse() };
}
