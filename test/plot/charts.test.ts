import { describe, expect, test } from "vitest";
import * as moot from "../../src/index.ts";
import * as plot from "../../src/plot/index.ts";
import { styleOf } from "../../src/plot/palette.ts";
import { axisReader, barsOf, linesOf, parse, placeOf, rasterOf, rounded, textsOf } from "./svg.ts";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

describe("what is drawn can be read back off the axes", () => {
  test("bars", () => {
    const chart = plot.plotBars([
      { name: "same", value: 3 },
      { name: "same", value: -1 },
    ]);
    expect(rounded(barsOf(chart))).toEqual([
      [0, 3],
      [-1, 0],
    ]);
    expect(textsOf(chart).filter((text) => text === "same")).toHaveLength(2);
  });

  test("twice and half are equally long", () => {
    const svg = parse(plot.plotRatios([2, 0.5, 4].map((ratio) => ({ name: "n", ratio }))));
    const widths = [...svg.querySelectorAll('[aria-label="bar"] rect')].map(
      (rect) => +rect.getAttribute("width"),
    );
    expect(rounded(widths.map((width) => width / widths[0]))).toEqual([1, 1, 2]);
  });

  test("variance starts where bias ends", () => {
    const result = { loss: "squaredError", risk: 5, bias: 2, variance: 3, rounds: 9 } as const;
    // A learner may be named like a result's field.
    expect(rounded(barsOf(plot.plotBiasVariance({ variance: result })))).toEqual([
      [0, 2],
      [2, 5],
    ]);
    expect(() => plot.plotBiasVariance({ a: result, b: { ...result, loss: "kl" } })).toThrow(
      /one loss/,
    );
  });

  test("a ROC curve worked by hand", () => {
    const chart = plot.plotRoc(moot.rocCurve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]));
    expect(rounded(linesOf(chart)[0])).toEqual([
      [0, 0],
      [0, 0.5],
      [0.5, 0.5],
      [0.5, 1],
      [1, 1],
    ]);
    expect(textsOf(chart)).toContain("class 1 (AUC 0.750)");
  });

  test("an error curve leaves out what was not measured", () => {
    const points = [0.4, 0.2].map((test, at) => ({ members: at + 1, test, outOfBag: null }));
    const chart = plot.plotErrorCurve({ loss: "errorRate", points });
    expect(rounded(linesOf(chart))).toEqual([
      [
        [1, 40],
        [2, 20],
      ],
    ]);
    expect(textsOf(chart)).not.toContain("out of bag");
  });

  test("a comparison puts the lowest loss first", () => {
    const entries = [0.5, 0.2, 0.9].map((mean) => ({
      ensemble: "e",
      combiner: `c${mean}`,
      mean,
      low: mean - 0.1,
      high: mean + 0.1,
      clearlyWorse: mean > 0.6,
    }));
    const chart = plot.plotComparison({
      metric: "logLoss",
      higherIsBetter: false,
      confidence: 0.9,
      best: entries[1],
      entries,
    } as any);
    expect(textsOf(chart).filter((text) => /^c0/.test(text))).toEqual(["c0.2", "c0.5", "c0.9"]);
    const svg = parse(chart);
    const ends = [...svg.querySelectorAll('[aria-label="rule"] line')]
      .slice(1)
      .map((line) => ["x1", "x2"].map((end) => axisReader(svg, "x")(+line.getAttribute(end))));
    expect(rounded(ends)).toEqual([
      [0.1, 0.3],
      [0.4, 0.6],
      [0.8, 1],
    ]);
  });

  test("an entry far behind keeps its figure but does not stretch the axis", () => {
    const entries = [0.97, 0.96, 0.6].map((mean) => ({
      ensemble: `e${mean}`,
      combiner: null,
      mean,
      low: mean - 0.01,
      high: mean + 0.01,
      clearlyWorse: mean < 0.9,
    }));
    const chart = plot.plotComparison({
      metric: "accuracy",
      higherIsBetter: true,
      confidence: 0.95,
      best: entries[0],
      entries,
    } as any);
    expect(textsOf(chart)).toEqual(expect.arrayContaining(["60.0%", "← off the axis", "96%"]));
    expect(textsOf(chart)).not.toContain("70%");
    expect(parse(chart).querySelector('[aria-label="dot"]').children).toHaveLength(2);
  });

  test("true classes are the confusion matrix's rows", () => {
    const svg = parse(
      plot.plotConfusion({
        classes: ["a", "b"],
        counts: [
          [11, 22],
          [33, 0],
        ],
      }),
    );
    const at = (count) =>
      placeOf([...svg.querySelectorAll("text")].find((text) => text.textContent === count));
    expect(at("22")[0]).toBeGreaterThan(at("11")[0]);
    expect(at("33")[1]).toBeGreaterThan(at("11")[1]);
  });

  test("only undominated points are labelled, within each source", () => {
    const texts = textsOf(
      plot.plotAccuracyByDepth([
        { name: "front", accuracy: 90, depth: 3, source: "s" },
        { name: "tied", accuracy: 90, depth: 5, source: "s" },
        { name: "beaten", accuracy: 89, depth: 3, source: "s" },
        { name: "rival", accuracy: 70, depth: 9, source: "t" },
        { name: "blank", accuracy: 99, depth: NaN, source: "s" },
      ]),
    );
    expect(
      ["front", "tied", "beaten", "rival", "blank"].filter((name) => texts.includes(name)),
    ).toEqual(["front", "tied", "rival"]);
    expect(texts.join(" ")).toContain("missing value: 1.");
  });

  test.each([1e-9, 1, 1e12])("ticks stay apart at a scale of %d", (scale) => {
    const x = [1800000001, 1800000003];
    const [line] = linesOf(plot.plotLines([{ name: "", x, y: [scale, 3 * scale] }]));
    expect(rounded(line.map(([a, b]) => [a, b / scale]))).toEqual([
      [x[0], 1],
      [x[1], 3],
    ]);
  });
});

