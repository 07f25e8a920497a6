import * as Plot from "@observablehq/plot";
import { TreemootError } from "../core/errors.ts";
import { checkOptions, checkValue, wholeNumber } from "../core/options.ts";
import type { ShapValues } from "../explain/index.ts";
import { extent, widen } from "./axes.ts";
import { BAR_INSETS, MOST_ROWS, rowLayout } from "./bars.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import { type ChartOptions, chartRules, checkResult } from "./options.ts";
import { formatCell, outputName } from "./output-names.ts";
import { INK, MUTED, shade, styleOf } from "./palette.ts";
import { formatNumber } from "./text.ts";

export interface ShapPlotOptions extends ChartOptions {
  /** How many of the columns with the largest effects to show: 10 by default, at most 200. */
  readonly count?: number;
}

export interface WaterfallOptions extends ShapPlotOptions {
  /** Which of the explained rows to show. Default 0. */
  readonly row?: number;
}

const ESTIMATE = "The values are sampling estimates.";
const SWARM_HEIGHT = 32;
const MOST_DOTS = 300;
const OTHER = /* @__PURE__ */ styleOf(1).color;
/** Dots in one of this many stretches of the axis pile up, in at most this many steps each way. */
const STRETCHES = 90;
const PILE_STEPS = 6;

function checkShapValues(owner: string, result: ShapValues): void {
  checkResult(owner, result, "base", "shapValues");
  if (result.values.length === 0)
    throw new TreemootError(`${owner} needs the values of at least one row.`);
}

/** The positions of `sizes`, largest first. */
function bySize(sizes: readonly number[]): number[] {
  return [...sizes.keys()].sort((a, b) => Math.abs(sizes[b]) - Math.abs(sizes[a]));
}

/**
 * How one row's columns lead from the base value to its output.
 *
 * @example
 * plotWaterfall(shapValues(forest, X), { row: 3 });
 */
export function plotWaterfall(result: ShapValues, options: WaterfallOptions = {}): Chart {
  const rules = { ...chartRules(), count: wholeNumber(1, MOST_ROWS), row: wholeNumber(0) };
  const { count = 10, row = 0 } = checkOptions("plotWaterfall", options, rules);
  checkShapValues("plotWaterfall", result);
  checkValue("plotWaterfall: row", row, wholeNumber(0, result.values.length - 1));
  const { base, columns, scale } = result;
  const values = result.values[row];
  const order = bySize(values);
  const others = order.length > count + 1 ? order.splice(count) : [];
  const effects = order.map((column) => ({
    name: `${columns[column]} = ${formatCell(result.inputs[row][column])}`,
    value: values[column],
  }));
  if (others.length > 0) {
    const value = others.reduce((total, column) => total + values[column], 0);
    effects.push({ name: `${formatNumber(others.length)} other columns`, value });
  }
  let output = base;
  const steps = effects.map(({ value }, at) => ({
    y: at + 1,
    from: output,
    to: (output += value),
    fill: styleOf(value < 0 ? 0 : 5).color,
  }));
  const ends = [
    { x: base, y: 0 },
    { x: output, y: steps.length + 1 },
  ];
  const percent = scale === "probability";
  const format = (value: number): string =>
    percent ? `${(100 * value).toFixed(1)}%` : formatNumber(value, 4);
  const signed = (value: number): string => (value < 0 ? "−" : "+") + format(Math.abs(value));
  const marks = [
    Plot.ruleX([base], { stroke: MUTED, strokeDasharray: "2 3" }),
    Plot.barX(steps, { x1: "from", x2: "to", y: "y", fill: "fill", ...BAR_INSETS }),
    Plot.tickX(steps, { x: "to", y: "y", stroke: INK }),
    Plot.dot(ends, { x: "x", y: "y", fill: INK, r: 4.5 }),
  ];
  const names = ["Base value", ...effects.map(({ name }) => name), "This row"];
  const figures = [format(base), ...effects.map(({ value }) => signed(value)), format(output)];
  const domain = widen(extent([base, ...steps.map(({ to }) => to)]), 0.04);
  return drawChart(
    {
      title: "Why this prediction",
      note: `Each bar starts where the one above it ends. ${result.exact ? "" : ESTIMATE}`,
      x: { label: `The ${outputName(result)}`, domain, percent },
      ...rowLayout(names, figures, marks),
    },
    options,
  );
}

