/*
 * `treemoot compare`. An entrant is a model with its flags, a contender is a combiner, and an entry is
 * one entrant's score under one contender. lineup.ts chooses them, findings.ts reads the scores, and
 * summary.ts and report.ts tell of them.
 */
import { sortedLabels } from "../../core/data/labels.ts";
import { TreemootError } from "../../core/errors.ts";
import { type CompareOptions, comparing } from "../../evaluation/compare-combiners.ts";
import { type ComparisonEntry, kFold } from "../../evaluation/index.ts";
import type { Table } from "../../io/index.ts";
import { runAsync } from "../../parallel/run-async.ts";
import { keeperFor } from "../../parallel/snapshot.ts";
import { findClass } from "../classes.ts";
import { describeData, readTest, readTraining, summarize } from "../data-files.ts";
import { print } from "../document.ts";
import {
  DEFAULT_FOLDS,
  type ModelFlags,
  type RunFlags,
  type TableFlags,
  type TypedFlag,
} from "../flags.ts";
import { asUsage, inFlagTerms, UsageError } from "../messages.ts";
import { findModel, onlyTaskOf } from "../models.ts";
import { checkOutput, writeOutput } from "../output-file.ts";
import { withProgress } from "../progress.ts";
import type { Terminal } from "../terminal.ts";
import { adviceOf, type Findings } from "./findings.ts";
import { BASELINE, baselineFor, contendersFor, type Entrant, lineUp } from "./lineup.ts";
import { summaryBlocks } from "./summary.ts";
import { trainCommand } from "./train-command.ts";

interface CompareFlags extends TableFlags, RunFlags, ModelFlags {
  readonly test?: string;
  readonly folds?: number;
  readonly repeats?: number;
  readonly metric?: CompareOptions["metric"];
  readonly positive?: string;
  readonly report?: string;
  readonly models?: string[];
  readonly combiners?: string[];
}

/** The flags that shape the comparison. All the others hold for `train` too. */
const OWN_FLAGS =
  "test folds repeats report json workers model models combiner combiners threshold".split(" ");

const ABOUT_A_CLASS: unknown[] = ["precision", "recall", "f1", "rocAuc", "averagePrecision"];

/** One pass over fewer rows than this can miss a gap of several points, and more passes are cheap. */
const MOST_ROWS_TO_REPEAT = 1000;

/** Compares `entrants`. An AdaBoost that finds nothing to boost is a result, so the rest go on. */
async function contest(
  terminal: Terminal,
  entrants: readonly Entrant[],
  table: Table,
  { workers, ...options }: CompareOptions & Pick<RunFlags, "workers">,
): Promise<Pick<Findings, "comparison" | "entrants" | "failures">> {
  const learners = {
    ...Object.fromEntries(entrants.map(({ title, learner }) => [title, learner])),
    [BASELINE]: baselineFor(table),
  };
  try {
    const comparison = await withProgress(terminal, "Comparing", (onProgress) =>
      runAsync((pool) => comparing(learners, table.X, table.y, options, keeperFor(pool)), {
        workers,
        onProgress,
      }),
    );
    return { comparison, entrants, failures: [] };
  } catch (error) {
    const rest = entrants.filter(({ choice }) => choice.name !== "adaboost");
    const isTooWeak = error instanceof TreemootError && error.code === "tooWeak";
    if (!isTooWeak || rest.length === 0 || rest.length === entrants.length) throw error;
    const failures = [`Left out ${inFlagTerms(error)}`];
    return { ...(await contest(terminal, rest, table, { workers, ...options })), failures };
  }
}

async function find(
  terminal: Terminal,
  path: string,
  flags: CompareFlags,
  given: readonly TypedFlag[],
): Promise<Findings> {
  const { seed, workers, folds = DEFAULT_FOLDS } = flags;
  const models = flags.model === undefined ? flags.models : [...(flags.models ?? []), flags.model];
  if (models?.length === 0 || flags.combiners?.length === 0)
    throw new UsageError("--models and --combiners need at least one name.");
  if (flags.set?.some((setting) => setting.startsWith("combiner=")))
    throw new UsageError("compare varies the combiner itself. Use --combiner in place of --set.");
  const choices = models?.map((name) => findModel("--models", name));
  const typed = given.filter(({ name }) => !OWN_FLAGS.includes(name));
  const impliedTask = flags.task
    ? undefined
    : choices?.map((choice) => onlyTaskOf(choice, flags)).find(Boolean);
  if (impliedTask) typed.push({ name: "task", words: ["--task", impliedTask] });

  const table = await readTraining(terminal, path, { task: impliedTask, ...flags });
  const test = await readTest(terminal, flags, table);
  const { entrants, notes } = lineUp(choices, table, flags, typed);
  const contenders = contendersFor(table, flags);
  terminal.note(notes);

  const isSmall = flags.folds === undefined && table.X.rows <= MOST_ROWS_TO_REPEAT;
  const repeats = flags.repeats ?? (isSmall ? 3 : 1);
  // R² is undefined on the one row that each fold of a tiny file tests.
  const isTiny = table.task === "regression" && (test?.X.rows ?? table.X.rows / folds) < 2;
  const metric = flags.metric ?? (isTiny ? "meanSquaredError" : undefined);
  const named =
    flags.positive === undefined ? undefined : findClass("--positive", flags.positive, table);
  const outcome = await contest(terminal, entrants, table, {
    ...(test
      ? { test: { X: test.X, y: test.y, sampleWeight: test.sampleWeight } }
      : { folds: asUsage(() => kFold({ count: folds, repeats })) }),
    metric,
    positive: named,
    combiners: contenders,
    sampleWeight: table.sampleWeight,
    seed,
    workers,
  });
  const classes = table.task === "regression" ? [] : sortedLabels(table.y);
  const positive = named ?? (classes.length === 2 ? classes[1] : undefined);
  return {
    ...outcome,
    table,
    classes,
    positive: ABOUT_A_CLASS.includes(metric) ? positive : undefined,
    contenders,
    path,
    test: test && { path: flags.test as string, rows: test.X.rows },
    repeats,
  };
}

export async function compare(
  terminal: Terminal,
  path: string,
  flags: CompareFlags,
  typed: readonly TypedFlag[],
): Promise<void> {
  checkOutput("--report", flags.report, [path, flags.test]);
  const findings = await find(terminal, path, flags, typed);
  const { comparison, failures, table } = findings;
  const data = summarize(table);
  if (flags.report !== undefined) {
    const { comparisonReport } = await import("./report.ts");
    await writeOutput(flags.report, comparisonReport(findings, terminal.notes));
  }
  if (flags.json) {
    const withCommand = (entry: ComparisonEntry): object => ({
      ...entry,
      command: trainCommand(entry, findings),
    });
    const entries = comparison.entries.map(withCommand);
    const recommended = withCommand(adviceOf(findings).recommended);
    await terminal.writeJson({ data, ...comparison, entries, recommended, failures });
  } else {
    // Whoever came through npm or npx has no treemoot on their PATH.
    const launcher = process.env.npm_command ? "npx " : "";
    await print(terminal, [describeData(path, data), ...summaryBlocks(findings, launcher)]);
  }
  if (flags.report !== undefined) terminal.tell(`Wrote the report to ${flags.report}.`);
}
