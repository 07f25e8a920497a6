import * as Plot from "@observablehq/plot";
import { TreemootError } from "../core/errors.ts";
import { positionsOf } from "../core/data/labels.ts";
import { paretoFront } from "../evaluation/pareto.ts";
import { extent, widen } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import { placeLabels, type Pixel } from "./labels.ts";
import { type ChartOptions, checkChartOptions, checkItems, type Interval } from "./options.ts";
import { darken, styleOf } from "./palette.ts";

/** One classifier's result. A point that lacks its accuracy or its depth is dropped. */
export interface DepthPoint {
  readonly name: string;
  /** In percent, or as a share if no point's is above 1. */
  readonly accuracy?: number | null;
  readonly depth?: number | null;
  /** The series that it belongs to, such as "people" or "forests". */
  readonly source?: string;
}

type CompletePoint = DepthPoint & { readonly accuracy: number; readonly depth: number };

const MOST_POINTS = 10_000;
const MOST_LABELS = 100;
const SERIES_GAP = 8;

/**
 * Accuracy against tree depth, one series a source. A point is labelled unless another of its source
 * has no greater depth and strictly higher accuracy.
 *
 * @example
 * plotAccuracyByDepth([{ name: "RF3", accuracy: 86.05, depth: 3, source: "forests" }]);
 */
export function plotAccuracyByDepth(
  points: readonly DepthPoint[],
  options: ChartOptions = {},
): Chart {
  checkChartOptions("plotAccuracyByDepth", options);
  checkItems("plotAccuracyByDepth: the points", points, MOST_POINTS);
  const front = paretoFront(points) as CompletePoint[];
  const complete = points.filter(
    (point): point is CompletePoint =>
      Number.isFinite(point.accuracy) && Number.isFinite(point.depth),
  );
  if (complete.length === 0) {
    throw new TreemootError("plotAccuracyByDepth: no point has both an accuracy and a depth.");
  }
  const sources = positionsOf([...new Set(complete.map(({ source }) => source))]);
  const seriesOf = ({ source }: CompletePoint): number => sources.get(source) as number;
  const color = (point: CompletePoint): string => styleOf(seriesOf(point)).color;
  const keys = [...sources].map(([source, index]) => {
    const { color, symbol } = styleOf(index);
    return { name: String(source ?? ""), color, symbol };
  });
  const xDomain = widen(extent(complete.map(({ depth }) => depth)), 0.1);
  const yDomain = widen(extent(complete.map(({ accuracy }) => accuracy)), 0.12);
  const percent = complete.every(({ accuracy }) => accuracy <= 1);
  const share = (value: number, [low, high]: Interval): number => (value - low) / (high - low);
  const dropped = points.length - complete.length;
  return drawChart(
    {
      title: "Accuracy against depth",
      note:
        "Filled and labelled: no point of the same series is more accurate at this depth or less." +
        (dropped > 0 ? ` Dropped for a missing value: ${dropped}.` : ""),
      keys: keys.filter(({ name }) => name !== ""),
      x: { label: "Tree depth", domain: xDomain, whole: true },
      y: { label: percent ? "Test accuracy" : "Test accuracy (%)", domain: yDomain, percent },
      height: 380,
      marks: (area) => {
        // Series stand a few pixels apart, so that one does not hide another at the same depth.
        const perPixel = (xDomain[1] - xDomain[0]) / area.width;
        const gap = Math.min(SERIES_GAP * perPixel, 0.5 / sources.size);
        const x = (point: CompletePoint): number =>
          point.depth + gap * (seriesOf(point) - (sources.size - 1) / 2);
        const symbol = (point: CompletePoint): string => styleOf(seriesOf(point)).symbol;
        const looks = { x, y: "accuracy", symbol };
        const pixelOf = (point: CompletePoint): Pixel => ({
          x: share(x(point), xDomain) * area.width,
          y: (1 - share(point.accuracy, yDomain)) * area.height,
        });
        const labels = front
          .toSorted((a, b) => b.accuracy - a.accuracy)
          .slice(0, MOST_LABELS)
          .map((point) => ({
            ...pixelOf(point),
            text: String(point.name),
            ink: darken(color(point)),
          }));
        const isLabelled = new Set(front);
        const beaten = complete.filter((point) => !isLabelled.has(point));
        const title = ({ name, accuracy, depth }: CompletePoint): string =>
          `${name}: ${accuracy} at depth ${depth}`;
        return [
          Plot.frame({ strokeOpacity: 0.3 }),
          placeLabels(labels, complete.map(pixelOf), area),
          Plot.dot(beaten, { ...looks, title, stroke: color, strokeWidth: 1.2, r: 3.5 }),
          Plot.dot(front, {
            ...looks,
            title,
            fill: color,
            stroke: "white",
            strokeWidth: 0.5,
            r: 4.5,
          }),
        ];
      },
    },
    options,
  );
}
