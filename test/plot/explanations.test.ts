import { expect, test } from "vitest";
import * as moot from "../../src/index.ts";
import * as plot from "../../src/plot/index.ts";
import { axisReader, barsOf, linesOf, parse, rounded, textsOf } from "./svg.ts";

const shap: moot.ShapValues = {
  base: 10,
  values: [
    [1, -4, 2, 0.5],
    [-1, 6, 0, 0],
  ],
  columns: ["a", "b", "c", "d"],
  types: ["number", "category", "number", "number"],
  inputs: [
    [1999, "red", null, 2],
    [3, "blue", 4, 5],
  ],
  scale: "prediction",
  exact: true,
};

test("a waterfall leads from the base to the output, largest effect first", () => {
  const chart = plot.plotWaterfall(shap, { count: 2 });
  expect(rounded(barsOf(chart))).toEqual([
    [6, 10],
    [6, 8],
    [8, 9.5],
  ]);
  expect(textsOf(chart)).toEqual(
    expect.arrayContaining(["b = red", "c = missing", "2 other columns", "−4", "9.5"]),
  );
  expect(textsOf(plot.plotWaterfall({ ...shap, exact: false })).join(" ")).toMatch(/estimates/);
  expect(() => plot.plotWaterfall(shap, { row: 2 })).toThrow(/row must be/);
});

test("a summary has a dot at each effect of the strongest columns", () => {
  const svg = parse(plot.plotShapSummary(shap, { count: 1 }));
  const dots = [...svg.querySelectorAll('[stroke-width="0.4"] circle')].map((dot) =>
    axisReader(svg, "x")(+dot.getAttribute("cx")),
  );
  expect(rounded(dots, 1)).toEqual([-4, 6]);
});

test("a dependence curve runs through the means, from left to right", () => {
  const square = { predict: (rows) => rows.map(([x]) => x * x) };
  const result = moot.partialDependence(square, [[0]], { columns: [0], grid: [[3, 1, 2]] });
  expect(rounded(linesOf(plot.plotDependence(result)), 1)).toEqual([
    [
      [1, 1],
      [2, 4],
      [3, 9],
    ],
  ]);
});

test("a reliability curve groups equal probabilities, and is drawn as it is", () => {
  const curve = moot.reliabilityCurve([0, 0, 0, 1, 1, 0], [0.1, 0.1, 0.1, 0.1, 0.8, 0.8]);
  expect(curve.calibrationError).toBeCloseTo((4 * 0.15 + 2 * 0.3) / 6, 12);
  expect(rounded(linesOf(plot.plotReliability(curve))[1], 0)).toEqual([
    [10, 25],
    [80, 50],
  ]);
  const rows = [
    [0.6, 0.3, 0.1],
    [0.2, 0.6, 0.2],
    [0.1, 0.3, 0.6],
  ];
  expect(moot.reliabilityCurve(["a", "c", "b"], rows)).toMatchObject({
    positive: null,
    points: [{ predicted: expect.closeTo(0.6), observed: 1 / 3, share: 1 }],
  });
});
