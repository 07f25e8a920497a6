import { learnerRule } from "../core/adapter.ts";
import { fitEach, type Keep } from "../core/batch.ts";
import { checkWeights, Dataset, remember } from "../core/data/dataset.ts";
import { show, showList, TreemootError } from "../core/errors.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { labelledRule } from "../core/data/labelled-rows.ts";
import type { Label } from "../core/data/labels.ts";
import { Learner, type LearnerLike } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import {
  checkOptions,
  type Rules,
  checkValue,
  either,
  isRecord,
  oneOf,
  satisfying,
} from "../core/options.ts";
import { finish, type Training } from "../core/training.ts";
import { combinerName, combinerRule, resolveCombiner } from "../ensembles/combiners/combiner.ts";
import { type Comparison, rankEntries, type Scorecard } from "./comparison.ts";
import { type Contender, scoreContenders } from "./contenders.ts";
import { FoldScores } from "./fold-scores.ts";
import {
  type CrossValidateOptions,
  crossValidateRules,
  DEFAULT_CONFIDENCE,
  fitOf,
  foldRounds,
  type Round,
  statedTask,
  wholeSet,
} from "./rounds.ts";
import { type Metric, resolveMetric } from "./metrics/metric.ts";
import { adoptLearners } from "./task.ts";
import { type ThresholdGoal, TUNABLE_METRICS } from "./thresholds/tune.ts";
import { type Examples, heldOutSet } from "./test-set.ts";

export interface CompareOptions<T extends Label = Label> extends CrossValidateOptions {
  /** A list, or a record that names them. By default every named combiner, or for regression the average and the median. */
  readonly combiners?: readonly Contender[] | Readonly<Record<string, Contender>>;
  /** Rows to score on after one fit to all of `X`, in place of `folds`. */
  readonly test?: Examples<T>;
}

const OWNER = "compareCombiners";

export function compareRules(): Rules<CompareOptions> {
  return {
    combiners: satisfying("an array or record of at least one combiner", isCollection),
    test: labelledRule(),
    ...crossValidateRules(),
  };
}

/**
 * Finds the best ensemble and combiner, and how sure that is. Each learner is fitted once a fold,
 * and all combiners are scored on the same answers of its members. A learner that makes no
 * committee, such as one tree, is scored as it is.
 *
 * @example
 * const learners = { tree: decisionTreeClassifier(), forest: randomForestClassifier() };
 * compareCombiners(learners, X, y, { combiners: ["majority", "average", "tuned"] }).best;
 */
export function compareCombiners<T extends Label>(
  learners: LearnerLike | Readonly<Record<string, LearnerLike>>,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: CompareOptions<T> = {},
): Comparison {
  return finish(comparing(learners, X, y, options));
}

