/** Σ weight × p(point) is the integral of p from 0 to 1, for any polynomial of degree below 2 × count. */
export interface Quadrature {
  readonly points: Float64Array;
  readonly weights: Float64Array;
}

/** Newton's method doubles the digits of a root each time, from a guess that has two or three. */
const NEWTON_STEPS = 6;

/** Gauss and Legendre's rule: its points are the roots of the Legendre polynomial of degree `count`. */
export function gaussLegendre(count: number): Quadrature {
  const points = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let root = 0; root < count; root++) {
    let x = Math.cos((Math.PI * (root + 0.75)) / (count + 0.5));
    let slope = 1;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      let [lower, value] = [1, x];
      for (let degree = 2; degree <= count; degree++) {
        [lower, value] = [value, ((2 * degree - 1) * x * value - (degree - 1) * lower) / degree];
      }
      slope = (count * (lower - x * value)) / (1 - x * x);
      x -= value / slope;
    }
    points[root] = (1 - x) / 2;
    weights[root] = 1 / ((1 - x * x) * slope * slope);
  }
  return { points, weights };
}
