// Who takes part in a comparison: the models, each with the flags that suit it, and the combiners.
import type { Learner } from "../../core/learner.ts";
import { checkValue, oneOf } from "../../core/options.ts";
import { type Combiner, combinerName, checkCombiner } from "../../ensembles/combiners/combiner.ts";
import type { Contender } from "../../evaluation/contenders.ts";
import { TUNABLE_METRICS } from "../../evaluation/thresholds/tune.ts";
import { MOST_SMOOTHED_CLASSES } from "../../trees/model/smoothing.ts";
import type { Table } from "../../io/index.ts";
import { thresholdCombiner } from "../classes.ts";
import type { ModelFlags, TypedFlag } from "../flags.ts";
import { makeLearner, UnsuitedFlag } from "../learners.ts";
import { asUsage, flagOf, UsageError } from "../messages.ts";
import { findModel, type ModelChoice } from "../models.ts";

/** A model in the comparison. */
export interface Entrant {
  readonly title: string;
  readonly choice: ModelChoice;
  readonly learner: Learner;
  /** The flags that make `train` read the same table and build the same learner. */
  readonly typed: readonly TypedFlag[];
}

export const BASELINE = "Baseline";

const BAGS = ["forest", "bagging", "forest-rc", "extra-trees"];
const LINEUP = [
  "tree",
  "forest",
  "bagging",
  "forest-rc",
  "adaboost",
  "gradient-boosting",
  "voting",
];
/** The vote holds nearest neighbours, whose time grows with the square of the rows. */
const MOST_ROWS_FOR_VOTING = 10_000;
const SOFT_LEAVES: TypedFlag = { name: "leafSmoothing", words: ["--leaf-smoothing", "1"] };

/** A tree that never splits predicts the classes' shares, or the mean. */
export function baselineFor(table: Table): Learner {
  const set = [`minSamplesSplit=${table.X.rows + 2}`];
  return makeLearner(findModel("--models", "tree"), table, { set });
}

/** `choice` under those of the flags that it takes. */
export function enter(
  choice: ModelChoice,
  table: Table,
  flags: ModelFlags,
  typed: readonly TypedFlag[],
): Entrant {
  const own = Object.fromEntries(typed.map(({ name }) => [name, flags[name as keyof ModelFlags]]));
  const set = typed.filter(({ name }) => name === "set").map(({ words }) => words[1]);
  try {
    return {
      title: choice.title,
      choice,
      typed,
      learner: makeLearner(choice, table, { ...own, set }),
    };
  } catch (error) {
    if (!(error instanceof UnsuitedFlag)) throw error;
    const rest = typed.filter((flag) => nameOf(flag) !== error.flag);
    if (rest.length === typed.length) throw error;
    return enter(choice, table, flags, rest);
  }
}

/** Whether it is a bag of trees that grow until their leaves are pure. */
export function hasFullTrees({ choice, typed }: Entrant): boolean {
  const mayStop = ["maxDepth", "minSamplesLeaf", "leafSmoothing", "set"];
  return BAGS.includes(choice.name) && !typed.some(({ name }) => mayStop.includes(name));
}

/** As messages name it: `--max-depth`, or `--set ccpAlpha`. */
export function nameOf({ name, words }: TypedFlag): string {
  return name === "set" ? `--set ${words[1].split("=")[0]}` : flagOf(name);
}

/** The models of `choices`, or else the default ones, with remarks on what was left out. */
export function lineUp(
  choices: readonly ModelChoice[] | undefined,
  table: Table,
  flags: ModelFlags,
  typed: readonly TypedFlag[],
): { entrants: Entrant[]; notes: string[] } {
  const isLarge = !choices && table.X.rows > MOST_ROWS_FOR_VOTING;
  const names = LINEUP.filter((name) => !isLarge || name !== "voting");
  const chosen = choices ?? names.map((name) => findModel("--models", name));
  const plain = chosen
    .filter(({ name }, at) => chosen.findIndex((other) => other.name === name) === at)
    .map((choice) => enter(choice, table, flags, typed));

  const notes = isLarge
    ? ["Voting is slow on this many rows, so it runs only if --models names it."]
    : [];
  for (const flag of typed) {
    const without = plain.filter((entrant) => !entrant.typed.includes(flag));
    if (without.length === plain.length)
      throw new UsageError(`${nameOf(flag)} applies to none of the models. See --models.`);
    if (without.length > 0)
      notes.push(
        `${nameOf(flag)} does not apply to ${without.map(({ title }) => title).join(", ")}.`,
      );
  }
  const canSoften =
    flags.leafSmoothing === undefined && new Set(table.y).size <= MOST_SMOOTHED_CLASSES;
  if (choices || !canSoften) return { entrants: plain, notes };

  // Combiners can differ only on soft leaves. One forest stays as it is, to show that.
  const soften = (entrant: Entrant): Entrant[] => {
    const { choice, title } = entrant;
    if (!BAGS.includes(choice.name)) return [entrant];
    const softFlags = { ...flags, leafSmoothing: Number(SOFT_LEAVES.words[1]) };
    const soft = enter(choice, table, softFlags, [SOFT_LEAVES, ...entrant.typed]);
    if (!soft.typed.includes(SOFT_LEAVES)) return [entrant];
    return [...(choice.name === "forest" ? [entrant] : []), { ...soft, title: `${title} (soft)` }];
  };
  return { entrants: plain.flatMap(soften), notes };
}

/** The rules that fit on a command line, the three main ones first. */
const RULES = ["majority", "sumThreshold", "average", "product", "min", "max", "median"];
const ALIASES: Readonly<Record<string, Contender>> = {
  sumThreshold: "tuned",
  "sum-threshold": "tuned",
  tuned: "tuned",
  mean: "mean",
};

/** The combiners by name: those of `--combiners` and `--combiner`, and that of `--threshold`. */
export function contendersFor(
  table: Table,
  flags: ModelFlags & { readonly combiners?: string[]; readonly metric?: string },
): Record<string, Contender> {
  const { combiner, combiners, threshold, metric = "accuracy" } = flags;
  const defaults =
    table.task === "regression"
      ? ["average", "median"]
      : RULES.filter((name) => name !== "sumThreshold" || TUNABLE_METRICS.includes(metric));
  const given = [
    ...(combiners ?? (combiner === undefined ? defaults : [])),
    ...(combiner === undefined ? [] : [combiner]),
    ...(threshold ? [thresholdCombiner(threshold, table)] : []),
  ];
  const rule = oneOf([...new Set([...RULES, ...Object.keys(ALIASES)])]);
  return Object.fromEntries(
    given.map((one) =>
      asUsage((): [string, Contender] => {
        if (typeof one !== "string")
          return [combinerName(checkCombiner(one as Combiner)), one as Combiner];
        checkValue("Each combiner", one, rule);
        if (
          ALIASES[one] === "tuned" &&
          (table.task === "regression" || !TUNABLE_METRICS.includes(metric))
        )
          throw new UsageError(
            `${one} needs classes, and a --metric of ${TUNABLE_METRICS.join(", ")}.`,
          );
        return [one, ALIASES[one] ?? (one as Combiner)];
      }),
    ),
  );
}
