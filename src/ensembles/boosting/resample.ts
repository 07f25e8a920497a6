import { positiveIndices } from "../../core/arrays.ts";
import type { Sample } from "../../core/learner.ts";
import { deriveSeed, Random } from "../../core/random.ts";

/**
 * Draws as many rows as `sample` holds, with replacement, each with the chance that its weight
 * gives. The weights sum to 1.
 */
export function resample(sample: Sample): Sample {
  const { weights } = sample;
  const rows = positiveIndices(weights);
  const random = new Random(deriveSeed(sample.seed, -1));
  const drawCount = sample.repeats?.reduce((total, count) => total + count) ?? rows.length;
  // Running sums of exponential gaps are sorted uniform draws, so one sweep places them all.
  const marks = new Float64Array(drawCount + 1);
  let length = 0;
  for (let draw = 0; draw <= drawCount; draw++) marks[draw] = length -= Math.log(random.uniform());

  const repeats = new Int32Array(weights.length);
  let index = 0;
  let reach = weights[rows[0]] * length;
  for (let draw = 0; draw < drawCount; draw++) {
    while (marks[draw] > reach && index < rows.length - 1) reach += weights[rows[++index]] * length;
    repeats[rows[index]]++;
  }
  return { ...sample, weights: new Float64Array(repeats), repeats };
}
