import * as Plot from "@observablehq/plot";
import type { Area } from "./axes.ts";
import { INK, MUTED } from "./palette.ts";
import { shorten, textWidth } from "./text.ts";

/** A place in pixels from the plotting area's top left corner. */
export interface Pixel {
  readonly x: number;
  readonly y: number;
}

export interface PointLabel extends Pixel {
  readonly text: string;
  readonly ink?: string;
}

/** A rectangle, by its centre and half its sides. */
interface Rectangle extends Pixel {
  readonly across: number;
  readonly up: number;
}

const SIZE = 11;
/** Above first, then below, then the sides and corners. */
const DIRECTIONS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const DISTANCES = [6, 16, 28, 42, 58];

function overlap(a: Rectangle, b: Rectangle): boolean {
  return Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.up + b.up;
}

/**
 * Writes each label at the nearest place that covers no other label and no dot, with a line to its point
 * if that is far. A label with no such place is left out. With `centred`, only its own point will do.
 */
export function placeLabels(
  labels: readonly PointLabel[],
  dots: readonly Pixel[],
  area: Area,
  centred: boolean = false,
): Plot.Markish[] {
  const taken: Rectangle[] = dots.map(({ x, y }) => ({ x, y, across: 4, up: 4 }));
  const isFree = (box: Rectangle): boolean =>
    Math.abs(box.x - area.width / 2) + box.across <= area.width / 2 &&
    Math.abs(box.y - area.height / 2) + box.up <= area.height / 2 &&
    !taken.some((other) => overlap(box, other));
  return labels.flatMap((label) => {
    const text = shorten(label.text, 150, SIZE);
    const [across, up] = [textWidth(text, SIZE) / 2 + 1, SIZE / 2 + 1];
    const offers = DISTANCES.flatMap((distance) =>
      DIRECTIONS.map(([right, down]) => ({
        across,
        up,
        reach: [right * distance, down * distance],
        x: label.x + right * (across + distance),
        y: label.y + down * (up + distance),
      })),
    );
    const box = (centred ? [{ ...label, across, up, reach: [0, 0] }] : offers).find(isFree);
    if (!box) return [];
    taken.push(box);
    return [[leaderOf(label, box.reach), textAt(box, text, label.ink)]];
  });
}

function leaderOf({ x, y }: Pixel, [right, down]: number[]): Plot.Markish {
  if (Math.max(Math.abs(right), Math.abs(down)) <= DISTANCES[0]) return null;
  return strokeAt({ dx: x, dy: y }, right, down, { stroke: MUTED, strokeWidth: 0.8 });
}

function textAt({ x, y }: Pixel, text: string, ink: string = INK): Plot.Markish {
  return Plot.text([text], {
    frameAnchor: "top-left",
    dx: x,
    dy: y,
    textAnchor: "middle",
    lineAnchor: "middle",
    fontSize: SIZE,
    fill: ink,
    stroke: "white",
    strokeWidth: 2.5,
  });
}

/** A straight line from a place in pixels, going `right` and `down`. */
export function strokeAt(
  at: { dx: number; dy: number },
  right: number,
  down: number,
  style: Plot.MarkOptions,
): Plot.Markish {
  const draw = (path: CanvasPath): void => {
    path.moveTo(0, 0);
    path.lineTo(right, down);
  };
  const fixed = { frameAnchor: "top-left", anchor: "start", strokeLinecap: "butt" } as const;
  return Plot.vector([0], { ...at, ...style, ...fixed, shape: { draw } });
}
