import { range } from "../core/arrays.ts";
import { TreemootError } from "../core/errors.ts";
import type { Learner } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { checkValue } from "../core/options.ts";
import { originalOf, pickFrom, Rows } from "../core/data/rows.ts";
import { toPanel } from "../core/voting/join.ts";
import type { Strategy } from "../disagreement/index.ts";
import { selectRows } from "../disagreement/query.ts";
import { probeRows, stabilityFolds, stabilityOf } from "../disagreement/stability.ts";
import { chooseStrategy, scoreRows, strategyRule } from "../disagreement/strategy.ts";
import { isCallersFault } from "../disagreement/trainer.ts";
import type { Committee } from "../ensembles/index.ts";
import type { Table } from "../io/index.ts";
import { describeLabels, openInPool, openInSheet, OWN_COLUMNS, readLabelled } from "./campaign.ts";
import { readUnlabelled } from "./data-files.ts";
import { fitModel } from "./fit.ts";
import type { ModelFlags, RunFlags, TableFlags } from "./flags.ts";
import { makeLearner } from "./learners.ts";
import { asUsage, inFlagTerms, UsageError } from "./messages.ts";
import { findModel, onlyTaskOf } from "./models.ts";
import { checkOutput } from "./output-file.ts";
import { distinctNames, type OutputFlags, writeRows } from "./row-output.ts";
import { isSameFile } from "./same-file.ts";
import type { Terminal } from "./terminal.ts";

interface QueryFlags extends TableFlags, ModelFlags, RunFlags, OutputFlags {
  readonly strategy?: string;
  readonly count: number;
  readonly diverse?: boolean;
  readonly shuffleTies?: boolean;
}

export async function query(
  terminal: Terminal,
  labelledPath: string,
  poolPath: string,
  flags: QueryFlags,
): Promise<void> {
  checkOutput("--out", flags.out, [labelledPath, poolPath]);
  const choice = findModel("--model", flags.model);
  if (!choice.isEnsemble) {
    throw new UsageError(
      `A query needs members that can disagree, and --model ${choice.name} has none. Try forest.`,
    );
  }
  if (flags.strategy !== undefined) {
    asUsage(() => checkValue("--strategy", flags.strategy, strategyRule(["random"])));
  }
  const labelled = await readLabelled(terminal, labelledPath, {
    task: onlyTaskOf(choice, flags),
    ...flags,
  });
  const { categorical, ignore, keep } = flags;
  const columns = labelled ? { like: labelled.layout } : { categorical, ignore, keep };
  // With no labels nothing is fitted, so notes on the inputs are moot, and would call the target one.
  const listener = labelled ? terminal : { note: () => undefined };
  const pool = await readUnlabelled(listener, poolPath, flags, columns);
  let open = range(pool.X.rows);
  if (labelled) {
    terminal.tell(describeLabels(labelled));
    open = isSameFile(labelledPath, poolPath)
      ? openInSheet(pool, labelled)
      : openInPool(terminal, pool, labelled);
  }
  const rows = pickFrom(Rows.from(pool.X), open);

  let scored: Scored | undefined;
  if (!labelled) terminal.note(["There are no labels yet, so the rows are chosen at random."]);
  else if (rows.count === 0)
    terminal.note(["There is nothing to list: every row in the pool has a label."]);
  else scored = await score(terminal, makeLearner(choice, labelled, flags), labelled, rows, flags);

  const { scores = new Float64Array(rows.count), model } = scored ?? {};
  // With nothing to go by, the top of a sorted file would be the worst choice.
  const isBlind = scores.every((value) => value === 0);
  if (isBlind && model) {
    terminal.note(["The members agree on every row, so the rows are chosen at random."]);
  }
  const ties = flags.shuffleTies || isBlind ? "random" : "first";
  const batch = selectRows(rows, scores, model?.schema, { ...flags, ties });
  const listed = pool.cellsAt(batch.indices).map((cells, at) => {
    const index = batch.indices[at];
    return [index, pool.lines[index], batch.scores[at], ...cells];
  });
  const header = [...OWN_COLUMNS, ...distinctNames(pool.header, OWN_COLUMNS)];
  await writeRows(terminal, flags, header, [listed]);
}

interface Scored {
  readonly model: Model;
  readonly scores: Float64Array;
}

/** Scores `rows`, and reports the progress. A learner that fails on these labels scores nothing. */
async function score(
  terminal: Terminal,
  learner: Learner,
  labelled: Table,
  rows: Rows,
  flags: QueryFlags,
): Promise<Scored | undefined> {
  const { X, y, task, sampleWeight } = labelled;
  const strategy = asUsage(() =>
    chooseStrategy("query", flags.strategy as Strategy, task === "regression"),
  );
  const fit = (weights: ArrayLike<number> | undefined): Promise<Model | TreemootError> =>
    fitModel(terminal, learner, { X, y, sampleWeight: weights }, flags).then(
      ({ model }) => model,
      (error: unknown) => {
        if (error instanceof TreemootError && !isCallersFault(error)) return error;
        throw error;
      },
    );
  const model = await fit(sampleWeight);
  if (model instanceof Error) {
    terminal.note([`The rows are chosen at random, as the fit failed. ${inFlagTerms(model)}`]);
    return undefined;
  }

  const probes = originalOf(pickFrom(rows, probeRows(range(rows.count))));
  const refits = [];
  for (const kept of stabilityFolds(y.length)) {
    const weights = new Float64Array(y.length);
    for (const row of kept) weights[row] = sampleWeight?.[row] ?? 1;
    const refit = await fit(weights);
    if (!(refit instanceof Error)) refits.push(refit.predict(probes));
  }
  const stability = stabilityOf(task, model.predict(probes), refits);
  terminal.tell(
    stability === null
      ? "Stability: too early to say."
      : `Stability: ${stability.toFixed(2)} (how well predictions on the pool survive the loss of a ` +
          "fifth of the labels; near 1, more labels change little).",
  );

  const committee = model as Committee;
  const panel = toPanel("query", committee);
  return { model, scores: scoreRows("query", { committee, panel }, rows, { ...flags, strategy }) };
}
