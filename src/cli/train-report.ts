// Only `train --report` loads this file, and with it the charting library.
import { basename } from "node:path";
import { reliabilityCurve } from "../calibration/index.ts";
import { positiveIndices, toNestedRows } from "../core/arrays.ts";
import type { Label } from "../core/data/labels.ts";
import type { Model } from "../core/model.ts";
import { Random, shuffleItems } from "../core/random.ts";
import type { Outcomes } from "../evaluation/metrics/outcomes.ts";
import { partialDependence } from "../explain/index.ts";
import { nameOfFile } from "../io/file.ts";
import type { Table } from "../io/index.ts";
import {
  type Block,
  type Chart,
  htmlReport,
  plotBars,
  plotConfusion,
  plotDependence,
  plotLines,
  plotReliability,
} from "../plot/index.ts";
import { metricTitle } from "../plot/metric-names.ts";
import type { Assessment } from "./assessment.ts";
import { columnBlocks, describeData, summarize } from "./data-files.ts";
import { forReport } from "./document.ts";
import { formatAmount, formatCount, formatScore, metricName } from "./format.ts";
import { type InputImportance, sampleOf } from "./importances.ts";
import {
  describeGuess,
  figuresOf,
  intervalBlocks,
  mistakeBlocks,
  type Score,
  warningsOn,
} from "./scores.ts";

/** What `train` found out. */
export interface Findings {
  readonly table: Table;
  readonly model: Model;
  /** Sentences on the model and how it was made. */
  readonly description: readonly string[];
  readonly assessment: Assessment | null;
  readonly score: Score | null;
  readonly importances: readonly InputImportance[];
  readonly positive?: Label;
}

const MOST_DRAWN_CLASSES = 30;
const MOST_RELIABILITY_CELLS = 5e6;
const MOST_DOTS = 1500;
const MOST_BARS = 15;
const DEPENDENCES = 4;
const DEPENDENCE_ROWS = 300;
/** Two charts of this width stand side by side. */
const HALF = 440;

/** One self-contained HTML page. */
export function trainingReport(path: string, findings: Findings): string {
  const { table, description, assessment, score } = findings;
  return htmlReport({
    title: `Predicting ${table.target}`,
    blocks: [
      describeData(basename(nameOfFile(path)), summarize(table)),
      ...description,
      ...(score && assessment
        ? scoreSection(score, assessment, findings)
        : ["No honest score could be had from these rows."]),
      ...inputSection(findings),
      { heading: "The data as it was read" },
      ...table.notes,
      ...columnBlocks(table.columns).slice(1).map(forReport),
    ],
  });
}

function scoreSection(
  score: Score,
  { outcomes, uncalibrated }: Assessment,
  findings: Findings,
): Block[] {
  const { method, rows, baseline, confusion } = score;
  const columns = [
    figuresOf(score),
    ...(score.uncalibrated ? [score.uncalibrated] : []),
    figuresOf({ ...score, ...baseline }),
  ];
  const isDrawn = confusion && confusion.classes.length <= MOST_DRAWN_CLASSES;
  const charts =
    findings.table.task === "regression"
      ? errorCharts(outcomes, findings.table.target)
      : [
          ...(isDrawn ? [plotConfusion(confusion)] : []),
          ...reliabilityCharts(outcomes, uncalibrated, findings.positive),
        ];
  return [
    { heading: "How good is it?" },
    `Each of these ${formatAmount(rows, "row")} was predicted by a model that had not seen it (${method}). ` +
      `The baseline uses no input: it always guesses ${describeGuess(baseline.guess)}.`,
    {
      header: [
        "Metric",
        "Model",
        ...(score.uncalibrated ? ["Before calibration"] : []),
        "Baseline",
      ],
      table: Object.keys(columns[0]).map((name) => [
        metricTitle(name),
        ...columns.map((figures) => formatScore(name, figures[name])),
      ]),
    },
    ...warningsOn(score),
    ...intervalBlocks(score),
    ...(charts.length > 0 ? [{ charts }] : []),
    ...(confusion && !isDrawn ? mistakeBlocks(confusion).map(forReport) : []),
  ];
}

function errorCharts({ truth, values, weights }: Outcomes, target: string): Chart[] {
  const all = positiveIndices(weights);
  const rows = shuffleItems(all.slice(), new Random(0)).subarray(0, MOST_DOTS);
  const x = Array.from(rows, (row) => values[row]);
  const ends = [Math.min(...x), Math.max(...x)];
  const note = rows.length < all.length ? `A sample of ${formatCount(rows.length)} rows.` : "";
  const chart = (title: string, yLabel: string, y: number[], ideal: number[]): Chart =>
    plotLines(
      [
        { name: "Rows", x, y, shape: "dots" },
        { name: "No error", x: ends, y: ideal },
      ],
      { title, note, xLabel: `Predicted ${target}`, yLabel, width: HALF },
    );
  return [
    chart(
      "True against predicted",
      `True ${target}`,
      Array.from(rows, (row) => truth[row]),
      ends,
    ),
    chart(
      "Residuals",
      "True less predicted",
      Array.from(rows, (row) => truth[row] - values[row]),
      [0, 0],
    ),
  ];
}

function reliabilityCharts(
  outcomes: Outcomes,
  uncalibrated: Outcomes | undefined,
  positive?: Label,
): Chart[] {
  if (outcomes.width < 2 || outcomes.values.length > MOST_RELIABILITY_CELLS) return [];
  const curveOf = ({
    classes,
    width,
    truth,
    values,
    weights,
  }: Outcomes): ReturnType<typeof reliabilityCurve> => {
    const rows = Array.from(positiveIndices(weights));
    const probabilities = toNestedRows(values, width);
    return reliabilityCurve(
      rows.map((row) => classes[truth[row]]),
      rows.map((row) => probabilities[row]),
      { classes: classes.slice(0, width), positive, sampleWeight: rows.map((row) => weights[row]) },
    );
  };
  const own = curveOf(outcomes);
  return [plotReliability(uncalibrated ? { Calibrated: own, Before: curveOf(uncalibrated) } : own)];
}

function inputSection({ table, model, score, importances, positive }: Findings): Block[] {
  if (!score || importances.length === 0) return [];
  const bars = importances
    .slice(0, MOST_BARS)
    .map(({ name, importance }) => ({ name, value: importance }));
  const { X } = sampleOf(table, DEPENDENCE_ROWS, 0);
  const label = positive ?? (model.classes.length > 2 ? score.baseline.guess : undefined);
  const charts = importances
    .slice(0, DEPENDENCES)
    .filter(({ importance }) => importance > 0)
    .map(({ name }) => {
      const dependence = partialDependence(model, X, {
        columns: [X.names ? name : Number(name.slice(1))],
        label,
      });
      const shown = dependence.grid[0].length;
      const known = table.columns.find((column) => column.name === name)?.categories?.length ?? 0;
      const title =
        shown < known ? `${name} (${shown} common values of ${formatCount(known)})` : name;
      return plotDependence(dependence, { title, width: HALF });
    });
  return [
    { heading: "What does it rely on?" },
    plotBars(bars, {
      title: "Importance of the inputs",
      note:
        `How much worse the ${metricName(score.metric)} gets when the input is shuffled.` +
        (bars.length < importances.length
          ? ` The top ${bars.length} of ${formatCount(importances.length)}.`
          : ""),
      xLabel: "Importance",
    }),
    ...(charts.length > 0
      ? [
          "Each chart below gives every row the same value of one input, and shows the mean prediction. " +
            "That is what the model has learned, and need not be cause and effect.",
          { charts },
        ]
      : []),
  ];
}
