import * as Plot from "@observablehq/plot";
import { checkWeights } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { type AnyFeatures, type Features, type Source, toSource } from "../core/data/features.ts";
import { imitate } from "../core/data/imitate.ts";
import { inferSchema } from "../core/data/infer-schema.ts";
import {
  encodeTargets,
  isLabel,
  type Label,
  positionsOf,
  sortedLabels,
} from "../core/data/labels.ts";
import {
  checkOptions,
  isList,
  listOf,
  type Rule,
  type Rules,
  satisfying,
  wholeNumber,
} from "../core/options.ts";
import { Rows } from "../core/data/rows.ts";
import { nameOf, Schema } from "../core/data/schema.ts";
import { extent, type NumberAxis, widen } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { type ChartSpec, drawChart } from "./frame.ts";
import type { LegendEntry } from "./header.ts";
import { type ChartOptions, chartRules, interval, type Interval } from "./options.ts";
import { INK, type Style, styleOf } from "./palette.ts";
import { formatNumber } from "./text.ts";

/** What the pictures of two inputs take. */
export interface PlaneOptions extends ChartOptions {
  /** The ends of the axes. By default they fit the rows. */
  readonly xDomain?: Interval;
  readonly yDomain?: Interval;
  /** Cells along each side of the background: 150 by default, at most 600. */
  readonly resolution?: number;
  /** One for each row. A point's area is in proportion to its weight. */
  readonly weights?: ArrayLike<number>;
  /** Up to 200 places to ring, each `[x, y]`, such as the rows that a query chose. */
  readonly marked?: readonly ArrayLike<number>[];
  /** The order in which classes take their colours, so that several pictures can agree. */
  readonly classes?: readonly Label[];
}

const MOST_POINTS = 3000;
const MOST_MARKED = 200;
const LARGEST_RADIUS = 16;

/** Two numeric inputs as the axes of a picture, with the rows as points on it. @internal */
export class Plane {
  readonly options: PlaneOptions;
  readonly xDomain: Interval;
  readonly yDomain: Interval;
  readonly resolution: number;
  /** In the order of their styles; empty for regression. */
  readonly classes: readonly Label[];
  readonly #schema: Schema;
  readonly #form: Source;
  /** x and y of row 0, then of row 1, and so on. */
  readonly #cells: Float64Array;
  readonly #labels: ArrayLike<Label>;
  readonly #weights: Float64Array | undefined;

