import { describe, expect, test } from "vitest";
import { Rows } from "../../src/core/data/rows.ts";
import { committee, majority, randomForestClassifier } from "../../src/index.ts";
import { earlyVoteOf, UNDECIDED } from "../../src/trees/model/early-vote.ts";
import { makeData } from "../helpers.ts";

describe.each([2, 5])("with %d classes", (classes) => {
  const { X, labels } = makeData({ rows: 200, classes });
  const fresh = makeData({ rows: 400, seed: 2 }).X.map((row, at) =>
    row.with(at % 4, at % 5 ? row[at % 4] : null),
  );
  const grow = (options) => randomForestClassifier({ nEstimators: 20, ...options }).fit(X, labels);
  const [full, soft] = [grow({}), grow({ maxDepth: 3, leafSmoothing: 1 })];
  const weights = full.members.map((_, member) => (member === 19 ? 30 : member % 3));

  test.each([
    ["full-grown trees", full],
    ["soft leaves", soft],
    ["a majority of soft leaves", soft.withCombiner("majority")],
    ["random ties", full.withCombiner(majority({ ties: "random" }))],
    ["a heavy last tree", committee(full.members, { weights })],
    ["nested votes", committee([full.take(9).withCombiner("majority"), full], { weights: [3, 1] })],
    ["a product", soft.withCombiner("product")],
  ])("%s predict as the whole vote does", (_, model) => {
    const { votes } = model.score(Rows.from(fresh));
    expect(model.predict(fresh)).toEqual(Array.from(votes, (vote) => model.classes[vote]));
  });

  test("exactly the tied rows are left undecided", () => {
    const votes = earlyVoteOf(full.treeSet(), classes)!(Rows.from(fresh));
    const tied = full.predictProba(fresh).map((shares) => {
      const [first, second] = shares.toSorted((a, b) => b - a);
      return first === second;
    });
    expect(tied).toContain(true);
    expect(Array.from(votes, (vote) => vote === UNDECIDED)).toEqual(tied);
  });
});
