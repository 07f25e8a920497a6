import { normal } from "../core/random.ts";
import { checkSampleOptions, drawSample, type NumericTable, type SampleOptions } from "./sample.ts";

const COLUMNS = 21;
const HEIGHT = 6;
/** For each class, the positions (counted from 1) at which its two triangles peak. */
const PEAKS = [
  [11, 15],
  [11, 7],
  [15, 7],
];

function triangle(peak: number, position: number): number {
  return Math.max(HEIGHT - Math.abs(position - peak), 0);
}

/**
 * The waveform problem of Breiman, Friedman, Olshen and Stone (1984). Each of the classes 0, 1
 * and 2 mixes two of three triangular waves at 21 positions: xᵢ = u·h(i) + (1 − u)·h′(i) + εᵢ,
 * with u uniform on (0, 1) and ε standard normal. The Bayes error is about 13.5%.
 */
export function waveform(options: SampleOptions = {}): NumericTable {
  return drawSample(checkSampleOptions("waveform", options), (random, x) => {
    const label = random.below(PEAKS.length);
    const [first, second] = PEAKS[label];
    const share = random.uniform();
    for (let position = 1; position <= COLUMNS; position++) {
      const wave = share * triangle(first, position) + (1 - share) * triangle(second, position);
      x.push(wave + normal(random));
    }
    return label;
  });
}
