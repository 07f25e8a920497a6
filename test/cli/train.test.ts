import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Random } from "../../src/core/random.ts";
import * as lib from "../../src/index.ts";
import { json, toCsv, treemoot, workspace } from "./helpers.ts";

const { path, file, X, labels, classes, amounts } = workspace();

async function trained(data, flags) {
  await json(
    "train",
    data,
    "--no-importance",
    "--folds",
    "2",
    "--out",
    path("m"),
    ...flags.split(" "),
  );
  return lib.deserialize(readFileSync(path("m")));
}

describe("the saved model is the library's, fitted to all rows", () => {
  const tree = lib.decisionTreeClassifier;
  test.each<[string, any]>([
    [
      "--model gradient-boosting --trees 6 --max-leaf-nodes 3 --learning-rate 0.4",
      lib.gradientBoostingClassifier({ nEstimators: 6, maxLeafNodes: 3, learningRate: 0.4 }),
    ],
    [
      "--model gradient-boosting --trees 4 --no-early-stopping",
      lib.gradientBoostingClassifier({ nEstimators: 4, earlyStopping: false }),
    ],
    [
      "--trees 7 --seed 3 --max-features 1",
      lib.randomForestClassifier({ nEstimators: 7, seed: 3, maxFeatures: 1 }),
    ],
    [
      "--model forest-rc --n-estimators 5",
      lib.randomForestClassifier({ nEstimators: 5, combinationSize: 3 }),
    ],
    ["--model extraTreesClassifier --trees 5", lib.extraTreesClassifier({ nEstimators: 5 })],
    [
      "--model adaboost --trees 9",
      lib.adaBoostClassifier({ nEstimators: 9, estimator: tree({ maxDepth: 6 }) }),
    ],
    [
      "--model adaboost --trees 5 --max-depth 2 --learning-rate .5",
      lib.adaBoostClassifier({
        nEstimators: 5,
        learningRate: 0.5,
        estimator: tree({ maxDepth: 2 }),
      }),
    ],
    [
      '--model decision-tree --set ccp-alpha=0.02 --class-weight {"c0":4}',
      tree({ ccpAlpha: 0.02, classWeight: { c0: 4 } }),
    ],
    [
      "--model bagging --trees 3 --set estimator.nNeighbors=2 --set estimator=knn",
      lib.baggingClassifier({
        nEstimators: 3,
        estimator: lib.kNeighborsClassifier({ nNeighbors: 2 }),
      }),
    ],
    [
      '--model voting --set estimators=["naive-bayes",{"model":"tree","maxDepth":2}] --set weights=[1,3]',
      lib.votingClassifier({
        estimators: [lib.naiveBayesClassifier(), tree({ maxDepth: 2 })],
        weights: [1, 3],
      }),
    ],
    [
      "--model stacking --set estimators=tree,logistic --set estimators.1.C=0.1",
      lib.stackingClassifier({ estimators: [tree(), lib.logisticRegression({ C: 0.1 })] }),
    ],
  ])("%s", async (flags, learner) => {
    const names = ["a", "b", "c", "d"];
    const probe = X.map((row) => row.toReversed());
    const model = await trained(classes, flags);
    expect(model.columns.map(({ name }) => name)).toEqual(names);
    expect(model.predictProba(probe)).toEqual(learner.fit(X, labels).predictProba(probe));
  });
});

test.each<[string, any]>([
  ["C1=0.1", lib.classThresholds({ thresholds: [0.45, 0.1, 0.45] })],
  ["c0=0.8,c1=0.1,c2=.1", lib.classThresholds({ thresholds: [0.8, 0.1, 0.1] })],
])("--threshold %s moves the saved model's predictions", async (text, combiner) => {
  const forest = lib.randomForestClassifier({ nEstimators: 20 }).fit(X, labels);
  const predictions = (await trained(classes, `--trees 20 --threshold ${text}`)).predict(X);
  expect(predictions).toEqual(forest.withCombiner(combiner).predict(X));
  expect(predictions).not.toEqual(forest.predict(X));
});

