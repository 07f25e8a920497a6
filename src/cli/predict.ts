import type { ConformalModel } from "../calibration/index.ts";
import { toNestedRows } from "../core/arrays.ts";
import { Rows } from "../core/data/rows.ts";
import type { Model } from "../core/model.ts";
import { readUnlabelled } from "./data-files.ts";
import { UsageError } from "./messages.ts";
import { loadModel } from "./model-file.ts";
import { givesIntervals } from "./model-summary.ts";
import { checkOutput } from "./output-file.ts";
import { type PerRowFlags, targetWriter, writePerRow } from "./per-row.ts";
import { distinctNames } from "./row-output.ts";
import type { Terminal } from "./terminal.ts";

interface PredictFlags extends PerRowFlags {
  readonly proba?: boolean;
  readonly interval?: number;
}

export async function predict(
  terminal: Terminal,
  modelPath: string,
  path: string,
  flags: PredictFlags,
): Promise<void> {
  const { proba, interval: coverage, ignore } = flags;
  checkOutput("--out", flags.out, [modelPath, path]);
  const { model, layout } = loadModel(modelPath);
  if (proba && model.task === "regression") {
    throw new UsageError("--proba needs a classifier, but this model predicts a quantity.");
  }
  const conformal = coverage === undefined ? undefined : withIntervals(model, coverage);
  const inputs = await readUnlabelled(terminal, path, flags, { like: layout, ignore });
  const write = targetWriter(layout);
  const classNames = proba ? model.classes.map((label) => `p_${label}`) : [];
  await writePerRow(terminal, inputs, flags, {
    header: ["prediction", ...distinctNames(classNames, []), ...(conformal ? ["low", "high"] : [])],
    blockSize: model.blockSize,
    cellsFor(block) {
      const scores = model.score(Rows.from(block));
      const extras = proba
        ? toNestedRows(scores.values, model.width)
        : conformal
            ?.predictInterval(block, { coverage })
            .map(({ low, high }) => [write(low), write(high)]);
      return model
        .appendPredictions(scores)
        .map((prediction, row) => [write(prediction), ...(extras?.[row] ?? [])]);
    },
  });
}

function withIntervals(model: Model, coverage: number): ConformalModel {
  if (!givesIntervals(model))
    throw new UsageError(
      "--interval needs a model of a quantity that was trained with --intervals.",
    );
  const most = model.margins.coverages.at(-1) ?? 0;
  if (coverage <= most) return model;
  throw new UsageError(
    `--interval can be at most ${Math.floor(1e4 * most) / 1e4} for this model. More coverage needs more training rows.`,
  );
}