  /** `model` gives the columns and the classes that a fitted model knows. */
  constructor(
    owner: string,
    { X, y }: { X: AnyFeatures; y: ArrayLike<Label> },
    options: PlaneOptions,
    model?: { schema: Schema | undefined; classes: readonly Label[] },
    moreRules: Record<string, Rule> = {},
  ) {
    this.options = checkOptions(owner, options, { ...planeRules(), ...moreRules });
    const source = toSource(X);
    const count = source.rowCount;
    const unnamed = { name: null, type: "number", categories: null, required: true } as const;
    this.#schema =
      model?.schema ??
      (count > 0 ? inferSchema(source, []) : new Schema([unnamed, { ...unnamed }]));
    if (this.#schema.width !== 2 || !this.#schema.isNumeric) {
      const found = this.#schema.width === 2 ? "one is categorical" : `got ${this.#schema.width}`;
      throw new TreemootError(`${owner} needs exactly two numeric inputs; ${found}.`);
    }
    const { xDomain, yDomain, resolution = 150, weights, classes = [] } = this.options;
    if (count === 0 && !(xDomain && yDomain)) {
      throw new TreemootError(`${owner}: X has no rows, so xDomain and yDomain are needed.`);
    }
    const task = model?.classes.length === 0 ? "regression" : "classification";
    const seen = [...encodeTargets(y, task, count).classes, ...(model?.classes ?? [])];
    this.classes = task === "regression" ? [] : [...new Set([...classes, ...sortedLabels(seen)])];
    this.#form =
      count === 0 && Array.isArray(X) ? toSource([this.#schema.isNamed ? {} : []]) : source;
    this.#cells = count > 0 ? new Rows(source).encoded(this.#schema) : new Float64Array();
    this.#labels = y;
    this.#weights = weights && checkWeights(`${owner}: weights`, weights, count);
    const fit = (column: number): Interval =>
      widen(extent(this.#cells.filter((_, cell) => cell % 2 === column)), 0.06);
    this.xDomain = xDomain ?? fit(0);
    this.yDomain = yDomain ?? fit(1);
    this.resolution = resolution;
  }

  /** The cells' centres, line by line from the top left, in the form that the user passed. */
  grid(): Features {
    const { resolution } = this;
    const [[left, right], [bottom, top]] = [this.xDomain, this.yDomain];
    const rows = Array.from({ length: resolution ** 2 }, (_, cell) => [
      left + (((cell % resolution) + 0.5) / resolution) * (right - left),
      top - ((Math.floor(cell / resolution) + 0.5) / resolution) * (top - bottom),
    ]);
    const names = [0, 1].map((column) => nameOf(this.#schema, column));
    const matrix = { data: Float64Array.from(rows.flat()), rows: rows.length, columns: 2 };
    return imitate(this.#form, toSource(this.#schema.isNamed ? { ...matrix, names } : matrix));
  }

  /** The points over a background. */
  draw(
    background: Pick<ChartSpec, "title" | "ramp" | "marks"> & { above?: ChartSpec["marks"] },
  ): Chart {
    const positions = positionsOf(this.classes);
    const styleAt = (row: number): Pick<Style, "color" | "symbol"> =>
      this.classes.length > 0
        ? styleOf(positions.get(this.#labels[row]) as number)
        : { color: INK, symbol: "circle" };
    const rows = this.#shownRows();
    const { marked = [] } = this.options;
    const points = (side: number): Plot.Markish =>
      Plot.dot(rows, {
        x: (row: number) => this.#cells[2 * row],
        y: (row: number) => this.#cells[2 * row + 1],
        fill: (row: number) => styleAt(row).color,
        symbol: (row: number) => styleAt(row).symbol,
        r: this.#radii(rows, side),
        stroke: "white",
        strokeWidth: rows.length > 300 ? 0.4 : 1,
      });
    const rings = [
      Plot.dot(marked, { r: 9, stroke: "white", strokeWidth: 5 }),
      Plot.dot(marked, { r: 9, stroke: INK, strokeWidth: 2 }),
    ];
    const keys: LegendEntry[] = this.classes.map((label, index) => {
      const { color, symbol } = styleOf(index);
      return { name: String(label), color, symbol };
    });
    if (marked.length > 0)
      keys.push({ name: "chosen", color: INK, symbol: "circle", hollow: true });
    const [shown, all] = [rows.length, this.#labels.length].map((count) => formatNumber(count));
    const axis = (column: number, domain: Interval): NumberAxis => ({
      label: nameOf(this.#schema, column),
      domain,
      dates: this.#schema.columns[column].type === "date",
    });
    return drawChart(
      {
        ...background,
        keys,
        look: "axes",
        width: 440,
        height: "square",
        note: shown === all ? undefined : `Showing ${shown} of ${all} rows.`,
        x: axis(0, this.xDomain),
        y: axis(1, this.yDomain),
        marks: (area) => [
          background.marks(area),
          Plot.frame(),
          points(area.width),
          background.above?.(area),
          rings,
        ],
      },
      this.options,
    );
  }

  /** The rows inside the axes; of very many, an even share of each class, so a rare one shows. */
  #shownRows(): number[] {
    const isInside = (value: number, [low, high]: Interval): boolean =>
      value >= low && value <= high;
    const inside: number[] = [];
    for (let row = 0; row < this.#labels.length; row++) {
      const [x, y] = [this.#cells[2 * row], this.#cells[2 * row + 1]];
      if (isInside(x, this.xDomain) && isInside(y, this.yDomain)) inside.push(row);
    }
    const stride = Math.ceil(inside.length / MOST_POINTS);
    const counts = new Map<Label, number>();
    return inside.filter((row) => {
      const group = this.classes.length > 0 ? this.#labels[row] : 0;
      const earlier = counts.get(group) ?? 0;
      counts.set(group, earlier + 1);
      return earlier % stride === 0;
    });
  }

  #radii(rows: number[], side: number): number[] | number {
    const usual = Math.min(Math.max((0.13 * side) / Math.sqrt(rows.length), 2), 5.5);
    const weights = this.#weights;
    if (!weights) return usual;
    const mean = rows.reduce((total, row) => total + weights[row], 0) / rows.length;
    const heaviest = rows.reduce((most, row) => Math.max(most, weights[row]), 0);
    const unit = Math.min(usual / Math.sqrt(mean), LARGEST_RADIUS / Math.sqrt(heaviest));
    return rows.map((row) => Math.max(unit * Math.sqrt(weights[row]), 1.5));
  }
}

function planeRules(): Rules<PlaneOptions> {
  const isPlace = (place: unknown): boolean =>
    isList(place) && place.length === 2 && Array.from(place).every(Number.isFinite);
  return {
    ...chartRules(),
    xDomain: interval(),
    yDomain: interval(),
    resolution: wholeNumber(2, 600),
    weights: satisfying("an array of numbers", isList),
    marked: satisfying(
      `an array of at most ${MOST_MARKED} pairs of finite numbers`,
      (places) => Array.isArray(places) && places.length <= MOST_MARKED && places.every(isPlace),
    ),
    classes: listOf(satisfying("a label", isLabel)),
  };
}
