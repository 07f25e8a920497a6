import { sum } from "../core/arrays.ts";
import { fitEach } from "../core/batch.ts";
import type { Dataset } from "../core/data/dataset.ts";
import type { TreemootError } from "../core/errors.ts";
import type { Learner } from "../core/learner.ts";
import { type Training, withProgress } from "../core/training.ts";
import { FoldScores } from "../evaluation/fold-scores.ts";
import type { Metric } from "../evaluation/metrics/metric.ts";
import { fitOf, type Round, runRound } from "../evaluation/rounds.ts";
import type { TrialSettings } from "./settings.ts";

export interface Candidate<L extends Learner = Learner> {
  /** What was changed in the starting learner. */
  readonly settings: TrialSettings;
  readonly learner: L;
}

/** One learner that `tune` tried. */
export interface Trial<L extends Learner = Learner> extends Candidate<L> {
  /** Only a `"complete"` trial ran on every fold. */
  readonly status: "complete" | "dropped" | "failed";
  /** Its score on the folds that it ran on; NaN if there is none. */
  readonly score: number;
  /** One for each of those folds whose test rows define the metric. */
  readonly scores: number[];
  /** Why it failed. */
  readonly error?: TreemootError;
}

interface Entrant<L extends Learner> extends Candidate<L> {
  readonly card: FoldScores;
  error?: TreemootError;
}

const MOST_RUNGS = 5;
/** This many go to the end beside the starting learner, since a few folds rank close rivals poorly. */
const FINALISTS = 3;

/** Successive halving over `rounds`. The first candidate is the one to beat, and is never dropped. */
export function* race<L extends Learner>(
  candidates: readonly Candidate<L>[],
  data: Dataset,
  rounds: readonly Round[],
  metric: Metric,
): Training<Trial<L>[]> {
  const entrants = candidates.map((candidate): Entrant<L> => ({
    ...candidate,
    card: new FoldScores(metric, rounds.length),
  }));
  const rungs = planRungs(rounds, entrants.length - 1);
  const planned = sum(Float64Array.from(rungs, ({ fitCount }) => fitCount));
  const start = entrants[0];
  const merit = (entrant: Entrant<L>): number => (metric.higherIsBetter ? 1 : -1) * meanOf(entrant);

  let rivals = entrants.slice(1);
  let done = 0;
  for (const { folds, places, fitCount } of rungs) {
    // Until some fold defines the metric, there is nothing to rank by.
    if (start.card.scores.length > 0) {
      rivals = rivals.sort((a, b) => merit(b) - merit(a)).slice(0, places);
    }
    const running = runRung([start, ...rivals], data, folds);
    yield* withProgress(running, (fraction) => (done + fraction * fitCount) / planned);
    done += fitCount;
    rivals = rivals.filter(({ error }) => !error);
  }

  const finishers = new Set([start, ...rivals]);
  return entrants.map((entrant) => {
    const { card, ...trial } = entrant;
    const status = finishers.has(entrant) ? "complete" : trial.error ? "failed" : "dropped";
    const score = status === "complete" ? card.measured().mean : meanOf(entrant);
    return { ...trial, status, score, scores: card.scores };
  });
}

function meanOf({ card: { scores } }: Entrant<Learner>): number {
  return sum(Float64Array.from(scores)) / scores.length;
}

interface Rung {
  readonly folds: readonly Round[];
  /** How many run in it, besides the starting learner. */
  readonly places: number;
  readonly fitCount: number;
}

function planRungs(rounds: readonly Round[], rivalCount: number): Rung[] {
  const count = Math.min(rounds.length, MOST_RUNGS);
  const edge = (rung: number): number => Math.ceil((rung * rounds.length) / count);
  return Array.from({ length: count }, (_, rung) => {
    const folds = rounds.slice(edge(rung), edge(rung + 1));
    const places = Math.min(rivalCount, Math.max(Math.ceil(rivalCount / 2 ** rung), FINALISTS));
    return { folds, places, fitCount: (places + 1) * folds.length };
  });
}

/** Scores every entrant on every one of `folds`, as one batch. Only the first must not fail. */
function runRung(
  entrants: Entrant<Learner>[],
  data: Dataset,
  folds: readonly Round[],
): Training<void> {
  const entrantAt = (index: number): Entrant<Learner> => entrants[index % entrants.length];
  const foldAt = (index: number): Round => folds[Math.floor(index / entrants.length)];
  return fitEach(
    data,
    entrants.length * folds.length,
    (index) => fitOf(entrantAt(index).learner, foldAt(index)),
    (model, index) => {
      const fold = foldAt(index);
      entrantAt(index).card.add(runRound(fold.testSet(), model), fold.sample());
    },
    (error, index) => {
      if (entrantAt(index) === entrants[0]) throw error;
      entrantAt(index).error ??= error;
    },
  );
}
