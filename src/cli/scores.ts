import { positiveIndices } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import { show } from "../core/errors.ts";
import { checkValue } from "../core/options.ts";
import { type ConfusionMatrix, confusionMatrix } from "../evaluation/index.ts";
import {
  isHigherBetter,
  type MetricName,
  type MetricOptions,
  metricRules,
  resolveMetric,
} from "../evaluation/metrics/metric.ts";
import type { Outcomes } from "../evaluation/metrics/outcomes.ts";
import { heldOutSet } from "../evaluation/test-set.ts";
import type { Table } from "../io/index.ts";
import { formatPercent } from "../plot/metric-names.ts";
import { findClass } from "./classes.ts";
import type { Assessment } from "./assessment.ts";
import { type Passage, clip } from "./document.ts";
import { formatAmount, formatNumber, formatScore, metricName } from "./format.ts";
import { givesIntervals } from "./model-summary.ts";

export interface ScoringFlags {
  readonly metric?: MetricName;
  readonly positive?: string;
}

type Figures = Readonly<Record<string, number>>;

export interface Score {
  readonly method: string;
  /** How many rows were scored. */
  readonly rows: number;
  /** The headline metric, and its value. */
  readonly metric: MetricName;
  readonly value: number;
  readonly others: Figures;
  /** The same for always guessing training's commonest class, or its mean. */
  readonly baseline: { readonly guess: Label; readonly value: number; readonly others: Figures };
  readonly uncalibrated?: Figures;
  /** How often the intervals of a `stated` coverage held the truth, and their mean width. */
  readonly intervals?: {
    readonly stated: number;
    readonly coverage: number;
    readonly width: number;
  };
  readonly confusion?: ConfusionMatrix;
}

/** A larger matrix is wider than a terminal. */
const MOST_MATRIX_CLASSES = 14;
/** A matrix grows as the square of the classes. */
const MOST_COUNTED_CLASSES = 1000;
const MOST_MISTAKES = 10;
const HEADER_WIDTH = 72;

const STATED_COVERAGE = 0.9;

/** The metric that the flags ask for, checked before any work is done. */
export function scoringOf({ metric, positive: text }: ScoringFlags, table: Table): MetricOptions {
  if (metric !== undefined) checkValue("--metric", metric, metricRules().metric);
  const scoring = {
    metric,
    positive: text === undefined ? undefined : findClass("--positive", text, table),
  };
  const classes = table.task === "regression" ? [] : [...new Set(table.y)];
  resolveMetric(scoring, heldOutSet(classes, table));
  return scoring;
}

/** A label that training never had can only be predicted wrongly. */
export function scoreOf(
  assessment: Assessment,
  table: Table,
  { metric: asked, positive }: MetricOptions,
): Score {
  const { method, parts, outcomes, uncalibrated } = assessment;
  const rows = positiveIndices(outcomes.weights);
  const usual: MetricName[] =
    table.task === "regression"
      ? [...(rows.length > 1 ? ["r2" as const] : []), "rootMeanSquaredError"]
      : ["accuracy", "balancedAccuracy", ...(uncalibrated ? ["logLoss" as const] : [])];
  const metric = asked ?? usual[0];
  const metrics = [...new Set([metric, ...usual])].map((name) =>
    resolveMetric({ metric: name, positive }, outcomes),
  );
  const measure = (given: Outcomes): Figures =>
    Object.fromEntries(metrics.map((each) => [each.name, each.measure(given)]));
  const split = ({ [metric]: value, ...others }: Figures): Pick<Score, "value" | "others"> => ({
    value,
    others,
  });
  const { guess, guesses } = guessing(table, outcomes);
  return {
    method: method === "cross-validation" ? `${parts.length}-fold ${method}` : method,
    rows: rows.length,
    metric,
    ...split(measure(outcomes)),
    baseline: { guess, ...split(measure(guesses)) },
    uncalibrated: uncalibrated && measure(uncalibrated),
    intervals: intervalsOf(assessment),
    confusion: confusionOf(outcomes, rows),
  };
}

/** The outcomes of a model with no inputs. Its probabilities are the classes' shares of `training`. */
function guessing(
  { y, sampleWeight, task }: Table,
  outcomes: Outcomes,
): { guess: Label; guesses: Outcomes } {
  const { classes, width, values, votes } = outcomes;
  const total = sampleWeight?.reduce((sum, weight) => sum + weight) ?? y.length;
  const shareOf = (row: number): number => (sampleWeight?.[row] ?? 1) / total;
  if (task === "regression") {
    const mean = (y as number[]).reduce((mean, value, row) => mean + value * shareOf(row), 0);
    return { guess: mean, guesses: { ...outcomes, values: values.map(() => mean) } };
  }
  const byLabel = new Map<Label, number>();
  y.forEach((label, row) => byLabel.set(label, (byLabel.get(label) ?? 0) + shareOf(row)));
  const shares = classes.slice(0, width).map((label) => byLabel.get(label) ?? 0);
  const best = shares.reduce((leader, share, at) => (share > shares[leader] ? at : leader), 0);
  const guesses = {
    ...outcomes,
    values: values.map((_, cell) => shares[cell % width]),
    votes: votes.map(() => best),
  };
  return { guess: classes[best], guesses };
}

