import { range } from "../core/arrays.ts";
import { type Matrix, toSource } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { show } from "../core/errors.ts";
import { Random, shuffleItems } from "../core/random.ts";
import { type ShapValues, shapValues } from "../explain/index.ts";
import { findClass } from "./classes.ts";
import { readUnlabelled } from "./data-files.ts";
import { loadModel } from "./model-file.ts";
import { checkOutput } from "./output-file.ts";
import { type PerRowFlags, targetWriter, writePerRow } from "./per-row.ts";
import type { Terminal } from "./terminal.ts";

interface ExplainFlags extends PerRowFlags {
  readonly top: number;
  readonly class?: string;
  readonly seed?: number;
}

const BLOCK_ROWS = 1024;
/** An estimate compares each row with some of the file's, if there are enough to be typical. */
const BACKGROUND_ROWS = { least: 10, most: 100 };
const SCALES: Record<ShapValues["scale"], string> = {
  prediction: "the prediction",
  probability: "the probability of",
  logOdds: "the log odds of",
  log: "the log score of",
};

export async function explain(
  terminal: Terminal,
  modelPath: string,
  path: string,
  flags: ExplainFlags,
): Promise<void> {
  const { ignore, seed = 0 } = flags;
  checkOutput("--out", flags.out, [modelPath, path]);
  const { model, layout } = loadModel(modelPath);
  const { task, classes } = model;
  const chosen =
    flags.class === undefined ? undefined : findClass("--class", flags.class, { task, y: classes });
  const inputs = await readUnlabelled(terminal, path, flags, { like: layout, ignore });
  const pick = (X: Matrix, rows: ArrayLike<number>): Matrix =>
    toSource(X).pick(Int32Array.from(rows)) as Matrix;
  const shuffled = shuffleItems(range(inputs.X.rows), new Random(seed));
  const background =
    shuffled.length < BACKGROUND_ROWS.least
      ? undefined
      : pick(inputs.X, shuffled.subarray(0, BACKGROUND_ROWS.most));

  const { scale, exact } = shapValues(model, pick(inputs.X, [0]), {
    label: classes[0],
    permutations: 2,
  });
  const subject = chosen === undefined ? "the predicted class" : show(chosen);
  const amount = scale === "log" ? "the natural log of the prediction" : SCALES.prediction;
  const output = task === "regression" ? amount : `${SCALES[scale]} ${subject}`;
  terminal.note([
    `In each row, base, the effects and others add up to ${output}.`,
    ...(exact
      ? []
      : [
          "This model is no plain sum of trees, so the effects are estimated by sampling, which takes longer.",
        ]),
  ]);

  const top = Math.min(flags.top, inputs.X.columns);
  const write = targetWriter(layout);
  const reasons = Array.from(range(top), (at) =>
    ["reason", "value", "effect"].map((part) => `${part}_${at + 1}`),
  );
  await writePerRow(terminal, inputs, flags, {
    header: ["prediction", "base", ...reasons.flat(), "others"],
    blockSize: exact ? BLOCK_ROWS : BACKGROUND_ROWS.most,
    cellsFor(block) {
      const predictions = model.predict(block);
      const labels = predictions.map((prediction) =>
        task === "regression" ? undefined : (chosen ?? prediction),
      );
      const lines: (Label | null)[][] = [];
      for (const label of new Set(labels)) {
        const rows = range(block.rows).filter((row) => labels[row] === label);
        const result = shapValues(model, pick(block, rows), { label, background, seed });
        rows.forEach(
          (row, at) => (lines[row] = [write(predictions[row]), ...reasonsOf(result, at, top)]),
        );
      }
      return lines;
    },
  });
}

/** The base, the `top` columns that move a row's output most, and what the others add. */
function reasonsOf(
  { base, values, columns, inputs }: ShapValues,
  row: number,
  top: number,
): (Label | null)[] {
  const effects = values[row];
  const order = [...effects.keys()].sort((a, b) => Math.abs(effects[b]) - Math.abs(effects[a]));
  return [
    base,
    ...order
      .slice(0, top)
      .flatMap((column) =>
        effects[column] === 0
          ? [null, null, 0]
          : [columns[column], inputs[row][column], effects[column]],
      ),
    order.slice(top).reduce((sum, column) => sum + effects[column], 0),
  ];
}
