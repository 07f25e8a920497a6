// The `train` command that makes the model behind an entry.
import { join } from "shlex";
import { isDeepStrictEqual } from "node:util";
import { sum } from "../../core/arrays.ts";
import type { Label } from "../../core/data/labels.ts";
import type { Combiner } from "../../ensembles/index.ts";
import type { ComparisonEntry } from "../../evaluation/index.ts";
import { movesThresholds } from "../../ensembles/combiners/combiner.ts";
import { list } from "../flags.ts";
import { findModel } from "../models.ts";
import { type Findings, isAlone } from "./findings.ts";
import { enter, type Entrant } from "./lineup.ts";

type Thresholds = NonNullable<ComparisonEntry["thresholds"]>[number];

/** A share for each class. Among several classes, only their ratios matter. */
export function sharesOf(rule: Thresholds, classes: readonly Label[]): number[] {
  if (rule.kind === "sumThreshold")
    return classes.map((label) => (label === rule.positive ? rule.threshold : 1 - rule.threshold));
  return classes.map((label) => rule.thresholds[(rule.labels ?? classes).indexOf(label)]);
}

/** Of the folds' thresholds, those nearest to all the others. With two classes, that is their median. */
export function typicalThresholds(
  { thresholds = [] }: ComparisonEntry,
  classes: readonly Label[],
): Thresholds | undefined {
  const shares = thresholds.map((rule) => sharesOf(rule, classes));
  const distances = shares.map((one) =>
    sum(Float64Array.from(shares.flat(), (share, at) => Math.abs(share - one[at % one.length]))),
  );
  return thresholds[distances.indexOf(Math.min(...distances))];
}

/** `--threshold` where that can say it, as it reads better than JSON. */
function combinerWords(combiner: Combiner, classes: readonly Label[]): string[] {
  if (typeof combiner === "string") return ["--combiner", combiner];
  const rule = combiner as Thresholds;
  if (movesThresholds(rule) && (rule.kind === "sumThreshold" || rule.of === undefined)) {
    const exact = Float64Array.from(sharesOf(rule, classes));
    const shares = exact.map((share) => Number((share / sum(exact)).toPrecision(6)));
    // Of two classes, one's threshold says it all.
    const items = classes
      .map((label, at) => `${label}=${shares[at]}`)
      .filter((_, at) => classes.length > 2 || at === shares.indexOf(Math.min(...shares)));
    const isSayable =
      shares.every((share) => share > 0 && share < 1) &&
      (rule.kind !== "sumThreshold" || classes.length === 2) &&
      isDeepStrictEqual(list(items.join()), items);
    if (isSayable) return ["--threshold", items.join()];
  }
  return ["--combiner", JSON.stringify(combiner)];
}

function modelWords({ choice, typed }: Entrant): string[] {
  return ["--model", choice.name, ...typed.flatMap(({ words }) => words)];
}

/** A stack takes no combiner. Under a rule it is a vote of its members, and under thresholds a vote of one. */
function stackWords(stack: Entrant, combiner: Combiner, { table }: Findings): string[] {
  if (!movesThresholds(combiner))
    return modelWords(enter(findModel("--model", "voting"), table, {}, stack.typed));
  const words = stack.typed.flatMap(({ name, words: [flag, ...values] }) =>
    name === "set" ? [flag, `estimators.0.${values[0]}`] : [flag, ...values],
  );
  const settings = ["estimators=stacking", `estimators.0.seed=${stack.learner.options.seed ?? 0}`];
  return ["--model", "voting", ...settings.flatMap((setting) => ["--set", setting]), ...words];
}

/** Quoted for a POSIX shell. The baseline has none. */
export function trainCommand(entry: ComparisonEntry, findings: Findings): string | undefined {
  const { entrants, contenders, classes, path, test } = findings;
  const entrant = entrants.find(({ title }) => title === entry.ensemble);
  if (!entrant) return undefined;
  const words = ["treemoot", "train", path, ...(test ? ["--test", test.path] : [])];
  if (isAlone(entry)) return join([...words, ...modelWords(entrant)]);
  const contender = contenders[String(entry.combiner)];
  const combiner =
    contender === "tuned" ? (typicalThresholds(entry, classes) ?? "average") : contender;
  const isStack = entrant.choice.name === "stacking";
  const model = isStack ? stackWords(entrant, combiner, findings) : modelWords(entrant);
  return join([...words, ...model, ...combinerWords(combiner, classes)]);
}
