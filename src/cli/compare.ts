import { basename } from "node:path";
import { TreemootError } from "../core/errors.ts";
import { checkValue, oneOf } from "../core/options.ts";
import { type CompareOptions, comparing } from "../evaluation/compare-combiners.ts";
import { type Comparison, kFold } from "../evaluation/index.ts";
import type { Table } from "../io/index.ts";
import { Pacer } from "../parallel/pacer.ts";
import { findClass } from "./classes.ts";
import { comparisonBlocks, type Entrant } from "./comparison-table.ts";
import { describeData, readTest, readTraining, summarize } from "./data-files.ts";
import { print } from "./document.ts";
import { DEFAULT_FOLDS, type ModelFlags, type RunFlags, type TableFlags } from "./flags.ts";
import { makeLearner } from "./learners.ts";
import { asUsage, flagOf, inFlagTerms, UsageError } from "./messages.ts";
import { findModel, type ModelChoice } from "./models.ts";
import { checkOutput, writeOutput } from "./output-file.ts";
import { withProgress } from "./progress.ts";
import type { Terminal } from "./terminal.ts";

interface CompareFlags extends TableFlags, RunFlags, Pick<ModelFlags, "nEstimators" | "maxDepth"> {
  readonly test?: string;
  readonly folds?: number;
  readonly repeats?: number;
  readonly metric?: CompareOptions["metric"];
  readonly positive?: string;
  readonly report?: string;
  readonly models?: string[];
  readonly combiners?: string[];
}

const LINEUP = ["tree", "bagging", "forest", "forest-rc", "adaboost"];
const COMBINERS = ["majority", "average", "mean", "product", "min", "max", "median", "tuned"];

function enter(choice: ModelChoice, table: Table, flags: CompareFlags): Entrant {
  const hasRounds = choice.isEnsemble && choice.defaults?.(table).estimators === undefined;
  const own = {
    nEstimators: hasRounds ? flags.nEstimators : undefined,
    maxDepth: hasRounds || choice.name === "tree" ? flags.maxDepth : undefined,
    seed: flags.seed,
  };
  const given = Object.entries({ model: choice.name, ...own }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    title: choice.title,
    trainFlags: given.map(([name, value]) => `${flagOf(name)} ${value}`).join(" "),
    learner: makeLearner(choice, table, own),
  };
}

/** Compares `entrants`. An AdaBoost that finds nothing to boost is a result, so the rest go on. */
async function contest(
  terminal: Terminal,
  entrants: readonly Entrant[],
  table: Table,
  options: CompareOptions,
): Promise<{ comparison: Comparison; entrants: readonly Entrant[]; failures: string[] }> {
  const learners = Object.fromEntries(entrants.map(({ title, learner }) => [title, learner]));
  try {
    const comparison = await withProgress(terminal, "Comparing", (onProgress) =>
      new Pacer(undefined, onProgress).run(comparing(learners, table.X, table.y, options)),
    );
    return { comparison, entrants, failures: [] };
  } catch (error) {
    const rest = entrants.filter(({ learner }) => learner.name !== "adaBoostClassifier");
    const isTooWeak = error instanceof TreemootError && error.code === "tooWeak";
    if (!isTooWeak || rest.length === 0) throw error;
    const failures = [`Left out ${inFlagTerms(error)}`];
    return { ...(await contest(terminal, rest, table, options)), failures };
  }
}

export async function compare(
  terminal: Terminal,
  path: string,
  flags: CompareFlags,
): Promise<void> {
  const { combiners, seed, positive, models = LINEUP } = flags;
  if (models.length === 0 || combiners?.length === 0)
    throw new UsageError("--models and --combiners need at least one name.");
  const choices = models.map((name) => findModel("--models", name));
  for (const name of combiners ?? [])
    asUsage(() => checkValue("Each of --combiners", name, oneOf(COMBINERS)));
  checkOutput("--report", flags.report, [path, flags.test]);
  if (flags.workers !== undefined && flags.workers > 1)
    terminal.tell(
      "note: compare fits on one thread whatever --workers says, so that fit times compare.",
    );
  const table = await readTraining(terminal, path, flags);
  const test = await readTest(terminal, flags, table);
  const lineup = choices
    .filter(({ name }, at) => choices.findIndex((other) => other.name === name) === at)
    .map((choice) => enter(choice, table, flags));

  // R² is undefined on the one row that each fold of a tiny file tests.
  const testRows = test?.X.rows ?? table.X.rows / (flags.folds ?? DEFAULT_FOLDS);
  const isTiny = table.task === "regression" && testRows < 2;
  const metric = flags.metric ?? (isTiny ? "meanSquaredError" : undefined);
  const protocol = test
    ? { test: { X: test.X, y: test.y, sampleWeight: test.sampleWeight } }
    : {
        folds: asUsage(() =>
          kFold({ count: flags.folds ?? DEFAULT_FOLDS, repeats: flags.repeats }),
        ),
      };
  const options = {
    ...protocol,
    metric,
    positive: positive === undefined ? undefined : findClass("--positive", positive, table),
    combiners,
    seed,
    sampleWeight: table.sampleWeight,
  } as CompareOptions;
  const outcome = await contest(terminal, lineup, table, options);
  const { comparison, failures } = outcome;

  const data = summarize(table);
  const findings = { ...outcome, testRows: test?.X.rows, repeats: flags.repeats ?? 1 };
  if (flags.report !== undefined) {
    const { comparisonReport } = await import("./report.ts");
    await writeOutput(flags.report, comparisonReport(basename(path), table, findings));
  }
  if (flags.json) await terminal.writeJson({ data, ...comparison, failures });
  else await print(terminal, [describeData(path, data), ...comparisonBlocks(findings)]);
  if (flags.report !== undefined) terminal.tell(`Wrote the report to ${flags.report}.`);
}
