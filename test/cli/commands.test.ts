import { readFileSync } from "node:fs";
import { Writable } from "node:stream";
import { beforeAll, describe, expect, test } from "vitest";
import * as lib from "../../src/index.ts";
import { treeDot } from "../../src/index.ts";
import { toRecords } from "../helpers.ts";
import { json, recordsOf, toCsv, treemoot, workspace } from "./helpers.ts";

const { path, file, X, labels, classes, amounts } = workspace();
const forest = lib.randomForestClassifier({ nEstimators: 10 }).fit(X, labels);
const model = path("forest.model");
const probe = X.map((row) => row.toReversed());
const pool = file(
  "pool.csv",
  toCsv([["D", "id", "c", "b", "a"], ...probe.map(([a, b, c, d], at) => [d, `r${at}`, c, b, a])]),
);

beforeAll(() => json("train", classes, "--trees", "10", "--out", model));

describe("predict", () => {
  test("finds columns by name, and writes a line for each row", async () => {
    expect(await treemoot(["predict", model, pool])).toEqual({
      code: 0,
      err: "",
      out: `prediction\n${forest.predict(probe).join("\n")}\n`,
    });
  });

  test("adds probabilities and copied columns, in CSV and JSON", async () => {
    const args = ["predict", model, pool, "--proba", "--copy", "ID"];
    const predictions = forest.predict(probe);
    const expected = forest.predictProba(probe).map(([p_c0, p_c1, p_c2], at) => ({
      id: `r${at}`,
      prediction: predictions[at],
      p_c0,
      p_c1,
      p_c2,
    }));
    expect(await json(...args)).toEqual(expected);
    await treemoot([...args, "--out", path("out.csv")]);
    expect(readFileSync(path("out.csv"), "utf8")).toBe(
      toCsv([Object.keys(expected[0]), ...expected.map(Object.values)]),
    );
  });

  test("keeps order over many blocks, and stops quietly at a closed pipe", async () => {
    const many = Array.from({ length: 9000 }, (_, at) => probe[at % 7]);
    const long = file("long.csv", toCsv([["a", "b", "c", "d"], ...many]));
    expect((await json("predict", model, long)).map((row) => row.prediction)).toEqual(
      forest.predict(many),
    );
    const output = new Writable({
      write: (_, __, done) => done(Object.assign(new Error(), { code: "EPIPE" })),
    });
    expect(await treemoot(["predict", model, long], { output })).toMatchObject({
      code: 0,
      err: "",
    });
  });

  test.each([
    ["arrays", X, toCsv(probe)],
    ["records", toRecords(X), toCsv([["f0", "f1", "f2", "f3"], ...probe])],
  ])("reads a model that a program fitted on %s", async (_, rows, csv) => {
    const tree = lib.decisionTreeClassifier().fit(rows, labels);
    const saved = file("code.model", lib.serialize(tree, { metadata: { owner: "lab" } }));
    expect(
      (await json("predict", saved, file("new.csv", csv))).map((row) => row.prediction),
    ).toEqual(tree.predict(probe));
    expect(await json("inspect", saved)).toMatchObject({
      kind: "tree",
      leaves: tree.leafCount,
      metadata: { owner: "lab" },
    });
  });

  test("keeps a line for each skipped row, so that the output lines up with the file", async () => {
    const header = "a,b,c,d,note";
    const [first, second, third] = probe.map((row) => `${row},"two\nlines"`);
    const gappy = file(
      "gappy.csv",
      [header, "", first, second, ",,,,", header, third, "", ""].join("\n"),
    );
    const [one, two, three] = forest.predict(probe);
    expect((await treemoot(["predict", model, gappy])).out).toBe(
      `prediction\n\n${one}\n${two}\n\n\n${three}\n`,
    );
    expect(await json("predict", model, gappy)).toHaveLength(3);
  });

  test("writes dates as dates", async () => {
    const dated = file("dated.csv", "x,due\n1,2024-01-31\n2,2024-03-01\n");
    await json("train", dated, "--model", "tree", "--out", path("dated.model"));
    expect((await json("predict", path("dated.model"), dated))[1].prediction).toBe(
      "2024-03-01T00:00:00.000Z",
    );
    expect((await treemoot(["predict", path("dated.model"), dated, "--proba"])).code).toBe(2);
  });

  test("names a damaged model's file", async () => {
    const cut = file("cut.model", readFileSync(model).subarray(0, 200));
    expect(await treemoot(["predict", cut, pool])).toMatchObject({
      code: 1,
      out: "",
      err: expect.stringContaining("cut.model: "),
    });
  });
});

describe("query", () => {
  test("lists the library's choice, with the pool's own cells", async () => {
    const { indices, scores } = lib.query(forest, probe, {
      strategy: "consensusEntropy",
      count: 4,
    });
    const { out } = await treemoot([
      "query",
      classes,
      pool,
      "--trees",
      "10",
      "--strategy",
      "consensusEntropy",
      "--count",
      "4",
    ]);
    expect(recordsOf(out).map(({ index, line, score, id }) => [+index, +line, +score, id])).toEqual(
      indices.map((index, at) => [index, index + 2, scores[at], `r${index}`]),
    );
  });

  test("takes a pool with a target column, a regression target and a clashing name", async () => {
    const clash = file("clash.csv", "a,b,c,d,y,score\n0,0,0,0,,high\n");
    expect(await json("query", amounts, clash, "--trees", "10")).toMatchObject([
      { index: 0, score: expect.any(Number), score_2: "high" },
    ]);
  });

  test("lists only the rows without a label, when one sheet is both files", async () => {
    const sheet = file("sheet.csv", "x,y\n1,a\n0,\n4,a\n6,b\n5.5,\n9,b\n");
    expect(await json("query", sheet, sheet)).toMatchObject([
      { index: 4, line: 6, x: "5.5" },
      { index: 1, line: 3, x: "0" },
    ]);
    expect(await json("query", classes)).toEqual([]);
  });

  test.each([
    ["--model tree", "needs members"],
    ["--strategy best", "--strategy must be one of"],
    ["--strategy predictionStd", "needs regressors"],
  ])("refuses %s", async (flags, message) => {
    expect(await treemoot(["query", classes, pool, ...flags.split(" ")])).toEqual({
      code: 2,
      out: "",
      err: expect.stringContaining(message),
    });
  });
});

describe("inspect", () => {
  test("describes a model and its training", async () => {
    expect(await json("inspect", model)).toMatchObject({
      members: { tree: 10 },
      classes: ["c0", "c1", "c2"],
      training: { model: "forest", rows: 120 },
    });
    expect((await treemoot(["inspect", model])).out).toMatch(/10 trees[^]*out of bag[^]*y +target/);
  });

  test("prints one tree", async () => {
    const { members } = lib.deserialize(readFileSync(model)) as any;
    expect((await treemoot(["inspect", model, "--member", "2", "--dot"])).out).toBe(
      treeDot(members[2]),
    );
    expect((await treemoot(["inspect", model, "--rules"])).err).toContain("--member 0");
  });
});

test.each(["train", "predict", "compare", "query", "inspect"])(
  "%s has help with examples",
  async (command) => {
    const { code, out } = await treemoot([command, "--help"]);
    expect([code, out]).toEqual([0, expect.stringContaining(`Examples:\n  treemoot ${command}`)]);
    expect(await treemoot([command])).toMatchObject({ code: 2, out: "" });
  },
);
