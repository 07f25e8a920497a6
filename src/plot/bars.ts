import * as Plot from "@observablehq/plot";
import { checkOptions, checkValue, flag, positiveNumber } from "../core/options.ts";
import { extent, widen } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { type ChartSpec, drawChart } from "./frame.ts";
import {
  anyNumber,
  anyText,
  type ChartOptions,
  chartRules,
  checkChartOptions,
  checkItems,
} from "./options.ts";
import { formatPercent } from "./metric-names.ts";
import { INK, styleOf } from "./palette.ts";
import { formatNumber, widest } from "./text.ts";

export interface Bar {
  readonly name: string;
  readonly value: number;
  /** The ends of a whisker. */
  readonly low?: number;
  readonly high?: number;
}

export interface BarOptions extends ChartOptions {
  /** Shows 0.25 as 25%. */
  readonly percent?: boolean;
}

export interface Ratio {
  readonly name: string;
  readonly ratio: number;
}

export const MOST_ROWS = 200;
const ROW_HEIGHT = 22;

/** One named row for each item, with its figure at the right. @internal */
export function rowLayout(
  names: readonly string[],
  figures: readonly string[],
  marks: Plot.Markish[],
): Pick<ChartSpec, "y" | "height" | "marginRight" | "marks"> {
  const at = { y: [...names.keys()], frameAnchor: "right", textAnchor: "start", dx: 8 } as const;
  return {
    y: { label: "", names, mayStack: true },
    height: ROW_HEIGHT * names.length,
    marginRight: Math.ceil(widest(figures)) + 16,
    marks: () => [marks, Plot.text(figures, at)],
  };
}

export const BAR_INSETS = { insetTop: 3, insetBottom: 3 };

/**
 * Horizontal bars from 0, in the order given.
 *
 * @example
 * plotBars([{ name: "tree", value: 0.95 }, { name: "forest", value: 0.97 }], { percent: true });
 */
export function plotBars(bars: readonly Bar[], options: BarOptions = {}): Chart {
  const { percent } = checkOptions("plotBars", options, { ...chartRules(), percent: flag() });
  checkItems("plotBars: the bars", bars, MOST_ROWS);
  bars.forEach(({ name, value, low = value, high = value }, index) => {
    checkValue(`plotBars: the name of bar ${index}`, name, anyText());
    for (const [part, number] of Object.entries({ value, low, high })) {
      checkValue(`plotBars: the ${part} of bar ${index}`, number, anyNumber());
    }
  });
  const figures = bars.map(({ value }) => (percent ? formatPercent(value) : formatNumber(value)));
  const domain = extent(bars.flatMap(({ value, low = 0, high = 0 }) => [0, value, low, high]));
  const y = [...bars.keys()];
  const marks = [
    Plot.barX(bars, { x: "value", y, fill: styleOf(4).color, ...BAR_INSETS }),
    Plot.ruleY(bars, { x1: "low", x2: "high", y, stroke: INK, strokeWidth: 1.5 }),
    Plot.ruleX([0]),
  ];
  const names = bars.map(({ name }) => name);
  const x = { label: "Value", domain, percent };
  return drawChart({ title: "Values", x, ...rowLayout(names, figures, marks) }, options);
}

/**
 * Ratios as bars from 1 on a logarithmic axis, so that twice and half are equally long.
 *
 * @example
 * plotRatios([{ name: "fit", ratio: 2.4 }, { name: "load", ratio: 0.8 }], { xLabel: "Times as fast" });
 */
export function plotRatios(ratios: readonly Ratio[], options: ChartOptions = {}): Chart {
  checkChartOptions("plotRatios", options);
  checkItems("plotRatios: the ratios", ratios, MOST_ROWS);
  ratios.forEach(({ name, ratio }, index) => {
    checkValue(`plotRatios: the name of item ${index}`, name, anyText());
    checkValue(`plotRatios: the ratio of item ${index}`, ratio, positiveNumber());
  });
  const [low, high] = widen(extent([0, 1, ...ratios.map(({ ratio }) => Math.log2(ratio))]), 0.04);
  const fill = ratios.map(({ ratio }) => styleOf(ratio < 1 ? 5 : 0).color);
  const marks = [
    Plot.barX(ratios, { x1: 1, x2: "ratio", y: [...ratios.keys()], fill, ...BAR_INSETS }),
    Plot.ruleX([1]),
  ];
  const names = ratios.map(({ name }) => name);
  const figures = ratios.map(({ ratio }) => `${formatNumber(ratio)}×`);
  const x = { label: "Ratio (log scale)", domain: [2 ** low, 2 ** high] as const, log: true };
  return drawChart({ title: "Ratios", x, ...rowLayout(names, figures, marks) }, options);
}