describe("pictures of two inputs", () => {
  const X = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const y = [0, 0, 0, 1];
  const tree = moot.decisionTreeClassifier();
  const pattern = (chart) =>
    rasterOf(chart).map((line, _, all) => line.map((fill) => +(fill !== all[1][0])));

  test("every form of input puts AND at the top right", () => {
    const records = X.map(([a, b]) => ({ a, b }));
    const matrix = { data: Float64Array.from(X.flat()), rows: 4, columns: 2, names: ["a", "b"] };
    for (const [fitted, shown] of [
      [X, X],
      [records, records.map(({ a, b }) => ({ b, a }))],
      [matrix, matrix],
    ]) {
      expect(pattern(plot.plotRegions(tree.fit(fitted, y), shown, y, { resolution: 2 }))).toEqual([
        [0, 1],
        [0, 0],
      ]);
    }
  });

  test("a user's model gets rows in the user's form", () => {
    const model = { classes: [0, 1], predict: (rows) => rows.map(({ b }) => +(b > 0.5)) };
    const chart = plot.plotRegions(
      model,
      X.map(([a, b]) => ({ a, b })),
      y,
      { resolution: 2 },
    );
    expect(pattern(chart)).toEqual([
      [1, 1],
      [0, 0],
    ]);
  });

  test.each(["voteEntropy", "maxDisagreement", "voteMargin"] as const)(
    "%s is dark where two stumps differ",
    (measure) => {
      const stumps = [
        [0, 0, 1, 1],
        [0, 1, 0, 1],
      ].map((labels) => tree.fit(X, labels));
      const [dark, light] = ["#3b1578", "#ffffff"];
      expect(rasterOf(plot.plotDisagreement(stumps, X, y, { resolution: 2, measure }))).toEqual([
        [dark, light],
        [light, dark],
      ]);
    },
  );

  test("regressors, missing values and no rows", () => {
    const forest = moot.randomForestRegressor({ nEstimators: 5 }).fit(X, [0.5, 1, 2, 3]);
    expect(textsOf(plot.plotDisagreement(forest, X, y)).join()).toContain("Standard deviation");
    expect(textsOf(plot.plotRegions(forest, [...X, [NaN, 1]], [...y, 1]))).toContain(
      "Showing 4 of 5 rows.",
    );
    expect(textsOf(plot.plotPoints([], [], { xDomain: [0, 1], yDomain: [0, 1] }))).toContain(
      "The data",
    );
  });

  test("a point's area follows its weight", () => {
    const svg = parse(plot.plotPoints(X, [0, 0, 0, 0], { weights: [4, 1, 1, 1] }));
    const radii = [...svg.querySelector('[aria-label="dot"]').children].map((dot) =>
      parseFloat(dot.getAttribute("d").slice(1)),
    );
    expect(radii[0] / radii[1]).toBeCloseTo(2, 2);
  });
});

describe("trees", () => {
  test("thresholds are rounded only as far as keeps them apart", () => {
    const X = [1.00001, 1.00003, 1.00005].map((value) => ({ "1.23456789": value }));
    const texts = textsOf(
      plot.plotTree(moot.decisionTreeClassifier().fit(X, ["a", "b", "c"])),
    ).join("|");
    expect(texts).toContain("1.23456789 <= 1.00002");
    expect(texts).toContain("1.23456789 > 1.00004");
  });

  test("a deep tree is cut, and the rest is counted", () => {
    const deep = moot.decisionTreeClassifier().fit(
      upTo(1000).map((x) => [x]),
      upTo(1000).map((x) => x % 2),
    );
    const texts = textsOf(plot.plotTree(deep, { maxDepth: 2 })).join("|");
    expect(texts).toContain("Depth 999, 1,000 leaves. Shown to depth 2.");
    expect(texts).toContain("997 more splits");
  });

  test("a single leaf is drawn, and too many branches are refused", () => {
    expect(textsOf(plot.plotTree(moot.decisionTreeRegressor().fit([[1]], [2.5])))).toContain("2.5");
    const bushy = moot.decisionTreeRegressor().fit(
      upTo(600).map((x) => [x]),
      upTo(600),
    );
    expect(() => plot.plotTree(bushy, { maxDepth: 12 })).toThrow(/more than 256 branches/);
  });
});

