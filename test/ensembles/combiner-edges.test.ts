import { describe, expect, test } from "vitest";
import { stagesOfVote } from "../../src/ensembles/stages.ts";
import { Rows } from "../../src/core/data/rows.ts";
import { ABSTAIN, meanProbabilities, tallyVotes } from "../../src/core/voting/ballots.ts";
import { panelOf } from "../../src/core/voting/panel.ts";
import { BoostedModel } from "../../src/ensembles/boosting/boosted-model.ts";
import { committee, decisionTreeClassifier, sumThreshold } from "../../src/index.ts";
import { expectClose, fixedClassifier, fixedRegressor } from "./helpers.ts";

const ROW = [[0]];
const classifiers = (table) => table.map((shares) => fixedClassifier(shares));
const join = (table, combiner, weights?) => committee(classifiers(table), { combiner, weights });
const boosted = (members, combiner) =>
  new BoostedModel(panelOf(committee(members).members), combiner, {
    errors: members.map(() => 0.25),
    stopReason: "completed",
    absentClasses: [],
  });

describe("a committee's stages", () => {
  const stagesOf = (model, sizes, field, ballots?) =>
    Array.from(
      stagesOfVote(model).scores(Rows.from(ROW), sizes, ballots),
      (scores: any) => scores[field][0],
    );

  test.each([
    ["average", [1, 2, 5]],
    ["median", [1, 2, 3]],
    ["max", [1, 3, 11]],
  ])("under %s", (combiner: any, expected) => {
    const model = committee([1, 3, 11].map(fixedRegressor), { combiner });
    expect(stagesOf(model, [1, 2, 3], "values")).toEqual(expected);
  });

  test("two narrow votes outvote a firm one, but do not outweigh it", () => {
    const table = [[1, 0], ...Array(2).fill([0.4, 0.6])];
    expect(stagesOf(join(table, "majority"), [1, 2, 3], "votes")).toEqual([0, 0, 1]);
    expect(stagesOf(join(table, "average"), [1, 2, 3], "votes")).toEqual([0, 0, 0]);
  });

  test("a member may vote for a class to which it gives no probability", () => {
    const contrary = { ...fixedClassifier([1, 0]), predict: (X) => X.map(() => "b") };
    expect(stagesOf(committee([contrary], { combiner: "majority" }), [1], "votes")).toEqual([1]);
  });

  test("a member that abstains is not heard", () => {
    const model = committee([1, 3, 11].map(fixedRegressor));
    const ballots = model.panel.poll(Rows.from(ROW), Int32Array.of(0, ABSTAIN, 0));
    expect(stagesOf(model, [2, 3], "values", ballots)).toEqual([1, 6]);
  });
});

describe("rounding", () => {
  test("a lead of one part in a trillion is no tie", () => {
    expect(join([[0.5 - 1e-12, 0.5 + 1e-12]], "average").predict(ROW)).toEqual(["b"]);
  });

  test("equal products tie, however small they are", () => {
    const shares = [1e-200, 3e-170, 7e-90, 1e-290, 9e-250];
    for (const shift of [1, 2, 3, 4]) {
      const table = shares.map((share, at) => [share, shares[(at + shift) % 5], 1]);
      const [[a, b]] = join([...table, [0.5, 0.5, 0]], "product").predictProba(ROW);
      expect([a, b]).toEqual([0.5, 0.5]);
    }
  });

  test("certain members that divide in half but for rounding have a median of one half", () => {
    const members = [0, 1, 1].map((x) => decisionTreeClassifier().fit([[x], [1 - x]], ["a", "b"]));
    const model = committee(members, { combiner: "median", weights: [0.3, 0.1, 0.2] });
    expect(model.predictProba(ROW)).toEqual([[0.5, 0.5]]);
  });

  test("the lightest member still has a veto under min", () => {
    const table = [
      [0.9, 0.1],
      [0, 1],
    ];
    expect(join(table, "min", [1, 1e-20]).predictProba(ROW)).toEqual([[0, 1]]);
  });

  test.each(["average", "median"])("the %s of huge predictions is finite", (combiner: any) => {
    const model = committee([1.5e308, 1.7e308].map(fixedRegressor), { combiner });
    expect(model.predict(ROW)[0] / 1e308).toBeCloseTo(1.6, 12);
  });
});

describe("the sum rule", () => {
  test("at a threshold of 1, even a unanimous class loses", () => {
    expect(join([[1, 0]], sumThreshold({ positive: "a", threshold: 1 })).predict(ROW)).toEqual([
      "b",
    ]);
  });

  test("by default it takes more than half", () => {
    const combiner = sumThreshold({ positive: "b", of: "probabilities" });
    const winner = (share) => join([[1 - share, share]], combiner).predict(ROW)[0];
    expect([0.5, 0.501].map(winner)).toEqual(["a", "b"]);
  });

  test("a tie between the other classes goes to the higher average", () => {
    const table = [
      [0.1, 0.5, 0.4],
      [0, 0, 1],
    ];
    expect(join(table, sumThreshold({ positive: "a" })).predict(ROW)).toEqual(["c"]);
  });
});

describe("boosted members", () => {
  const table = [
    [0.8, 0.2],
    [0.6, 0.4],
  ];

  test("a vote gives the softmax of twice the says", () => {
    const odds = Math.exp(4);
    expectClose(boosted(classifiers(table), "majority").predictProba(ROW), [
      [odds / (odds + 1), 1 / (odds + 1)],
    ]);
  });

  test("the median is the lower of two predictions, but the midpoint of two probabilities", () => {
    expect(boosted([1, 3].map(fixedRegressor), "median").predict(ROW)).toEqual([1]);
    expectClose(boosted(classifiers(table), "median").predictProba(ROW), [[0.7, 0.3]]);
  });
});

describe("a user's function", () => {
  test.each([[[0, 0]], [[-1, 2]], [[1]]])("may not return the scores %j", (scores) => {
    expect(() => join([[1, 0]], () => scores).predict(ROW)).toThrow(/2 finite scores/);
  });

  test("may not return NaN for regression", () => {
    const model = committee([fixedRegressor(1)], { combiner: () => NaN });
    expect(() => model.predict(ROW)).toThrow(/returned NaN.*a finite number/);
  });

  test("is not called on a row where every member abstains", () => {
    const heard: unknown[] = [];
    const model = join([[1, 0]], (votes) => (heard.push(votes), votes[0]));
    model.combine(model.panel.poll(Rows.from([[0], [1]]), Int32Array.of(ABSTAIN, 0)));
    expect(heard).toEqual([["a"]]);
  });
});

test("a tally that combiners share is left as it was, and a runoff does not read it", () => {
  const step = (low, high) => ({
    classes: ["a", "b"],
    predict: (X) => X.map(([x]) => (x ? high : low)),
  });
  const model = committee([step("b", "a"), step("b", "b")], { combiner: "majority" });
  const polled = model.panel.poll(Rows.from([[0], [1]]));
  const ballots = { ...polled, tally: tallyVotes(polled) };
  expect([...model.combine(ballots).votes]).toEqual([1, 0]);
  expect([...meanProbabilities(ballots)]).toEqual([0, 1, 0.5, 0.5]);
  expect([...ballots.tally]).toEqual([0, 2, 1, 1]);
});
