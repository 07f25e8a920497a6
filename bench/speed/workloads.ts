// The data sets that most sections run on, and the means to make others.
import type { Label, Matrix, Task } from "treemoot";
import { friedman1, loadSegment, type Sample } from "treemoot/datasets";
import { normal, Random } from "../../src/core/random.ts";
import { type Labelled, loadRealSet, type RealSetName } from "../data/load.ts";
import { loadTabular } from "../data/tabular.ts";
import { mean } from "../shared/statistics.ts";

/** Rows to learn from, and others to be tested on. */
export interface Workload<Row = number[]> {
  readonly name: string;
  readonly task: Task;
  readonly train: { readonly X: Row[]; readonly y: Label[] };
  readonly test: { readonly X: Row[]; readonly y: Label[] };
}

/** Takes the folder of public data sets, if there is one. */
type Loader = (folder?: string) => Workload;

/** The first `trainRows` rows train, and the rest test. */
export function split(name: string, task: Task, all: Sample<Label>, trainRows: number): Workload {
  const train = { X: all.X.slice(0, trainRows), y: all.y.slice(0, trainRows) };
  const test = { X: all.X.slice(trainRows), y: all.y.slice(trainRows) };
  return { name, task, train, test };
}

/** Two classes that depend, with noise, on the first five of `columns` normal inputs. */
export function twoClasses(rows: number, columns: number): Sample {
  const random = new Random(1);
  const X = Array.from({ length: rows }, () => drawRow(columns, () => normal(random)));
  const y = X.map(([a, b, c, d, e]) => Number(a + b * c + (d - e + normal(random)) / 2 > 0));
  return { X, y };
}

/** Overlapping clusters of whole numbers, one for each class. `spread` sets how many values occur. */
export function clusters(rows: number, columns: number, classes: number, spread: number): Sample {
  const random = new Random(2);
  const centres = Array.from({ length: classes }, () => drawRow(columns, () => normal(random)));
  const y = Array.from({ length: rows }, () => random.below(classes));
  const X = y.map((label) =>
    drawRow(columns, (column) => Math.round(spread * (centres[label][column] + normal(random)))),
  );
  return { X, y };
}

/** Grows a row by pushing, which gives the kind of array that a parser would. */
export function drawRow(columns: number, cell: (column: number) => number): number[] {
  const row: number[] = [];
  for (let column = 0; column < columns; column++) row.push(cell(column));
  return row;
}

export function asRows({ data, rows, columns }: Matrix): number[][] {
  return Array.from({ length: rows }, (_, row) =>
    drawRow(columns, (column) => data[row * columns + column]),
  );
}

/** A public data set in its customary split, or without a folder, clusters of the same shape. */
function publicOr(name: RealSetName, standIn: () => Sample, trainRows: number): Loader {
  return (folder) => {
    const task = "classification";
    if (!folder) return split(`synthetic stand-in for ${name}`, task, standIn(), trainRows);
    const { X, y } = loadRealSet(folder, name);
    return split(name, task, { X: asRows(X), y }, trainRows);
  };
}

/** Two classes that depend, with noise, on the first twenty of `columns` inputs that `draw` makes. */
function drawn(
  name: string,
  rows: number,
  columns: number,
  draw: (random: Random) => number,
): Workload {
  const random = new Random(4);
  const X = Array.from({ length: rows }, () => drawRow(columns, () => draw(random)));
  const slopes = drawRow(20, () => normal(random));
  const sums = X.map((row) =>
    slopes.reduce((sum, slope, at) => sum + slope * row[at], row[0] * row[1]),
  );
  const centre = mean(sums);
  const spread = Math.sqrt(mean(sums.map((sum) => (sum - centre) ** 2)));
  const y = sums.map((sum) => Number(sum + 0.4 * spread * normal(random) > centre));
  return split(name, "classification", { X, y }, 0.75 * rows);
}

/** A real table with a flag for each category and 0 for a missing number, which every peer can take. */
function oneHot(name: string, task: Task): Loader {
  const flagged = ({ X, y }: Labelled): Workload["train"] => ({
    X: asRows(X).map((row) =>
      row.flatMap(
        (value, column) =>
          X.categories?.[column]?.map((_, code) => Number(code === value)) ?? (value || 0),
      ),
    ),
    y,
  });
  return (folder) => {
    if (!folder)
      return drawn(
        `synthetic stand-in for ${name}`,
        8000,
        60,
        (random) => +(random.below(8) === 0),
      );
    const { train, test } = loadTabular(folder, name);
    return { name, task, train: flagged(train), test: flagged(test) };
  };
}

/** Those whose inputs are all well spread numbers. */
export const DENSE = ["segment", "satellite", "letter", "friedman", "wide", "continuous"];

export const workloads: Record<string, Loader> = {
  segment: () => {
    const { train, test } = loadSegment();
    return { name: "segment", task: "classification", train, test };
  },
  satellite: publicOr("satellite", () => clusters(6435, 36, 6, 12), 4435),
  letter: publicOr("letter", () => clusters(20_000, 16, 26, 2), 15_000),
  friedman: () => split("friedman", "regression", friedman1({ rows: 30_000, columns: 12 }), 20_000),
  wide: () => split("wide", "classification", twoClasses(4000, 2000), 2000),
  continuous: () => split("continuous", "classification", twoClasses(60_000, 40), 50_000),
  binary: () => drawn("two-valued", 16_000, 100, (random) => random.below(2)),
  sparse: () =>
    drawn("mostly zero", 12_000, 200, (random) =>
      random.below(20) ? 0 : Math.exp(normal(random)),
    ),
  tied: () => drawn("five-valued", 20_000, 40, (random) => random.below(5)),
  adult: oneHot("adult", "classification"),
  spam: oneHot("spam", "classification"),
  diamonds: oneHot("diamonds", "regression"),
};

export function columnCount({ train }: Workload): number {
  return train.X[0].length;
}

export function cellCount(workload: Workload): number {
  return workload.train.X.length * columnCount(workload);
}

/** Such as "segment, 1,500 × 19". */
export function describe(workload: Workload): string {
  const shape = [workload.train.X.length, columnCount(workload)];
  return `${workload.name}, ${shape.map((count) => count.toLocaleString("en")).join(" × ")}`;
}
