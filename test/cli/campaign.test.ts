import { expect, test } from "vitest";
import { json, treemoot, workspace } from "./helpers.ts";

const { file } = workspace();

const sheet = (name, labelOf, count = 40) =>
  file(
    name,
    `x,z,y\n${Array.from({ length: count }, (_, x) => `${x / 2},${(x * 7) % 5},${labelOf(x)}\n`).join("")}`,
  );
const truth = (x) => (x < 20 ? "low" : "high");
const blank = sheet("blank.csv", () => "");
const asked = async (...words) =>
  (await json("query", ...words, "--trees", "10")).map(({ index }) => index);

test("a campaign starts at random from a sheet without labels, or from a header alone", async () => {
  const first = await asked(blank);
  expect(new Set(first.map(truth)).size).toBe(2);
  expect(await asked(file("header.csv", "x,z,y\n"), blank)).toEqual(first);
});

test("labelled rows are not offered, whichever file holds their labels", async () => {
  const labelled = sheet("first.csv", truth, 30);
  const partly = sheet("partly.csv", (x) => (x > 33 ? "high" : ""));
  expect((await asked(labelled, blank, "--count", "99")).toSorted()).toEqual([
    30, 31, 32, 33, 34, 35, 36, 37, 38, 39,
  ]);
  expect((await asked(labelled, partly, "--count", "99")).toSorted()).toEqual([30, 31, 32, 33]);
});

test("a batch with its labels filled in is a labelled file", async () => {
  const { out } = await treemoot(["query", blank]);
  const batch = file(
    "batch.csv",
    out.replace(/^(\d+),.*,$/gm, (line, index) => line + truth(+index)),
  );
  const both = [...(await asked(blank)), ...(await asked(batch, blank))];
  expect(new Set(both).size).toBe(20);
});

test("the classes and the progress are shown", async () => {
  const stray = sheet("stray.csv", (x) => (x === 2 ? "skip" : x % 2 ? "" : truth(x)));
  const { err } = await treemoot(["query", stray, "--trees", "10"]);
  expect(err).toContain('20 labels in 3 classes: "high" 10, "low" 9, "skip" 1.');
  expect(err).toMatch(/Stability: 0\.[5-9]\d/);
});

test("a learner that fails on the labels so far does not end the campaign", async () => {
  const xor = file("xor.csv", "a,b,y\n0,0,p\n0,1,q\n1,0,q\n1,1,p\n2,2,\n");
  const { code, out, err } = await treemoot([
    "query",
    xor,
    "--model",
    "adaboost",
    "--max-depth",
    "1",
  ]);
  expect([code, out]).toEqual([0, "index,line,score,a,b,y\n4,6,0,2,2,\n"]);
  expect(err).toContain("no better than chance");
});

test("a sheet's empty target is not said to be left out", async () => {
  const { code, err } = await treemoot(["query", blank]);
  expect(code).toBe(0);
  expect(err).toContain("no labels yet");
  expect(err).not.toContain("left out");
});
