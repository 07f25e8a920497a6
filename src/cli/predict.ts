import { toNestedRows } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import type { Model } from "../core/model.ts";
import { Rows } from "../core/data/rows.ts";
import { ColumnFinder } from "../io/formats/grid.ts";
import type { InputsWithText } from "../io/index.ts";
import { readUnlabelled } from "./data-files.ts";
import type { FormatFlags } from "./flags.ts";
import { asUsage, IN_FLAGS, UsageError } from "./messages.ts";
import { loadModel } from "./model-file.ts";
import { checkOutput } from "./output-file.ts";
import { distinctNames, type OutputFlags, writeRows } from "./row-output.ts";
import type { Terminal } from "./terminal.ts";

interface PredictFlags extends FormatFlags, OutputFlags {
  readonly proba?: boolean;
  readonly copy?: string[];
  readonly ignore?: string[];
}

export async function predict(
  terminal: Terminal,
  modelPath: string,
  path: string,
  flags: PredictFlags,
): Promise<void> {
  const { proba, copy = [], ignore } = flags;
  checkOutput("--out", flags.out, [modelPath, path]);
  const { model, layout } = loadModel(modelPath);
  if (proba && model.task === "regression") {
    throw new UsageError("--proba needs a classifier, but this model predicts a quantity.");
  }
  const inputs = await readUnlabelled(terminal, path, flags, { like: layout, ignore });
  const finder = new ColumnFinder(inputs.header, IN_FLAGS);
  const copied = copy.map((name) => inputs.header[asUsage(() => finder.require("copy", name))]);
  const ours = [
    "prediction",
    ...(proba
      ? distinctNames(
          model.classes.map((label) => `p_${label}`),
          [],
        )
      : []),
  ];
  const dateTarget = layout.columns.some(({ role, type }) => role === "target" && type === "date");
  const header = [...distinctNames(copied, ours), ...ours];
  await writeRows(terminal, flags, header, predictions(model, inputs, flags, dateTarget));
}

/** The output's rows, one block at a time. */
function* predictions(
  model: Model,
  inputs: InputsWithText,
  { proba, copy, json }: PredictFlags,
  predictsDates = false,
): Generator<Label[][]> {
  const rows = Rows.from(inputs.X);
  const copied = copy && inputs.cellsAt(Array.from(rows.indices), copy);
  for (let start = 0; start < rows.count; start += model.blockSize) {
    const scores = model.score(rows.slice(start, Math.min(start + model.blockSize, rows.count)));
    const probabilities = proba ? toNestedRows(scores.values, model.width) : undefined;
    const block: Label[][] = [];
    model.appendPredictions(scores).forEach((prediction, row) => {
      // An empty line for each skipped row lets the output be pasted beside the file.
      const skipped = json ? 0 : (inputs.skippedAbove.get(inputs.lines[start + row]) ?? 0);
      for (let gap = 0; gap < skipped; gap++) block.push([]);
      block.push([
        ...(copied?.[start + row] ?? []),
        predictsDates ? new Date(prediction as number).toISOString() : prediction,
        ...(probabilities?.[row] ?? []),
      ]);
    });
    yield block;
  }
}
