import { assess } from "./assessment.ts";
import { columnBlocks, describeData, readTest, readTraining, summarize } from "./data-files.ts";
import { print } from "./document.ts";
import { fitModel } from "./fit.ts";
import type { ModelFlags, RunFlags, TableFlags } from "./flags.ts";
import { formatSeconds } from "./format.ts";
import { importanceBlocks, importancesOf } from "./importances.ts";
import { makeLearner } from "./learners.ts";
import { saveModel } from "./model-file.ts";
import { describeModel, summarizeModel } from "./model-summary.ts";
import { findModel, onlyTaskOf } from "./models.ts";
import { checkOutput } from "./output-file.ts";
import { scoreBlocks, scoreOf } from "./scores.ts";
import type { Terminal } from "./terminal.ts";

interface TrainFlags extends TableFlags, ModelFlags, RunFlags {
  readonly out?: string;
  readonly test?: string;
  readonly folds?: number;
  readonly importance: boolean;
}

export async function train(terminal: Terminal, path: string, flags: TrainFlags): Promise<void> {
  const choice = findModel("--model", flags.model);
  checkOutput("--out", flags.out, [path, flags.test]);
  const table = await readTraining(terminal, path, { task: onlyTaskOf(choice), ...flags });
  const test = await readTest(terminal, flags, table);
  const learner = makeLearner(choice, table, flags);

  const { model, seconds } = await fitModel(terminal, learner, table, flags);
  const assessment = await assess(terminal, { learner, model, table, test }, flags);
  const score = assessment && scoreOf(assessment, table.task);
  if (flags.out !== undefined) {
    await saveModel(flags.out, model, {
      model: choice.name,
      rows: table.X.rows,
      score: score && { metric: score.metric, value: score.value, method: score.method },
    });
  }
  const importances =
    assessment && flags.importance ? importancesOf(terminal, assessment, flags.seed) : [];

  const data = summarize(table);
  const summary = summarizeModel(model);
  if (flags.json) {
    const { columns, notes } = table;
    const fitted = { name: choice.name, ...summary, fitSeconds: seconds, file: flags.out };
    return terminal.writeJson({ data, columns, notes, model: fitted, score, importances });
  }
  await print(terminal, [
    describeData(path, data),
    ...columnBlocks(table.columns),
    `${describeModel(choice.title, summary)}. Fitted in ${formatSeconds(seconds)}.`,
    ...(score ? [...scoreBlocks(score), ...importanceBlocks(importances, score.metric)] : []),
  ]);
  terminal.tell("");
  terminal.tell(
    flags.out === undefined
      ? "To save the model, add --out FILE."
      : `Saved the model to ${flags.out}.`,
  );
}
