// What `compare` says, in a terminal and at the top of its report.
import { show } from "../../core/errors.ts";
import type { ComparisonEntry } from "../../evaluation/index.ts";
import type { Passage, TablePassage } from "../document.ts";
import { formatAmount, formatScore, formatSeconds, metricName } from "../format.ts";
import {
  adviceOf,
  distinctEntries,
  entryName,
  type Findings,
  isAlone,
  plainestFirst,
  repetitionOf,
  ruleName,
} from "./findings.ts";
import { BASELINE } from "./lineup.ts";
import { sharesOf, trainCommand, typicalThresholds } from "./train-command.ts";

const ALONE = "alone";
const MOST_LISTED_CLASSES = 8;
const MOST_LISTED_LEADERS = 3;

const inWords = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);
const formatShare = (share: number): string => (share < 0.005 ? "<0.01" : share.toFixed(2));

function protocolOf({
  comparison: { metric, foldCount },
  test,
  repeats,
  positive,
}: Findings): string {
  const score = metricName(metric) + (positive === undefined ? "" : ` for ${show(positive)}`);
  if (test) return `Test ${score} on ${formatAmount(test.rows, "row")} of ${test.path}`;
  const times = repeats > 1 ? `${repeats} × ` : "";
  return `${score[0].toUpperCase()}${score.slice(1)} in ${times}${foldCount / repeats}-fold cross-validation`;
}

/** Models down, combiners across. */
function grid(findings: Findings): TablePassage {
  const { metric, entries, ensembles, best } = findings.comparison;
  const columnOf = (entry: ComparisonEntry): string => (isAlone(entry) ? ALONE : ruleName(entry));
  const distinct = distinctEntries(findings);
  const columns = [...new Set([ALONE, ...entries.map(columnOf)])].filter((column) =>
    distinct.some((entry) => columnOf(entry) === column),
  );
  const models = ensembles.toSorted((a, b) => +(b.name === BASELINE) - +(a.name === BASELINE));
  const cells = models.map(({ name }) =>
    columns.map((column) =>
      entries.find((entry) => entry.ensemble === name && columnOf(entry) === column),
    ),
  );
  const textOf = (entry?: ComparisonEntry): string => {
    if (!entry) return "";
    if (!distinct.includes(entry)) return "= ";
    return formatScore(metric, entry.mean) + (entry.clearlyWorse ? "↓" : " ");
  };
  return {
    header: ["", ...columns, "fit"],
    table: models.map(({ name, fitSeconds }, row) => [
      name,
      ...cells[row].map(textOf),
      name === BASELINE ? "" : formatSeconds(fitSeconds),
    ]),
    isStressed: (row, column) => cells[row][column - 1]?.mean === best.mean,
  };
}

/** What the grid's marks and names mean. */
function legend(findings: Findings): string {
  const { comparison, classes, entrants } = findings;
  const { entries } = comparison;
  const repeating = (reason: string): string[] => [
    ...new Set(
      entries
        .filter((entry) => repetitionOf(entry, findings) === reason)
        .map(({ ensemble }) => ensemble),
    ),
  ];
  const certain = repeating("certain");
  return [
    entries.some(({ clearlyWorse }) => clearlyWorse) &&
      "↓ is clearly worse than the best, by a paired test: a steady gap counts for more than an erratic one.",
    `The baseline always predicts the ${classes.length > 0 ? "commonest class" : "mean"}.`,
    certain.length > 0 &&
      `In ${inWords(certain)} each member is certain of one class, or all but certain, so the rules marked = or left out only count votes again.`,
    entrants.some(({ title, choice }) => title !== choice.title) &&
      "Soft leaves give every class some probability, so there the rules can differ.",
    repeating("twoClasses").length > 0 && "With two classes, min and max decide alike.",
  ]
    .filter(Boolean)
    .join(" ");
}

function thresholdBlocks({ comparison, classes, test }: Findings): Passage[] {
  const tuned = comparison.entries.flatMap((entry) => {
    const rule = typicalThresholds(entry, classes);
    return rule ? [{ name: entry.ensemble, shares: sharesOf(rule, classes).map(formatShare) }] : [];
  });
  if (tuned.length === 0 || classes.length < 2) return [];
  if (classes.length > MOST_LISTED_CLASSES)
    return [
      "Sum-threshold tunes a threshold for each class on the training rows; --json lists them.",
    ];
  const rule =
    classes.length > 2 ? "the largest probability ÷ threshold wins" : "a class wins above its own";
  return [
    { heading: `Thresholds, tuned on ${test ? "the" : "a typical fold's"} training rows: ${rule}` },
    {
      header: ["", ...classes.map(String)],
      table: tuned.map(({ name, shares }) => [name, ...shares]),
    },
  ];
}

function adviceBlocks(findings: Findings, launcher: string): Passage[] {
  const { metric, best, entries, confidence } = findings.comparison;
  const { recommended, leaders } = adviceOf(findings);
  const score = (value: number): string => formatScore(metric, value);
  const command = (entry: ComparisonEntry): Passage[] => {
    const code = trainCommand(entry, findings);
    return code ? [{ code: launcher + code }] : [];
  };
  const interval = Number.isFinite(best.high - best.low)
    ? ` (${100 * confidence}% interval ${score(best.low)} to ${score(best.high)})`
    : "";
  const names = leaders.slice(0, MOST_LISTED_LEADERS).map(entryName);
  if (leaders.length > names.length) names.push(`${leaders.length - names.length} more`);
  const top = `${leaders.length > 1 ? "Tied for best" : "Best"}: ${inWords(names)}, ${score(best.mean)}${interval}.`;
  const own = score(recommended.mean);
  const hopeful = plainestFirst(findings).find(
    ({ ensemble, clearlyWorse }) => ensemble === leaders[0].ensemble && !clearlyWorse,
  );
  const alternative =
    hopeful && hopeful.ensemble !== recommended.ensemble
      ? [`More rows might prove ${entryName(hopeful)} better:`, ...command(hopeful)]
      : [];

  if (recommended.ensemble === BASELINE) {
    if (leaders.includes(recommended)) return [`Nothing beats the baseline, ${own}.`];
    return [
      top,
      `Nothing beats the baseline, ${own}, by more than chance would explain.`,
      ...alternative,
    ];
  }
  const fixed = entries.filter(
    (entry) => entry.ensemble === recommended.ensemble && !entry.thresholds,
  );
  const lesson =
    recommended.thresholds && fixed.length > 0
      ? ` Moving the threshold pays: the same members reach at most ${score(Math.max(...fixed.map(({ mean }) => mean)))} without it.`
      : "";
  return [
    top,
    `Recommended: ${entryName(recommended)}, ${own}, the plainest that is not proven worse.${lesson}`,
    ...command(recommended),
    ...alternative,
  ];
}

/** `launcher` goes before each command. */
export function summaryBlocks(findings: Findings, launcher: string = ""): Passage[] {
  return [
    { heading: protocolOf(findings) },
    grid(findings),
    legend(findings),
    ...findings.failures,
    ...thresholdBlocks(findings),
    { heading: "Advice" },
    ...adviceBlocks(findings, launcher),
  ];
}
