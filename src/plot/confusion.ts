import * as Plot from "@observablehq/plot";
import type { ConfusionMatrix } from "../evaluation/index.ts";
import type { Chart } from "./chart.ts";
import { type ChartSpec, drawChart } from "./frame.ts";
import { type ChartOptions, checkChartOptions, checkResult } from "./options.ts";
import { FAINT, INK, shade } from "./palette.ts";
import { formatNumber, widest } from "./text.ts";

const MOST_CLASSES = 30;
const MOST_CLASSES_ON_PHONE = 8;

/**
 * True classes down the side and predicted ones along the bottom, shaded by each cell's share of its
 * true class. Of more than 30 classes, those in the most mistakes are shown and the rest pooled.
 *
 * @example
 * plotConfusion(confusionMatrix(test.y, model.predict(test.X)));
 */
export function plotConfusion(matrix: ConfusionMatrix, options: ChartOptions = {}): Chart {
  checkChartOptions("plotConfusion", options);
  checkResult("plotConfusion", matrix, "counts", "confusionMatrix");
  const forPhone = (): ChartSpec => confusionSpec(matrix, MOST_CLASSES_ON_PHONE);
  return drawChart({ ...confusionSpec(matrix, MOST_CLASSES), forPhone }, options);
}

function confusionSpec(matrix: ConfusionMatrix, most: number): ChartSpec {
  const isPooled = matrix.classes.length > most;
  const { classes, counts } = isPooled ? poolClasses(matrix, most) : matrix;
  const compact = new Intl.NumberFormat("en-US", { notation: "compact" });
  const format = (count: number): string =>
    (isPooled || most < MOST_CLASSES) && count >= 1000
      ? compact.format(count)
      : formatNumber(count);
  const cells = counts.flatMap((row, y) => {
    const total = row.reduce((sum, count) => sum + count, 0);
    return row.flatMap((count, x) =>
      count > 0 ? [{ x, y, share: count / total, text: format(count) }] : [],
    );
  });
  const names = classes.map(String);
  const side = Math.max(widest(cells.map(({ text }) => text)) + 2, 20, 300 / names.length);
  const fills = cells.map(({ share }) => shade(0.06 + 0.94 * share));
  const inks = cells.map(({ share }) => (share > 0.62 ? "white" : INK));
  const others = `"${names.at(-1)}" pools the classes in the fewest mistakes, and mistakes among them.`;
  return {
    title: "Confusion matrix",
    note: isPooled ? others : undefined,
    ramp: { label: "% of the true class", domain: [0, 100] },
    x: { label: "Predicted class", names },
    y: { label: "True class", names },
    width: Math.ceil(side * names.length + Math.min(widest(names), 160) + 50),
    height: Math.min(side, 60) * names.length,
    marks: () => [
      Plot.cell(cells, { x: "x", y: "y", fill: fills, inset: 0.5 }),
      Plot.text(cells, { x: "x", y: "y", text: "text", fill: inks, fontSize: 11 }),
      Plot.frame({ stroke: FAINT }),
    ],
  };
}

function poolClasses({ classes, counts }: ConfusionMatrix, most: number): ConfusionMatrix {
  const mistakes = new Float64Array(classes.length);
  for (let truth = 0; truth < classes.length; truth++) {
    for (let predicted = 0; predicted < classes.length; predicted++) {
      if (predicted === truth) continue;
      mistakes[truth] += counts[truth][predicted];
      mistakes[predicted] += counts[truth][predicted];
    }
  }
  const kept = [...classes.keys()]
    .sort((a, b) => mistakes[b] - mistakes[a])
    .slice(0, most - 1)
    .sort((a, b) => a - b);
  const places = new Int32Array(classes.length).fill(kept.length);
  kept.forEach((label, place) => (places[label] = place));
  const pooled = Array.from({ length: most }, () => new Array<number>(most).fill(0));
  for (let truth = 0; truth < classes.length; truth++) {
    for (let predicted = 0; predicted < classes.length; predicted++) {
      pooled[places[truth]][places[predicted]] += counts[truth][predicted];
    }
  }
  const rest = `${formatNumber(classes.length - kept.length)} others`;
  return { classes: [...kept.map((label) => classes[label]), rest], counts: pooled };
}
