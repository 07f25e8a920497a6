/* global AbortController, console, process */
// A user's program, which the tests run beside an installed copy of the package.
import { deserialize, fitAsync, randomForestClassifier, serialize } from "treemoot";
import { loadSegment } from "treemoot/datasets";
import { readTableAsync } from "treemoot/io";
import { plotTree } from "treemoot/plot";

const { train, test } = loadSegment();
const forest = deserialize(serialize(randomForestClassifier().fit(train.X, train.y)));
const right = forest.predict(test.X).filter((label, row) => label === test.y[row]);

// This forest is large enough for workers. It is stopped when one of them sends a tree.
const controller = new AbortController();
process.on("worker", (worker) =>
  worker.on("message", ({ kind }) => kind === "trained" && controller.abort("a worker trained")),
);
const huge = randomForestClassifier({ nEstimators: 20_000 });
const options = { workers: 2, signal: controller.signal };
const outcome = await fitAsync(huge, train.X, train.y, options).then(
  () => "no worker trained",
  String,
);

const rows = [];
for (const name of ["loans.csv", "loans.xlsx", "loans-zstd.parquet"])
  rows.push((await readTableAsync(name)).X.rows);
const isDrawn = plotTree(forest.members[0]).toSvg().includes("<svg");

console.log(
  JSON.stringify({ isAccurate: right.length / test.y.length > 0.95, outcome, rows, isDrawn }),
);
