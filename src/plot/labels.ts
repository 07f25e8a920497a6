import * as Plot from "@observablehq/plot";
import type { Area } from "./axes.ts";
import { INK } from "./palette.ts";
import { textWidth } from "./text.ts";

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

/** A place for a label, and the way from its point to its nearest edge or corner. */
interface Placement {
  readonly box: Rectangle;
  readonly reach: Pixel;
}

export const LABEL_SIZE = 11;
/** Above first, then below, then the sides and corners. */
// prettier-ignore
const DIRECTIONS = [[0, -1], [0, 1], [1, 0], [-1, 0], [-1, -1], [1, -1], [1, 1], [-1, 1]];
const DISTANCES = [6, 16, 26, 38, 52, 70];
/** A label keeps this far from other dots, so that its own is clearly the nearest. */
const CLEARANCE = 10;
const DOT_RADIUS = 4;

function overlap(a: Rectangle, b: Rectangle): boolean {
  return Math.abs(a.x - b.x) < a.across + b.across && Math.abs(a.y - b.y) < a.up + b.up;
}

function square({ x, y }: Pixel, half: number): Rectangle {
  return { x, y, across: half, up: half };
}

function boxOf({ x, y, text }: PointLabel): Rectangle {
  return { x, y, across: textWidth(text, LABEL_SIZE) / 2 + 1, up: LABEL_SIZE / 2 + 1 };
}

function isFree(box: Rectangle, taken: readonly Rectangle[], { width, height }: Area): boolean {
  return (
    Math.abs(box.x - width / 2) + box.across <= width / 2 &&
    Math.abs(box.y - height / 2) + box.up <= height / 2 &&
    !taken.some((other) => overlap(box, other))
  );
}

/** Writes each label on its own point, unless it would cover an earlier one. */
export function centerLabels(labels: readonly PointLabel[], area: Area): Plot.Markish[] {
  const taken: Rectangle[] = [];
  return labels.flatMap((label) => {
    const box = boxOf(label);
    if (!isFree(box, taken, area)) return [];
    taken.push(box);
    return [textAt(box, label)];
  });
}

/**
 * Writes each label where it cannot be taken for another dot's: beside its own, or at the end of a
 * line that crosses no dot and no label. One with no such place gets `undefined`.
 */
export function placeLabels(
  labels: readonly PointLabel[],
  dots: readonly Pixel[],
  area: Area,
): (Plot.Markish | undefined)[] {
  const taken: Rectangle[] = [];
  return labels.map((label) => {
    const distanceOf = (dot: Pixel): number => Math.hypot(dot.x - label.x, dot.y - label.y);
    // A dot under this one is the same place to the eye.
    const others = dots.filter((dot) => distanceOf(dot) > 1);
    const blocked = [...taken, ...others.map((dot) => square(dot, CLEARANCE))];
    const obstacles = [...taken, ...others.map((dot) => square(dot, DOT_RADIUS))];
    const found = placementsOf(label).find(
      ({ box, reach }) =>
        isFree(box, blocked, area) &&
        stepsOf(label, reach).every((step) => isFree(step, obstacles, area)),
    );
    if (!found) return undefined;
    const steps = stepsOf(label, found.reach);
    taken.push(found.box, ...steps);
    const from = { dx: label.x, dy: label.y };
    const style = { stroke: label.ink, strokeWidth: 0.8 };
    const leader = steps.length > 0 ? strokeAt(from, found.reach.x, found.reach.y, style) : null;
    return [leader, textAt(found.box, label)];
  });
}

function placementsOf(label: PointLabel): Placement[] {
  const { x, y, across, up } = boxOf(label);
  return DISTANCES.flatMap((distance) =>
    DIRECTIONS.map(([right, down]) => ({
      box: { across, up, x: x + right * (across + distance), y: y + down * (up + distance) },
      reach: { x: right * distance, y: down * distance },
    })),
  );
}

/** Small squares along the line to a label; none if the label is beside its point. */
function stepsOf({ x, y }: Pixel, reach: Pixel): Rectangle[] {
  const length = Math.max(Math.abs(reach.x), Math.abs(reach.y));
  const steps = [];
  for (let gone = DISTANCES[0] + 1; gone < length; gone += 3) {
    steps.push(square({ x: x + (reach.x * gone) / length, y: y + (reach.y * gone) / length }, 1));
  }
  return steps;
}

function textAt({ x, y }: Pixel, { text, ink = INK }: PointLabel): Plot.Markish {
  return Plot.text([text], {
    frameAnchor: "top-left",
    dx: x,
    dy: y,
    textAnchor: "middle",
    lineAnchor: "middle",
    fontSize: LABEL_SIZE,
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
