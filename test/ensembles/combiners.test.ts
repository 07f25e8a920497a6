import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toAnswers } from "../../src/core/voting/answers.ts";
import { moderate } from "../../src/core/arrays.ts";
import { ABSTAIN } from "../../src/core/voting/ballots.ts";
import { combinerName, resolveCombiner } from "../../src/ensembles/combiners/combiner.ts";
import { RunningCombiner } from "../../src/ensembles/combiners/running-combiner.ts";
import {
  classThresholds,
  committee,
  decisionTreeClassifier,
  majority,
  sumThreshold,
} from "../../src/index.ts";
import { shareRight } from "../helpers.ts";
import { column, expectClose, fixedClassifier, fixedRegressor, total } from "./helpers.ts";

const ROW = [[0]];
const join = (table, combiner, weights?) =>
  committee(
    table.map((shares) => fixedClassifier(shares)),
    { combiner, weights },
  );
const firstLargest = (values) => values.findIndex((value) => value > Math.max(...values) - 1e-12);
const rescale = (values) => values.map((value) => value / total(values));

/** Whole weights act as repeats, which makes every rule an unweighted one. */
const repeat = (values, weights) => values.flatMap((value, at) => Array(weights[at]).fill(value));
const sorted = (values) => values.toSorted((a, b) => a - b);
const naive = {
  average: (values, weights) => total(repeat(values, weights)) / total(weights),
  min: (values) => Math.min(...values),
  max: (values) => Math.max(...values),
  median(values, weights) {
    const all = sorted(repeat(values, weights));
    return (all[(all.length - 1) >> 1] + all[all.length >> 1]) / 2;
  },
  product: (values, weights) =>
    values.reduce(
      (all, value, at) => all * value ** ((weights[at] * weights.length) / total(weights)),
      1,
    ),
};

const ROWS = 4;
const memberOf = (answer) =>
  fc.record({
    weight: fc.integer({ min: 0, max: 3 }),
    rows: fc.array(fc.record({ answer, abstains: fc.constantFrom(false, false, false, true) }), {
      minLength: ROWS,
      maxLength: ROWS,
    }),
  });
const shares = fc
  .array(fc.constantFrom(0, 0, 1, 2, 3, 7), { minLength: 3, maxLength: 3 })
  .filter((counts) => total(counts) > 0)
  .map(rescale);
const certainties = fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1]);
const scales = fc.constantFrom(1, 0.1, 1 / 3, 1e-310, 5e307);

function ballotsOf(members, classCount, scale, link?) {
  return {
    rowCount: ROWS,
    classCount,
    link,
    weights: moderate(Float64Array.from(members, ({ weight }) => weight * scale)),
    keys: Int32Array.from(
      members.flatMap(({ rows }) => rows.map(({ abstains }, row) => (abstains ? ABSTAIN : row))),
    ),
    answers: members.map(({ rows }) => {
      const values = Float64Array.from(rows.flatMap(({ answer }) => answer));
      const votes = Int32Array.from(rows, ({ answer }) => (classCount ? firstLargest(answer) : 0));
      const isCertain = classCount > 0 && values.every(Number.isInteger);
      return { ...toAnswers({ values, votes }, classCount), isCertain };
    }),
  };
}

function forEachRow(members, check) {
  for (let row = 0; row < ROWS; row++) {
    const voiced = members.filter(({ weight, rows }) => weight > 0 && !rows[row].abstains);
    if (voiced.length === 0) continue;
    check(
      row,
      voiced.map(({ rows }) => rows[row].answer),
      voiced.map(({ weight }) => weight),
    );
  }
}

function holds(answer, check) {
  for (const [minLength, maxLength] of [
    [1, 6],
    [30, 50],
  ]) {
    const members = fc.array(memberOf(answer), { minLength, maxLength });
    fc.assert(fc.property(members, scales, check), { numRuns: minLength === 1 ? 100 : 25 });
  }
}

