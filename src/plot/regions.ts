import { toModel } from "../core/adapter.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import { type Label, positionsOf } from "../core/data/labels.ts";
import type { ModelLike } from "../core/model.ts";
import { extent } from "./axes.ts";
import type { Chart } from "./chart.ts";
import type { ChartSpec } from "./frame.ts";
import { centerLabels, LABEL_SIZE } from "./labels.ts";
import { COLOR_COUNT, styleOf, tint } from "./palette.ts";
import { Plane, type PlaneOptions } from "./plane.ts";
import { heatMap, raster } from "./raster.ts";
import { shorten } from "./text.ts";

const MOST_NAMED_REGIONS = 150;

/**
 * Rows of two numeric inputs as points, with a colour and a symbol for each class.
 *
 * @example
 * plotPoints([[0, 0], [1, 1]], ["no", "yes"]);
 */
export function plotPoints(X: AnyFeatures, y: ArrayLike<Label>, options: PlaneOptions = {}): Chart {
  return new Plane("plotPoints", { X, y }, options).draw({ title: "The data", marks: () => [] });
}

/**
 * What a model of two numeric inputs predicts everywhere, under the rows `X` and their targets `y`.
 * A regressor gives a heat map.
 *
 * @example
 * plotRegions(randomForestClassifier().fit(X, y), X, y);
 */
export function plotRegions(
  model: ModelLike,
  X: AnyFeatures,
  y: ArrayLike<Label>,
  options: PlaneOptions = {},
): Chart {
  const fitted = toModel(model, "plotRegions: the model");
  const plane = new Plane("plotRegions", { X, y }, options, fitted);
  const { classes, resolution } = plane;
  const predictions = fitted.predict(plane.grid());
  if (fitted.task === "regression") {
    const ramp = { label: "Prediction", domain: extent(predictions as number[]) };
    const marks = [heatMap(predictions as number[], resolution, ramp.domain)];
    return plane.draw({ title: "Predictions", ramp, marks: () => marks });
  }
  const positions = positionsOf(classes);
  const codes = Int32Array.from(predictions, (label) => positions.get(label) as number);
  const repeats = classes.length > COLOR_COUNT;
  const colorOf = (code: number): string => (code < 0 ? "white" : tint(styleOf(code).color));
  const marks = [raster(repeats ? withBorders(codes, resolution) : codes, resolution, colorOf)];
  const above = repeats ? regionNames(codes, resolution, classes) : undefined;
  return plane.draw({ title: "Decision regions", marks: () => marks, above });
}

/** Gives the code −1 to cells that touch another class of the same colour. */
function withBorders(codes: Int32Array, side: number): Int32Array {
  const clash = (a: number, b: number): boolean => a !== b && (a - b) % COLOR_COUNT === 0;
  return codes.map((code, cell) =>
    (cell % side > 0 && clash(code, codes[cell - 1])) ||
    (cell >= side && clash(code, codes[cell - side]))
      ? -1
      : code,
  );
}

/** Where colours repeat, each class's name goes on the largest square of its own that has room. */
function regionNames(
  codes: Int32Array,
  side: number,
  classes: readonly Label[],
): ChartSpec["marks"] {
  // The side of the largest square of one class whose bottom right corner is each cell.
  const sizes = new Int32Array(codes.length).fill(1);
  const corners = new Map<number, number>();
  for (let cell = side; cell < codes.length; cell++) {
    const before = [cell - 1, cell - side, cell - side - 1];
    if (cell % side > 0 && before.every((other) => codes[other] === codes[cell])) {
      sizes[cell] = 1 + Math.min(sizes[before[0]], sizes[before[1]], sizes[before[2]]);
    }
    const best = corners.get(codes[cell]);
    if (best === undefined || sizes[cell] > sizes[best]) corners.set(codes[cell], cell);
  }
  const largest = [...corners.values()].sort((a, b) => sizes[b] - sizes[a]);
  return (area) => {
    const labels = largest.slice(0, MOST_NAMED_REGIONS).map((cell) => ({
      text: shorten(String(classes[codes[cell]]), 150, LABEL_SIZE),
      x: (((cell % side) + 1 - sizes[cell] / 2) / side) * area.width,
      y: ((Math.floor(cell / side) + 1 - sizes[cell] / 2) / side) * area.height,
    }));
    return centerLabels(labels, area);
  };
}
