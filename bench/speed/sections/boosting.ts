// Gradient boosting against the native libraries: at equal settings, and at each one's defaults.
import * as treemoot from "treemoot";
import type { Family, GradientBoostingOptions, Label, Learner } from "treemoot";
import { friedman1, type Sample } from "treemoot/datasets";
import { normal, Random } from "../../../src/core/random.ts";
import { loadTabular, TABULAR } from "../../data/tabular.ts";
import type { Bench } from "../bench.ts";
import { ask } from "../exchange.ts";
import { duration, megabytes } from "../format.ts";
import { asMatrix } from "../forms.ts";
import type { Measurement } from "../job.ts";
import { catboost, histogramBoosting, lightgbm, type Peer, xgboost } from "../peers.ts";
import { type Phase, secondsOf } from "../race.ts";
import type { Line, Section } from "../section.ts";
import { bestTime } from "../timing.ts";
import {
  asRows,
  clusters,
  describe,
  drawRow,
  split,
  twoClasses,
  type Workload,
} from "../workloads.ts";

/** Two classes that depend, with noise, on the first twenty cells that `draw` makes. */
function drawn(
  rows: number,
  columns: number,
  draw: (random: Random, column: number) => number,
): Sample {
  const random = new Random(5);
  const X = Array.from({ length: rows }, () => drawRow(columns, (column) => draw(random, column)));
  const y = X.map((row) => {
    const signal = row.slice(0, 20).reduce((sum, cell, at) => sum + Math.sin(cell * (at + 1)));
    return Number(signal + normal(random) > 0);
  });
  return { X, y };
}

/** Each table's training rows, a maker of that many and more, and its columns of categories. */
const TABLES: Record<string, [number, (rows: number) => Sample<Label>, number[]?]> = {
  small: [1000, (rows) => twoClasses(rows, 10)],
  medium: [5000, (rows) => twoClasses(rows, 40)],
  regression: [20_000, (rows) => friedman1({ rows, columns: 20 })],
  long: [200_000, (rows) => twoClasses(rows, 28)],
  longest: [1_000_000, (rows) => twoClasses(rows, 20)],
  wide: [1000, (rows) => twoClasses(rows, 2000)],
  "ten classes": [10_000, (rows) => clusters(rows, 20, 10, 30)],
  "two-valued": [30_000, (rows) => drawn(rows, 100, (random) => random.below(2))],
  "mostly zero": [
    30_000,
    (rows) => drawn(rows, 200, (random) => (random.below(20) ? 0 : normal(random))),
  ],
  categories: [
    30_000,
    (rows) =>
      drawn(rows, 20, (random, column) => (column < 10 ? random.below(20) : normal(random))),
    drawRow(10, (column) => column),
  ],
};

async function measure(
  bench: Bench,
  { task, train, test }: Workload,
  options: GradientBoostingOptions,
): Promise<Measurement & { bytes: number }> {
  const isRegression = task === "regression";
  const learner: Learner<Family> = (
    isRegression ? treemoot.gradientBoostingRegressor : treemoot.gradientBoostingClassifier
  )(options);
  const [X, fresh] = [asMatrix(train.X), asMatrix(test.X)];
  const fit = await bestTime(bench.timing, () => learner.fit(X, train.y));
  const model = fit.result;
  const predict = await bestTime(bench.timing, () =>
    isRegression ? model.predict(fresh) : model.predictProba(fresh),
  );
  const error = isRegression
    ? treemoot.rootMeanSquaredError(test.y as number[], model.predict(fresh) as number[])
    : treemoot.logLoss(test.y, model.predictProba(fresh), { classes: model.classes });
  return {
    fit: fit.seconds,
    predict: predict.seconds,
    error,
    bytes: treemoot.serialize(model).length,
  };
}

/** Runs each library once, and gives a line for each of `phases`. */
async function raceBoosters(
  bench: Bench,
  workload: Workload,
  options: GradientBoostingOptions,
  peers: Peer[],
  phases: Phase[],
): Promise<{ lines: Line[]; bytes: number; lossRatio: number }> {
  const ours = await measure(bench, workload, options);
  const order = {
    job: { learner: "gradientBoosting", categorical: options.categorical },
    timing: bench.timing,
  };
  const theirs = [];
  for (const peer of peers)
    theirs.push(
      await bench.withPeer(peer, (command) => ask<Measurement>(command, workload, order)),
    );
  const outcomes = [ours, ...theirs];
  const lines = phases.map((phase) => {
    const [own, ...others] = outcomes.map((outcome) => secondsOf(outcome, phase));
    const cells = outcomes.map((outcome, at) => [
      peers[at - 1]?.name ?? "treemoot",
      "absent" in outcome
        ? outcome.absent
        : `${duration(secondsOf(outcome, phase))} (${outcome.error.toPrecision(4)})`,
    ]);
    return {
      Data: describe(workload),
      "Speed-up": Math.min(...others) / own,
      ...Object.fromEntries(cells),
    };
  });
  return {
    lines,
    bytes: ours.bytes,
    lossRatio: "absent" in theirs[0] ? NaN : ours.error / theirs[0].error,
  };
}

export const boosting: Section = {
  name: "boosting",
  title: "Gradient boosting at equal settings",
  method:
    "100 leaf-wise rounds of 31 leaves at the rate 0.1, on 255 bins and one thread, binning included. " +
    "Every library gets a flat matrix. In brackets: the test log loss, or root mean squared error.",
  async *run(bench) {
    for (const [name, [rows, make, categorical = []]] of Object.entries(TABLES)) {
      const task = name === "regression" ? "regression" : "classification";
      const workload = split(name, task, make(rows + Math.min(2 * rows, 20_000)), rows);
      const options = { earlyStopping: false, categorical };
      const { lines } = await raceBoosters(
        bench,
        workload,
        options,
        [lightgbm, xgboost, histogramBoosting],
        ["fit", "predict"],
      );
      yield { Work: "Boosting fit", ...lines[0] };
      yield { Work: "Boosting batch prediction", ...lines[1] };
    }
  },
};

export const boostingDefaults: Section = {
  name: "boosting-defaults",
  title: "Gradient boosting's fit with no options",
  method:
    "Each library at its defaults, on one thread, on the real tables of `--data`. The first three " +
    "quarters of the rows train. In brackets: the test log loss, or root mean squared error.",
  async *run(bench) {
    const { data } = bench.settings;
    for (const task of data ? (["classification", "regression"] as const) : []) {
      for (const name of TABULAR[task]) {
        const { train, test } = loadTabular(data as string, name);
        const workload = {
          name,
          task,
          train: { X: asRows(train.X), y: train.y },
          test: { X: asRows(test.X), y: test.y },
        };
        const categorical = (train.X.categories ?? []).flatMap((levels, column) =>
          levels ? [column] : [],
        );
        const { lines, bytes, lossRatio } = await raceBoosters(
          bench,
          workload,
          { categorical },
          [catboost],
          ["fit"],
        );
        yield {
          ...lines[0],
          "Loss over CatBoost's": lossRatio.toFixed(3),
          "Saved model": megabytes(bytes),
        };
      }
    }
  },
};