describe("against a naive oracle, with weights and abstentions", () => {
  const byClass = (rule, answers, weights) =>
    [0, 1, 2].map((label) =>
      naive[rule](
        answers.map((answer) => answer[label]),
        weights,
      ),
    );

  const cases = Object.keys(naive).flatMap((rule) => [
    [rule, "probabilities", shares],
    [rule, "certain votes", certainties],
  ]);
  test.each<any>(cases)("%s of %s", (rule, _, answer) => {
    const combine = resolveCombiner(rule, [0, 1, 2]);
    holds(answer, (members, scale) => {
      const { values, votes } = combine(ballotsOf(members, 3, scale));
      forEachRow(members, (row, answers, weights) => {
        const scores = byClass(rule, answers, weights);
        const expected = rescale(total(scores) > 0 ? scores : byClass("average", answers, weights));
        expectClose(values.subarray(3 * row, 3 * row + 3), expected);
        const top = Math.max(...expected);
        const means = byClass("average", answers, weights);
        const merits = expected.map((score, label) => (score > top - 1e-12 ? means[label] : -1));
        expect(votes[row]).toBe(firstLargest(merits));
      });
    });
  });

  test("majority", () => {
    const combine = resolveCombiner("majority", [0, 1, 2]);
    holds(shares, (members, scale) => {
      const { values, votes } = combine(ballotsOf(members, 3, scale));
      forEachRow(members, (row, answers, weights) => {
        const cast = repeat(answers.map(firstLargest), weights);
        const tally = [0, 1, 2].map((label) => cast.filter((vote) => vote === label).length);
        const means = byClass("average", answers, weights);
        expectClose(values.subarray(3 * row, 3 * row + 3), rescale(tally));
        expect(votes[row]).toBe(
          firstLargest(tally.map((count, label) => 2 * count + means[label])),
        );
      });
    });
  });

  test.each(["average", "min", "max", "median"])("%s of predictions", (rule: any) => {
    const combine = resolveCombiner(rule, []);
    holds(fc.integer({ min: -4, max: 4 }), (members, scale) => {
      const { values } = combine(ballotsOf(members, 0, scale));
      forEachRow(members, (row, answers, weights) =>
        expect(values[row]).toBeCloseTo(naive[rule](answers, weights), 9),
      );
    });
  });

  test("a link chooses between two middle values", () => {
    const combine = resolveCombiner("median", []);
    holds(fc.integer({ min: -4, max: 4 }), (members) => {
      const { values } = combine(ballotsOf(members, 0, 0.1, { median: Math.min }));
      forEachRow(members, (row, answers, weights) => {
        expect(values[row]).toBe(sorted(repeat(answers, weights))[(total(weights) - 1) >> 1]);
      });
    });
  });

  test.each(["average", "majority"])("%s as members join one by one", (rule) => {
    holds(shares, (members, scale) => {
      const running = new RunningCombiner(ballotsOf(members, 3, scale), rule === "majority");
      for (let size = 1; size <= members.length; size += 1 + (size >> 2)) {
        const { votes } = running.advanceTo(size);
        forEachRow(members.slice(0, size), (row, answers, weights) => {
          const cast = rule === "majority" ? repeat(answers.map(firstLargest), weights) : [];
          const merits = byClass("average", answers, weights).map(
            (mean, label) => mean + 2 * cast.filter((vote) => vote === label).length,
          );
          expect(votes[row]).toBe(firstLargest(merits));
        });
      }
    });
  });

  test("the mean prediction as members join one by one", () => {
    holds(fc.integer({ min: -4, max: 4 }), (members, scale) => {
      const running = new RunningCombiner(ballotsOf(members, 0, scale), false);
      for (let size = 1; size <= members.length; size += 1 + (size >> 2)) {
        const { values } = running.advanceTo(size);
        forEachRow(members.slice(0, size), (row, answers, weights) =>
          expect(values[row]).toBeCloseTo(naive.average(answers, weights), 9),
        );
      }
    });
  });

  test("a user's function hears the members that have a voice", () => {
    const own = (_, { weights, probabilities }) => byClass("average", probabilities, weights);
    const combine = resolveCombiner(own, [0, 1, 2]);
    holds(shares, (members) => {
      const { values } = combine(ballotsOf(members, 3, 1));
      forEachRow(members, (row, answers, weights) => {
        expectClose(values.subarray(3 * row, 3 * row + 3), byClass("average", answers, weights));
      });
    });
  });
});

