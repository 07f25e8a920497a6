// Only `compare --report` loads this file, and with it the charting library.
import type { Table } from "../io/index.ts";
import { type Block as ReportBlock, htmlReport, plotComparison } from "../plot/index.ts";
import { metricTitle } from "../plot/metric-names.ts";
import { comparisonBlocks, entryName, type Findings } from "./comparison-table.ts";
import { columnBlocks, describeData, summarize } from "./data-files.ts";
import type { Passage } from "./document.ts";
import { formatScore, formatSeconds } from "./format.ts";

function forReport(block: Passage): ReportBlock {
  return typeof block === "object" && "table" in block
    ? { header: block.header, table: block.table }
    : block;
}

function rankingBlocks({ comparison }: Findings): ReportBlock[] {
  const { metric, entries, best, higherIsBetter, confidence } = comparison;
  const score = (value: number): string => formatScore(metric, value);
  const ranked = entries.toSorted((a, b) => (higherIsBetter ? b.mean - a.mean : a.mean - b.mean));
  return [
    { heading: "Every entry against the best" },
    "Each gap is paired on the same rows. The verdict allows for the number of entries, so that noise is not read as a win.",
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
        entry.difference.pValue.toFixed(3),
        entry === best ? "best" : entry.clearlyWorse ? "clearly worse" : "not proven worse",
      ]),
    },
  ];
}

/** One self-contained HTML page. */
export function comparisonReport(file: string, table: Table, findings: Findings): string {
  const { comparison, entrants } = findings;
  return htmlReport({
    title: `Ensembles and combiners on ${file}`,
    blocks: [
      describeData(file, summarize(table)),
      ...comparisonBlocks(findings).map(forReport),
      plotComparison(comparison),
      ...rankingBlocks(findings),
      { heading: "Models" },
      {
        header: ["Model", "One fit", "To fit it"],
        table: entrants.map(({ title, trainFlags }, at) => [
          title,
          formatSeconds(comparison.ensembles[at].fitSeconds),
          `treemoot train … ${trainFlags}`,
        ]),
      },
      ...columnBlocks(table.columns).map(forReport),
      ...table.notes,
    ],
  });
}
