import { positiveIndices } from "../core/arrays.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { Label } from "../core/data/labels.ts";
import { markTrainingRows } from "../core/fingerprint.ts";
import type { Learner, Sample } from "../core/learner.ts";
import type { Model, Panel } from "../core/model.ts";
import { type Training } from "../core/training.ts";
import type { Combine } from "../core/voting/ballots.ts";
import { panelOf } from "../core/voting/panel.ts";
import type { ClassThresholds } from "../ensembles/combiners/class-thresholds.ts";
import {
  type Combiner,
  movesThresholds,
  resolveCombiner,
} from "../ensembles/combiners/combiner.ts";
import { areCertain } from "../ensembles/combiners/rescale.ts";
import type { SumThreshold } from "../ensembles/combiners/sum-threshold.ts";
import { hasBags, isVote } from "./abilities.ts";
import { joinOutcomes, type Outcomes } from "./metrics/outcomes.ts";
import { viewOfBags } from "./out-of-bag-view.ts";
import { fitRounds, foldRounds, type Round, runRound, wholeSet } from "./rounds.ts";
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

/** How one model did in one round. */
export interface RoundResult<T extends Label> {
  readonly outcomes: Map<string | null, Outcomes<T>>;
  /** What `"tuned"` stood for. */
  readonly tuned?: SumThreshold | ClassThresholds;
  readonly membersAreCertain: boolean;
}

/** Without bags, the rows to tune thresholds on come from this many inner folds. */
const TUNING_FOLDS = 3;

/** Scores every contender on one poll of the members of `model`, which `learner` made in `round`. */
export function* scoreContenders<T extends Label>(
  plan: ComparisonPlan<T>,
  learner: Learner,
  model: Model<T>,
  round: Round<T>,
): Training<RoundResult<T>> {
  const { data, contenders } = plan;
  const [sample, testSet] = [round.sample(), round.testSet()];
  if (testSet.targets) {
    const advice = "Leave out test to cross-validate.";
    checkHeldOut("compareCombiners: test", markTrainingRows(model, data, sample), testSet, advice);
  }
  const outcomes = new Map<string | null, Outcomes<T>>();
  // Members that are only a model's inner workings, such as boosting's folds, are no committee.
  const panel = "withCombiner" in model ? model.panel : undefined;
  if (!panel)
    return { outcomes: outcomes.set(null, runRound(testSet, model)), membersAreCertain: false };
  if (!isVote(model)) outcomes.set("stacked", runRound(testSet, model));

  const given = [...contenders.values()];
  const tuned = given.includes("tuned") ? yield* tune(plan, learner, sample, model) : undefined;
  const combiners = given.map((one) => (one === "tuned" ? (tuned ?? "average") : one));
  const combines = combiners.map((combiner) => resolveCombiner(combiner, data.targets.classes));
  let membersAreCertain = data.targets.classes.length > 0;
  const first: Combine = (ballots) => {
    membersAreCertain &&= areCertain(ballots);
    return combines[0](ballots);
  };
  const results = combineOn(testSet, panelToScore(panel, data), combines.with(0, first));
  Array.from(contenders.keys()).forEach((name, index) => {
    // A stack keeps its final model under thresholds.
    const isOwn = !isVote(model) && movesThresholds(combiners[index]);
    const alone = (): Panel<T> => panelOf([model], Float64Array.of(1), data.targets);
    outcomes.set(name, isOwn ? combineOn(testSet, alone(), [combines[index]])[0] : results[index]);
  });
  return { outcomes, tuned, membersAreCertain };
}

/** The same members, numbering the classes as `data` does. */
function panelToScore<T extends Label>(panel: Panel<T>, { targets }: Dataset<T>): Panel<T> {
  if (panel.classes.length === targets.classes.length) return panel;
  const { members, weights, link } = panel;
  return panelOf(members, weights, { link, classes: targets.classes });
}

/** Thresholds from the rows of `sample` alone, each predicted by members that did not train on it. */
function* tune<T extends Label>(
  { data, goal }: ComparisonPlan<T>,
  learner: Learner,
  sample: Sample,
  model: Model<T>,
): Training<SumThreshold | ClassThresholds | undefined> {
  // A user's learner is given a copy of the rows, so its bags do not refer to these.
  if (hasBags(model) && learner.name !== "custom") {
    const testSet = outOfBagSet(wholeSet(data, sample.weights), viewOfBags(model));
    if (hasRows(testSet))
      return chooseThresholds(probabilitiesOn(testSet, model), goal, mergingOf(model));
  }
  if (positiveIndices(sample.weights).length < 2) return undefined;
  const parts: Outcomes[] = [];
  const rounds = foldRounds(TUNING_FOLDS, data, sample);
  yield* fitRounds(learner, data, rounds, (inner, round) => {
    parts.push(probabilitiesOn(withClasses(round.testSet(), inner.classes), inner));
  });
  return chooseThresholds(joinOutcomes(parts), goal, mergingOf(model));
}