describe("large inputs", () => {
  test("a long curve keeps its spike in a small file", () => {
    const x = Float64Array.from(upTo(300_000));
    const chart = plot.plotLines([
      { name: "", x, y: x.map((at) => (at === 123_457 ? 9 : at % 2)) },
    ]);
    expect(chart.toSvg().length).toBeLessThan(60_000);
    expect(Math.max(...linesOf(chart)[0].map(([, y]) => y))).toBeCloseTo(9);
  });

  test("every unbeaten entry is named, however many tie or crowd", () => {
    const points = upTo(400).map((at) => ({
      name: `n${at}.`,
      depth: at % 130,
      accuracy: 80 + (at % 130) / 10,
    }));
    const text = textsOf(plot.plotAccuracyByDepth(points)).join(" ");
    expect(points.filter(({ name }) => !text.includes(name))).toEqual([]);
  });

  test("many dots keep their inside, not only their outline", () => {
    const x = upTo(9000).map((at) => Math.floor(at / 300));
    const svg = parse(
      plot.plotLines([{ name: "", shape: "dots", x, y: upTo(9000).map((at) => at % 5) }]),
    );
    expect(svg.querySelector('[aria-label="dot"]').children).toHaveLength(30 * 5);
  });

  test("of 1,000 classes, the confused ones are shown and no row is lost", () => {
    const truth = upTo(1000);
    const texts = textsOf(
      plot.plotConfusion(
        moot.confusionMatrix(
          truth,
          truth.map((label) => (label === 777 ? 888 : label)),
        ),
      ),
    );
    expect(texts).toEqual(expect.arrayContaining(["777", "888", "971 others", "971"]));
  });

  test("a rare class survives thinning, and a long legend is cut", () => {
    const y = upTo(20_000).map((row) => (row === 12_345 ? 0 : 1 + (row % 99)));
    const chart = plot.plotPoints(
      y.map((label, row) => [row, label]),
      y,
    );
    const svg = parse(chart);
    const heights = [...svg.querySelector('[aria-label="dot"]').children].map((dot) =>
      axisReader(svg, "y")(placeOf(dot)[1]),
    );
    expect(heights.length).toBeLessThan(3200);
    expect(Math.min(...heights)).toBeCloseTo(0);
    expect(textsOf(chart)).toContain("and 70 more");
  });

  test("70 classes all look different", () => {
    expect(
      new Set(
        upTo(70)
          .map(styleOf)
          .map(({ color, symbol }) => color + symbol),
      ).size,
    ).toBe(70);
  });
});

const stump = moot.decisionTreeClassifier().fit(
  [
    [0, 0],
    [1, 1],
  ],
  [0, 1],
);
test.each<[() => unknown, RegExp]>([
  [() => plot.plotBars([]), /1 to 200 items/],
  [() => plot.plotBars([{ name: "a", value: NaN }]), /value of bar 0 .* NaN/],
  [() => plot.plotRatios([{ name: "a", ratio: 0 }]), /ratio of item 0 must be a number above 0/],
  [() => plot.plotLines([{ name: "a", x: [1], y: [1, 2] }]), /series 0: y must be/],
  [() => plot.plotRegions(stump, [[0, 0]], [0], { resolution: 5000 }), /resolution .* 2 to 600/],
  [() => plot.plotRegions(stump, [[0, 0]], [0], { colour: 1 } as any), /unknown option "colour"/],
  [() => plot.plotRegions(stump, [], []), /xDomain and yDomain are needed/],
  [() => plot.plotPoints([[1, 2, 3]], [0]), /two numeric inputs; got 3/],
  [() => plot.plotPoints([[1, "a"]], [0]), /one is categorical/],
  [() => plot.plotPoints([[1, 2]], [0, 1]), /y has 2 values/],
  [() => plot.plotTree(moot.committee([stump]) as any), /needs a fitted tree/],
  [() => plot.plotRoc(null as any), /needs a result of rocCurve/],
  [
    () => plot.plotThresholds(moot.rocCurve([0, 1], [0, 1]) as any),
    /needs a result of thresholdCurve/,
  ],
  [() => plot.plotErrorCurve({ loss: "kl", variance: 1 } as any), /needs a result of errorCurve/],
  [() => plot.plotAccuracyByDepth([{ name: "a", accuracy: 3 }]), /no point has both/],
  [() => plot.htmlReport({ title: "t", blocks: [3 as any] }), /block 0 must be/],
  [
    () => plot.htmlReport({ title: "t", blocks: [{ header: ["a"], table: [[1, 2]] }] }),
    /a cell for each name/,
  ],
])("bad input is refused by name (%#)", (draw, message) => {
  expect(draw).toThrow(moot.TreemootError);
  expect(draw).toThrow(message);
});
