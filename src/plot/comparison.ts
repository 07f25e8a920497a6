import * as Plot from "@observablehq/plot";
import type { Comparison } from "../evaluation/index.ts";
import { extent, widen } from "./axes.ts";
import { MOST_ROWS, rowLayout } from "./bars.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import { formatPercent, isShare, metricTitle } from "./metric-names.ts";
import {
  type ChartOptions,
  checkChartOptions,
  checkItems,
  checkResult,
  type Interval,
} from "./options.ts";
import { MUTED, styleOf } from "./palette.ts";
import { formatNumber } from "./text.ts";

/**
 * Each ensemble and combiner's score with its interval, best first. The symbol gives the verdict of
 * the paired test, which can tell two apart even where their own intervals overlap.
 *
 * @example
 * plotComparison(compareCombiners({ forest, boosted }, X, y));
 */
export function plotComparison(comparison: Comparison, options: ChartOptions = {}): Chart {
  checkChartOptions("plotComparison", options);
  checkResult("plotComparison", comparison, "entries", "compareCombiners");
  const { metric, higherIsBetter, confidence, best } = comparison;
  checkItems("plotComparison: the entries", comparison.entries, MOST_ROWS);
  const entries = comparison.entries.toSorted(
    (a, b) => (a.mean - b.mean) * (higherIsBetter ? -1 : 1),
  );
  const keys = [
    { name: "best", color: styleOf(5).color, symbol: "diamond" },
    { name: "not clearly worse", color: styleOf(0).color, symbol: "circle" },
    { name: "clearly worse (paired test)", color: MUTED, symbol: "square" },
  ] as const;
  const verdicts = entries.map(({ mean, clearlyWorse }) =>
    mean === best.mean ? keys[0] : keys[1 + +clearlyWorse],
  );
  const [least, most] = reachOf(comparison);
  const near = entries.filter(({ mean }) => mean >= least && mean <= most);
  const cut = (value: number): number => Math.min(Math.max(value, least), most);
  const y = entries.map((entry, row) => (near.includes(entry) ? row : null));
  const farRows = [...entries.keys()].filter((row) => y[row] === null);
  const [text, frameAnchor] = higherIsBetter
    ? ["← off the axis", "left" as const]
    : ["off the axis →", "right" as const];
  const colors = verdicts.map(({ color }) => color);
  const marks = [
    Plot.text(farRows, { y: farRows, text: () => text, frameAnchor, fill: MUTED }),
    Plot.ruleX([best.mean], { stroke: keys[0].color, strokeDasharray: "3 3" }),
    Plot.ruleY(entries, {
      x1: ({ low }) => cut(low),
      x2: ({ high }) => cut(high),
      y,
      stroke: colors,
      strokeWidth: 2,
    }),
    Plot.dot(entries, {
      x: "mean",
      y,
      fill: colors,
      symbol: verdicts.map(({ symbol }) => symbol),
      r: 4.5,
    }),
  ];
  const isOneEnsemble = entries.every(({ ensemble }) => ensemble === best.ensemble);
  const names = entries.map(({ ensemble, combiner }) => {
    if (combiner === null) return ensemble;
    return isOneEnsemble ? combiner : `${ensemble}: ${combiner}`;
  });
  const percent = isShare(metric);
  const figures = entries.map(({ mean }) => (percent ? formatPercent(mean) : formatNumber(mean)));
  const level = `${formatNumber(100 * confidence)}% interval`;
  return drawChart(
    {
      title: "Ensembles and combiners compared",
      note: `Each line is a ${level}.${higherIsBetter ? "" : " Lower is better."}`,
      keys: keys.filter((key) => verdicts.includes(key)),
      x: {
        label: metricTitle(metric),
        domain: extent(near.flatMap(({ low, high }) => [cut(low), cut(high)])),
        percent,
        inset: 8,
      },
      ...rowLayout(names, figures, marks),
    },
    options,
  );
}

/** How far the axis may run. Entries far behind, or wild intervals, would squash the contenders together. */
function reachOf({ best, entries }: Comparison): Interval {
  const means = entries.filter(({ clearlyWorse }) => !clearlyWorse).map(({ mean }) => mean);
  return widen(extent([best.low, best.high, ...means]), 2.5);
}
