import { softmaxRows, sum } from "../../core/arrays.ts";
import type { AnyFeatures } from "../../core/data/features.ts";
import type { Label } from "../../core/data/labels.ts";
import { showList, TreemootError } from "../../core/errors.ts";
import type { LearnerLike } from "../../core/learner.ts";
import type { Model, ModelLike } from "../../core/model.ts";
import {
  checkOptions,
  isList,
  listOf,
  numberWhere,
  oneOf,
  type Rules,
} from "../../core/options.ts";
import { NO_INDICES } from "../../core/voting/answers.ts";
import {
  classThresholds,
  type ClassThresholds,
  probabilitiesOf,
} from "../../ensembles/combiners/class-thresholds.ts";
import type { Combiner } from "../../ensembles/combiners/combiner.ts";
import type { NamedCombiner } from "../../ensembles/combiners/named.ts";
import { sumThreshold, type SumThreshold } from "../../ensembles/combiners/sum-threshold.ts";
import { isVote } from "../abilities.ts";
import {
  type PositiveOptions,
  positiveRules,
  type Probabilities,
  type ProbabilityOptions,
  probabilityRules,
  scoreOutcomes,
} from "../metrics/inputs.ts";
import { joinOutcomes, type Outcomes, positiveOf } from "../metrics/outcomes.ts";
import type { Keep } from "../../core/batch.ts";
import { finish, type Training } from "../../core/training.ts";
import { tryModels, type TrialOptions, diagnosticRules } from "../subject.ts";
import { combineOn, scoreOn, type TestSet } from "../test-set.ts";
import { type Goal, ThresholdSearch } from "./search.ts";

/** What thresholds are chosen for: a metric or a cost matrix, not both. */
export interface ThresholdGoal extends PositiveOptions {
  /** Default `"accuracy"`. */
  readonly metric?: "accuracy" | "balancedAccuracy" | "f1";
  /** `costs[i][j]` is the cost of predicting `classes[j]` for a row of `classes[i]`. */
  readonly costs?: readonly (readonly number[])[];
}

export interface TuneThresholdsOptions extends ThresholdGoal, TrialOptions {}

export interface TuneProbabilitiesOptions<T extends Label = Label>
  extends ThresholdGoal, ProbabilityOptions<T> {}

export const TUNABLE_METRICS: readonly string[] = ["accuracy", "balancedAccuracy", "f1"];

function goalRules(): Rules<ThresholdGoal> {
  const costs = listOf(listOf(numberWhere("a finite number", () => true)));
  return { metric: oneOf(TUNABLE_METRICS), costs, ...positiveRules() };
}

/**
 * Chooses the thresholds that do best on a classifier's own probabilities, and returns them as a
 * combiner. Pass a bagged model its training data, which is then used out of bag; any model rows
 * that it never saw; or a learner, which is cross-validated.
 *
 * @example
 * forest.withCombiner(tuneThresholds(forest, X, y, { metric: "f1" }));
 */
export function tuneThresholds<T extends Label>(
  subject: ModelLike<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options?: TuneThresholdsOptions,
): SumThreshold | ClassThresholds;
/** The same, from probabilities that were predicted for rows that the model never saw. */
export function tuneThresholds<T extends Label>(
  truth: ArrayLike<T>,
  probabilities: Probabilities,
  options?: TuneProbabilitiesOptions<T>,
): SumThreshold | ClassThresholds;
export function tuneThresholds(
  first: ModelLike | LearnerLike | ArrayLike<Label>,
  second: AnyFeatures | Probabilities,
  third?: ArrayLike<Label> | TuneProbabilitiesOptions,
  options: TuneThresholdsOptions = {},
): SumThreshold | ClassThresholds {
  const owner = "tuneThresholds";
  if (isList(first)) {
    const rules = { ...goalRules(), ...probabilityRules() };
    const checked = checkOptions(owner, (third ?? {}) as TuneProbabilitiesOptions, rules);
    const outcomes = scoreOutcomes(first, second as Probabilities, checked, "probabilities");
    return chooseThresholds(outcomes, checked, { isMean: false });
  }
  return finish(tuningThresholds(first, second as AnyFeatures, third as ArrayLike<Label>, options));
}

