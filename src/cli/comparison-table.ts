import type { Learner } from "../core/learner.ts";
import type { Comparison, ComparisonEntry } from "../evaluation/index.ts";
import type { Passage, TablePassage } from "./document.ts";
import { formatAmount, formatScore, formatSeconds, metricName } from "./format.ts";

/** A model in the comparison, with the flags that make `train` build the same. */
export interface Entrant {
  readonly title: string;
  readonly trainFlags: string;
  readonly learner: Learner;
}

export interface Findings {
  readonly comparison: Comparison;
  readonly entrants: readonly Entrant[];
  /** Why each model that has no score was left out. */
  readonly failures: readonly string[];
  readonly testRows?: number;
  readonly repeats: number;
}

/** The heading for a model that needs no combiner: a single one, or a stack. */
const OWN = "alone";

function columnOf({ combiner }: ComparisonEntry): string {
  return combiner === null || combiner === "stacked" ? OWN : combiner;
}

export function entryName({ ensemble, combiner }: ComparisonEntry): string {
  return combiner === null || combiner === "stacked" ? ensemble : `${ensemble} with ${combiner}`;
}

function protocolOf({ comparison: { metric, foldCount }, testRows, repeats }: Findings): string {
  if (testRows !== undefined)
    return `Test ${metricName(metric)} on ${formatAmount(testRows, "row")}, by combiner`;
  const times = repeats > 1 ? `${repeats} × ` : "";
  return `Mean ${metricName(metric)} in ${times}${foldCount / repeats}-fold cross-validation, by combiner`;
}

/** Ensembles down, combiners across. */
function grid({ metric, entries, ensembles, best }: Comparison): TablePassage {
  const columns = [...new Set(entries.map(columnOf))].sort((a, b) => +(b === OWN) - +(a === OWN));
  const cells = ensembles.map(({ name }) =>
    columns.map((column) =>
      entries.find((entry) => entry.ensemble === name && columnOf(entry) === column),
    ),
  );
  const textOf = (entry?: ComparisonEntry): string =>
    entry ? formatScore(metric, entry.mean) + (entry.clearlyWorse ? "↓" : " ") : "";
  return {
    header: ["", ...columns, "fit"],
    table: ensembles.map(({ name, fitSeconds }, row) => [
      name,
      ...cells[row].map(textOf),
      formatSeconds(fitSeconds),
    ]),
    isStressed: (row, column) => cells[row][column - 1]?.mean === best.mean,
  };
}

export function comparisonBlocks(findings: Findings): Passage[] {
  const { metric, best, entries, confidence } = findings.comparison;
  const score = (value: number): string => formatScore(metric, value);
  const interval = Number.isFinite(best.high - best.low)
    ? ` (${100 * confidence}% interval ${score(best.low)} to ${score(best.high)})`
    : "";
  const caution = entries.some(({ clearlyWorse }) => clearlyWorse)
    ? " ↓ marks a score that is clearly worse. The other gaps are unproven."
    : " No other score is proven worse.";
  const { trainFlags } = findings.entrants.find(({ title }) => title === best.ensemble) as Entrant;
  const combinerFlag = columnOf(best) === OWN ? "" : ` --combiner ${best.combiner}`;
  const canTrain =
    best.combiner !== "tuned" && (best.ensemble !== "Stacking" || best.combiner === "stacked");
  return [
    { heading: protocolOf(findings) },
    grid(findings.comparison),
    ...findings.failures,
    `Best: ${entryName(best)}, ${score(best.mean)}${interval}.${entries.length > 1 ? caution : ""}`,
    ...(canTrain ? [{ code: `treemoot train … ${trainFlags}${combinerFlag}` }] : []),
  ];
}
