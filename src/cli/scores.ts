import type { Label, Task } from "../core/data/labels.ts";
import {
  accuracy,
  balancedAccuracy,
  type ConfusionMatrix,
  confusionMatrix,
  meanSquaredError,
  r2Score,
} from "../evaluation/index.ts";
import type { Assessment } from "./assessment.ts";
import { type Passage, clip } from "./document.ts";
import { formatAmount, formatNumber, formatScore, metricName } from "./format.ts";

export interface Score {
  readonly method: string;
  /** How many rows were scored. */
  readonly rows: number;
  /** The headline metric, and its value. */
  readonly metric: string;
  readonly value: number;
  readonly others: Readonly<Record<string, number>>;
  readonly confusion?: ConfusionMatrix;
}

/** A larger matrix is wider than a terminal. */
const MOST_MATRIX_CLASSES = 14;
/** A matrix grows as the square of the classes. */
const MOST_COUNTED_CLASSES = 1000;
const MOST_MISTAKES = 10;
const HEADER_WIDTH = 72;

/** Pools the parts' predictions. A label that training never had can only be predicted wrongly. */
export function scoreOf({ method, parts }: Assessment, task: Task): Score {
  const truth: Label[] = [];
  const predicted: Label[] = [];
  const sampleWeight: number[] = [];
  for (const { examples, predictions } of parts) {
    predictions.forEach((prediction, row) => {
      const weight = examples.sampleWeight?.[row] ?? 1;
      if (prediction === null || weight === 0) return;
      truth.push(examples.y[row]);
      predicted.push(prediction);
      sampleWeight.push(weight);
    });
  }
  const basis = {
    method: method === "cross-validation" ? `${parts.length}-fold ${method}` : method,
    rows: truth.length,
  };
  if (task === "regression") {
    const pairs = [truth as number[], predicted as number[], { sampleWeight }] as const;
    const rootMeanSquaredError = Math.sqrt(meanSquaredError(...pairs));
    return truth.length > 1
      ? { ...basis, metric: "r2", value: r2Score(...pairs), others: { rootMeanSquaredError } }
      : { ...basis, metric: "rootMeanSquaredError", value: rootMeanSquaredError, others: {} };
  }
  const pairs = [truth, predicted, { sampleWeight }] as const;
  return {
    ...basis,
    metric: "accuracy",
    value: accuracy(...pairs),
    others: { balancedAccuracy: balancedAccuracy(...pairs) },
    confusion: new Set(truth).size <= MOST_COUNTED_CLASSES ? confusionMatrix(...pairs) : undefined,
  };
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

function mistakeBlocks({ classes, counts }: ConfusionMatrix): Passage[] {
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

export function scoreBlocks({ method, rows, metric, value, others, confusion }: Score): Passage[] {
  const figures = Object.entries({ [metric]: value, ...others }).map(
    ([name, score]) => `${metricName(name)} ${formatScore(name, score)}`,
  );
  const detail =
    confusion &&
    (confusion.classes.length > MOST_MATRIX_CLASSES ? mistakeBlocks : matrixBlocks)(confusion);
  return [
    { heading: `Score (${method}, ${formatAmount(rows, "row")})` },
    { code: figures.join(", ") },
    ...(detail ?? []),
  ];
}
