import { Dataset } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { type LabelledRows, labelledRule } from "../core/data/labelled-rows.ts";
import type { Label, Task } from "../core/data/labels.ts";
import {
  anySeed,
  checkOptions,
  checkValue,
  isRecord,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { deriveSeed } from "../core/random.ts";
import { ActiveLearner } from "./active-learner.ts";
import { type QueryOptions, queryRules } from "./query.ts";
import { blindGuess, intervalOver, type RunInterval, scoreOf } from "./scoring.ts";
import { chooseStrategy, type Strategy } from "./strategy.ts";
import { type FittedCommittee, type TrainerOptions, trainerRules } from "./trainer.ts";

/** A strategy, alone or with its own query options and a name for its curve. */
export type SimulatedStrategy =
  | Strategy<FittedCommittee>
  | (Pick<QueryOptions<FittedCommittee>, "strategy" | "diverse" | "ties"> & {
      readonly name?: string;
    });

export interface SimulationOptions extends TrainerOptions {
  /** The rows to choose from, with the labels that are revealed on request. */
  readonly pool: LabelledRows;
  /** Held-out rows that score each committee. */
  readonly test: LabelledRows;
  /** Random labelling is always added. By default, the task's default strategy. */
  readonly strategies?: readonly SimulatedStrategy[];
  /** The labels asked for in each round. Default 10. */
  readonly count?: number;
  /** The random labels that every strategy starts from. By default, `count`. */
  readonly initial?: number;
  /** The labels at which to stop, if the pool lasts. Default 200. */
  readonly budget?: number;
  /** Runs of each strategy, each with its own seed. Default 5. */
  readonly repeats?: number;
  /** Default 0. */
  readonly seed?: number;
}

/** The mean test score after some number of labels, with its 95% interval over the runs. */
export interface LabellingPoint extends RunInterval {
  readonly labels: number;
  /** The lead over random labelling, paired by run. */
  readonly gain: RunInterval;
}

export interface LabellingCurve {
  readonly strategy: string;
  readonly points: LabellingPoint[];
  /** Runs × points: every test score. */
  readonly runs: number[][];
}

export interface Simulation {
  readonly metric: "accuracy" | "r2";
  /** Random labelling is first. */
  readonly curves: LabellingCurve[];
}

type CurveOptions = QueryOptions<FittedCommittee>;

const OWNER = "simulateLabelling";

/** Each strategy's query options, by the name of its curve. */
function plansOf(strategies: readonly SimulatedStrategy[], task: Task): Map<string, CurveOptions> {
  const { strategy: strategyRule, diverse, ties } = queryRules();
  const name = satisfying("a string", (value) => typeof value === "string");
  const plans = new Map<string, CurveOptions>([["random", { strategy: "random" }]]);
  for (const entry of strategies) {
    if (entry === "random") continue;
    const given = typeof entry === "object" ? entry : { strategy: entry };
    const rules = { name, strategy: strategyRule, diverse, ties };
    const { name: own, ...plan } = checkOptions(`${OWNER}: strategies`, given, rules);
    const strategy = chooseStrategy(OWNER, plan.strategy, task === "regression");
    const plain = typeof strategy === "string" ? strategy : strategy.name || "custom";
    const title = own ?? (plan.diverse ? `${plain}, diverse` : plain);
    if (plans.has(title)) {
      throw new TreemootError(`${OWNER}: two strategies are called "${title}". Give one a name.`);
    }
    plans.set(title, plan);
  }
  return plans;
}

function checkData(pool: LabelledRows, test: LabelledRows, task: Task): void {
  const [, { values }] = [pool, test].map(({ X, y }) => Dataset.from(X, y, task).targets);
  if (typeof pool.y[0] !== typeof test.y[0]) {
    throw new TreemootError(
      `${OWNER}: pool has ${typeof pool.y[0]} labels, but test has ${typeof test.y[0]} labels.`,
    );
  }
  if (task === "regression" && values.every((value) => value === values[0])) {
    throw new TreemootError(`${OWNER}: every test target is ${values[0]}, so R² is undefined.`);
  }
}

/**
 * Replays active learning on data whose labels are known, and gives each strategy's learning curve
 * beside that of random labelling. Within a run, all start from the same rows and the same seed.
 *
 * @example
 * simulateLabelling({ estimator: randomForestClassifier(), pool: train, test, budget: 100 });
 */
export function simulateLabelling(options: SimulationOptions): Simulation {
  const rules = {
    ...trainerRules(),
    pool: labelledRule(),
    test: labelledRule(),
    strategies: satisfying("an array", Array.isArray),
    count: wholeNumber(1),
    initial: wholeNumber(1),
    budget: wholeNumber(1),
    repeats: wholeNumber(2, 10_000),
    seed: anySeed(),
  };
  const checked = checkOptions(OWNER, options, rules, ["pool", "test"]);
  const { pool, test, count = 10, initial = count, repeats = 5, seed = 0 } = checked;
  const start = (run: number): ActiveLearner =>
    new ActiveLearner(OWNER, { ...checked, pool: pool.X, seed: deriveSeed(seed, run) });
  const { task } = start(0);
  const plans = plansOf(checked.strategies ?? [{}], task);
  checkData(pool, test, task);

  const budget = Math.min(checked.budget ?? 200, pool.y.length);
  const sizes: number[] = [];
  for (let size = initial; size < budget; size += count) sizes.push(size);
  sizes.push(budget);

  const replay = (plan: CurveOptions, run: number): number[] => {
    const learner = start(run);
    return sizes.map((size, step) => {
      const { indices } = learner.query(
        step === 0 ? { count: size } : { ...plan, count: size - sizes[step - 1] },
      );
      learner.teach(
        indices,
        indices.map((row) => pool.y[row]),
      );
      // A learner may fail on the first few labels, but one that never fits has no curve.
      const predictions =
        learner.fitError && size < budget
          ? new Array<Label>(test.y.length).fill(blindGuess(task, learner.labelled.y))
          : learner.predict(test.X);
      return scoreOf(task, test.y, predictions);
    });
  };
  const results = Array.from(plans, ([strategy, plan]) => ({
    strategy,
    runs: Array.from({ length: repeats }, (_, run) => replay(plan, run)),
  }));
  const curves = results.map(({ strategy, runs }) => {
    const points = sizes.map((labels, step) => ({
      labels,
      ...intervalOver(runs.map((scores) => scores[step])),
      gain: intervalOver(runs.map((scores, run) => scores[step] - results[0].runs[run][step])),
    }));
    return { strategy, points, runs };
  });
  return { metric: task === "regression" ? "r2" : "accuracy", curves };
}

/** The fewest labels at which a curve's mean score is at least `target`; `null` if it never is. */
export function labelsToReach(curve: LabellingCurve, target: number): number | null {
  const isCurve = (value: unknown): boolean => isRecord(value) && Array.isArray(value.points);
  checkValue("labelsToReach: curve", curve, satisfying("one of a simulation's curves", isCurve));
  checkValue("labelsToReach: target", target, satisfying("a finite number", Number.isFinite));
  return curve.points.find(({ mean }) => mean >= target)?.labels ?? null;
}
