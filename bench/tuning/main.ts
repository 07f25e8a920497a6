// Prints what `tune` gains on unseen rows, and what it costs, as Markdown.
// Usage: npm run bench:tuning -- --data DIR [--rows N] [--learners Tree Forest]
import { Command, Option } from "commander";
import * as moot from "treemoot";
import { type Labelled, sliceSet } from "../data/load.ts";
import { loadTabular, TABULAR } from "../data/tabular.ts";
import { countFrom } from "../shared/arguments.ts";
import { geometricMean } from "../shared/statistics.ts";
import { printTable } from "../shared/table.ts";

const LEARNERS: Record<string, Record<moot.Task, moot.Learner>> = {
  Tree: { classification: moot.decisionTreeClassifier(), regression: moot.decisionTreeRegressor() },
  Neighbours: {
    classification: moot.kNeighborsClassifier(),
    regression: moot.kNeighborsRegressor(),
  },
  Linear: { classification: moot.logisticRegression(), regression: moot.ridgeRegression() },
  AdaBoost: { classification: moot.adaBoostClassifier(), regression: moot.adaBoostRegressor() },
  Boosting: {
    classification: moot.gradientBoostingClassifier(),
    regression: moot.gradientBoostingRegressor(),
  },
  Forest: {
    classification: moot.randomForestClassifier(),
    regression: moot.randomForestRegressor(),
  },
};

const { data, rows, learners } = new Command()
  .requiredOption("--data <dir>", "the folder that holds tabular/")
  .option("--rows <n>", "the most rows to tune and train on", countFrom(20), 2000)
  .addOption(
    new Option("--learners <names...>")
      .choices(Object.keys(LEARNERS))
      .default(Object.keys(LEARNERS)),
  )
  .parse()
  .opts<{ data: string; rows: number; learners: string[] }>();

/** Log loss, or for regression the root mean squared error. */
function lossOf(model: moot.Model, { X, y }: Labelled): number {
  return model.task === "regression"
    ? Math.sqrt(moot.meanSquaredError(y as number[], model.predict(X) as number[]))
    : moot.logLoss(y, model.predictProba(X), { classes: model.classes });
}

async function processorTime<Result>(work: () => Result): Promise<[Awaited<Result>, number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

async function measure(
  learner: moot.Learner,
  table: string,
): Promise<Record<"ratio" | "seconds" | "cost", number>> {
  const { train, test } = loadTabular(data, table);
  const { X, y } = sliceSet(train, 0, Math.min(rows, train.y.length));
  const metric = learner.task === "regression" ? "meanSquaredError" : "logLoss";
  const [tuned, seconds] = await processorTime(() =>
    moot.tune(learner, X, y, { metric, workers: 0 }),
  );
  const [, once] = await processorTime(() => moot.crossValidate(learner, X, y, { metric }));
  const [before, after] = [learner, tuned.learner].map((one) =>
    lossOf(one.fit(X, y as number[]), test),
  );
  const ratio = after / before;
  console.error(learner.name, table, ratio.toFixed(3), JSON.stringify(tuned.best.settings));
  return { ratio, seconds, cost: seconds / once };
}

const lines = [["Learner", "Task", "Loss", "Best", "Worst", "Seconds", "Cross-validations"]];
for (const name of learners) {
  for (const task of ["classification", "regression"] as const) {
    const results = [];
    for (const table of TABULAR[task]) results.push(await measure(LEARNERS[name][task], table));
    const ratios = results.map(({ ratio }) => ratio);
    lines.push([
      name,
      task,
      ...[geometricMean(ratios), Math.min(...ratios), Math.max(...ratios)].map((ratio) =>
        ratio.toFixed(2),
      ),
      geometricMean(results.map(({ seconds }) => seconds)).toFixed(1),
      geometricMean(results.map(({ cost }) => cost)).toFixed(0),
    ]);
  }
}
await printTable("Test loss after tuning ÷ before, and the processor time of the search.", lines);
