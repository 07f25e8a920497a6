// Prints the test scores of ensembles × combiners as Markdown: a table for each metric.
// Usage: npm run bench:combiners -- [--data DIR]
import { friedman1, ringnorm, threenorm, waveform } from "treemoot/datasets";
import { dataFolder, sliceSet } from "../data/load.ts";
import { loadTabular, TABULAR } from "../data/tabular.ts";
import { mean } from "../shared/statistics.ts";
import { printTable } from "../shared/table.ts";
import { type Score, scoreClassifiers, scoreRegressors, type Split } from "./scores.ts";

/** Nearest neighbours are fitted over a dozen times a table, and take long on more. */
const MOST_TRAINING_ROWS = 5000;
const GENERATORS = { classification: { waveform, threenorm, ringnorm }, regression: { friedman1 } };

/** The real tables in `folder`, or without one, generated sets. */
function splitsOf(task: keyof typeof TABULAR, folder: string | undefined): [string, Split][] {
  if (folder === undefined) {
    return Object.entries(GENERATORS[task]).map(([name, draw]) => [
      name,
      { train: draw({ rows: 300, seed: 1 }), test: draw({ rows: 10_000, seed: 2 }) },
    ]);
  }
  return TABULAR[task].map((name) => {
    const { train, test } = loadTabular(folder, name);
    return [
      name,
      { train: sliceSet(train, 0, Math.min(train.y.length, MOST_TRAINING_ROWS)), test },
    ];
  });
}

async function report(splits: [string, Split][], score: (split: Split) => Score[]): Promise<void> {
  const columns = splits.map(([, split]) => score(split));
  for (const metric of Object.keys(columns[0][0].metrics)) {
    const digits = /accuracy/i.test(metric) ? 1 : 3;
    const rows = columns[0].map(({ ensemble, combiner }, row) => {
      const values = columns.map((scores) => scores[row].metrics[metric]);
      return [
        ensemble,
        combiner,
        ...[...values, mean(values)].map((value) => value.toFixed(digits)),
      ];
    });
    await printTable(`\n## ${metric}`, [
      ["Ensemble", "Combiner", ...splits.map(([name]) => name), "Mean"],
      ...rows,
    ]);
  }
}

const folder = dataFolder();
console.log(
  "# Combiner benchmark results\n\n[The README](README.md) has the method and the findings.",
);
await report(splitsOf("classification", folder), scoreClassifiers);
await report(splitsOf("regression", folder), scoreRegressors);
