// The flags that commands share: how they are declared, and what they parse into.
import { type Command, InvalidArgumentError, Option } from "commander";
import { show } from "../core/errors.ts";
import type { ReadOptions } from "../io/index.ts";
import type { Task } from "../core/data/labels.ts";
import { UsageError } from "./messages.ts";

export type FormatFlags = Omit<ReadOptions, "like" | "categorical" | "ignore" | "keep">;

export interface TableFlags extends FormatFlags {
  readonly target?: string;
  readonly task?: Task;
  readonly categorical?: string[];
  readonly ignore?: string[];
  readonly keep?: string[];
}

export interface RunFlags {
  readonly seed?: number;
  readonly workers?: number;
  readonly json?: boolean;
}

/** The commoner options of the learners, under the library's names, and `--set` for all of them. */
export interface ModelFlags {
  readonly model?: string;
  readonly nEstimators?: number;
  readonly maxDepth?: number;
  readonly minSamplesLeaf?: unknown;
  readonly leafSmoothing?: unknown;
  readonly maxFeatures?: unknown;
  readonly combinationSize?: unknown;
  readonly criterion?: unknown;
  readonly classWeight?: unknown;
  readonly learningRate?: unknown;
  readonly maxLeafNodes?: unknown;
  readonly loss?: unknown;
  readonly quantile?: unknown;
  readonly monotonic?: unknown;
  readonly earlyStopping?: boolean;
  readonly combiner?: unknown;
  readonly threshold?: string[];
  readonly set?: string[];
  readonly seed?: number;
}

/** One use of a flag: its name among the parsed flags, and its words as they were typed. */
export interface TypedFlag {
  readonly name: string;
  readonly words: readonly string[];
}

/** A list that fills as `command` parses its flags. */
export function recordFlags(command: Command): TypedFlag[] {
  const typed: TypedFlag[] = [];
  for (const option of command.options) {
    const flag = (option.short ?? option.long) as string;
    command.on(`option:${option.name()}`, (value?: string) => {
      typed.push({
        name: option.attributeName(),
        words: option.required ? [flag, value as string] : [flag],
      });
    });
  }
  return typed;
}

export const DEFAULT_FOLDS = 5;

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number of at least ${least}.`);
  };
}

export function share(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("It must be a number between 0 and 1, such as 0.9.");
}

/** Items between commas, added to those of the flag's earlier uses. Quotes protect a comma. */
export function list(text: string, earlier: string[] = []): string[] {
  const items = text.match(/\s*"[^"]*"|[^,]+/g) ?? [];
  return [...earlier, ...items.map((item) => item.trim().replace(/^"(.*)"$/s, "$1"))];
}

/** A number, a boolean or other JSON if the text is that; otherwise the text. */
export function jsonOrText(text: string): unknown {
  if (/^-?\.\d+$/.test(text)) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    if (!/^\s*[[{]/.test(text)) return text;
    throw new UsageError(
      `${show(text)} is not valid JSON. Put single quotes around it, to keep it from the shell.`,
    );
  }
}

/** `price=decreasing,size=increasing`, added to the flag's earlier uses. */
function directions(text: string, earlier: object = {}): object {
  const pairs = list(text).map((item) => {
    const pair = /^(.+)=(increasing|decreasing)$/s.exec(item);
    if (pair) return pair.slice(1);
    throw new InvalidArgumentError("It must be COLUMN=increasing or COLUMN=decreasing.");
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

function choice(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices);
}

export function addFormatFlags(command: Command): Command {
  return command
    .optionsGroup("Reading files (by default, told from each file):")
    .option("--missing <texts>", "more spellings of a missing value", list)
    .option("--encoding <name>", "such as windows-1252 or utf-16le (default: utf-8)")
    .option("--sheet <name>", "the sheet of a workbook (default: the first)")
    .option("--delimiter <character>", 'what separates cells, or "tab"', (text) =>
      /^(?:tab|\\t)$/.test(text) ? "\t" : text,
    )
    .option("--header", "the first row holds column names")
    .option("--no-header", "it does not; columns are x0, x1, …")
    .option("--skip-lines <count>", "lines above the table", wholeNumberFrom(0))
    .addOption(choice("--decimal <mark>", "settles 1,234", [".", ","]))
    .addOption(choice("--date-order <order>", "settles 01/02/2024", ["dayFirst", "monthFirst"]))
    .addOption(choice("--letter-case <rule>", "settles Aa and AA", ["ignore", "keep"]));
}

export function addTableFlags(command: Command): Command {
  command
    .optionsGroup("Columns (lists take commas):")
    .option("--target <column>", "the column to predict (default: the last)")
    .addOption(
      choice("--task <task>", "settles a target of whole numbers", [
        "classification",
        "regression",
      ]),
    )
    .option("--categorical <columns>", "read these as categories", list)
    .option("--ignore <columns>", "leave these out", list)
    .option("--keep <columns>", "use these though they look like ids", list);
  return addFormatFlags(command);
}

export function addModelFlags(
  command: Command,
  model: string = "see the list below (default: forest)",
): Command {
  return command
    .optionsGroup("Model:")
    .option("--model <name>", model)
    .option("--trees, --n-estimators <count>", "the members of an ensemble", wholeNumberFrom(1))
    .option("--max-depth <splits>", "the depth of a tree", wholeNumberFrom(1))
    .option("--min-samples-leaf <rows>", "the fewest rows in a leaf", jsonOrText)
    .option("--leaf-smoothing <rows>", "gives every class some probability in a leaf", jsonOrText)
    .option(
      "--max-features <F>",
      "inputs tried at a node: a count, sqrt, log2, third or all",
      jsonOrText,
    )
    .option("--combination-size <L>", "inputs in each random combination", jsonOrText)
    .option("--criterion <name>", "gini or entropy")
    .option("--class-weight <weights>", 'balanced, or JSON such as {"yes":5}', jsonOrText)
    .option("--learning-rate <rate>", "shrinks each round of boosting", jsonOrText)
    .option("--max-leaf-nodes <count>", "the leaves of a gradient-boosted tree", jsonOrText)
    .option("--loss <name>", "what boosting lowers, such as huber, quantile or poisson")
    .option("--quantile <share>", "the quantile that --loss quantile predicts", jsonOrText)
    .option("--monotonic <column=way>", "increasing or decreasing; lists take commas", directions)
    .addOption(new Option("--early-stopping").hideHelp())
    .option("--no-early-stopping", "run exactly --trees rounds of gradient boosting")
    .option("--combiner <rule>", "majority, average, product, min, max or median", jsonOrText)
    .addOption(
      new Option("--threshold <class=share>", "the probability that a class needs to win")
        .argParser(list)
        .conflicts("combiner"),
    )
    .option(
      "--set <option=value>",
      "any option of the library; may be repeated",
      (text: string, earlier: string[] = []) => [...earlier, text],
    );
}

export function addRunFlags(command: Command): Command {
  return command
    .option("--seed <number>", "fixes every random draw (default: 0)", wholeNumberFrom(0))
    .option("--workers <count>", "threads to fit on (default: as many as help)", wholeNumberFrom(0))
    .option("--json", "print JSON");
}
