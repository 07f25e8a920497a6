import * as Plot from "@observablehq/plot";
import { TreemootError } from "../core/errors.ts";
import type { PartialDependence } from "../explain/index.ts";
import { extent, widen } from "./axes.ts";
import { MOST_ROWS, rowLayout } from "./bars.ts";
import type { Chart } from "./chart.ts";
import { type ChartSpec, drawChart } from "./frame.ts";
import { formatPercent } from "./metric-names.ts";
import { type ChartOptions, checkChartOptions, checkResult } from "./options.ts";
import { formatCell, outputName } from "./output-names.ts";
import { FAINT, shade, styleOf } from "./palette.ts";
import { formatNumber } from "./text.ts";

const MOST_CURVES = 50;
const CELL_HEIGHT = 16;

/**
 * The mean output along a column: a curve for numbers, dots for categories and dates, and a heat map for two columns.
 *
 * @example
 * plotDependence(partialDependence(forest, X, { columns: ["age"], curves: true }));
 */
export function plotDependence(result: PartialDependence, options: ChartOptions = {}): Chart {
  checkChartOptions("plotDependence", options);
  checkResult("plotDependence", result, "grid", "partialDependence");
  const { columns, grid, types } = result;
  const layout = columns.length === 2 ? heatMap : types[0] === "number" ? curve : namedDots;
  if (layout !== curve && grid.some(({ length }) => length > MOST_ROWS)) {
    throw new TreemootError(
      `plotDependence can name at most ${MOST_ROWS} values of a column. Lower gridSize.`,
    );
  }
  const title = `How the ${outputName(result)} depends on ${columns.join(" and ")}`;
  return drawChart({ title, ...layout(result) }, options);
}

type Layout = Omit<ChartSpec, "title">;

/** Some of the rows' own curves, from all over the table. */
function someCurves({ curves = [] }: PartialDependence): number[][] {
  const step = Math.ceil(curves.length / MOST_CURVES);
  return curves.filter((_, row) => row % step === 0);
}

function outputAxis(result: PartialDependence, curves: number[][]): ChartSpec["x"] {
  const domain = widen(extent([result.mean, ...curves].flat()), 0.04);
  return { label: `Mean ${outputName(result)}`, domain, percent: result.scale === "probability" };
}

function curve(result: PartialDependence): Layout {
  const { mean, columns } = result;
  const x = result.grid[0] as number[];
  const curves = someCurves(result);
  const { color } = styleOf(0);
  return {
    note: curves.length > 0 ? `Grey: ${curves.length} single rows.` : "",
    x: { label: columns[0], domain: extent(x), whole: x.every(Number.isInteger), inset: 8 },
    y: outputAxis(result, curves),
    marks: () => [
      Plot.frame({ strokeOpacity: 0.3 }),
      curves.map((y) => Plot.line(x, { x, y, sort: x, stroke: FAINT, strokeWidth: 1 })),
      Plot.line(x, { x, y: mean, sort: x, stroke: color, strokeWidth: 2.5 }),
      Plot.dot(x, { x, y: mean, fill: color, r: 3 }),
    ],
  };
}

function namedDots(result: PartialDependence): Layout {
  const { mean, scale } = result;
  const y = [...mean.keys()];
  const curves = someCurves(result);
  const marks = [
    curves.map((x) => Plot.tickX(y, { x, y, stroke: FAINT, insetTop: 5, insetBottom: 5 })),
    Plot.dot(y, { x: mean, y, fill: styleOf(0).color, r: 5 }),
  ];
  const figures = mean.map((value) =>
    scale === "probability" ? formatPercent(value) : formatNumber(value, 4),
  );
  return {
    note: curves.length > 0 ? `Grey: ${curves.length} single rows.` : "",
    x: outputAxis(result, curves),
    ...rowLayout(result.grid[0].map(formatCell), figures, marks),
  };
}

function heatMap(result: PartialDependence): Layout {
  const { mean, columns, grid } = result;
  const [low, high] = extent(mean);
  const { length } = grid[1];
  const cells = mean.map((value, at) => ({
    x: Math.floor(at / length),
    y: length - 1 - (at % length),
    fill: shade((value - low) / (high - low)),
  }));
  return {
    ramp: { label: `Mean ${outputName(result)}`, domain: [low, high] },
    x: { label: columns[0], names: grid[0].map(formatCell) },
    y: { label: columns[1], names: grid[1].map(formatCell).reverse() },
    height: Math.max(CELL_HEIGHT * length, 160),
    marks: () => [
      Plot.cell(cells, { x: "x", y: "y", fill: "fill", shapeRendering: "crispEdges" }),
      Plot.frame({ strokeOpacity: 0.3 }),
    ],
  };
}
