// A section is one table of the benchmark. To add one, list it in main.ts.
import { geometricMean } from "../shared/statistics.ts";
import { markdownTable } from "../shared/table.ts";
import type { Bench } from "./bench.ts";
import { times } from "./format.ts";

export interface Section {
  /** For `--only`. */
  readonly name: string;
  readonly title: string;
  /** What is measured, for the reader of the table. */
  readonly method: string;
  run(bench: Bench): AsyncIterable<Line>;
}

/** What stands under each heading. A number is a ratio of times, and NaN where a peer is absent. */
export type Line = Record<string, string | number>;

/** The speed-ups that were measured, grouped by the lines' `Work` if they name one. */
export function speedupsOf({ title }: Section, lines: readonly Line[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const { Work: work = title, "Speed-up": speedup } of lines) {
    if (!Number.isFinite(speedup)) continue;
    groups.set(String(work), [...(groups.get(String(work)) ?? []), Number(speedup)]);
  }
  return groups;
}

export async function sectionMarkdown(section: Section, lines: readonly Line[]): Promise<string> {
  const headings = [...new Set(lines.flatMap(Object.keys))];
  const show = (cell: string | number = ""): string =>
    typeof cell === "number" ? times(cell) : cell;
  const body = lines.map((line) => headings.map((heading) => show(line[heading])));
  const means = [...speedupsOf(section, lines)]
    .filter(([, all]) => all.length > 1)
    .map(
      ([work, all]) =>
        `- ${work}: ${times(geometricMean(all))} on geometric mean, ${times(Math.min(...all))} at least.\n`,
    );
  const table = lines.length > 0 ? await markdownTable([headings, ...body]) : "Nothing to run.\n";
  return [`## ${section.title}\n`, `${section.method}\n`, table, means.join("")].join("\n");
}
