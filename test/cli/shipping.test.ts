// Baselines, metrics, tuning, calibration, intervals, reports and explanations at the command line.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  crossValidate,
  decisionTreeClassifier,
  decisionTreeRegressor,
  deserialize,
  serialize,
  tune,
} from "../../src/index.ts";
import { readTable } from "../../src/io/index.ts";
import { json, toCsv, treemoot, workspace } from "./helpers.ts";

const { path, file, classes, amounts } = workspace();
const load = (name) => deserialize(readFileSync(path(name))) as any;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const tree = ["--model", "tree", "--no-importance"];

test("the baseline guesses training's commonest class or mean", async () => {
  const flat = (name, y) =>
    file(name, toCsv([["a", "y"], ...y.map((label) => [name.length, label])]));
  const skewed = flat("skewed", [..."pppq".repeat(5)]);
  const { out } = await treemoot(["train", skewed, ...tree]);
  expect(out).toContain('Baseline, always guessing "p": accuracy 75.0%, balanced accuracy 50.0%');
  expect(out).toContain("no better than guessing");

  const loss = await json("train", skewed, ...tree, "--metric", "logLoss");
  expect(loss.score.baseline.value).toBeCloseTo(-0.75 * Math.log(0.75) - 0.25 * Math.log(0.25), 12);

  const flags = ["--test", flat("later", [4.5, 6.5]), "--metric", "meanAbsoluteError"];
  const { score } = await json("train", flat("first one", [1.5, 3.5]), ...tree, ...flags);
  expect(score.baseline).toMatchObject({ guess: 2.5, value: 3 });
});

test("a metric agrees with the library's", async () => {
  const { X, y } = readTable(amounts, { task: "regression" });
  const { predictions } = crossValidate(decisionTreeRegressor(), X, y);
  const { score } = await json("train", amounts, ...tree, "--metric", "meanAbsoluteError");
  expect(score.value).toBeCloseTo(
    mean(y.map((truth, row) => Math.abs(truth - predictions[row]!))),
    9,
  );
});

test("--tune saves the search's winner, and leaves alone what a flag sets", async () => {
  const flags = [...tree, "--tune", "--trials", "6", "--folds", "2", "--out", path("tuned")];
  const { search, score } = await json("train", classes, ...flags);
  const { X, y } = readTable(classes);
  const { learner, best } = await tune(decisionTreeClassifier(), X, y, { trials: 6 });
  expect(search.settings).toEqual(JSON.parse(JSON.stringify(best.settings)));
  expect(load("tuned").predictProba(X)).toEqual(learner.fit(X, y).predictProba(X));
  expect(score.method).toBe("2-fold cross-validation");

  await json("train", classes, ...flags, "--max-depth", "1");
  expect(load("tuned").depth).toBe(1);
});

test("a tuned forest is not scored out of bag, on rows that the search saw", async () => {
  const flags = ["--trees", "5", "--tune", "--trials", "2", "--no-importance"];
  expect((await json("train", classes, ...flags)).score.method).toBe("5-fold cross-validation");
});

test("--calibrate mends a full tree's certainties", async () => {
  const { score } = await json(
    "train",
    classes,
    ...tree,
    "--calibrate",
    "--out",
    path("calibrated"),
  );
  expect(score.others.logLoss).toBeLessThan(score.uncalibrated.logLoss / 2);
  expect((await treemoot(["inspect", path("calibrated"), "--rules"])).code).toBe(0);
});

test("--intervals reach their coverage, and predict writes them", async () => {
  const { score } = await json(
    "train",
    amounts,
    ...tree,
    "--intervals",
    "--out",
    path("conformal"),
  );
  expect(Math.abs(score.intervals.coverage - 0.9)).toBeLessThan(0.08);
  const rows = await json("predict", path("conformal"), amounts, "--interval", "0.8");
  const expected = load("conformal").predictInterval(readTable(amounts).X, { coverage: 0.8 });
  expect(rows).toMatchObject(expected);
  const { code, err } = await treemoot([
    "predict",
    path("conformal"),
    amounts,
    "--interval",
    "0.9999",
  ]);
  expect([code, err]).toEqual([2, expect.stringContaining("at most")]);
});

