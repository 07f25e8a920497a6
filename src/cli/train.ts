import { resolve } from "node:path";
import { assess } from "./assessment.ts";
import { columnBlocks, describeData, readTest, readTraining, summarize } from "./data-files.ts";
import { print } from "./document.ts";
import type { TableFlags } from "./flags.ts";
import { formatAmount, formatSeconds } from "./format.ts";
import { importanceBlocks, importancesOf } from "./importances.ts";
import { UsageError } from "./messages.ts";
import { saveModel } from "./model-file.ts";
import { describeModel, summarizeModel } from "./model-summary.ts";
import { findModel, onlyTaskOf } from "./models.ts";
import { checkOutput, writeOutput } from "./output-file.ts";
import { makeProcedure, type ProcedureFlags, type Search } from "./procedure.ts";
import { scoreBlocks, scoreOf, type ScoringFlags, scoringOf } from "./scores.ts";
import type { Terminal } from "./terminal.ts";

interface TrainFlags extends TableFlags, ProcedureFlags, ScoringFlags {
  readonly report?: string;
  readonly out?: string;
  readonly test?: string;
  readonly folds?: number;
  readonly importance: boolean;
}

export async function train(terminal: Terminal, path: string, flags: TrainFlags): Promise<void> {
  const choice = findModel("--model", flags.model);
  checkOutput("--out", flags.out, [path, flags.test]);
  checkOutput("--report", flags.report, [path, flags.test]);
  if (flags.out && flags.report && resolve(flags.out) === resolve(flags.report))
    throw new UsageError("--out and --report name the same file.");
  const table = await readTraining(terminal, path, { task: onlyTaskOf(choice, flags), ...flags });
  const test = await readTest(terminal, flags, table);
  const scoring = scoringOf(flags, table);
  const procedure = makeProcedure(terminal, choice, table, flags, scoring);

  const { model, seconds, search } = await procedure.run(table.sampleWeight);
  const assessment = await assess(terminal, { procedure, model, table, test }, flags);
  const score = assessment && scoreOf(assessment, table, scoring);
  if (flags.out !== undefined) {
    await saveModel(flags.out, model, {
      model: choice.name,
      rows: table.X.rows,
      score:
        score && Number.isFinite(score.value)
          ? { metric: score.metric, value: score.value, method: score.method }
          : null,
    });
  }
  const importances =
    assessment && flags.importance ? importancesOf(terminal, assessment, scoring, flags.seed) : [];

  const data = summarize(table);
  const summary = summarizeModel(model);
  const description = [
    `${describeModel(choice.title, summary)}. Fitted in ${formatSeconds(seconds)}.`,
    ...(search ? [describeSearch(search)] : []),
  ];
  if (flags.report !== undefined) {
    const { trainingReport } = await import("./train-report.ts");
    const { positive } = scoring;
    const findings = { table, model, description, assessment, score, importances, positive };
    await writeOutput(flags.report, [trainingReport(path, findings)]);
  }
  if (flags.json) {
    const { columns, notes } = table;
    const fitted = { name: choice.name, ...summary, fitSeconds: seconds, file: flags.out };
    return terminal.writeJson({ data, columns, notes, model: fitted, search, score, importances });
  }
  await print(terminal, [
    describeData(path, data),
    ...columnBlocks(table.columns),
    ...description,
    ...(score ? [...scoreBlocks(score), ...importanceBlocks(importances, score.metric)] : []),
  ]);
  terminal.tell("");
  if (flags.report !== undefined) terminal.tell(`Wrote the report to ${flags.report}.`);
  terminal.tell(
    flags.out === undefined
      ? "To save the model, add --out FILE."
      : `Saved the model to ${flags.out}.`,
  );
}

function describeSearch({ trials, settings, seconds }: Search): string {
  const chosen = Object.entries(settings).map(
    ([option, value = "unset"]) =>
      `${option}=${typeof value === "object" ? JSON.stringify(value) : value}`,
  );
  const outcome = chosen.length > 0 ? `chose ${chosen.join(", ")}` : "kept the starting settings";
  return `Tuning took ${formatSeconds(seconds)} for ${formatAmount(trials, "trial")}, and ${outcome}. The score is from rows that its own search never saw.`;
}