test("--threshold cuts the probabilities that AdaBoost has without it", async () => {
  const rows = X.map((row, at) => [...row, labels[at] === "c0" ? "yes" : "no"]);
  const two = file("two.csv", toCsv([["a", "b", "c", "d", "y"], ...rows]));
  const probe = X.map((row) => row.toReversed());
  const plain = (await trained(two, "--model adaboost")).predictProba(probe);
  expect((await trained(two, "--model adaboost --threshold yes=0.1")).predict(probe)).toEqual(
    plain.map(([, yes]) => (yes > 0.1 ? "yes" : "no")),
  );
});

describe("the score", () => {
  test("of a forest is the library's out-of-bag score", async () => {
    const { score, importances } = await json("train", classes, "--trees", "30");
    const forest = lib.randomForestClassifier({ nEstimators: 30 }).fit(X, labels);
    expect(score).toMatchObject({
      method: "out of bag",
      value: lib.outOfBag(forest, X, labels).score,
    });
    expect(importances.slice(0, 2).map(({ name }) => name)).toEqual(["a", "d"]);
  });

  test.each(["tree", "forest", "extra-trees", "knn"])(
    "of %s is near chance on random labels",
    async (model) => {
      const random = new Random(2);
      const noise = file(
        "noise.csv",
        toCsv([["a", "y"], ...X.map(([a]) => [a, random.uniform() < 0.5 ? "p" : "q"])]),
      );
      const { score } = await json("train", noise, "--model", model);
      expect(score.rows).toBe(X.length);
      expect(score.value).toBeLessThan(0.65);
    },
  );

  test("takes no row of a test file that was copied from the training file", async () => {
    const [header, ...lines] = readFileSync(classes, "utf8").trim().split("\n");
    const part = (name, rows) => file(name, [header, ...rows].join("\n"));
    const reversed = part("reversed.csv", lines.toReversed());
    expect((await json("train", classes, "--test", reversed)).score.method).toBe("out of bag");
    const first = part("first.csv", lines.slice(0, 80));
    const { score } = await json("train", first, "--test", reversed);
    expect(score).toMatchObject({ method: "test file", rows: 40 });
  });

  test("keeps test rows that match training rows by chance", async () => {
    const coins = file("coins.csv", `a,y\n${"0,n\n1,y\n1,n\n".repeat(10)}`);
    expect((await json("train", coins, "--test", coins)).score.method).toBe("test file");
  });

  test("counts a class that training never saw as wrong", async () => {
    const small = file("small.csv", "x,y\n1,a\n2,a\n8,b\n9,b\n");
    const held = file("held.csv", "y,x\na,1\nb,9\nc,9\nc,1\n");
    const { score } = await json("train", small, "--test", held, "--model", "tree");
    expect(score.value).toBe(0.5);
    expect(score.confusion).toEqual({
      classes: ["a", "b", "c"],
      counts: [
        [1, 0, 0],
        [0, 1, 0],
        [1, 1, 0],
      ],
    });
  });

  test("and the fit use ARFF's instance weights", async () => {
    const arff = file(
      "w.arff",
      "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n1,a\n1,a\n1,b,{6}\n",
    );
    const { score } = await json("train", arff, "--test", arff, "--model", "tree");
    expect(score.confusion.counts).toEqual([
      [0, 2],
      [0, 6],
    ]);
    expect(score.value).toBe(0.75);
  });

  test("of a regressor is R², and --task settles whole numbers", async () => {
    const { score } = await json("train", amounts, "--model", "ridge");
    expect(score.metric).toBe("r2");
    expect(score.others.rootMeanSquaredError).toBeCloseTo(0.2, 1);
    const grades = file("grades.csv", toCsv([["x", "y"], ...X.map(([a], at) => [a, at % 4])]));
    expect((await treemoot(["train", grades, "--model", "tree"])).err).toContain(
      "For regression, set --task.",
    );
    expect((await json("train", grades, "--model", "decisionTreeRegressor")).data.task).toBe(
      "regression",
    );
    expect((await json("train", grades, "--model", "tree", "--task", "regression")).data.task).toBe(
      "regression",
    );
  });
});

