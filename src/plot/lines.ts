import * as Plot from "@observablehq/plot";
import { checkOptions, flag, isList, oneOf, satisfying } from "../core/options.ts";
import { extent } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import type { LegendEntry } from "./header.ts";
import {
  anyText,
  type ChartOptions,
  chartRules,
  checkItems,
  interval,
  type Interval,
} from "./options.ts";
import { type Style, styleOf } from "./palette.ts";

/** One curve. A `null` or NaN leaves a gap. */
export interface Series {
  readonly name: string;
  readonly x: ArrayLike<number>;
  readonly y: ArrayLike<number | null>;
  /** The edges of a band around the curve. */
  readonly low?: ArrayLike<number>;
  readonly high?: ArrayLike<number>;
  /** `"line"`, the default, joins the points; `"steps"` holds each y until the next x. */
  readonly shape?: "line" | "steps" | "dots";
}

export interface LineOptions extends ChartOptions {
  /** Shows a y of 0.25 as 25%. */
  readonly percent?: boolean;
  /** The ends of the vertical axis. By default they fit the data. */
  readonly yDomain?: Interval;
}

const MOST_SERIES = 30;
/** A line through more points than this has no symbols on them. */
const MOST_SYMBOLS = 30;
/** A long curve keeps the ends and the extremes of each of this many stretches. */
const STRETCHES = 600;
const DOT_CELLS = 120;

/**
 * Curves on shared axes.
 *
 * @example
 * plotLines([{ name: "strength", x: [1, 2, 4], y: [0.4, 0.5, 0.55] }], { xLabel: "F" });
 */
export function plotLines(series: readonly Series[], options: LineOptions = {}): Chart {
  return drawLines("plotLines", series, options, { title: "Curves", xLabel: "x", yLabel: "y" });
}

/** Curves under a chart's own `defaults`. `extra` marks are drawn on top. @internal */
export function drawLines(
  owner: string,
  series: readonly Series[],
  given: LineOptions,
  defaults: LineOptions & { title: string; xLabel: string; yLabel: string; square?: boolean },
  extra: Plot.Markish[] = [],
): Chart {
  const rules = { ...chartRules(), percent: flag(), yDomain: interval() };
  const options = checkOptions(owner, given, rules);
  checkSeries(owner, series);
  const curves = series.map(pointsOf);
  const points = curves.flat();
  const { percent, yDomain } = { ...defaults, ...options };
  const whole = points.every(({ x }) => Number.isInteger(x)) && !defaults.square;
  const styles = series.map(({ shape }, index) => {
    const { symbol, dash, color } = styleOf(index);
    if (shape === "dots") return { color, symbol };
    return curves[index].length > MOST_SYMBOLS ? { color, dash } : { color, dash, symbol };
  });
  const keys: LegendEntry[] = series.map(({ name }, index) => ({ name, ...styles[index] }));
  const heights = extent(points.flatMap(({ y, low, high }) => [y, low, high]));
  return drawChart(
    {
      ...defaults,
      keys: keys.filter(({ name }) => name !== ""),
      x: { label: defaults.xLabel, domain: extent(points.map(({ x }) => x)), whole, inset: 8 },
      y: { label: defaults.yLabel, domain: yDomain ?? heights, percent, inset: 8 },
      height: defaults.square ? "square" : undefined,
      marks: () => [
        Plot.frame({ strokeOpacity: 0.3 }),
        curves.map((curve, index) => bandOf(within(curve, yDomain), styles[index].color)),
        curves.map((curve, index) => marksOf(within(curve, yDomain), series[index], styles[index])),
        extra,
      ],
    },
    options,
  );
}

function checkSeries(owner: string, series: readonly Series[]): void {
  checkItems(`${owner}: the series`, series, MOST_SERIES);
  series.forEach((one, index) => {
    const values = satisfying(
      "an array of numbers, as long as x",
      (list) => isList(list) && list.length === one.x?.length && holdsNumbers(list),
    );
    const shape = oneOf(["line", "steps", "dots"]);
    const rules = { name: anyText(), x: values, y: values, low: values, high: values, shape };
    checkOptions(`${owner}: series ${index}`, one, rules, ["name", "x", "y"]);
  });
}

function holdsNumbers(list: ArrayLike<unknown>): boolean {
  for (let index = 0; index < list.length; index++) {
    if (typeof list[index] !== "number" && list[index] !== null) return false;
  }
  return true;
}

type CurvePoint = Record<"x" | "y" | "low" | "high", number>;

/** The points worth drawing: a screen cannot show more, and no spike is lost. */
function pointsOf(series: Series): CurvePoint[] {
  const { x, y, low, high, shape } = series;
  return (shape === "dots" ? distinctDots(series) : outline(series)).map((at) => ({
    x: x[at],
    y: y[at] ?? NaN,
    low: low?.[at] ?? NaN,
    high: high?.[at] ?? NaN,
  }));
}

/** One dot for each occupied cell of a grid whose cells are smaller than a dot. */
function distinctDots({ x, y }: Series): number[] {
  const [columns, rows] = [x, y].map((list) => {
    const values = Array.from(list, (value) => value ?? NaN);
    const [low, high] = extent(values);
    return values.map((value) => Math.round((DOT_CELLS * (value - low)) / (high - low)));
  });
  if (x.length <= STRETCHES) return [...columns.keys()];
  const cells = new Map(columns.map((column, at) => [column * (DOT_CELLS + 1) + rows[at], at]));
  return [...cells.values()].sort((a, b) => a - b);
}

function outline({ x, y }: Series): number[] {
  const stretch = Math.ceil(x.length / STRETCHES);
  const kept: number[] = [];
  for (let start = 0; start < x.length; start += stretch) {
    const last = Math.min(start + stretch, x.length) - 1;
    let [lowest, highest] = [start, start];
    for (let index = start; index <= last; index++) {
      if ((y[index] ?? NaN) < (y[lowest] ?? Infinity)) lowest = index;
      if ((y[index] ?? NaN) > (y[highest] ?? -Infinity)) highest = index;
    }
    kept.push(...new Set([start, lowest, highest, last].sort((a, b) => a - b)));
  }
  return kept;
}

/** Points beyond the axis are left out, and bands are cut at its ends. */
function within(
  points: CurvePoint[],
  [bottom, top]: Interval = [-Infinity, Infinity],
): CurvePoint[] {
  const cut = (value: number): number => Math.min(Math.max(value, bottom), top);
  return points.map(({ x, y, low, high }) => ({
    x,
    y: cut(y) === y ? y : NaN,
    low: cut(low),
    high: cut(high),
  }));
}

function bandOf(points: CurvePoint[], fill: string): Plot.Markish {
  if (points.every(({ low }) => Number.isNaN(low))) return null;
  return Plot.areaY(points, { x: "x", y1: "low", y2: "high", fill, fillOpacity: 0.16 });
}

function marksOf(points: CurvePoint[], { shape }: Series, style: Partial<Style>): Plot.Markish {
  const { color, dash, symbol } = style;
  const curve = shape === "steps" ? "step-after" : "linear";
  const stroke = { stroke: color, strokeWidth: 2, strokeDasharray: dash, strokeLinecap: "butt" };
  return [
    dash ? Plot.line(points, { x: "x", y: "y", curve, ...stroke }) : null,
    symbol ? Plot.dot(points, { x: "x", y: "y", fill: color, symbol, r: 3.5 }) : null,
  ];
}