/** `tuneThresholds` as a job that can pause and share its fits. */
export function* tuningThresholds<T extends Label>(
  subject: ModelLike<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TuneThresholdsOptions,
  keep?: Keep,
): Training<SumThreshold | ClassThresholds> {
  const owner = "tuneThresholds";
  const checked = checkOptions(owner, options, { ...goalRules(), ...diagnosticRules() });
  const setting = { ...checked, X, y, task: "classification", keep } as const;
  const parts = yield* tryModels(owner, subject, setting, (model, testSet) => {
    if (model.task === "regression") {
      throw new TreemootError(`${owner} needs a classifier, but this model is a regressor.`);
    }
    return { outcomes: probabilitiesOn(testSet, model), merging: mergingOf(model) };
  });
  const outcomes = joinOutcomes(parts.map((part) => part.outcomes));
  return chooseThresholds(outcomes, checked, parts[0].merging);
}

/** Where a model's probabilities come from, which a tuned combiner must repeat as it replaces its own. */
interface Merging {
  /** Whether they are the members' mean, which `sumThreshold` also reads. */
  readonly isMean: boolean;
  readonly of?: NamedCombiner;
}

export function mergingOf(model: Model): Merging {
  if (!isVote(model)) return { isMean: true };
  const of = ruleOf(model.combiner);
  if (model.panel.link) return { isMean: false, ...(of !== "majority" && of && { of }) };
  return !of || of === "average" || of === "mean" ? { isMean: true } : { isMean: false, of };
}

/** The named rule that gives the same probabilities. A user's function has none. */
function ruleOf(combiner: Combiner): NamedCombiner | undefined {
  if (typeof combiner === "function") return undefined;
  if (typeof combiner === "string") return combiner;
  if (combiner.kind === "classThresholds") return combiner.of;
  return combiner.kind === "majority" || combiner.of === "votes" ? "majority" : "average";
}

/** The probabilities that a tuned combiner will compare with its thresholds. */
export function probabilitiesOn(testSet: TestSet, model: Model): Outcomes {
  if (!isVote(model)) return scoreOn(testSet, model);
  const { of } = mergingOf(model);
  return combineOn(testSet, model.panel, [
    (ballots) => ({ values: probabilitiesOf(ballots, of), votes: NO_INDICES }),
  ])[0];
}

export function chooseThresholds(
  outcomes: Outcomes,
  options: ThresholdGoal,
  { isMean, ...source }: Merging,
): SumThreshold | ClassThresholds {
  const { classes, width } = outcomes;
  const positive = positiveOf(outcomes, options.positive);
  const search = new ThresholdSearch(outcomes, goalOf(options, outcomes, positive));
  search.climb();
  const logs = search.logThresholds;
  if (width === 2 && isMean) {
    const of = "probabilities";
    // No finite odds overrule a unanimous committee, but a threshold of 1 does.
    const barred = [0, 1].find((label) => search.prefersAlways(1 - label));
    if (barred !== undefined) return sumThreshold({ positive: classes[barred], threshold: 1, of });
    const label = +(positive !== 0);
    const threshold = 1 / (1 + Math.exp(logs[1 - label] - logs[label]));
    // A row right at the threshold went to the first class, as it must still.
    const edge = label === 0 ? threshold * (1 - 1e-11) : threshold;
    return sumThreshold({ positive: classes[label], threshold: edge, of });
  }
  const shares = softmaxRows(logs, width).map((share) => Math.max(share, Number.MIN_VALUE));
  const known = classes.slice(0, width);
  const thresholds = new Map(known.map((label, at) => [label, shares[at]]));
  return classThresholds({ thresholds, ...source });
}

function goalOf({ metric, costs }: ThresholdGoal, outcomes: Outcomes, positive: number): Goal {
  if (costs === undefined) {
    return {
      merit: (tally) =>
        metric === "f1" ? tally.of("f1", positive) : tally[metric ?? "accuracy"](),
    };
  }
  if (metric) throw new TreemootError("tuneThresholds takes metric or costs, but not both.");
  const { classes, width, weights } = outcomes;
  if (costs.length !== width || costs.some((row) => row.length !== width)) {
    throw new TreemootError(
      `tuneThresholds: costs must be ${width} × ${width}, with a row and a column for each of ` +
        `${showList(classes.slice(0, width))}.`,
    );
  }
  if (classes.length > width) {
    const strangers = showList(classes.slice(width));
    throw new TreemootError(`tuneThresholds: costs has no row for the true labels ${strangers}.`);
  }
  const flat = Float64Array.from(costs.flat());
  const largest = flat.reduce((top, cost) => Math.max(top, Math.abs(cost)), 0) || 1;
  const total = sum(weights);
  return { merit: () => 0, costs: flat.map((cost) => cost / largest / total) };
}
