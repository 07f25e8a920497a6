// Only `compare --report` loads this file, and with it the charting library.
import { basename } from "node:path";
import type { ComparisonEntry } from "../../evaluation/index.ts";
import { type Block, htmlReport, plotComparison } from "../../plot/index.ts";
import { metricTitle } from "../../plot/metric-names.ts";
import { columnBlocks, describeData, summarize } from "../data-files.ts";
import { forReport } from "../document.ts";
import { formatScore } from "../format.ts";
import {
  adviceOf,
  distinctEntries,
  entryName,
  type Findings,
  isAlone,
  ruleName,
} from "./findings.ts";
import { summaryBlocks } from "./summary.ts";
import { trainCommand } from "./train-command.ts";

function rankingBlocks(findings: Findings): Block[] {
  const { comparison } = findings;
  const { metric, higherIsBetter, confidence } = comparison;
  const { recommended, leaders } = adviceOf(findings);
  const score = (value: number): string => formatScore(metric, value);
  const ranked = distinctEntries(findings).sort(
    (a, b) => (a.mean - b.mean) * (higherIsBetter ? -1 : 1),
  );
  const verdictOf = (entry: ComparisonEntry): string => {
    if (leaders.includes(entry)) return leaders.length > 1 ? "tied for best" : "best";
    return entry.clearlyWorse ? "clearly worse" : "not proven worse";
  };
  // Rounded down, so that a p just below the level does not print as the level.
  const formatP = (p: number): string =>
    p < 0.001 ? "< 0.001" : (Math.floor(1000 * p) / 1000).toFixed(3);
  const named = ranked.map((entry) => ({
    ...entry,
    combiner: isAlone(entry) ? null : ruleName(entry),
  }));
  return [
    { heading: "Every entry against the best" },
    plotComparison({ ...comparison, entries: named }),
    "Each gap is paired on the same rows, so a small steady gap can be clearer than a large erratic one. " +
      `The p-values allow for the number of rivals, and one below ${+(1 - confidence).toFixed(6)} is clearly worse.`,
    {
      header: [
        "Entry",
        metricTitle(metric),
        `${100 * confidence}% interval`,
        "Gap",
        "p",
        "Verdict",
      ],
      table: ranked.map((entry) => [
        entryName(entry),
        score(entry.mean),
        `${score(entry.low)} to ${score(entry.high)}`,
        score(entry.difference.mean),
        formatP(entry.adjustedP),
        verdictOf(entry) + (entry === recommended ? ", recommended" : ""),
      ]),
    },
    {
      summary: "The command that fits each entry",
      code: ranked.flatMap((entry) => trainCommand(entry, findings) ?? []).join("\n"),
    },
  ];
}

/** One self-contained HTML page. It may be shared, so it names files without their folders. */
export function comparisonReport(found: Findings, warnings: readonly string[]): string {
  const { table, test } = found;
  const path = basename(found.path);
  const findings = { ...found, path, test: test && { ...test, path: basename(test.path) } };
  return htmlReport({
    title: `Ensembles and combiners on ${path}`,
    blocks: [
      describeData(path, summarize(table)),
      ...warnings.map((warning) => `Note: ${warning}`),
      ...summaryBlocks(findings).map(forReport),
      ...rankingBlocks(findings),
      ...columnBlocks(table.columns).map(forReport),
    ],
  });
}
