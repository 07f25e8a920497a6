import { moderate, normalizeRows, sum } from "../core/arrays.ts";
import { ABSTAIN, type Ballots, tallyVotes } from "../core/voting/ballots.ts";
import type { AnyFeatures } from "../core/data/features.ts";
import type { AnyCommittee } from "../core/voting/join.ts";
import type { Label } from "../core/data/labels.ts";
import type { LearnerLike } from "../core/learner.ts";
import { checkOptions } from "../core/options.ts";
import type { Panel } from "../core/model.ts";
import { varianceOf } from "../core/squares.ts";
import type { Keep } from "../core/batch.ts";
import { finish, type Training } from "../core/training.ts";
import { meanOverPanels, type TrialOptions, diagnosticRules } from "./subject.ts";
import { pollOn, type RowSource, type TestSet } from "./test-set.ts";

/** A row's margin is its true class's share of the votes, minus that of the best rival class. */
export interface StrengthAndCorrelation {
  readonly source: RowSource;
  /** s: the mean margin. */
  readonly strength: number;
  /** ρ: the variance of the margins ÷ (the members' mean standard deviation of their own margins)². */
  readonly correlation: number;
  /** ρ(1 − s²)/s², above which a large committee's error cannot be. It is 1 if s is not above 0. */
  readonly errorBound: number;
  /** The mean error rate of the members on their own: Breiman's "one tree". */
  readonly memberError: number;
}

/** For one member, the weight of the rows it is asked about, gets right, and gives to the rival. */
interface MemberRecord {
  asked: number;
  right: number;
  rival: number;
}

/**
 * Breiman's (2001) account of a forest's error: strong members lower it, and correlated ones raise
 * it. Pass a bagged model's training data for his out-of-bag estimates. A learner is cross-validated.
 *
 * @example
 * const { strength, correlation, errorBound } = strengthAndCorrelation(forest, X, y);
 */
export function strengthAndCorrelation<T extends Label>(
  committee: AnyCommittee<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions = {},
): StrengthAndCorrelation {
  return finish(measuringStrength(committee, X, y, options));
}

/** `strengthAndCorrelation` as a job that can pause and share its fits. */
export function* measuringStrength<T extends Label>(
  committee: AnyCommittee<T> | LearnerLike,
  X: AnyFeatures,
  y: ArrayLike<T>,
  options: TrialOptions,
  keep?: Keep,
): Training<StrengthAndCorrelation> {
  const owner = "strengthAndCorrelation";
  const checked = checkOptions(owner, options, diagnosticRules());
  const means = yield* meanOverPanels(owner, committee, { ...checked, X, y, keep }, measureMargins);
  const { strength, correlation } = means;
  const errorBound = strength > 0 ? (correlation * (1 - strength ** 2)) / strength ** 2 : 1;
  return { ...means, errorBound };
}

function measureMargins(
  panel: Panel,
  testSet: TestSet,
): Omit<StrengthAndCorrelation, "source" | "errorBound"> {
  const margins = new Float64Array(testSet.rows.count);
  const records = panel.members.map(() => ({ asked: 0, right: 0, rival: 0 }));
  pollOn(testSet, panel, (ballots, start) => {
    const truth = testSet.truth.subarray(start);
    const rivals = findRivals(ballots, truth, margins.subarray(start));
    const weights = testSet.weights.subarray(start);
    records.forEach((record, member) => {
      addVotes(record, ballots, member, { truth, rivals, weights });
    });
  });

  const memberWeights = moderate(panel.weights);
  let voices = 0;
  let deviation = 0;
  let error = 0;
  records.forEach(({ asked, right, rival }, member) => {
    if (asked === 0) return;
    const weight = memberWeights[member];
    const variance = (right + rival) / asked - ((right - rival) / asked) ** 2;
    voices += weight;
    deviation += weight * Math.sqrt(Math.max(variance, 0));
    error += weight * (1 - right / asked);
  });
  const { weights } = testSet;
  const strength = sum(margins.map((margin, row) => margin * weights[row])) / sum(weights);
  const spread = varianceOf({ ...testSet, truth: margins });
  // Members whose margins never vary have nothing to correlate.
  const correlation = deviation > 0 ? spread / (deviation / voices) ** 2 : 0;
  return { strength, correlation, memberError: error / voices };
}

/** Each row's wrong class with the most votes. It also writes the rows' `margins`. */
function findRivals(ballots: Ballots, truth: Float64Array, margins: Float64Array): Int32Array {
  const { rowCount, classCount } = ballots;
  const shares = normalizeRows(tallyVotes(ballots), classCount);
  const rivals = new Int32Array(rowCount).fill(-1);
  for (let row = 0; row < rowCount; row++) {
    let own = 0;
    let best = 0;
    for (let label = 0; label < classCount; label++) {
      const share = shares[row * classCount + label];
      if (label === truth[row]) own = share;
      else if (share > best) {
        best = share;
        rivals[row] = label;
      }
    }
    margins[row] = own - best;
  }
  return rivals;
}

function addVotes(
  record: MemberRecord,
  { rowCount, keys, answers }: Ballots,
  member: number,
  { truth, rivals, weights }: { truth: Float64Array; rivals: Int32Array; weights: Float64Array },
): void {
  const { votes } = answers[member];
  for (let row = 0; row < rowCount; row++) {
    const key = keys[member * rowCount + row];
    if (key === ABSTAIN) continue;
    record.asked += weights[row];
    record.right += weights[row] * +(votes[key] === truth[row]);
    record.rival += weights[row] * +(votes[key] === rivals[row]);
  }
}
