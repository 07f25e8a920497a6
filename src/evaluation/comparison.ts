import type { ClassThresholds } from "../ensembles/combiners/class-thresholds.ts";
import type { SumThreshold } from "../ensembles/combiners/sum-threshold.ts";
import {
  type Difference,
  differenceOf,
  type Estimate,
  intervalOf,
  type Measured,
  shortfallP,
} from "./estimate.ts";
import type { FoldScores } from "./fold-scores.ts";
import type { Metric, MetricName } from "./metrics/metric.ts";

/** One ensemble under one combiner. */
export interface ComparisonEntry extends Estimate {
  readonly ensemble: string;
  /** `null` for a model that is no committee; `"stacked"` for stacking's own final estimator. */
  readonly combiner: string | null;
  /** One for each fold whose test rows define the metric. */
  readonly scores: number[];
  /** For `"tuned"`: what was chosen on each fold's training rows. */
  readonly thresholds?: (SumThreshold | ClassThresholds)[];
  /** This entry's score minus the best one's, paired on the same rows. */
  readonly difference: Difference;
  /** The p-value of the gap, allowing for the number of rivals. */
  readonly adjustedP: number;
  /** Whether the gap is more than noise: `adjustedP` is below 1 − `confidence`. */
  readonly clearlyWorse: boolean;
}

/** What `compareCombiners` found: plain data. */
export interface Comparison {
  readonly metric: MetricName;
  readonly higherIsBetter: boolean;
  /** The level of the intervals. */
  readonly confidence: number;
  readonly protocol: "crossValidation" | "test";
  /** 1 for a test set. */
  readonly foldCount: number;
  /** The first entry with the best mean. Any that is not `clearlyWorse` may be as good. */
  readonly best: ComparisonEntry;
  /** In the order of the learners, then of the combiners. */
  readonly entries: ComparisonEntry[];
  readonly ensembles: {
    readonly name: string;
    /** The mean time of one fit. */
    readonly fitSeconds: number;
    /** Whether its members gave only probabilities of 0 and 1, on which most combiners coincide. */
    readonly membersAreCertain: boolean;
  }[];
}

/** What was gathered of one entry, round by round. */
export interface Scorecard extends Pick<ComparisonEntry, "ensemble" | "combiner" | "thresholds"> {
  readonly card: FoldScores;
}

/** Means that differ by less than this share of their size differ by rounding alone. */
const ROUNDING = 1e-12;
/** An equal loses this many tosses in a row less than one time in twenty. */
const TELLING_FOLDS = 5;

/** Sets each entry's scores against the best. */
export function rankEntries(
  cards: readonly Scorecard[],
  metric: Metric,
  confidence: number,
): Pick<Comparison, "best" | "entries"> {
  const sign = metric.higherIsBetter ? 1 : -1;
  const raw = cards.map(({ card }) => card.measured());
  const measures = raw.map((one) => {
    const tie = raw.find(
      ({ mean }) =>
        Math.abs(mean - one.mean) <= ROUNDING * Math.min(Math.abs(mean), Math.abs(one.mean)),
    );
    return { ...one, mean: (tie ?? one).mean };
  });
  const best = measures.reduce(
    (leader, { mean }, index) => (sign * mean > sign * measures[leader].mean ? index : leader),
    0,
  );
  const adjusted = adjustedPValues(
    measures,
    cards.map(({ ensemble }) => ensemble),
    best,
    metric,
  );
  const entries = cards.map(({ card, ...names }, index) => ({
    ...names,
    scores: card.scores,
    ...intervalOf(measures[index], metric, confidence),
    difference: differenceOf(measures[index], measures[best], metric, confidence),
    adjustedP: adjusted[index],
    clearlyWorse: adjusted[index] < 1 - confidence,
  }));
  return { best: entries[best], entries };
}

/** Each entry's p-value against the best, allowing for the number of rivals (Bonferroni). */
function adjustedPValues(
  measures: readonly Measured[],
  learners: readonly string[],
  best: number,
  metric: Metric,
): number[] {
  // Entries that agree on every row have one chance between them to be lucky.
  const rivalsAmong = (some: readonly Measured[]): number =>
    Math.max(new Set(some.map(({ replicates }) => replicates.join())).size - 1, 1);
  // So, nearly, do the combiners of one learner, when it is set against other learners.
  const otherLearners = rivalsAmong(
    measures.filter((_, at) => learners.indexOf(learners[at]) === at),
  );
  const otherCombiners = rivalsAmong(measures.filter((_, at) => learners[at] === learners[best]));
  const plain = measures.map((one) => shortfallP(one, measures[best], metric));
  const adjusted = plain.map((p, at) =>
    Math.min(1, p * (learners[at] === learners[best] ? otherCombiners : otherLearners)),
  );

  // An entry that scores below a proven loser shares its verdict, given evidence of its own: a loss
  // on every fold, or a test that needs no allowance.
  const isBelow = (a: Measured, b: Measured): boolean =>
    metric.higherIsBetter ? a.mean < b.mean : a.mean > b.mean;
  return measures.map((one, at) => {
    const inherited = Math.min(...adjusted.filter((_, other) => !isBelow(measures[other], one)));
    const { folds } = one;
    const alwaysLoses =
      folds.length >= TELLING_FOLDS &&
      folds.every((fold, index) => isBelow(fold, measures[best].folds[index]));
    return alwaysLoses ? inherited : Math.max(inherited, plain[at]);
  });
}
