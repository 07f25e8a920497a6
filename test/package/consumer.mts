// A user's typed program, which the tests compile beside an installed copy of the package.
import {
  deserialize,
  fitAsync,
  randomForestClassifier,
  randomForestRegressor,
  readMetadata,
  serialize,
} from "treemoot";
import { readInputs, readTable, readTableAsync } from "treemoot/io";

export * as datasets from "treemoot/datasets";
export * as io from "treemoot/io";
export * as plot from "treemoot/plot";

const y: ("ham" | "spam")[] = ["ham", "spam"];
const forest = await fitAsync(randomForestClassifier(), [[0], [1]], y);
export const depth: number = forest.members[0].depth;

const loaded = deserialize(serialize(forest), { kind: "bagging", labels: ["ham", "spam"] });
export const labels: typeof y = loaded.take(1).predict([[0]]);
export const amounts: number[] = deserialize(serialize(forest), { labels: "number" }).predict([
  [0],
]);
// @ts-expect-error Without a check, the labels may be of any type.
export const unchecked: string[] = deserialize(serialize(forest)).predict([[0]]);

const table = readTable("train.csv", { task: "regression" });
const regressor = randomForestRegressor().fit(table.X, table.y);
export const truths: number[][] = [
  readTable("test.csv", { like: table.layout }).y,
  (await readTableAsync("test.parquet", { like: regressor })).y,
];
// @ts-expect-error With no task, the target may hold classes.
export const unknown: number[] = readTable("train.csv").y;
readInputs("new.csv", { like: readMetadata(serialize(regressor)).commandLine.layout });