test("prints the columns, the score, the confusion matrix and the importances", async () => {
  const rows = X.map(([a], at) => [`row-${at}`, at === 0 ? "n/a" : a, labels[at]]);
  const { out, err } = await treemoot([
    "train",
    file("ids.csv", toCsv([["code", "a", "y"], ...rows])),
    "--trees",
    "20",
  ]);
  expect(out).toMatch(/code +no: an id\n +a +input +1 +number\n +y +target +3 of: c0, c1, c2/);
  expect(out).toMatch(/out of bag, 120 rows[^]*Confusion matrix[^]*Importance/);
  expect(err).toContain("list it in --keep");
});

describe.each([
  ["one row", "x,y\n1,a\n"],
  ["three rows", "x,y\n1,a\n2,b\n3,a\n"],
  ["one class", "x,y\n1,a\n2,a\n3,a\n4,a\n"],
  ["a class of one row", "x,y\n1,a\n2,a\n3,a\n7,b\n8,b\n9,b\n20,c\n"],
  ["three quantities", "x,y\n1,0.5\n2,1.5\n3,4.5\n"],
])("%s", (name, text) => {
  test.each(["forest", "forest-rc", "tree", "adaboost", "knn", "stacking"])(
    "trains %s",
    async (model) => {
      const result = await treemoot(["train", file("tiny.csv", text), "--model", model]);
      expect(result).toMatchObject({ code: 0, out: expect.not.stringContaining("NaN") });
    },
  );
});

test.each([
  ["--model oak", 2, 'there is no model "oak"'],
  ["--trees many", 2, "It must be a whole number of at least 1"],
  ["--min-samples-leaf 0", 2, "--min-samples-leaf must be a whole number"],
  ["--model tree --trees 5", 2, "--trees does not apply to the model tree"],
  ["--model bagging --set estimator.maxDepth=0", 2, "--set estimator.maxDepth must be"],
  ["--set estimator.maxDepth=2", 2, "no learner at estimator"],
  ["--set depth", 2, "--set needs option=value"],
  ["--model ridge --task classification", 2, "does not do classification"],
  ["--workers 999", 2, "--workers must be a whole number from 0 to 256"],
  ["--delimiter ab", 2, "--delimiter must be one character"],
  ["--threshold 0.3", 2, "--threshold needs class=share"],
  ["--threshold c9=0.3", 2, '--threshold names "c9", but the classes are'],
  ["--threshold c0=0.5,c1=0.5", 2, 'no share for "c2"'],
  ["--model tree --threshold c0=0.3", 2, "--threshold does not apply to the model tree"],
  ["--max-features 9", 2, "--max-features is 9, but the data has only 4 columns"],
  ["--target maxDepth", 1, 'no column "maxDepth" for --target'],
  ["--test absent.csv", 1, "absent.csv: There is no such file."],
])("%s is refused in the words of the command line", async (flags, code, message) => {
  const result = await treemoot(["train", classes, ...flags.split(" ")]);
  expect(result).toEqual({ code, out: "", err: expect.stringContaining(message) });
});

test("a very wide file gets a score, and a note in place of slow importances", async () => {
  const rows = Array.from({ length: 6 }, (_, row) => [
    ...Array(501).fill(row + 0.5),
    "ab"[row % 2],
  ]);
  const { code, out, err } = await treemoot([
    "train",
    file("wide.csv", toCsv(rows)),
    "--model",
    "knn",
  ]);
  expect([code, out.includes("accuracy"), out.includes("Importance")]).toEqual([0, true, false]);
  expect(err).toContain("over 500 inputs");
});

test("a classifier for a quantity gets a note", async () => {
  const flags = ["--model", "naive-bayes", "--no-importance"];
  expect((await treemoot(["train", amounts, ...flags])).err).toContain("120 classes in 120 rows");
  expect((await treemoot(["train", classes, ...flags])).err).not.toContain("note:");
});
