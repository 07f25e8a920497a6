import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import * as datasets from "../../src/datasets/index.ts";

const { loadSegment, twonormPosterior, ...generators } = datasets;
const { friedman1, friedman2, friedman3, ringnorm, threenorm, twoDiscs, twonorm, waveform } =
  generators;
const rows = 20_000;
const a = 2 / Math.sqrt(20);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]) => sum(values) / values.length;
const deviation = (values: number[]) =>
  Math.sqrt(mean(values.map((v) => v * v)) - mean(values) ** 2);
const density = (x: number[], centre: (column: number) => number, spread = 1) =>
  Math.exp(-sum(x.map((v, column) => ((v - centre(column)) / spread) ** 2)) / 2) /
  spread ** x.length;

/** The error of the rule that picks the class of highest density. */
function bayesError({ X, y }: datasets.Sample, densities: (x: number[]) => number[]) {
  const wrong = X.map(densities).map((each, row) => Number(each[y[row]] < Math.max(...each)));
  return mean(wrong);
}

describe("generators", () => {
  it.each(Object.entries(generators))("%s follows its seed and checks its options", (_, draw) => {
    expect(draw({ rows: 9 }).X.slice(0, 5)).toEqual(draw({ rows: 5, seed: 0 }).X);
    expect(draw({ rows: 5, seed: 1 }).X).not.toEqual(draw({ rows: 5 }).X);
    expect(() => draw({ rows: 0.5 })).toThrow(/rows must be a whole number/);
    expect(() => draw({ row: 5 } as any)).toThrow(/unknown option "row"/);
  });

  it("twonorm has the published Bayes error, and its posterior follows Bayes' rule", () => {
    const sample = twonorm({ rows });
    const densities = (x: number[]) => [density(x, () => a), density(x, () => -a)];
    expect(Math.abs(bayesError(sample, densities) - 0.023)).toBeLessThan(0.003);
    for (const x of sample.X.slice(0, 50)) {
      const [p, q] = densities(x);
      const [[first, second]] = twonormPosterior([x]);
      expect(first).toBeCloseTo(p / (p + q), 12);
      expect(second).toBeCloseTo(q / (p + q), 12);
    }
    expect(() => twonormPosterior([[1, 2]])).toThrow(/row 0 must hold 20/);
  });

  it("threenorm has the published Bayes error", () => {
    const error = bayesError(threenorm({ rows }), (x) => [
      (density(x, () => a) + density(x, () => -a)) / 2,
      density(x, (column) => (column % 2 ? -a : a)),
    ]);
    expect(Math.abs(error - 0.105)).toBeLessThan(0.007);
  });

  it("ringnorm has the published Bayes error", () => {
    const error = bayesError(ringnorm({ rows }), (x) => [
      density(x, () => 0, 2),
      density(x, () => a / 2),
    ]);
    expect(Math.abs(error - 0.014)).toBeLessThan(0.004);
  });

  it("waveform has the published Bayes error", () => {
    const wave = (start: number) => (i: number) =>
      [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1][i - start] ?? 0;
    const [left, middle, right] = [wave(1), wave(5), wave(9)];
    const shares = Array.from({ length: 12 }, (_, step) => (step + 0.5) / 12);
    const error = bayesError(waveform({ rows: 5000 }), (x) =>
      [
        [middle, right],
        [middle, left],
        [right, left],
      ].map(([g, h]) => mean(shares.map((u) => density(x, (i) => u * g(i) + (1 - u) * h(i))))),
    );
    expect(Math.abs(error - 0.135)).toBeLessThan(0.015);
  });

  it("friedman1 has its known moments, whatever the number of columns", () => {
    const { X, y } = friedman1({ rows, columns: 12 });
    expect(X[0]).toHaveLength(12);
    expect(Math.abs(mean(y) - 14.413)).toBeLessThan(0.1);
    expect(Math.abs(deviation(y) - Math.sqrt(23.83 + 1))).toBeLessThan(0.1);
  });

  it.each([friedman2, friedman3])("%o has a signal-to-noise ratio of 3 to 1", (draw) => {
    const signal = draw({ rows, noise: 0 }).y;
    const noise = draw({ rows }).y.map((value, row) => value - signal[row]);
    expect(Math.abs(deviation(signal) / deviation(noise) - 3)).toBeLessThan(0.25);
  });

  it("twoDiscs covers the discs' share of the square", () => {
    const share = (Math.PI * (80 ** 2 + 100 ** 2)) / 500 ** 2;
    expect(Math.abs(mean(twoDiscs({ rows }).y) - share)).toBeLessThan(0.01);
  });

  it("bundle for a browser", async () => {
    const { outputFiles } = await build({
      entryPoints: ["src/datasets/index.ts"],
      bundle: true,
      format: "esm",
      platform: "browser",
      write: false,
    });
    expect(outputFiles[0].text).not.toMatch(/from "node:/);
  });
});

it("loads the segment data", () => {
  const { train, test, featureNames } = loadSegment();
  expect([train.X.length, test.X.length, featureNames.length]).toEqual([1500, 810, 19]);
  expect(new Set(train.y)).toEqual(new Set(test.y));
  expect(new Set(train.y).size).toBe(7);
  expect([...train.X, ...test.X].every((x) => x.length === 19 && x.every(Number.isFinite))).toBe(
    true,
  );
});

it("a sample too large for any heap is refused at once", () => {
  expect(() => friedman1({ rows: 10_000_000, columns: 1000 })).toThrow(/limit of 268435456/);
});
