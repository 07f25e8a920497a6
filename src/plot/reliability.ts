import * as Plot from "@observablehq/plot";
import type { ReliabilityCurve } from "../calibration/index.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import { formatPercent } from "./metric-names.ts";
import { type ChartOptions, checkChartOptions, namedResults, type OneOrNamed } from "./options.ts";
import { MUTED, styleOf } from "./palette.ts";

/**
 * How often predictions came true, against their probability. Honest ones lie on the diagonal.
 *
 * @example
 * plotReliability({ before: reliabilityCurve(y, raw), after: reliabilityCurve(y, calibrated) });
 */
export function plotReliability(
  curves: OneOrNamed<ReliabilityCurve>,
  options: ChartOptions = {},
): Chart {
  checkChartOptions("plotReliability", options);
  const named = namedResults<ReliabilityCurve>(
    "plotReliability",
    curves,
    "calibrationError",
    "reliabilityCurve",
  );
  const points = named.flatMap(([, curve]) => curve.points);
  // A rare class's probabilities would otherwise huddle in one corner.
  const highest = points.reduce(
    (top, { predicted, observed }) => Math.max(top, predicted, observed),
    0.01,
  );
  const domain = [0, Math.min(1.1 * highest, 1)] as const;
  const axis = { domain, percent: true, inset: 8 };
  const { positive } = named[0][1];
  const at = { x: "predicted", y: "observed" };
  return drawChart(
    {
      title: "Reliability of the probabilities",
      note: "Each point is a group of rows. On the diagonal, predictions come true as often as they say.",
      keys: named.map(([name, { calibrationError }], index) => ({
        name: `${name ? `${name}: off` : "Off"} by ${formatPercent(calibrationError)} on average`,
        ...styleOf(index),
      })),
      x: { label: `Predicted probability of ${positive ?? "the likeliest class"}`, ...axis },
      y: { label: "Share that came true", ...axis },
      width: 440,
      height: "square",
      marks: () => [
        Plot.frame({ strokeOpacity: 0.3 }),
        Plot.line(domain, { x: domain, y: domain, stroke: MUTED, strokeWidth: 0.7 }),
        named.map(([, curve], index) => {
          const { color, dash, symbol } = styleOf(index);
          return [
            Plot.line(curve.points, {
              ...at,
              stroke: color,
              strokeWidth: 2,
              strokeDasharray: dash,
            }),
            Plot.dot(curve.points, { ...at, fill: color, symbol, r: 3.5 }),
          ];
        }),
      ],
    },
    options,
  );
}