describe("two heads on the AND table", () => {
  const X = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const y = [0, 0, 0, 1];
  const stumps = [
    [0, 1, 1, 3],
    [0, 2, 2, 3],
  ].map((bag) =>
    decisionTreeClassifier({ maxDepth: 1 }).fit(
      bag.map((row) => X[row]),
      bag.map((row) => y[row]),
    ),
  );
  const accuracy = (combiner) => shareRight(committee(stumps, { combiner }).predict(X), y);

  test("each stump scores 75%, and min and ties to class 0 score 100%", () => {
    expect(stumps.map((stump) => shareRight(stump.predict(X), y))).toEqual([0.75, 0.75]);
    expect([accuracy("min"), accuracy("majority")]).toEqual([1, 1]);
  });

  test("coin flips score 75% in expectation, and the two tied rows flip apart", () => {
    const scores = Array.from({ length: 400 }, (_, seed) =>
      accuracy(majority({ ties: "random", seed })),
    );
    expect(total(scores) / 400).toBeCloseTo(0.75, 1);
    expect(scores.filter((score) => score === 0.75).length / 400).toBeCloseTo(0.5, 1);
  });

  test.each([
    [0, 0.5],
    [0.49, 0.5],
    [0.5, 1],
    [0.99, 1],
    [1, 0.75],
  ])("the sum rule above %f scores %f", (threshold, expected) => {
    expect(accuracy(sumThreshold({ positive: 1, threshold }))).toBe(expected);
  });
});

describe("ties and thresholds", () => {
  test("a coin flip is fair, stays among the tied classes, and depends on the row alone", () => {
    const model = join(
      [
        [1, 0, 0],
        [0, 0, 1],
      ],
      majority({ ties: "random" }),
    );
    const X = column(Array.from({ length: 2000 }, (_, row) => row));
    const flips = model.predict(X);
    expect(new Set(flips)).toEqual(new Set(["a", "c"]));
    expect(flips.filter((flip) => flip === "a").length / 2000).toBeCloseTo(0.5, 1);
    expect(model.predict(X.toReversed())).toEqual(flips.toReversed());
  });

  test("0.1 + 0.2 ties with 0.3, and is not strictly above it", () => {
    const table = [
      [0, 1],
      [0, 1],
      [1, 0],
    ];
    for (const combiner of ["majority", "average", classThresholds({ thresholds: [1, 1] })]) {
      expect(join(table, combiner, [0.1, 0.2, 0.3]).predict(ROW)).toEqual(["a"]);
      expect(join(table, combiner, [0.1, 0.2, 0.3 - 1e-11]).predict(ROW)).toEqual(["b"]);
    }
    const rule = sumThreshold({ positive: "b", threshold: 0.3 });
    expect(join(table, rule, [0.1, 0.2, 0.7]).predict(ROW)).toEqual(["a"]);
  });

  test("the sum rule reads votes or probabilities, and falls to the best other class", () => {
    const table = [
      [0.1, 0.3, 0.6],
      [0.1, 0.3, 0.6],
      [0.1, 0.5, 0.4],
    ];
    const predict = (of) =>
      join(table, sumThreshold({ positive: "c", threshold: 0.6, of })).predict(ROW);
    expect([predict("votes"), predict("probabilities")]).toEqual([["c"], ["b"]]);
  });

  test("class thresholds move the winner and leave the probabilities", () => {
    const forms = [
      [0.7, 0.2, 0.05],
      { c: 0.05, a: 0.7, b: 0.2 },
      new Map([
        ["b", 0.2],
        ["a", 0.7],
        ["c", 0.05],
      ]),
    ];
    for (const thresholds of forms) {
      const model = join([[0.6, 0.3, 0.1]], classThresholds({ thresholds }));
      expect(model.predict(ROW)).toEqual(["c"]);
      expectClose(model.predictProba(ROW), [0.6, 0.3, 0.1]);
    }
  });

  test("built-in combiners are frozen, and survive JSON with any label", () => {
    const models = [fixedClassifier([0.2, 0.8], ["__proto__", "b"])];
    const thresholds = JSON.parse('{ "__proto__": 0.1, "b": 0.9 }');
    for (const made of [
      classThresholds({ thresholds }),
      sumThreshold({ positive: "__proto__", threshold: 0.1, of: "probabilities" }),
    ]) {
      expect(Object.isFrozen(made)).toBe(true);
      const combiner = JSON.parse(JSON.stringify(made));
      expect(committee(models, { combiner }).predict(ROW)).toEqual(["__proto__"]);
    }
  });

  test("a tie under max goes to the higher average, not to the first class", () => {
    const models = [
      [1, 0],
      [0, 1],
      [0, 1],
    ].map((shares) => fixedClassifier(shares, ["a", "b"]));
    const model = committee(models, { combiner: "max" });
    expect([model.predictProba(ROW), model.predict(ROW)]).toEqual([[[0.5, 0.5]], ["b"]]);
  });

  test("combiners have names for tables", () => {
    const combiners = [
      "min",
      majority({ ties: "random" }),
      sumThreshold({ positive: "b" }),
      classThresholds({ thresholds: [1 / 3, 1] }),
    ];
    expect(combiners.map((combiner: any) => combinerName(combiner))).toEqual([
      "min",
      "majority, random ties",
      "votes for b > 0.5",
      "thresholds 0.3333, 1",
    ]);
  });
});

