import { readFileSync } from "node:fs";
import { split } from "shlex";
import { describe, expect, test } from "vitest";
import { friedman1, twonorm, waveform } from "../../src/datasets/index.ts";
import * as lib from "../../src/index.ts";
import { json, toCsv, treemoot, workspace } from "./helpers.ts";

const { folder, path, file, amounts } = workspace();

/** A training and a test file of `draw`, with its targets renamed by `rename`. */
function pair(name, draw, rename: (label, row) => unknown = (label) => label) {
  const [train, held] = [1, 2].map((seed) => draw({ rows: 120, seed }));
  const [first, second] = [train, held].map(({ X, y }, at) => {
    const header = [...X[0].map((_, column) => `x ${column}`), "y"];
    const rows = X.map((row, index) => [...row, rename(y[index], index)]);
    return file(`${name} ${at}.csv`, toCsv([header, ...rows]));
  });
  return { train, held, args: ["compare", first, "--test", second] };
}
const waves = pair("waves", waveform);
const rare = pair("it's rare", waveform, (label, row) =>
  label === 0 && row % 2 ? '"yes, $5"' : "no",
);
const pairs = pair("pairs", twonorm);
const hills = pair("hills", friedman1);

describe("the table", () => {
  test("scores each model under each rule, and a baseline", async () => {
    const { train, held, args } = waves;
    const { entries } = await json(...args, "--trees", "10");
    const forest = lib
      .randomForestClassifier({ nEstimators: 10, leafSmoothing: 1 })
      .fit(train.X, train.y);
    const soft = entries.filter(({ ensemble }) => ensemble === "Forest-RI (soft)");
    expect(soft.map(({ combiner }) => combiner).join()).toBe(
      "majority,sumThreshold,average,product,min,max,median",
    );
    for (const { combiner, mean } of soft) {
      const rule =
        combiner === "sumThreshold" ? lib.tuneThresholds(forest, train.X, train.y) : combiner;
      expect(mean).toBeCloseTo(lib.accuracy(held.y, forest.withCombiner(rule).predict(held.X)), 12);
    }
    expect(entries.filter(({ ensemble }) => ensemble === "Gradient boosting")).toHaveLength(1);
    const count = (labels, label) => labels.filter((one) => one === label).length;
    const [commonest] = [0, 1, 2].sort((a, b) => count(train.y, b) - count(train.y, a));
    expect(entries.at(-1)).toMatchObject({
      ensemble: "Baseline",
      mean: count(held.y, commonest) / 120,
    });
  });

  test("shows rules that must coincide once, with the reason", async () => {
    const { out } = await treemoot([...pairs.args, "--trees", "11"]);
    expect(out).toMatch(/Forest-RI +\S+% *↓? +\S+% *↓? += += += +=/);
    expect(out).not.toMatch(/ max +median/);
    expect(out.replaceAll("\n", " ")).toMatch(
      /In Forest-RI each member is certain.*min and max decide alike/,
    );
  });

  test("does so too where equal rows of different classes leave a mixed leaf", async () => {
    const [, train, , held] = pairs.args;
    const twins = ["0", "1"].map((label) => `${"9,".repeat(20)}${label}\n`).join("");
    const mixed = file("mixed.csv", readFileSync(train, "utf8") + twins.repeat(3));
    const args = ["compare", mixed, "--test", held, "--model", "forest", "--trees", "11"];
    expect((await json(...args)).ensembles[0].membersAreCertain).toBe(false);
    expect((await treemoot(args)).out).toMatch(/marked\s=/);
  });

  test("recommends the plainest of a tie, in whatever order the models come", async () => {
    const steps = (shift) =>
      toCsv([
        ["x", "y"],
        ...[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap((x) => [
          [x + shift, "low"],
          [x + shift + 50, "high"],
        ]),
      ]);
    const args = ["compare", file("steps.csv", steps(0)), "--test", file("more.csv", steps(0.5))];
    const { out } = await treemoot([...args, "--models", "bagging,forest,tree"]);
    expect(out).toMatch(/Tied for best: Tree, Forest-RI with majority[^]*Recommended: Tree, 100/);
  });

  test("says when nothing beats the baseline", async () => {
    const noise = pair("noise", twonorm, (_, row) => (row % 3 ? "a" : "b"));
    const { out } = await treemoot([...noise.args, "--trees", "10"]);
    expect(out).toContain("Nothing beats the baseline, 66.7%");
    expect(out).not.toContain("Recommended");
  });
});

describe("the train command", () => {
  test.each([
    [
      "three classes",
      waves,
      ["--models", "forest,adaboost", "--trees", "6", "--max-depth", "3", "--seed", "4"],
    ],
    [
      "awkward names",
      rare,
      [
        "--models",
        "forest,tree",
        "--trees",
        "8",
        "--ignore",
        "x 1",
        "--class-weight",
        '{"no":0.5}',
      ],
    ],
    [
      "a stack",
      pairs,
      [
        "--model",
        "stacking",
        "--set",
        "estimators=extra-trees,naive-bayes",
        "--set",
        "estimators.0.nEstimators=3",
        "--set",
        "folds=2",
      ],
    ],
    [
      "a given threshold",
      pairs,
      [
        "--model",
        "bagging",
        "--trees",
        "4",
        "--threshold",
        "1=0.3",
        "--metric",
        "f1",
        "--positive",
        "0",
      ],
    ],
    [
      "a regression",
      hills,
      ["--trees", "4", "--min-samples-leaf", "3", "--models", "tree,adaboost,gradient-boosting"],
    ],
  ])("gives each entry's score: %s", async (_, { args }, flags) => {
    const rules = args === hills.args ? [] : ["--combiners", "majority,sumThreshold,product"];
    const { entries } = await json(...args, ...flags, ...rules);
    for (const { command, mean } of entries.slice(0, -1)) {
      const { score } = await json(...split(command).slice(1), "--no-importance");
      expect(score.value, command).toBeCloseTo(mean, 10);
    }
  });
});

describe("flags", () => {
  test("reach the models that take them, and the output names the rest", async () => {
    const { err } = await treemoot([
      ...waves.args,
      "--models",
      "tree,knn",
      "--criterion",
      "entropy",
    ]);
    expect(err).toContain("--criterion does not apply to Nearest neighbours.");
  });

  test.each([
    [["--models", "tree", "--learning-rate", "0.5"], "--learning-rate applies to none"],
    [["--set", "maxDeph=3"], "--set maxDeph applies to none"],
    [["--min-samples-leaf", "0"], "--min-samples-leaf must be"],
    [["--set", "combiner=min"], "Use --combiner"],
    [["--combiners", "sum"], '"sum"'],
    [
      ["--combiners", "sumThreshold", "--metric", "logLoss"],
      "sumThreshold needs classes, and a --metric",
    ],
  ])("%j is refused", async (flags, message) => {
    expect(await treemoot([...waves.args, ...flags])).toMatchObject({
      code: 2,
      err: expect.stringContaining(message),
    });
  });
});

describe("the report", () => {
  const report = async (...args) => {
    await treemoot([...args, "--trees", "3", "--report", path("page.html")]);
    return readFileSync(path("page.html"), "utf8");
  };

  test("carries the warnings, and names no best model for one class", async () => {
    const page = await report(...pair("same", twonorm, () => "a").args);
    expect(page).toMatch(/there is nothing to learn[^]*Nothing beats the baseline/);
    expect(page).not.toMatch(/Best:|Recommended:/);
  });

  test("names the test file and the positive class, but no folder", async () => {
    const page = await report(...pairs.args, "--metric", "f1", "--positive", "0");
    expect(page).toContain("Test F1 for 0 on 120 rows of pairs 1.csv");
    expect(page).not.toContain(folder);
  });

  test("groups the digits of large errors", async () => {
    const page = await report(
      ...pair("prices", friedman1, (y) => 1000 * y).args,
      "--metric",
      "meanSquaredError",
    );
    expect(page).toMatch(/>\d\d,\d\d0,000↓</);
  });
});

test("cross-validates a regression, and writes a report in which users' text stays text", async () => {
  const odd = file("odd.csv", readFileSync(amounts, "utf8").replace("a,", "<script>a,"));
  const { out } = await treemoot(["compare", odd, "--trees", "5", "--report", path("report.html")]);
  expect(out).toMatch(/R² in 3 × 5-fold cross-validation[^]*Forest-RC +0\.\d{3}[^]*Recommended: /);
  const page = readFileSync(path("report.html"), "utf8");
  expect(page).toContain("<svg");
  expect(page).toContain("&#60;script&#62;a");
  expect(page).not.toContain("<script>a");
});

test("boosts stumps for two classes, as deep trees fit a small file in one round", async () => {
  const [train, held] = [twonorm({ rows: 60 }), twonorm({ rows: 200, seed: 1 })];
  const [trainFile, heldFile] = [train, held].map(({ X, y }, at) =>
    file(`twonorm${at}.csv`, toCsv(X.map((row, index) => [...row, y[index]]))),
  );
  const flags = ["--test", heldFile, "--models", "adaboost", "--combiners", "majority"];
  const boosted = lib.adaBoostClassifier().fit(train.X, train.y);
  expect((await json("compare", trainFile, ...flags)).best.mean).toBeCloseTo(
    lib.accuracy(held.y, boosted.predict(held.X)),
    12,
  );
});

test("scores F1 for the class that --positive names", async () => {
  const small = file("small.csv", "x,y\n1,fraud\n9,ok\n");
  const held = file("f1.csv", "x,y\n1,fraud\n1,ok\n9,ok\n9,ok\n");
  const args = ["compare", small, "--test", held, "--models", "tree", "--metric", "f1"];
  expect((await json(...args)).best.mean).toBeCloseTo(4 / 5, 12);
  expect((await json(...args, "--positive", "fraud")).best.mean).toBeCloseTo(2 / 3, 12);
});

test("reports an AdaBoost that is no better than chance, and shows the rest", async () => {
  const xor = file("xor.csv", `a,b,y\n${"0,0,n\n0,1,y\n1,0,y\n1,1,n\n".repeat(3)}`);
  const fresh = file("fresh-xor.csv", "a,b,y\n0,2,y\n2,2,n\n");
  const args = ["compare", xor, "--test", fresh, "--max-depth", "1", "--trees", "3"];
  const { code, out } = await treemoot(args);
  expect(code).toBe(0);
  expect(out).toMatch(/Forest-RC[^]*Left out AdaBoost: the first member[^]*Raise\s+--max-depth/);
  expect((await json(...args)).failures).toHaveLength(1);
  expect((await treemoot([...args, "--models", "adaboost"])).code).toBe(1);
});

test.each(["x,y\n1,a\n2,b\n3,a\n", "x,y\n1,a\n2,a\n3,a\n", "x,y\n1,0.5\n2,1.5\n3,4.5\n"])(
  "copes with %j",
  async (text) => {
    const result = await treemoot(["compare", file("tiny.csv", text), "--trees", "5"]);
    expect(result).toMatchObject({ code: 0, out: expect.not.stringContaining("NaN") });
  },
);
