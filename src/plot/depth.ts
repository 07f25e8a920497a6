import * as Plot from "@observablehq/plot";
import { remember } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { positionsOf } from "../core/data/labels.ts";
import { paretoFront } from "../evaluation/pareto.ts";
import { type Area, extent, widen } from "./axes.ts";
import type { Chart } from "./chart.ts";
import { drawChart } from "./frame.ts";
import { LABEL_SIZE, placeLabels, type Pixel } from "./labels.ts";
import { type ChartOptions, checkChartOptions, checkItems, type Interval } from "./options.ts";
import { darken, MUTED, styleOf } from "./palette.ts";
import { fillLines, formatNumber, shorten } from "./text.ts";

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
const SERIES_GAP = 9;
const WIDEST_LABEL = 150;

/**
 * Accuracy against tree depth, one series a source. A point is named unless another of its source
 * has no greater depth and strictly higher accuracy. Names that find no room are listed underneath.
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
  const symbol = (point: CompletePoint): string => styleOf(seriesOf(point)).symbol;
  const keys = [...sources].map(([source, index]) => {
    const { color, symbol } = styleOf(index);
    return { name: String(source ?? ""), color, symbol };
  });
  const percent = complete.every(({ accuracy }) => accuracy <= 1);
  const inPercent = (accuracy: number): string =>
    `${formatNumber(percent ? 100 * accuracy : accuracy, 4)}%`;
  const floor = floorOf(
    complete.map(({ accuracy }) => accuracy),
    percent ? 1 : 100,
  );
  const y = ({ accuracy }: CompletePoint): number => Math.max(accuracy, floor);
  const xDomain = widen(extent(complete.map(({ depth }) => depth)), 0.1);
  const yDomain = widen(extent(complete.map(y)), 0.12);
  const groups = groupTies(front);

  // Series stand a few pixels apart, so that one does not hide another at the same depth.
  const xIn =
    ({ width }: Area) =>
    (point: CompletePoint): number => {
      const gap = Math.min((SERIES_GAP * (xDomain[1] - xDomain[0])) / width, 0.6 / sources.size);
      return point.depth + gap * (seriesOf(point) - (sources.size - 1) / 2);
    };
  const labelsIn = (area: Area): (Plot.Markish | undefined)[] => {
    const pixelOf = (point: CompletePoint): Pixel => ({
      x: shareOf(xIn(area)(point), xDomain) * area.width,
      y: (1 - shareOf(y(point), yDomain)) * area.height,
    });
    const labels = groups.slice(0, MOST_LABELS).map(({ point, text }) => ({
      ...pixelOf(point),
      text: point.accuracy < floor ? `${text} ↓ ${inPercent(point.accuracy)}` : text,
      ink: darken(color(point)),
    }));
    return placeLabels(labels, complete.map(pixelOf), area);
  };

  const sunk = complete.filter(({ accuracy }) => accuracy < floor).length;
  const dropped = points.length - complete.length;
  const isLabelled = new Set(front);
  const beaten = complete.filter((point) => !isLabelled.has(point));
  const title = ({ name, accuracy, depth }: CompletePoint): string =>
    `${name}: ${accuracy} at depth ${depth}`;
  return drawChart(
    {
      title: "Accuracy against depth",
      note:
        "Filled and named: no point of the same series is more accurate at this depth or less." +
        (sunk > 0 ? ` Far below the rest, and drawn on the dashed line: ${sunk}.` : "") +
        (dropped > 0 ? ` Dropped for a missing value: ${dropped}.` : ""),
      keys: keys.filter(({ name }) => name !== ""),
      x: { label: "Tree depth", domain: xDomain, whole: true },
      y: { label: percent ? "Test accuracy" : "Test accuracy (%)", domain: yDomain, percent },
      height: 380,
      marks: (area) => {
        const looks = { x: xIn(area), y, symbol, title };
        return [
          Plot.frame({ strokeOpacity: 0.3 }),
          sunk > 0 ? Plot.ruleY([floor], { stroke: MUTED, strokeDasharray: "3 3" }) : null,
          labelsIn(area),
          Plot.dot(beaten, { ...looks, stroke: color, strokeWidth: 1.2, r: 3.5 }),
          Plot.dot(front, { ...looks, fill: color, stroke: "white", strokeWidth: 0.5, r: 4.5 }),
        ];
      },
      footer: (area, width) => {
        const placed = labelsIn(area);
        return groups.flatMap(({ point, names, text }, index) => {
          if (placed[index] && text === names.join(", ")) return [];
          const place = `${inPercent(point.accuracy)} at depth ${point.depth}:`;
          const listed = names.map((name, at) => (at + 1 < names.length ? `${name},` : name));
          return fillLines([place, ...listed], width).map((line) => ({
            text: line,
            ink: darken(color(point)),
          }));
        });
      },
    },
    options,
  );
}

/** The entries of one source on one spot, most accurate first, each with a text short enough to draw. */
function groupTies(
  front: CompletePoint[],
): { point: CompletePoint; names: string[]; text: string }[] {
  const groups = new Map<string, { point: CompletePoint; names: string[] }>();
  for (const point of front.toSorted((a, b) => b.accuracy - a.accuracy || a.depth - b.depth)) {
    const key = `${point.accuracy} ${point.depth} ${point.source}`;
    remember(groups, key, () => ({ point, names: [] })).names.push(String(point.name));
  }
  return Array.from(groups.values(), ({ point, names }) => {
    const all = names.join(", ");
    const text = shorten(all, WIDEST_LABEL, LABEL_SIZE);
    return {
      point,
      names,
      text: text === all || names.length === 1 ? text : `${names.length} tied`,
    };
  });
}

/** Where a few results are so low that they would squash the rest, the accuracy to draw them at. */
function floorOf(accuracies: number[], whole: number): number {
  const sorted = accuracies.toSorted((a, b) => a - b);
  const [low, top] = [sorted[Math.floor(sorted.length / 10)], sorted[sorted.length - 1]];
  const reach = Math.max(top - low, whole / 10);
  const lowestKept = sorted.find((accuracy) => accuracy >= low - reach) as number;
  return lowestKept === sorted[0] ? -Infinity : lowestKept - reach / 5;
}

function shareOf(value: number, [low, high]: Interval): number {
  return (value - low) / (high - low);
}
