import type { Scores } from "../core/voting/answers.ts";
import { remember } from "../core/data/dataset.ts";
import { showList, TreemootError } from "../core/errors.ts";
import { type Label, positionsOf } from "../core/data/labels.ts";
import type { Truth } from "./metrics/outcomes.ts";

interface Parts {
  readonly risk: number;
  readonly bias: number;
  readonly variance: number;
}

/** Running sums over the rounds, from which each test row's risk, bias and variance follow. */
export interface Decomposition {
  /** Takes the scores of one round, whose model knows `classes`. */
  add(scores: Scores, classes: readonly Label[]): void;
  at(row: number, rounds: number): Parts;
}

/** The central prediction is the mean. */
export function squaredError({ truth }: Truth): Decomposition {
  const risks = new Float64Array(truth.length);
  const means = new Float64Array(truth.length);
  const spreads = new Float64Array(truth.length);
  let seen = 0;
  return {
    add({ values }): void {
      seen++;
      // Welford's update, which loses nothing to a large common offset.
      for (let row = 0; row < truth.length; row++) {
        const miss = values[row] - truth[row];
        const step = miss - means[row];
        means[row] += step / seen;
        spreads[row] += step * (miss - means[row]);
        risks[row] += miss * miss;
      }
    },
    at: (row, rounds) => ({
      risk: risks[row] / rounds,
      bias: means[row] ** 2,
      variance: spreads[row] / rounds,
    }),
  };
}

/** The central prediction is the most frequent one; the first in sorted order, where several tie. */
export function zeroOne({ truth, classes: trueClasses }: Truth): Decomposition {
  const counts = new Map<Label, Int32Array>();
  const countsOf = (label: Label): Int32Array =>
    remember(counts, label, () => new Int32Array(truth.length));
  return {
    add({ votes }, classes): void {
      checkLabels(classes, trueClasses, (label) => typeof label === typeof trueClasses[0]);
      const columns = classes.map(countsOf);
      for (let row = 0; row < votes.length; row++) columns[votes[row]][row]++;
    },
    at(row, rounds): Parts {
      const actual = trueClasses[truth[row]];
      let central = actual;
      let most = 0;
      for (const [label, column] of counts) {
        if (column[row] < most || (column[row] === most && label > central)) continue;
        central = label;
        most = column[row];
      }
      const right = counts.get(actual)?.[row] ?? 0;
      return { risk: 1 - right / rounds, bias: +(central !== actual), variance: 1 - most / rounds };
    },
  };
}

/** The loss is KL(prediction ‖ truth), and the central prediction is the mean distribution. */
export function kl(
  { truth, width, classes: trueClasses }: Truth,
  posterior: Float64Array,
): Decomposition {
  const positions = positionsOf(trueClasses);
  const sums = new Float64Array(posterior.length);
  const risks = new Float64Array(truth.length);
  const entropies = new Float64Array(truth.length);
  return {
    add({ values }, classes): void {
      checkLabels(classes, trueClasses, (label) => positions.has(label));
      classes.forEach((label, column) => {
        const position = positions.get(label) as number;
        for (let row = 0; row < truth.length; row++) {
          const share = values[row * classes.length + column];
          sums[row * width + position] += share;
          risks[row] += divergenceTerm(share, posterior[row * width + position]);
          entropies[row] -= divergenceTerm(share, 1);
        }
      });
    },
    at(row, rounds): Parts {
      let bias = 0;
      let centralEntropy = 0;
      for (let cell = row * width; cell < (row + 1) * width; cell++) {
        bias += divergenceTerm(sums[cell] / rounds, posterior[cell]);
        centralEntropy -= divergenceTerm(sums[cell] / rounds, 1);
      }
      const variance = Math.max(0, centralEntropy - entropies[row] / rounds);
      return { risk: risks[row] / rounds, bias, variance };
    },
  };
}

function divergenceTerm(p: number, q: number): number {
  return p > 0 ? p * (Math.log(p) - Math.log(q)) : 0;
}

function checkLabels(
  trained: readonly Label[],
  tested: readonly Label[],
  fits: (label: Label) => boolean,
): void {
  if (trained.every(fits)) return;
  throw new TreemootError(
    `biasVariance: train has the labels ${showList(trained)}, but test has ${showList(tested)}.`,
  );
}