/** `compareCombiners` as a job that can pause and share its fits. `keep` may snapshot the data. */
export function* comparing<T extends Label>(
  given: LearnerLike | Readonly<Record<string, LearnerLike>>,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: CompareOptions<T> = {},
  keep: Keep = (data) => data,
): Training<Comparison> {
  const checked = checkOptions(OWNER, options, compareRules());
  const { test, folds, confidence = DEFAULT_CONFIDENCE, seed = 0 } = checked;
  if (test && folds) throw new TreemootError(`${OWNER} takes folds or test, but not both.`);
  const named = nameLearners(given);
  const places = named.map(([name, learner]) => [`${OWNER}: ${show(name)}`, learner] as const);
  const learners = adoptLearners(places, y, statedTask(checked));
  const data = keep(Dataset.from(X, y, learners[0].task), learners);
  const { classes } = data.targets;
  const whole = { weights: checkWeights("sampleWeight", checked.sampleWeight, y.length), seed };
  const metric = resolveMetric(checked, wholeSet(data, whole.weights));
  const contenders = nameContenders(checked.combiners, classes, metric);
  const goal = { metric: metric.name, positive: checked.positive } as ThresholdGoal;
  const tested = test && heldOutSet(classes, test);
  const rounds: Round<T>[] = tested
    ? [{ sample: () => whole, testSet: () => tested }]
    : foldRounds(folds ?? 5, data, whole);

  const tables = named.map(([name]) => ({
    name,
    fitSeconds: 0,
    membersAreCertain: true,
    cards: new Map<string | null, Scorecard>(),
  }));
  const plan = { data, contenders, goal };
  const roundAt = (index: number): Round<T> => rounds[Math.floor(index / learners.length)];
  yield* fitEach(
    data,
    rounds.length * learners.length,
    (index) => fitOf(learners[index % learners.length], roundAt(index)),
    function* (model, index, seconds) {
      const [at, round] = [index % learners.length, roundAt(index)];
      const { outcomes, tuned, membersAreCertain } = yield* scoreContenders(
        plan,
        learners[at],
        model as Model<T>,
        round,
      );
      checkSameEntries(tables[at], outcomes);
      tables[at].fitSeconds += seconds / rounds.length;
      tables[at].membersAreCertain &&= membersAreCertain;
      const sample = round.sample();
      for (const [combiner, outcome] of outcomes) {
        const { card, thresholds } = remember(tables[at].cards, combiner, () => ({
          ensemble: tables[at].name,
          combiner,
          card: new FoldScores(metric, rounds.length),
          ...(combiner !== null && contenders.get(combiner) === "tuned" && { thresholds: [] }),
        }));
        card.add(outcome, sample);
        if (tuned) thresholds?.push(tuned);
      }
    },
  );
  const cards = tables.flatMap((table) => [...table.cards.values()]);
  return {
    metric: metric.name,
    higherIsBetter: metric.higherIsBetter,
    confidence,
    protocol: test ? "test" : "crossValidation",
    foldCount: rounds.length,
    ...rankEntries(cards, metric, confidence),
    ensembles: tables.map(({ name, fitSeconds, membersAreCertain }) => ({
      name,
      fitSeconds,
      membersAreCertain,
    })),
  };
}

/** Differences are paired by fold, so a user's learner must give the same entries on each. */
function checkSameEntries(
  { name, cards }: { name: string; cards: ReadonlyMap<string | null, unknown> },
  outcomes: ReadonlyMap<string | null, unknown>,
): void {
  if (cards.size === 0 || [...cards.keys()].join() === [...outcomes.keys()].join()) return;
  throw new TreemootError(
    `${OWNER}: ${show(name)} made a committee or a stack on some folds only. To score it as one ` +
      "model, have it return { classes, predict, predictProba }.",
  );
}

function isCollection(value: unknown): boolean {
  return (Array.isArray(value) || isRecord(value)) && Object.keys(value).length > 0;
}

function nameLearners(given: unknown): [name: string, learner: LearnerLike][] {
  const isNamed = isRecord(given) && typeof given.fit !== "function" && !("predict" in given);
  if (isNamed && isCollection(given)) return Object.entries(given as Record<string, LearnerLike>);
  const allowed = `${learnerRule().allowed}, or a record of named ones`;
  checkValue(`${OWNER}: the first argument`, given, { ...learnerRule(), allowed });
  return [[given instanceof Learner ? given.name : "custom", given as LearnerLike]];
}

/** Checks the contenders before anything is fitted. */
function nameContenders(
  given: CompareOptions["combiners"],
  classes: readonly Label[],
  metric: Metric,
): Map<string, Contender> {
  const defaults: Contender[] =
    classes.length > 0
      ? ["majority", "average", "product", "min", "max", "median"]
      : ["average", "median"];
  const contenders = new Map<string, Contender>();
  for (const [key, contender] of Object.entries(given ?? defaults)) {
    checkValue(`${OWNER}: combiner ${key}`, contender, either(oneOf(["tuned"]), combinerRule()));
    if (contender !== "tuned") resolveCombiner(contender, classes);
    else if (!TUNABLE_METRICS.includes(metric.name)) {
      const suitable = showList(TUNABLE_METRICS);
      throw new TreemootError(`${OWNER}: "tuned" suits ${suitable}, but not ${show(metric.name)}.`);
    }
    const own = contender === "tuned" ? contender : combinerName(contender);
    const name = isRecord(given) ? key : own;
    contenders.set(contenders.has(name) ? `${name} (${key})` : name, contender);
  }
  return contenders;
}
