import { minimize } from "../base-learners/linear/lbfgs.ts";
import { softmaxRows } from "../core/arrays.ts";
import { asPart, type Training } from "../core/training.ts";
import type { Forecasts } from "./forecasts.ts";

/**
 * Class c gets a probability in proportion to exp(`slope` × ln(p + `floor`) + `biases[c]`). For two
 * classes that is Platt's sigmoid: of the log odds if the floor is tiny, and nearly of p if it is 1.
 */
export interface Sigmoid {
  readonly method: "sigmoid";
  readonly floor: number;
  readonly slope: number;
  readonly biases: Float64Array;
}

/** Boosting's tiniest probabilities still tell rows apart, while a forest's 0 means only "under 1%". */
const FLOORS = [1e-300, 1e-8, 1e-3, 1e-2, 0.1, 1];
/** Logarithms that vary less than this differ by rounding alone. */
const LEAST_DEVIATION = 1e-12;

export function applySigmoid(
  { floor, slope, biases }: Sigmoid,
  values: Float64Array,
): Float64Array {
  const logs = values.map(
    (value, cell) => slope * Math.log(value + floor) + biases[cell % biases.length],
  );
  return softmaxRows(logs, biases.length);
}

/** The likeliest sigmoid. With no rows, it changes nothing. */
export function* fitSigmoid(forecasts: Forecasts): Training<Sigmoid> {
  const { width, truth } = forecasts;
  const same = {
    method: "sigmoid",
    floor: FLOORS[0],
    slope: 1,
    biases: new Float64Array(width),
  } as const;
  if (truth.length === 0 || width === 1) return same;
  let best: { sigmoid: Sigmoid; loss: number } = { sigmoid: same, loss: Infinity };
  for (const [index, floor] of FLOORS.entries()) {
    const fitted = yield* asPart(fitWithFloor(forecasts, floor), index, FLOORS.length);
    if (fitted.loss < best.loss) best = fitted;
  }
  return best.sigmoid;
}

function* fitWithFloor(
  forecasts: Forecasts,
  floor: number,
): Training<{ sigmoid: Sigmoid; loss: number }> {
  const { width, truth } = forecasts;
  const { logs, means, deviation } = standardLogs(forecasts, floor);
  // Platt's targets: a class of n rows doubts each by 1/(n + 2), so that no fit is ever certain.
  const doubts = new Float64Array(width).fill(2);
  for (const label of truth) doubts[label]++;
  doubts.set(doubts.map((count) => 1 / count));

  const targets = { ...forecasts, logs, doubts };
  // A rare class's bias has little curvature, and would otherwise take hundreds of steps.
  const counts = doubts.map((doubt) => 1 / doubt);
  const fit = (isSloped: boolean): Training<Float64Array> =>
    minimize(
      {
        *evaluate(point, gradient, progress) {
          yield progress;
          return crossEntropy(targets, point, gradient, isSloped);
        },
        precondition(vector) {
          counts.forEach((count, label) => (vector[label] *= truth.length / count));
        },
      },
      Float64Array.from([...counts.map(Math.log), 0]),
      { maxIter: 200, tol: 1e-9 },
    );
  let point = yield* fit(true);
  // Scores that point the wrong way are noise, and must not be turned upside down.
  if (point[width] < 0) point = yield* fit(false);
  const slope = point[width] / deviation;
  const biases = means.map((mean, label) => point[label] - slope * mean);
  const loss = crossEntropy(targets, point, new Float64Array(width + 1), false);
  return { sigmoid: { method: "sigmoid", floor, slope, biases }, loss };
}

/** The mean loss, and its `gradient`. A point is the biases and then the slope, which is fixed unless `isSloped`. */
function crossEntropy(
  { width, truth, weights, logs, doubts }: Forecasts & Record<"logs" | "doubts", Float64Array>,
  point: Float64Array,
  gradient: Float64Array,
  isSloped: boolean,
): number {
  const scores = new Float64Array(width);
  const odds = new Float64Array(width);
  let loss = 0;
  gradient.fill(0);
  for (let row = 0, start = 0; row < truth.length; row++, start += width) {
    let [top, total] = [-Infinity, 0];
    for (let label = 0; label < width; label++) {
      top = Math.max(top, (scores[label] = point[width] * logs[start + label] + point[label]));
    }
    for (let label = 0; label < width; label++)
      total += odds[label] = Math.exp(scores[label] - top);
    const logTotal = top + Math.log(total);
    const weight = weights[row] / truth.length;
    const doubt = doubts[truth[row]];
    for (let label = 0; label < width; label++) {
      const target = label === truth[row] ? 1 - doubt : doubt / (width - 1);
      const excess = weight * (odds[label] / total - target);
      loss += weight * target * (logTotal - scores[label]);
      gradient[label] += excess;
      if (isSloped) gradient[width] += excess * logs[start + label];
    }
  }
  return loss;
}

/** ln(p + `floor`) less its class's mean, over one deviation for all: so the scores' scale is immaterial. */
function standardLogs(
  { width, values, truth }: Forecasts,
  floor: number,
): { logs: Float64Array; means: Float64Array; deviation: number } {
  const logs = new Float64Array(values.length);
  const means = new Float64Array(width);
  for (let cell = 0; cell < logs.length; cell++) {
    means[cell % width] += logs[cell] = Math.log(values[cell] + floor);
  }
  for (let label = 0; label < width; label++) means[label] /= truth.length;
  let squares = 0;
  for (let cell = 0; cell < logs.length; cell++)
    squares += (logs[cell] -= means[cell % width]) ** 2;
  const spread = Math.sqrt(squares / truth.length);
  const deviation = spread > LEAST_DEVIATION ? spread : Infinity;
  for (let cell = 0; cell < logs.length; cell++) logs[cell] /= deviation;
  return { logs, means, deviation };
}
