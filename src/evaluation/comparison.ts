import { type Difference, differenceOf, type Estimate, intervalOf } from "./estimate.ts";
import type { FoldScores } from "./fold-scores.ts";
import type { Metric, MetricName } from "./metrics/metric.ts";

/** One ensemble under one combiner. */
export interface ComparisonEntry extends Estimate {
  readonly ensemble: string;
  /** `null` for a model that is no committee; `"stacked"` for stacking's own final estimator. */
  readonly combiner: string | null;
  /** One for each fold whose test rows define the metric. */
  readonly scores: number[];
  /** This entry's score minus the best one's, paired on the same rows. */
  readonly difference: Difference;
  /** Whether the gap is more than noise, allowing for the number of distinct entries (Bonferroni). */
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
  /** The mean time of one fit of each learner. */
  readonly ensembles: { readonly name: string; readonly fitSeconds: number }[];
}

/** Sets each entry's scores against the best. */
export function rankEntries(
  cards: readonly { ensemble: string; combiner: string | null; card: FoldScores }[],
  metric: Metric,
  confidence: number,
): Pick<Comparison, "best" | "entries"> {
  const measures = cards.map(({ card }) => card.measured());
  const merits = measures.map(({ mean }) => (metric.higherIsBetter ? mean : -mean));
  const best = merits.reduce(
    (leader, merit, index) => (merit > merits[leader] ? index : leader),
    0,
  );
  // Combiners often agree on every row, and such entries have one chance between them to be lucky.
  const distinct = new Set(measures.map(({ replicates }) => replicates.join()));
  const rivalCount = Math.max(distinct.size - 1, 1);
  const entries = cards.map(({ ensemble, combiner, card }, index) => {
    const difference = differenceOf(measures[index], measures[best], metric, confidence);
    return {
      ensemble,
      combiner,
      scores: card.scores,
      ...intervalOf(measures[index], metric, confidence),
      difference,
      clearlyWorse: index !== best && difference.pValue * rivalCount < 1 - confidence,
    };
  });
  return { best: entries[best], entries };
}