function confusionOf(
  { classes, truth, votes, weights }: Outcomes,
  rows: Int32Array,
): ConfusionMatrix | undefined {
  if (classes.length === 0) return undefined;
  const labels = Array.from(rows, (row) => classes[truth[row]]);
  if (new Set(labels).size > MOST_COUNTED_CLASSES) return undefined;
  const sampleWeight = Array.from(rows, (row) => weights[row]);
  return confusionMatrix(
    labels,
    Array.from(rows, (row) => classes[votes[row]]),
    { sampleWeight },
  );
}

function intervalsOf({ parts }: Assessment): Score["intervals"] {
  let [total, held, width] = [0, 0, 0];
  for (const { model, examples } of parts) {
    if (
      !givesIntervals(model) ||
      !model.margins.coverages.some((reached) => reached >= STATED_COVERAGE)
    )
      return undefined;
    model
      .predictInterval(examples.X, { coverage: STATED_COVERAGE })
      .forEach(({ low, high }, row) => {
        const [truth, weight] = [examples.y[row] as number, examples.sampleWeight?.[row] ?? 1];
        total += weight;
        held += low <= truth && truth <= high ? weight : 0;
        width += weight * (high - low);
      });
  }
  return { stated: STATED_COVERAGE, coverage: held / total, width: width / total };
}

function formatWeight(weight: number): string {
  return Number.isInteger(weight) ? String(weight) : formatNumber(weight);
}

function matrixBlocks({ classes, counts }: ConfusionMatrix): Passage[] {
  const names = classes.map(String);
  // Names that do not fit above the columns give way to numbers.
  const isNumbered =
    names.join("  ").length > HEADER_WIDTH - Math.max(...names.map(({ length }) => length));
  return [
    { heading: "Confusion matrix (rows: true, columns: predicted)" },
    {
      header: ["", ...names.map((name, at) => (isNumbered ? `(${at + 1})` : name))],
      table: counts.map((row, at) => [
        isNumbered ? `(${at + 1}) ${clip(names[at], 20)}` : names[at],
        ...row.map(formatWeight),
      ]),
      isStressed: (row, column) => column === row + 1,
    },
  ];
}

export function mistakeBlocks({ classes, counts }: ConfusionMatrix): Passage[] {
  const mistakes = counts
    .flatMap((row, truth) =>
      row.flatMap((count, guess) =>
        count > 0 && guess !== truth ? [{ truth, guess, count }] : [],
      ),
    )
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_MISTAKES);
  if (mistakes.length === 0) return [];
  return [
    { heading: "Commonest mistakes (--json has the confusion matrix)" },
    {
      header: ["True", "Predicted", "Rows"],
      table: mistakes.map(({ truth, guess, count }) => [
        `${classes[truth]}`,
        `${classes[guess]}`,
        formatWeight(count),
      ]),
      wordColumns: [0, 1],
    },
  ];
}

export function figuresOf({ metric, value, others }: Score): Figures {
  return { [metric]: value, ...others };
}

export function describeGuess(guess: Label): string {
  return typeof guess === "number" && !Number.isInteger(guess) ? formatNumber(guess) : show(guess);
}

export function warningsOn({ metric, value, baseline }: Score): string[] {
  const isBetter = isHigherBetter(metric) ? value > baseline.value : value < baseline.value;
  if (isBetter || Number.isNaN(value)) return [];
  return [`By ${metricName(metric)}, the model is no better than guessing.`];
}

export function intervalBlocks({ intervals }: Score): string[] {
  if (!intervals) return [];
  const { stated, coverage, width } = intervals;
  return [
    `Its ${100 * stated}% intervals held the truth in ${formatPercent(coverage)} of these rows, and were ${formatNumber(width)} wide on average.`,
  ];
}

export function scoreBlocks(score: Score): Passage[] {
  const { method, rows, baseline, uncalibrated, confusion } = score;
  const listed = (figures: Figures): string =>
    Object.entries(figures)
      .map(([name, value]) => `${metricName(name)} ${formatScore(name, value)}`)
      .join(", ");
  const lines = [
    listed(figuresOf(score)),
    ...(uncalibrated ? [`Before calibration: ${listed(uncalibrated)}`] : []),
    `Baseline, always guessing ${describeGuess(baseline.guess)}: ${listed(figuresOf({ ...score, ...baseline }))}`,
  ];
  const detail =
    confusion &&
    (confusion.classes.length > MOST_MATRIX_CLASSES ? mistakeBlocks : matrixBlocks)(confusion);
  return [
    { heading: `Score (${method}, ${formatAmount(rows, "row")})` },
    ...lines.map((code) => ({ code })),
    ...warningsOn(score),
    ...intervalBlocks(score),
    ...(detail ?? []),
  ];
}
