// Prints the time of exact Shapley values against the shap package's, on one thread, as Markdown.
// Usage: npm run bench:shapley -- --data DIR --python PATH
// That Python needs shap, scikit-learn, lightgbm and xgboost.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as treemoot from "treemoot";
import { dataFolder, type Labelled } from "../data/load.ts";
import { loadTabular, TABULAR } from "../data/tabular.ts";
import { geometricMean } from "../shared/statistics.ts";
import { printTable } from "../shared/table.ts";

type Case = { table: string; trees: number; rowCount: number } & (
  { family: "forest"; maxDepth?: number } | { family: "boosting"; leaves: number }
);

interface Timing {
  readonly name: string;
  readonly seconds: number;
}

const CASES: Case[] = [
  { table: "telco", family: "forest", trees: 50, rowCount: 50 },
  { table: "spam", family: "forest", trees: 50, rowCount: 100 },
  { table: "california", family: "forest", trees: 10, rowCount: 50 },
  { table: "ames", family: "forest", trees: 50, maxDepth: 6, rowCount: 700 },
  { table: "magic", family: "boosting", trees: 100, leaves: 31, rowCount: 1000 },
  { table: "ames", family: "boosting", trees: 100, leaves: 31, rowCount: 700 },
  { table: "california", family: "boosting", trees: 50, leaves: 255, rowCount: 200 },
  { table: "telco", family: "boosting", trees: 300, leaves: 4, rowCount: 1700 },
];

/** Both sides read a category's code as a number. */
function toLists({ X: { data, rows, columns } }: Labelled): number[][] {
  return Array.from({ length: rows }, (_, row) =>
    Array.from(data.subarray(row * columns, (row + 1) * columns)),
  );
}

function fitOurs(
  one: Case,
  isRegression: boolean,
  maxFeatures: number,
  X: number[][],
  y: number[],
): treemoot.Model {
  const task = isRegression ? "Regressor" : "Classifier";
  const nEstimators = one.trees;
  const learner: treemoot.Learner =
    one.family === "forest"
      ? treemoot[`randomForest${task}`]({
          nEstimators,
          maxFeatures,
          maxDepth: one.maxDepth,
          minSamplesLeaf: 1,
        })
      : treemoot[`gradientBoosting${task}`]({
          nEstimators,
          maxLeafNodes: one.leaves,
          learningRate: 0.1,
          minSamplesLeaf: 20,
          sampleFraction: 1,
          maxFeatures: "all",
          earlyStopping: false,
        });
  return learner.fit(X, y);
}

function secondsOf(work: () => unknown): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const folder = dataFolder();
const { python } = parseArgs({ options: { python: { type: "string" } }, strict: false }).values;
if (!folder || typeof python !== "string") throw new Error("Pass --data DIR and --python PATH.");

const ratios: number[] = [];
const lines = CASES.map((one) => {
  const { train, test } = loadTabular(folder, one.table);
  const isRegression = TABULAR.regression.includes(one.table);
  const y = train.y.map((label) => (isRegression ? Number(label) : +(label === train.y[0])));
  const [X, rows] = [toLists(train), toLists(test).slice(0, one.rowCount)];
  const maxFeatures = Math.ceil(Math.sqrt(train.X.columns));
  const model = fitOurs(one, isRegression, maxFeatures, X, y);
  const ours = Math.min(
    ...[1, 2, 3, 4, 5].map(() => secondsOf(() => treemoot.shapValues(model, rows))),
  );
  const printed = execFileSync(python, [fileURLToPath(new URL("run_shap.py", import.meta.url))], {
    input: JSON.stringify({ ...one, isRegression, maxFeatures, X, y, rows }),
    env: { ...process.env, OMP_NUM_THREADS: "1" },
  });
  const peers = JSON.parse(printed.toString()) as Timing[];
  const best = peers.reduce((fastest, peer) => (peer.seconds < fastest.seconds ? peer : fastest));
  ratios.push(best.seconds / ours);
  const perRow = (seconds: number): string => ((1000 * seconds) / rows.length).toPrecision(2);
  const size =
    one.family === "boosting" ? `${one.leaves} leaves` : `depth ${one.maxDepth ?? "unlimited"}`;
  return [
    `${one.table}: ${one.family}, ${one.trees} trees, ${size}`,
    perRow(ours),
    peers.map(({ name, seconds }) => `${perRow(seconds)} ${name}`).join(", "),
    (best.seconds / ours).toFixed(1),
  ];
});
await printTable(
  "Processor milliseconds a row, the best of five runs. The ratio is to shap's fastest model.",
  [
    ["Model", "treemoot", "shap", "Ratio"],
    ...lines,
    ["Geometric mean", "", "", geometricMean(ratios).toFixed(1)],
  ],
);
