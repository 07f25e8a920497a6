import { positiveIndices } from "../core/arrays.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import { asExtraWork } from "../core/extra-work.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import type { Learner, Sample } from "../core/learner.ts";
import type { Panel } from "../core/model.ts";
import { asPart, type Training } from "../core/training.ts";
import { panelOf } from "../core/voting/panel.ts";
import { BaggedModel } from "../ensembles/bagged-model.ts";
import {
  type Combiner,
  movesThresholds,
  resolveCombiner,
} from "../ensembles/combiners/combiner.ts";
import { Ensemble } from "../ensembles/ensemble.ts";
import { joinOutcomes, type Outcomes } from "./metrics/outcomes.ts";
import { viewOfBags } from "./out-of-bag-view.ts";
import { type FitAndTest, foldRounds, runRound, timedFit, wholeSet } from "./rounds.ts";
import { checkHeldOut, combineOn, hasRows, outOfBagSet, withClasses } from "./test-set.ts";
import {
  chooseThresholds,
  mergingOf,
  probabilitiesOn,
  type ThresholdGoal,
} from "./thresholds/tune.ts";

/** A combiner, or `"tuned"`: thresholds chosen for the metric on each fold's training rows. */
export type Contender = Combiner | "tuned";

/** What stays the same from round to round of a comparison. */
export interface ComparisonPlan<T extends Label> {
  readonly data: Dataset<T>;
  readonly contenders: ReadonlyMap<string, Contender>;
  readonly goal: ThresholdGoal;
}

/** Without bags, the rows to tune thresholds on come from this many inner folds. */
const TUNING_FOLDS = 3;

/** Fits `learner` once, and scores every contender on one poll of its members. */
export function* scoreContenders<T extends Label>(
  plan: ComparisonPlan<T>,
  learner: Learner,
  { sample, testSet }: FitAndTest<T>,
): Training<{ seconds: number; outcomes: Map<string | null, Outcomes<T>> }> {
  const { data, contenders } = plan;
  const { model, seconds } = yield* timedFit(learner, data, sample);
  if (testSet.targets) {
    const advice = "Leave out test to cross-validate.";
    checkHeldOut("compareCombiners: test", markTrainingRows(model, data, sample), testSet, advice);
  }
  const outcomes = new Map<string | null, Outcomes<T>>();
  if (!(model instanceof Ensemble)) {
    return { seconds, outcomes: outcomes.set(null, runRound(testSet, model)) };
  }
  if (!model.combine) outcomes.set("stacked", runRound(testSet, model));

  const combiners: Combiner[] = [];
  for (const contender of contenders.values()) {
    const isTuned = contender === "tuned";
    combiners.push(isTuned ? yield* asExtraWork(tune(plan, learner, sample, model)) : contender);
  }
  const combines = combiners.map((combiner) => resolveCombiner(combiner, data.targets.classes));
  const results = combineOn(testSet, panelToScore(model, data), combines);
  Array.from(contenders.keys()).forEach((name, index) => {
    // A stack keeps its final model under thresholds.
    const isOwn = !model.combine && movesThresholds(combiners[index]);
    const alone = (): Panel<T> => panelOf([model], Float64Array.of(1), data.targets);
    outcomes.set(name, isOwn ? combineOn(testSet, alone(), [combines[index]])[0] : results[index]);
  });
  return { seconds, outcomes };
}

/** The members of `model`, numbering the classes as `data` does. */
function panelToScore<T extends Label>({ panel }: Ensemble<T>, { targets }: Dataset<T>): Panel<T> {
  if (panel.classes.length === targets.classes.length) return panel;
  const { members, weights, link } = panel;
  return panelOf(members, weights, { link, classes: targets.classes });
}

/** Thresholds from the rows of `sample` alone, each predicted by members that did not train on it. */
function* tune<T extends Label>(
  { data, goal }: ComparisonPlan<T>,
  learner: Learner,
  sample: Sample,
  model: Ensemble<T>,
): Training<Combiner> {
  // A user's learner is given a copy of the rows, so its bags do not refer to these.
  if (model instanceof BaggedModel && learner.name !== "custom") {
    const testSet = outOfBagSet(wholeSet(data, sample.weights), viewOfBags(model));
    if (hasRows(testSet))
      return chooseThresholds(probabilitiesOn(testSet, model), goal, mergingOf(model));
  }
  if (positiveIndices(sample.weights).length < 2) return "average";
  const parts: Outcomes[] = [];
  const rounds = foldRounds(TUNING_FOLDS, data, sample);
  for (const [index, { start }] of rounds.entries()) {
    const inner = start();
    const fit = yield* asPart(timedFit(learner, data, inner.sample), index, rounds.length);
    parts.push(probabilitiesOn(withClasses(inner.testSet, fit.model.classes), fit.model));
  }
  return chooseThresholds(joinOutcomes(parts), goal, mergingOf(model));
}
