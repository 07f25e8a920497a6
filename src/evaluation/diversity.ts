import { filterIndices, positiveIndices, sum } from "../core/arrays.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import type { LearnerLike } from "../core/learner.ts";
import type { Panel } from "../core/model.ts";
import { checkOptions } from "../core/options.ts";
import { ABSTAIN } from "../core/voting/ballots.ts";
import type { AnyCommittee } from "../core/voting/join.ts";
import type { Keep } from "../core/batch.ts";
import { finish, type Training } from "../core/training.ts";
import { diagnosticRules, meanOverPanels, type TrialOptions } from "./subject.ts";
import { pollOn, type RowSource, type TestSet } from "./test-set.ts";

/** Means over all pairs of members. N₁₁, N₀₀, N₁₀ and N₀₁ count the rows by who is right. */
export interface Diversity {
  readonly source: RowSource;
  /** The share of rows on which the two predict different classes. */
  readonly disagreement: number;
  /** Yule's (N₁₁N₀₀ − N₁₀N₀₁) ÷ (N₁₁N₀₀ + N₁₀N₀₁). 0 for independent errors, 1 for shared ones. */
  readonly qStatistic: number;
  /** Cohen's agreement between the two's predictions. 0 by chance, 1 for identical ones. */
  readonly kappa: number;
  /** The share of rows on which both are wrong. */
  readonly doubleFault: number;
}

type Measure = Exclude<keyof Diversity, "source">;

/**
 * How differently a committee's classifiers behave. Out of bag, a pair is judged on the rows that
 * both bags left out. A pair for which Q or kappa is 0 ÷ 0 counts as 1 if the two never disagree,
 * and otherwise as 0. A learner is cross-validated.
 *
 * @example
 * diversity(forest, test.X, test.y).kappa;
 */
export function diversity<T extends Label>(
  committee: AnyCommittee<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions = {},
): Diversity {
  return finish(measuringDiversity(committee, X, y, options));
}

/** `diversity` as a job that can pause and share its fits. */
export function* measuringDiversity<T extends Label>(
  committee: AnyCommittee<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions,
  keep?: Keep,
): Training<Diversity> {
  const checked = checkOptions("diversity", options, diagnosticRules());
  return yield* meanOverPanels("diversity", committee, { ...checked, X, y, keep }, measurePairs);
}

function measurePairs(panel: Panel, testSet: TestSet): Record<Measure, number> {
  const all = collectVotes(testSet, panel);
  const votes = Array.from(positiveIndices(panel.weights), (member) => all[member]);
  const totals = { disagreement: 0, qStatistic: 0, kappa: 0, doubleFault: 0 };
  let pairCount = 0;
  votes.forEach((first, index) => {
    const rows = filterIndices(positiveIndices(testSet.weights), (row) => first[row] !== ABSTAIN);
    for (const second of votes.slice(index + 1)) {
      const pair = measurePair(first, second, rows, testSet);
      if (!pair) continue;
      for (const measure of Object.keys(totals) as Measure[]) totals[measure] += pair[measure];
      pairCount++;
    }
  });
  if (pairCount === 0) {
    throw new TreemootError(
      "diversity needs at least two members that can be asked about one row.",
    );
  }
  for (const measure of Object.keys(totals) as Measure[]) totals[measure] /= pairCount;
  return totals;
}

/** Each member's vote on each row, or `ABSTAIN`. */
function collectVotes(testSet: TestSet, panel: Panel): Int16Array[] {
  const all = panel.members.map(() => new Int16Array(testSet.rows.count));
  pollOn(testSet, panel, ({ rowCount, keys, answers }, start) => {
    answers.forEach(({ votes }, member) => {
      const own = all[member];
      for (let row = 0; row < rowCount; row++) {
        const key = keys[member * rowCount + row];
        own[start + row] = key === ABSTAIN ? ABSTAIN : votes[key];
      }
    });
  });
  return all;
}

function measurePair(
  first: Int16Array,
  second: Int16Array,
  rows: Int32Array,
  { truth, weights, width }: TestSet,
): Record<Measure, number> | undefined {
  // The first member's weight for each class, then the second's, then the four N's.
  const sums = new Float64Array(2 * width + 4);
  let differing = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const a = first[row];
    const b = second[row];
    if (b === ABSTAIN) continue;
    const weight = weights[row];
    sums[a] += weight;
    sums[width + b] += weight;
    sums[2 * width + 2 * +(a === truth[row]) + +(b === truth[row])] += weight;
    differing += weight * +(a !== b);
  }
  const total = sum(sums.subarray(2 * width));
  if (total === 0) return undefined;
  const [neither, secondOnly, firstOnly, both] = sums.subarray(2 * width).map((n) => n / total);
  let byChance = 0;
  for (let label = 0; label < width; label++) {
    byChance += (sums[label] / total) * (sums[width + label] / total);
  }
  const disagreement = differing / total;
  const alike = both * neither;
  const unlike = firstOnly * secondOnly;
  return {
    disagreement,
    qStatistic: alike + unlike > 0 ? (alike - unlike) / (alike + unlike) : +(differing === 0),
    kappa: differing === 0 ? 1 : 1 - disagreement / (1 - byChance),
    doubleFault: neither,
  };
}