test("--loss poisson reads counts as a quantity, and its reasons add up to their log", async () => {
  const rows = Array.from({ length: 90 }, (_, row) => [row % 7, ((row % 7) >> 1) + (row % 2)]);
  const counts = file("counts.csv", toCsv([["a", "claims"], ...rows]));
  const model = ["--model", "gradient-boosting", "--loss", "poisson", "--trees", "10"];
  await json("train", counts, ...model, "--test", counts, "--intervals", "--out", path("counts"));
  const { out, err } = await treemoot(["explain", path("counts"), counts, "--json"]);
  expect(err).toContain("add up to the natural log of the prediction.");
  for (const { prediction, base, effect_1 } of JSON.parse(out))
    expect(base + effect_1).toBeCloseTo(Math.log(prediction), 9);
});

test("explain gives the values worked out by hand for 8 × (a and b)", async () => {
  const X = [0, 1, 2, 3].map((bits) => ({ a: bits >> 1, b: bits & 1 }));
  const model = file("and", serialize(decisionTreeRegressor().fit(X, [0, 0, 0, 8])));
  const [row] = await json(
    "explain",
    model,
    file("ones.csv", "id,a,b\nr7,1,1"),
    "--top",
    "1",
    "--copy",
    "id",
  );
  const near = (value) => expect.closeTo(value, 9);
  expect(row).toMatchObject({
    id: "r7",
    prediction: 8,
    base: near(2),
    value_1: 1,
    effect_1: near(3),
    others: near(3),
  });
});

test.each(["forest", "logistic"])(
  "a %s's reasons add up to the predicted class's probability",
  async (name) => {
    await json("train", classes, "--model", name, "--no-importance", "--out", path(name));
    const few = file("few.csv", readFileSync(classes, "utf8").split("\n").slice(0, 13).join("\n"));
    const predicted = await json("predict", path(name), few, "--proba");
    const explained = await json("explain", path(name), few, "--top", "2");
    expect(explained).toHaveLength(12);
    explained.forEach(({ prediction, base, effect_1, effect_2, others }, row) => {
      expect(base + effect_1 + effect_2 + others).toBeCloseTo(predicted[row][`p_${prediction}`], 9);
      expect(Math.abs(effect_1)).toBeGreaterThanOrEqual(Math.abs(effect_2));
    });
  },
);

test.each([
  [classes, ["Confusion matrix", "Reliability"]],
  [amounts, ["Residuals"]],
])(
  "the report holds the scores and charts, and a name stays text: case %#",
  async (data, parts) => {
    const named = file("named.csv", readFileSync(data, "utf8").replace("a,", "<script>a,"));
    const { score } = await json("train", named, "--trees", "20", "--report", path("report.html"));
    const page = readFileSync(path("report.html"), "utf8");
    const shown =
      score.metric === "r2" ? score.value.toFixed(3) : `${(100 * score.value).toFixed(1)}%`;
    for (const part of [...parts, shown, "Baseline", "Importance", "Mean pr", "&lt;script&gt;a"])
      expect(page).toContain(part);
    expect(page).not.toContain("<script>a");
  },
);

test("the report says when a chart shows only some of a column's categories", async () => {
  const rows = Array.from({ length: 300 }, (_, row) => [`shop ${row % 30}`, (row % 30) + 0.5]);
  const shops = file("shops.csv", toCsv([["shop", "sales"], ...rows]));
  await json("train", shops, "--trees", "10", "--report", path("shops.html"));
  expect(readFileSync(path("shops.html"), "utf8")).toContain("shop (20 common values of 30)");
});

test.each([
  [[classes, "--intervals"], "needs a quantity"],
  [[amounts, "--calibrate"], "needs classes"],
  [[amounts, "--metric", "f1"], "--metric"],
  [[amounts, "--metric", "nothing"], "--metric"],
  [[amounts, "--trials", "3"], "needs --tune"],
  [[amounts, "--out", path("same"), "--report", path("same")], "same file"],
])("train refuses case %#", async (args, message) => {
  expect(await treemoot(["train", ...args])).toMatchObject({
    code: 2,
    err: expect.stringContaining(message),
  });
});
