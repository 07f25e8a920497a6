import { TreemootError } from "../../core/errors.ts";
import type { Training } from "../../core/training.ts";
import { addScaled, dot } from "./products.ts";

/** A smooth, convex, non-negative function. Its methods pause often, yielding `progress`. */
export interface Objective {
  /** Returns the value at `point`, and writes the gradient there to `gradient`. */
  evaluate(point: Float64Array, gradient: Float64Array, progress: number): Training<number>;
  /** May update the preconditioner at `point`. True if it is now better than past steps can make it. */
  prepare?(point: Float64Array, progress: number): Training<boolean>;
  /** Multiplies `vector` in place by an estimate of the inverse Hessian. */
  precondition(vector: Float64Array): void;
}

export interface Stopping {
  /** Stop early after this many steps. Without it, failing to converge is an error. */
  readonly maxIter?: number;
  /** Stop when the next step promises to gain less than this fraction of the value. */
  readonly tol: number;
}

interface Iterate {
  readonly point: Float64Array;
  readonly value: number;
  readonly gradient: Float64Array;
}

/** One past step, and the change in gradient over it. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly curvature: number;
}

const MOST_STEPS = 10_000;
const MOST_SECANTS = 10;
const MOST_HISTORY_CELLS = 2 ** 24;
const MOST_TRIALS = 40;
/** Wolfe's conditions: a step gains this share of what the slope promised, and flattens it so far. */
const SUFFICIENT_DECREASE = 0.1;
const SUFFICIENT_FLATTENING = 0.9;
/** A gain this far below the first value is rounding error, even where the fit is perfect. */
const ROUNDING = 1e-28;

/** Finds the minimum by preconditioned L-BFGS (Nocedal and Wright, algorithm 7.5). */
export function* minimize(
  objective: Objective,
  start: Float64Array,
  { maxIter, tol }: Stopping,
): Training<Float64Array> {
  const memory = Math.min(Math.max(MOST_HISTORY_CELLS / start.length, 3), MOST_SECANTS);
  const secants: Secant[] = [];
  let here = yield* visit(objective, start, 0);
  const floor = ROUNDING * here.value;
  for (let iteration = 0; iteration !== maxIter; iteration++) {
    if (maxIter === undefined && iteration === MOST_STEPS) {
      throw new TreemootError(
        `The fit did not converge in ${MOST_STEPS} steps. Strengthen the penalty: raise alpha, or lower C.`,
      );
    }
    // The number of steps is not known beforehand, but is usually a few tens.
    const progress = iteration / (iteration + 10);
    if (objective.prepare && (yield* objective.prepare(here.point, progress))) secants.length = 0;
    const direction = chooseStep(objective, here.gradient, secants);
    const promised = -dot(here.gradient, direction) / 2;
    if (!(promised > tol * here.value + floor)) break;
    const next = yield* searchLine(objective, here, direction, progress);
    if (!next) break;
    const step = plusScaled(next.point, -1, here.point);
    const change = plusScaled(next.gradient, -1, here.gradient);
    const curvature = dot(step, change);
    here = next;
    if (!(curvature > 0)) break;
    if (secants.push({ step, change, curvature }) > memory) secants.shift();
  }
  return here.point;
}

function* visit(objective: Objective, point: Float64Array, progress: number): Training<Iterate> {
  const gradient = new Float64Array(point.length);
  return { point, gradient, value: yield* objective.evaluate(point, gradient, progress) };
}

function plusScaled(base: Float64Array, factor: number, source: Float64Array): Float64Array {
  const result = base.slice();
  addScaled(result, factor, source);
  return result;
}

/** A place along `direction` that meets Wolfe's conditions, unless rounding error hides them all. */
function* searchLine(
  objective: Objective,
  here: Iterate,
  direction: Float64Array,
  progress: number,
): Training<Iterate | undefined> {
  const startSlope = dot(here.gradient, direction);
  let short = { length: 0, slope: startSlope };
  let long: typeof short | undefined;
  for (let trial = 0, length = 1; trial < MOST_TRIALS; trial++) {
    const next = yield* visit(objective, plusScaled(here.point, length, direction), progress);
    const slope = dot(next.gradient, direction);
    const hasGained = next.value <= here.value + SUFFICIENT_DECREASE * length * startSlope;
    // A convex function that still falls has fallen, even where rounding hides it in the value.
    const isHidden = slope <= 0 && next.value > here.value * (1 - 1e-12);
    if (slope < SUFFICIENT_FLATTENING * startSlope) short = { length, slope };
    else if (hasGained || isHidden) return next;
    else long = { length, slope };

    if (long) {
      // Where the slope would be 0 on a parabola, kept away from both ends.
      const share = Math.min(Math.max(short.slope / (short.slope - long.slope) || 0, 0.05), 0.5);
      length = short.length + (long.slope > 0 ? share : 0.25) * (long.length - short.length);
    } else length *= 4;
  }
  return undefined;
}

/** −H⁻¹ × the gradient, where H is the preconditioner as the secants correct it. */
function chooseStep(objective: Objective, gradient: Float64Array, secants: Secant[]): Float64Array {
  const direction = new Float64Array(gradient.length);
  addScaled(direction, -1, gradient);
  const shares = new Float64Array(secants.length);
  for (let age = secants.length - 1; age >= 0; age--) {
    const { step, change, curvature } = secants[age];
    shares[age] = dot(step, direction) / curvature;
    addScaled(direction, -shares[age], change);
  }
  objective.precondition(direction);
  const latest = secants.at(-1);
  if (latest) {
    const predicted = latest.change.slice();
    objective.precondition(predicted);
    addScaled(direction, latest.curvature / dot(latest.change, predicted) - 1, direction);
  }
  secants.forEach(({ step, change, curvature }, age) => {
    addScaled(direction, shares[age] - dot(change, direction) / curvature, step);
  });
  return direction;
}
