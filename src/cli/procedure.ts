// All that `train` does to get a model from rows. A score is honest only if all of it is repeated
// without the rows that are scored.
import { calibratedClassifier, conformalRegressor } from "../calibration/index.ts";
import type { Learner } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import type { MetricOptions } from "../evaluation/metrics/metric.ts";
import type { Table } from "../io/index.ts";
import { defaultSpace, tune, type TuneOptions, type Tuning } from "../tuning/index.ts";
import { fitModel } from "./fit.ts";
import type { ModelFlags, RunFlags } from "./flags.ts";
import { isSetByFlag, makeLearner } from "./learners.ts";
import { UsageError } from "./messages.ts";
import type { ModelChoice } from "./models.ts";
import { withProgress } from "./progress.ts";
import type { Terminal } from "./terminal.ts";

export interface ProcedureFlags extends ModelFlags, RunFlags {
  readonly tune?: boolean;
  readonly trials?: number;
  readonly calibrate?: boolean;
  readonly intervals?: boolean;
}

export interface Procedure {
  /** Absent if a search chooses it. */
  readonly learner?: Learner;
  /** Uses only the rows of positive weight. `stage` follows the progress bar's label. */
  run(sampleWeight?: ArrayLike<number>, stage?: string): Promise<Outcome>;
}

interface Outcome {
  readonly model: Model;
  readonly seconds: number;
  readonly search?: Search;
}

/** A search's own scores chose its winner, so they are left out. */
export interface Search {
  readonly trials: number;
  readonly settings: Tuning["best"]["settings"];
  readonly seconds: number;
}

export function makeProcedure(
  terminal: Terminal,
  choice: ModelChoice,
  table: Table,
  flags: ProcedureFlags,
  scoring: MetricOptions,
): Procedure {
  const { X, y, task } = table;
  const { seed, workers, trials } = flags;
  if (flags.calibrate && task === "regression")
    throw new UsageError(
      "--calibrate needs classes, but the target is a quantity. Try --intervals.",
    );
  if (flags.intervals && task === "classification")
    throw new UsageError(
      "--intervals needs a quantity, but the target holds classes. Try --calibrate, or check --task.",
    );
  if (trials !== undefined && !flags.tune) throw new UsageError("--trials needs --tune.");
  const wrapped = (estimator: Learner): Learner => {
    if (flags.calibrate) return calibratedClassifier({ estimator, seed });
    return flags.intervals ? conformalRegressor({ estimator, seed }) : estimator;
  };
  const start = makeLearner(choice, table, flags);
  const fit = (learner: Learner, sampleWeight?: ArrayLike<number>, stage = ""): Promise<Outcome> =>
    fitModel(terminal, wrapped(learner), { X, y, sampleWeight }, flags, `Fitting${stage}`);
  if (!flags.tune) return { learner: wrapped(start), run: (...rest) => fit(start, ...rest) };

  const open = Object.entries(defaultSpace(start)).filter(
    ([option]) => !isSetByFlag(option, choice, table, flags),
  );
  if (open.length === 0)
    throw new UsageError(`--tune has no option of the model ${choice.name} left to search.`);
  const options: TuneOptions = {
    ...scoring,
    space: Object.fromEntries(open),
    trials,
    seed,
    workers,
  };
  return {
    async run(sampleWeight, stage = "") {
      const began = performance.now();
      const tuning = await withProgress(terminal, `Tuning${stage}`, (onProgress) =>
        tune(start, X, y, { ...options, sampleWeight, onProgress }),
      );
      const seconds = (performance.now() - began) / 1000;
      const search = { trials: tuning.trials.length, settings: tuning.best.settings, seconds };
      return { ...(await fit(tuning.learner, sampleWeight, stage)), search };
    },
  };
}
