// What a comparison found, and how to read it: which entries repeat another, and which to recommend.
import type { Contender } from "../../evaluation/contenders.ts";
import type { Comparison, ComparisonEntry } from "../../evaluation/index.ts";
import { TUNABLE_METRICS } from "../../evaluation/thresholds/tune.ts";
import type { Label } from "../../core/data/labels.ts";
import type { Table } from "../../io/index.ts";
import { formatScore } from "../format.ts";
import { MODELS } from "../models.ts";
import { BASELINE, type Entrant, hasFullTrees } from "./lineup.ts";

export interface Findings {
  readonly comparison: Comparison;
  readonly table: Table;
  readonly classes: readonly Label[];
  /** The class that the metric is about, if it is about one. */
  readonly positive?: Label;
  readonly entrants: readonly Entrant[];
  readonly contenders: Readonly<Record<string, Contender>>;
  /** Why each model that has no score was left out. */
  readonly failures: readonly string[];
  readonly path: string;
  readonly test?: { readonly path: string; readonly rows: number };
  readonly repeats: number;
}

/** Whether it needs no combiner: a single model, or a stack under its final model. */
export function isAlone({ combiner }: ComparisonEntry): boolean {
  return combiner === null || combiner === "stacked";
}

export function ruleName({ combiner, thresholds }: ComparisonEntry): string {
  return thresholds ? "sum-threshold" : String(combiner);
}

export function entryName(entry: ComparisonEntry): string {
  return isAlone(entry) ? entry.ensemble : `${entry.ensemble} with ${ruleName(entry)}`;
}

/** Why `entry` could only repeat an earlier rule's scores on the same members, if it could only. */
export function repetitionOf(
  entry: ComparisonEntry,
  { comparison, classes, contenders, entrants }: Findings,
): "certain" | "twoClasses" | undefined {
  const isFixed = (one: ComparisonEntry): boolean =>
    !isAlone(one) && !one.thresholds && typeof contenders[String(one.combiner)] === "string";
  const rules = comparison.entries.filter((one) => one.ensemble === entry.ensemble && isFixed(one));
  if (!rules.includes(entry)) return undefined;
  const equals = rules
    .slice(0, rules.indexOf(entry))
    .filter(({ scores }) =>
      scores.every((score, at) => Math.abs(score - entry.scores[at]) < 1e-12),
    );
  const members = comparison.ensembles.find(({ name }) => name === entry.ensemble);
  if (members?.membersAreCertain && equals.includes(rules[0])) return "certain";
  // Equal rows of different classes leave a few mixed leaves, which seldom show in a score.
  const isFullGrown = entrants.some((one) => one.title === entry.ensemble && hasFullTrees(one));
  const [own, first] = [entry, rules[0]].map(({ mean }) => formatScore(comparison.metric, mean));
  const isLeader = entry.mean === comparison.best.mean && rules[0].mean !== entry.mean;
  if (classes.length > 0 && isFullGrown && entry !== rules[0] && own === first && !isLeader)
    return "certain";
  const extremes = [entry, ...equals].filter(
    ({ combiner }) => combiner === "min" || combiner === "max",
  );
  const decides =
    classes.length === 2 && [...TUNABLE_METRICS, "precision", "recall"].includes(comparison.metric);
  return decides && extremes[0] === entry && extremes.length === 2 ? "twoClasses" : undefined;
}

/** The entries but for such repeats. */
export function distinctEntries(findings: Findings): ComparisonEntry[] {
  return findings.comparison.entries.filter((entry) => !repetitionOf(entry, findings));
}

const PLAINEST_RULES = ["majority", "average", "mean", "median", "product", "min", "max"];

/**
 * The distinct entries, plainest first: the baseline, single models, the default forest, and then the
 * other ensembles as the help lists them. Of one model's, fixed rules come before thresholds.
 */
export function plainestFirst(findings: Findings): ComparisonEntry[] {
  const keyOf = (entry: ComparisonEntry): number[] => {
    if (entry.ensemble === BASELINE) return [-1];
    const at = findings.entrants.findIndex(({ title }) => title === entry.ensemble);
    const { name, isEnsemble } = findings.entrants[at].choice;
    const listed = name === "forest" ? -1 : MODELS.findIndex((model) => model.name === name);
    const rule = isAlone(entry) ? -1 : [...PLAINEST_RULES, entry.combiner].indexOf(entry.combiner);
    return [+isEnsemble, listed, at, rule];
  };
  return distinctEntries(findings).sort((a, b) => {
    const other = keyOf(b);
    return keyOf(a).reduce((order, part, at) => order || part - other[at], 0);
  });
}

/** The plainest entry that is not proven worse, and the entries that share the best score. */
export function adviceOf(findings: Findings): {
  recommended: ComparisonEntry;
  leaders: ComparisonEntry[];
} {
  const { best } = findings.comparison;
  const entries = plainestFirst(findings);
  return {
    recommended: entries.find(({ clearlyWorse }) => !clearlyWorse) ?? best,
    leaders: entries.filter(({ mean }) => mean === best.mean),
  };
}
