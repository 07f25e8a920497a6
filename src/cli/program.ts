// Declares the commands. Each loads its code only when it runs, which keeps start-up quick.
import { createRequire } from "node:module";
import { Command, CommanderError, Option } from "commander";
import { TreemootError } from "../core/errors.ts";
import {
  addFormatFlags,
  addModelFlags,
  addRunFlags,
  addTableFlags,
  list,
  share,
  recordFlags,
  wholeNumberFrom,
} from "./flags.ts";
import { HELP } from "./help.ts";
import { inFlagTerms, UsageError } from "./messages.ts";
import { ClosedPipe, printableLines, type Terminal } from "./terminal.ts";

const DATA = "a CSV, TSV, .xlsx, Parquet, JSON, JSON Lines or ARFF file, or - for standard input";
const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

function declareTrain(program: Command, terminal: Terminal): void {
  const command = program
    .command("train")
    .description("fit a model, score it on rows that it never saw, and save it")
    .argument("<data>", DATA)
    .option("--out <model>", "save the model to this file")
    .option("--test <file>", "score on this file")
    .addOption(
      new Option("--folds <count>", "score by cross-validation with this many folds")
        .argParser(wholeNumberFrom(2))
        .conflicts("test"),
    )
    .option("--metric <name>", "what to score and tune by (default: accuracy, or r2)")
    .option("--positive <class>", "the class that precision, recall, f1 and the areas are about")
    .option("--tune", "search the options that no flag sets")
    .option("--trials <count>", "how many settings --tune tries (default: 24)", wholeNumberFrom(1))
    .option("--calibrate", "make probabilities come true as often as they say")
    .option("--intervals", "let the model give intervals, for predict --interval")
    .option("--report <file.html>", "also write a report with charts")
    .option("--no-importance", "skip the importance of the inputs")
    .action(async (data, flags) => (await import("./train.ts")).train(terminal, data, flags));
  addTableFlags(addModelFlags(addRunFlags(command))).addHelpText("after", HELP.train);
}

/** The arguments and flags of a command that answers each row of a file. */
function addPerRow(command: Command): Command {
  command
    .argument("<model>", "a file from train --out, or from serialize()")
    .argument("<data>", DATA)
    .option("--copy <columns>", "copy these columns, such as an id, to the output", list)
    .option("--ignore <columns>", "extra columns, where columns go by position", list)
    .option("--out <file>", "write to this file")
    .option("--json", "write JSON");
  return addFormatFlags(command);
}

function declarePredict(program: Command, terminal: Terminal): void {
  const command = program
    .command("predict")
    .description("write a saved model's prediction for each row, as CSV")
    .option("--proba", "add each class's probability")
    .option("--interval <coverage>", "add an interval that holds this share of truths", share)
    .action(async (model, data, flags) =>
      (await import("./predict.ts")).predict(terminal, model, data, flags),
    );
  addPerRow(command).addHelpText("after", HELP.predict);
}

function declareExplain(program: Command, terminal: Terminal): void {
  const command = program
    .command("explain")
    .description("write each row's prediction and the main reasons for it, as CSV")
    .option("--top <count>", "how many reasons", wholeNumberFrom(1), 3)
    .option("--class <class>", "explain this class (default: the predicted one)")
    .option("--seed <number>", "fixes the sampling of an estimate (default: 0)", wholeNumberFrom(0))
    .action(async (model, data, flags) =>
      (await import("./explain.ts")).explain(terminal, model, data, flags),
    );
  addPerRow(command).addHelpText("after", HELP.explain);
}

function declareCompare(program: Command, terminal: Terminal): void {
  const command = program
    .command("compare")
    .description("score several ensembles under each combiner")
    .argument("<data>", DATA)
    .option("--test <file>", "score on this file")
    .addOption(
      new Option("--folds <count>", "or cross-validate with this many folds (default: 5)")
        .argParser(wholeNumberFrom(2))
        .conflicts("test"),
    )
    .addOption(
      new Option("--repeats <count>", "repeat it (default: 1, or 3 on a small file)")
        .argParser(wholeNumberFrom(1))
        .conflicts("test"),
    )
    .option("--metric <name>", "see the list below (default: accuracy, or r2)")
    .option("--positive <class>", "the class that precision, recall, f1 and the areas are about")
    .option("--report <file.html>", "also write a report with charts")
    .option("--models <names>", "see the list below (default: a tree and the main ensembles)", list)
    .option("--combiners <names>", "see the list below (default: all that suit)", list);
  addTableFlags(addModelFlags(addRunFlags(command), "one more for --models"));
  const typed = recordFlags(command);
  command
    .addHelpText("after", HELP.compare)
    .action(async (data, flags) =>
      (await import("./compare/command.ts")).compare(terminal, data, flags, typed),
    );
}

function declareQuery(program: Command, terminal: Terminal): void {
  const command = program
    .command("query")
    .description("list the rows to label next, as CSV, best first")
    .argument("<labelled>", "the rows that have a label, or a sheet in which some or none do")
    .argument("[pool]", "the rows to choose from (default: the same sheet)")
    .option("--strategy <name>", "see the list below")
    .option("--count <rows>", "how many to list", wholeNumberFrom(1), 10)
    .option("--diverse", "pass over near-copies of rows already listed")
    .option("--shuffle-ties", "order equal scores at random, not by line")
    .option("--out <file>", "write to this file")
    .action(async (labelled, pool, flags) =>
      (await import("./query.ts")).query(terminal, labelled, pool ?? labelled, flags),
    );
  addTableFlags(addModelFlags(addRunFlags(command))).addHelpText("after", HELP.query);
}

function declareInspect(program: Command, terminal: Terminal): void {
  program
    .command("inspect")
    .description("describe a saved model")
    .argument("<model>", "a file from train --out, or from serialize()")
    .addOption(new Option("--rules", "print a tree as rules").conflicts(["dot", "json"]))
    .addOption(new Option("--dot", "print a tree as a Graphviz graph").conflicts("json"))
    .option("--member <index>", "inspect this member of an ensemble, from 0", wholeNumberFrom(0))
    .option("--json", "print JSON")
    .addHelpText("after", HELP.inspect)
    .action(async (model, flags) => (await import("./inspect.ts")).inspect(terminal, model, flags));
}

/** Runs one command line, and returns its exit code. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  const { version } = createRequire(import.meta.url)("../../package.json");
  const program = new Command("treemoot")
    .description("Train, compare and use ensembles of decision trees on tables of data.")
    .version(version)
    .addHelpText("after", HELP.program)
    .showHelpAfterError("Add --help for the flags and examples.")
    .configureOutput({
      writeOut: (text) => terminal.output.write(text),
      writeErr: (text) => terminal.diagnostics.write(printableLines(text)),
    })
    .exitOverride();
  for (const declare of [
    declareTrain,
    declarePredict,
    declareExplain,
    declareCompare,
    declareQuery,
    declareInspect,
  ]) {
    declare(program, terminal);
  }
  try {
    await program.parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    if (error instanceof ClosedPipe) return 0;
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
    if (!(error instanceof TreemootError)) throw error;
    terminal.tell(`error: ${inFlagTerms(error)}`);
    return error instanceof UsageError || error.code === "badOption" ? EXIT_USAGE : EXIT_FAILURE;
  }
}
