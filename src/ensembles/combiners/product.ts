import type { Answers, Scores } from "../../core/voting/answers.ts";
import { softmaxRows } from "../../core/arrays.ts";
import { ABSTAIN, type Ballots } from "../../core/voting/ballots.ts";
import { remember } from "../../core/data/dataset.ts";
import { average } from "./average.ts";
import { areCertain, rescaleOrAverage } from "./rescale.ts";
import { electLargest } from "./ties.ts";

/** A tree gives the same answers for every block, so their logarithms are taken once. */
const logarithms = /* @__PURE__ */ new WeakMap<Answers, Float64Array>();

/**
 * p(c) ∝ Π p_m(c) ^ (w_m ÷ the mean weight), in log space. Equal weights of any size therefore give
 * the plain product. One member's 0 vetoes a class.
 */
export function product(ballots: Ballots): Scores {
  // Certain members either all agree or veto every class, and both give the average.
  if (areCertain(ballots)) return average(ballots);
  const { rowCount, classCount, weights, keys, answers } = ballots;
  const logSums = new Float64Array(rowCount * classCount);
  const backers = new Int32Array(rowCount * classCount);
  const voices = new Int32Array(rowCount);
  const voiceWeights = new Float64Array(rowCount);
  for (let member = 0; member < weights.length; member++) {
    const weight = weights[member];
    if (weight === 0) continue;
    const { starts, classes, values } = answers[member];
    const logs = remember(logarithms, answers[member], () => logsOf(values));
    for (let row = 0; row < rowCount; row++) {
      const key = keys[member * rowCount + row];
      if (key === ABSTAIN) continue;
      voices[row]++;
      voiceWeights[row] += weight;
      for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) {
        const cell = row * classCount + classes[entry];
        logSums[cell] += weight * logs[entry];
        backers[cell]++;
      }
    }
  }
  for (let row = 0; row < rowCount; row++) {
    const meanWeight = voiceWeights[row] / voices[row];
    for (let cell = row * classCount; cell < (row + 1) * classCount; cell++) {
      const isVetoed = backers[cell] < voices[row] || voices[row] === 0;
      logSums[cell] = isVetoed ? -Infinity : logSums[cell] / meanWeight;
    }
  }
  // Rounding grows with the size of the logarithms, so ties are recognised before leaving them.
  electLargest(logSums, ballots);
  return rescaleOrAverage(softmaxRows(logSums, classCount), ballots);
}

function logsOf(values: Float64Array): Float64Array {
  const logs = new Float64Array(values.length);
  for (let entry = 0; entry < logs.length; entry++) logs[entry] = Math.log(values[entry]);
  return logs;
}