/**
 * Each column's effect on many rows: a dot a row, shaded by the column's value there.
 *
 * @example
 * plotShapSummary(shapValues(forest, X));
 */
export function plotShapSummary(result: ShapValues, options: ShapPlotOptions = {}): Chart {
  const rules = { ...chartRules(), count: wholeNumber(1, MOST_ROWS) };
  const { count = 10 } = checkOptions("plotShapSummary", options, rules);
  checkShapValues("plotShapSummary", result);
  const { values, columns, scale } = result;
  const sizes = columns.map(
    (_, column) => values.reduce((total, row) => total + Math.abs(row[column]), 0) / values.length,
  );
  const shown = bySize(sizes).slice(0, count);
  const domain = widen(
    extent([0, ...values.flatMap((row) => shown.map((column) => row[column]))]),
    0.02,
  );
  const dots = shown.flatMap((column, y) =>
    swarmOf(result, column, (domain[1] - domain[0]) / STRETCHES).map((dot) => ({ ...dot, y })),
  );
  // Plot shifts a whole mark at once, so each step of the piles is a mark.
  const piles = Array.from({ length: 2 * PILE_STEPS + 1 }, (_, at) => at - PILE_STEPS).map((step) =>
    Plot.dot(
      dots.filter((dot) => dot.step === step),
      { x: "x", y: "y", dy: 2 * step, fill: "fill", stroke: MUTED, strokeWidth: 0.4, r: 2.4 },
    ),
  );
  const percent = scale === "probability";
  const figures = shown.map((column) =>
    percent ? `${(100 * sizes[column]).toFixed(1)}%` : formatNumber(sizes[column]),
  );
  const cut =
    columns.length > count ? `The top ${count} of ${formatNumber(columns.length)} columns.` : "";
  return drawChart(
    {
      title: "What drives the predictions",
      note: `${cut} A dot is a row; at the right is the effect's mean size. ${result.exact ? "" : ESTIMATE}`,
      ramp: { label: "Percentile of the column's value", domain: [0, 100] },
      keys: dots.some(({ fill }) => fill === OTHER)
        ? [{ name: "A category, or missing", color: OTHER, symbol: "circle" }]
        : [],
      x: { label: `Effect on the ${outputName(result)}`, domain, percent },
      ...rowLayout(
        shown.map((column) => columns[column]),
        figures,
        [Plot.ruleX([0], { stroke: MUTED }), piles],
      ),
      height: SWARM_HEIGHT * shown.length,
    },
    options,
  );
}

/** One column's dots, evenly spaced by effect so that both extremes are among them. */
function swarmOf(
  { values, inputs, types }: ShapValues,
  column: number,
  stretch: number,
): { x: number; step: number; fill: string }[] {
  const order = [...values.keys()].sort((a, b) => values[a][column] - values[b][column]);
  const count = Math.min(order.length, MOST_DOTS);
  const rows = Array.from(
    { length: count },
    (_, at) => order[Math.round((at * (order.length - 1)) / (count - 1 || 1))],
  );
  const numberAt = (row: number): number => {
    const cell = inputs[row][column];
    if (cell === null || types[column] === "category") return NaN;
    return types[column] === "date" ? Date.parse(`${cell}`) : Number(cell);
  };
  const numbers = rows
    .map(numberAt)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const piles = new Map<number, number>();
  return rows.map((row) => {
    const [x, cell] = [values[row][column], numberAt(row)];
    const pile = Math.round(x / stretch);
    const height = piles.get(pile) ?? 0;
    piles.set(pile, height + 1);
    const level = height % (2 * PILE_STEPS + 1);
    const step = level % 2 ? (level + 1) / 2 : -level / 2;
    if (Number.isNaN(cell)) return { x, step, fill: OTHER };
    return {
      x,
      step,
      fill: shade((numbers.indexOf(cell) + numbers.lastIndexOf(cell) + 1) / 2 / numbers.length),
    };
  });
}
