import { checkSampleOptions, drawSample, type NumericTable, type SampleOptions } from "./sample.ts";

const SIDE = 500;

/**
 * Points drawn evenly from a 500 × 500 square. The class is 1 inside the disc of radius 80 around
 * (150, 150) or that of radius 100 around (360, 300), and 0 elsewhere. There is no noise.
 */
export function twoDiscs(options: SampleOptions = {}): NumericTable {
  return drawSample(checkSampleOptions("twoDiscs", options), (random, x) => {
    x.push(SIDE * random.uniform(), SIDE * random.uniform());
    const inside =
      Math.hypot(x[0] - 150, x[1] - 150) < 80 || Math.hypot(x[0] - 360, x[1] - 300) < 100;
    return inside ? 1 : 0;
  });
}
