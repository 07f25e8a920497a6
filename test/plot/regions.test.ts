import { expect, test } from "vitest";
import { decisionTreeClassifier, kNeighborsClassifier, ridgeRegression } from "../../src/index.ts";
import { plotRegions } from "../../src/plot/index.ts";
import { axisReader, parse, placeOf, rasterOf, textsOf } from "./svg.ts";

/** Regions that are squares of side 1, with the class at each given by `layout`, top line first. */
function tiles(layout: number[][], resolution: number) {
  const X = layout.flatMap((line, row) => line.map((_, x) => [x + 0.5, layout.length - row - 0.5]));
  const y = layout.flat().map((label) => `k${String(label).padStart(2, "0")}`);
  const model = kNeighborsClassifier({ nNeighbors: 1 }).fit(X, y);
  const [xDomain, yDomain] = [
    [0, layout[0].length],
    [0, layout.length],
  ] as const;
  return plotRegions(model, X, y, { xDomain, yDomain, resolution });
}

// Ten colours go round, so 0 has the colour of 10 beside it, and 1 that of 11 below it.
const LAYOUT = [
  [0, 10, 2, 1],
  [3, 4, 5, 11],
  [6, 7, 8, 9],
];

test("a white border parts regions of one colour, and no others", () => {
  const white = rasterOf(tiles(LAYOUT, 12)).flatMap((line, row) =>
    line.flatMap((color, column) => (color === "white" ? [`${row},${column}`] : [])),
  );
  expect(white).toEqual(["0,3", "1,3", "2,3", "3,3", "4,9", "4,10", "4,11"]);
});

test("where colours repeat, each region's name stands inside it", () => {
  const svg = parse(tiles(LAYOUT, 60));
  const [x, y] = [axisReader(svg, "x"), axisReader(svg, "y")];
  const names = [...svg.querySelectorAll('[stroke="white"] > text')].map((text) => {
    const [own, shift] = [placeOf(text), placeOf(text.parentNode)];
    const [across, up] = [x(own[0] + shift[0]), y(own[1] + shift[1])];
    return [+text.textContent.slice(1), LAYOUT[2 - Math.floor(up)][Math.floor(across)]];
  });
  expect(names).toHaveLength(12);
  for (const [name, region] of names) expect(name).toBe(region);
});

test("up to ten classes need no borders, and are named in the legend alone", () => {
  const chart = tiles(
    [
      [0, 1, 2, 3, 4],
      [5, 6, 7, 8, 9],
    ],
    20,
  );
  expect(new Set(rasterOf(chart).flat()).size).toBe(10);
  expect(textsOf(chart).filter((text) => text === "k07")).toHaveLength(1);
});

test("a regressor's map darkens as its prediction rises, and the legend gives the ends", () => {
  const X = [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ];
  const y = [0, 8, 0, 8];
  const options = { xDomain: [0, 1], yDomain: [0, 1], resolution: 4 } as const;
  const chart = plotRegions(ridgeRegression({ alpha: 0 }).fit(X, y), X, y, options);
  const lines = rasterOf(chart);
  expect(new Set(lines.map(String)).size).toBe(1);
  expect(lines[0]).toEqual([...new Set(lines[0])].sort().reverse());
  expect(textsOf(chart)).toEqual(expect.arrayContaining(["Prediction: 1", "7"]));
});

test("a column of dates gets dates on its axis", () => {
  const X = [2020, 2021, 2023, 2024].map((year, size) => ({ day: `${year}-03-15`, size }));
  const y = ["old", "old", "new", "new"];
  const svg = plotRegions(decisionTreeClassifier().fit(X, y), X, y, { resolution: 5 }).toSvg();
  expect(svg).toContain(">2022-01-01<");
  expect(svg).not.toContain(",000,000");
});