describe("committee", () => {
  test.each(["product", "min"])(
    "%s falls back to the average when every class is vetoed",
    (rule) => {
      expect(
        join(
          [
            [1, 0],
            [0, 1],
          ],
          rule,
          [1, 3],
        ).predictProba(ROW),
      ).toEqual([[0.25, 0.75]]);
    },
  );

  test("the product of thousands of members does not underflow", () => {
    const table = Array.from({ length: 3001 }, (_, member) =>
      member % 2 ? [0.9, 0.1] : [0.1, 0.9],
    );
    expectClose(join(table, "product").predictProba(ROW), [0.1, 0.9]);
  });

  test("classes are the union, and a member that gives only labels is one-hot", () => {
    const labelsOnly = { classes: ["c", "b"], predict: (X) => X.map(() => "c") };
    const model = committee([fixedClassifier([0.4, 0.6], ["b", "a"]), labelsOnly]);
    expect(model.classes).toEqual(["a", "b", "c"]);
    expectClose(model.predictProba(ROW), [0.3, 0.2, 0.5]);
    expectClose(model.take(1).predictProba(ROW), [0.6, 0.4, 0]);
  });

  test("a user's function may return a label, or a number for regression", () => {
    expect(
      join(
        [
          [1, 0],
          [0, 1],
        ],
        (votes) => votes.at(-1),
      ).predictProba(ROW),
    ).toEqual([[0, 1]]);
    expect(
      committee([1, 4].map(fixedRegressor), { combiner: ([a, b]) => b - a }).predict(ROW),
    ).toEqual([3]);
  });

  const regressors = [1, 2].map(fixedRegressor);
  test.each([
    [() => join([[1, 0]], "averge"), /combiner must be one of "majority".*"averge"/],
    [
      () => join([[1, 0]], { kind: "majority", ties: "coin", seed: 0 }),
      /ties must be one of.*"coin"/,
    ],
    [() => committee(regressors, { combiner: "product" }), /"product" needs classes/],
    [() => join([[1, 0]], sumThreshold({ positive: "z" })), /positive is "z".*"a", "b"/],
    [
      () => sumThreshold({ positive: "a", threshold: 50 }),
      /threshold must be a number from 0 to 1; got 50/,
    ],
    [
      () => join([[1, 0]], classThresholds({ thresholds: { a: 1, z: 1 } })),
      /names "a", "z".*classes "a", "b"/,
    ],
    [() => join([[1, 0]], classThresholds({ thresholds: [1, 1, 1] })), /has 3 numbers/],
    [() => classThresholds({ thresholds: { a: 0 } }), /threshold for "a" must be a number above 0/],
    [() => join([[1, 0]], () => "z").predict(ROW), /combiner returned "z"/],
    [() => join([[1, 0]], () => [NaN, 1]).predict(ROW), /combiner returned \[NaN, 1\]/],
    [
      () => committee(regressors, { combiner: () => NaN }).predict(ROW),
      /returned NaN.*finite number/,
    ],
    [() => committee([1, NaN].map(fixedRegressor)).predict(ROW), /member 1.*NaN/],
    [
      () =>
        committee([
          fixedClassifier([1, 0]),
          { ...fixedClassifier([1, 0]), predictProba: () => [[NaN, 1]] },
        ]).predict(ROW),
      /member 1.*NaN/,
    ],
  ])("bad input %# is refused by name", (call, message) => {
    expect(call).toThrow(message);
  });
});
