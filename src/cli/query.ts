import { query as queryPool, type Strategy } from "../disagreement/index.ts";
import { chooseStrategy, strategyRule } from "../disagreement/strategy.ts";
import { range } from "../core/arrays.ts";
import { toSource } from "../core/features.ts";
import { checkValue } from "../core/options.ts";
import type { Committee } from "../ensembles/index.ts";
import type { Inputs } from "../io/index.ts";
import { readTraining, readUnlabelled } from "./data-files.ts";
import { fitModel } from "./fit.ts";
import type { ModelFlags, RunFlags, TableFlags } from "./flags.ts";
import { makeLearner } from "./learners.ts";
import { findModel, onlyTaskOf } from "./models.ts";
import { asUsage, UsageError } from "./messages.ts";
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

const OWN_COLUMNS = ["index", "line", "score"];

/** In one file that is both the labelled rows and the pool, the rows that are still to label. */
function unlabelledRows(terminal: Terminal, pool: Inputs, labelled: Inputs): Int32Array | null {
  const done = new Set(labelled.lines);
  const rows = range(pool.X.rows).filter((row) => !done.has(pool.lines[row]));
  if (rows.length > 0) return rows;
  terminal.note(["The pool is the labelled file, and every row in it has a label already."]);
  return null;
}

export async function query(
  terminal: Terminal,
  labelledPath: string,
  poolPath: string,
  flags: QueryFlags,
): Promise<void> {
  const { count, diverse, seed } = flags;
  checkOutput("--out", flags.out, [labelledPath, poolPath]);
  const choice = findModel("--model", flags.model);
  if (!choice.isEnsemble) {
    throw new UsageError(
      `A query needs members that can disagree, and --model ${choice.name} has none. Try forest.`,
    );
  }
  const labelled = readTraining(terminal, labelledPath, { task: onlyTaskOf(choice), ...flags });
  const strategy = asUsage(() => {
    if (flags.strategy !== undefined)
      checkValue("--strategy", flags.strategy, strategyRule(["random"]));
    return chooseStrategy("query", flags.strategy as Strategy, labelled.task === "regression");
  });
  const pool = readUnlabelled(terminal, poolPath, flags, { like: labelled.layout });
  const open = isSameFile(labelledPath, poolPath) ? unlabelledRows(terminal, pool, labelled) : null;
  const { model } = await fitModel(terminal, makeLearner(choice, labelled, flags), labelled, flags);

  const ties = flags.shuffleTies ? "random" : "first";
  const X = open ? toSource(pool.X).pick(open) : pool.X;
  const { indices: chosen, scores } = queryPool(model as Committee, X, {
    strategy,
    count,
    diverse,
    ties,
    seed,
  });
  const indices = open ? chosen.map((at) => open[at]) : chosen;
  if (scores[0] === 0) {
    terminal.note([
      "The members agree on every row, so the order means nothing. Try --strategy random.",
    ]);
  }
  const rows = pool
    .cellsAt(indices)
    .map((cells, at) => [indices[at], pool.lines[indices[at]], scores[at], ...cells]);
  await writeRows(
    terminal,
    flags,
    [...OWN_COLUMNS, ...distinctNames(pool.header, OWN_COLUMNS)],
    [rows],
  );
}
