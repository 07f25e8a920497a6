import type { Model } from "../core/model.ts";
import { Ensemble } from "../ensembles/ensemble.ts";
import { treeDot, treeRules } from "../trees/model/rules.ts";
import { Tree } from "../trees/model/tree.ts";
import { columnBlocks } from "./data-files.ts";
import { type Passage, clip, print } from "./document.ts";
import { formatAmount, formatScore, metricName } from "./format.ts";
import { UsageError } from "./messages.ts";
import { loadModel } from "./model-file.ts";
import { describeModel, summarizeModel } from "./model-summary.ts";
import { printableLines, type Terminal } from "./terminal.ts";

interface InspectFlags {
  readonly rules?: boolean;
  readonly dot?: boolean;
  readonly member?: number;
  readonly json?: boolean;
}

const LONGEST_TEXT = 400;

function memberOf(model: Model, index: number): Model {
  if (model.baseModel) return memberOf(model.baseModel, index);
  if (!(model instanceof Ensemble))
    throw new UsageError(`--member needs an ensemble, but this model is a ${model.kind}.`);
  if (index < model.members.length) return model.members[index];
  throw new UsageError(`--member must be from 0 to ${model.members.length - 1}; got ${index}.`);
}

function treeText(model: Model, asDot: boolean): string {
  if (model.baseModel) return treeText(model.baseModel, asDot);
  if (model instanceof Tree) return asDot ? treeDot(model) : `${treeRules(model)}\n`;
  const found =
    model instanceof Ensemble
      ? "an ensemble. Choose a member, as with --member 0"
      : `a ${model.kind} model`;
  throw new UsageError(`${asDot ? "--dot" : "--rules"} needs a tree, but this is ${found}.`);
}

export async function inspect(
  terminal: Terminal,
  path: string,
  flags: InspectFlags,
): Promise<void> {
  const { model: whole, layout, bytes, record, metadata } = loadModel(path);
  const model = flags.member === undefined ? whole : memberOf(whole, flags.member);
  if (flags.rules || flags.dot)
    return terminal.write(printableLines(treeText(model, flags.dot ?? false)));

  const named = layout.columns.filter(({ name }) => name !== "");
  const summary = summarizeModel(model);
  const training =
    record && model === whole
      ? { model: record.model, rows: record.rows, score: record.score }
      : undefined;
  const { task, classes } = model;
  if (flags.json)
    return terminal.writeJson({
      ...summary,
      task,
      classes,
      bytes,
      training,
      columns: named,
      metadata,
    });

  const blocks: Passage[] = [
    `${describeModel(training?.model ?? model.kind, summary)}. The file has ${formatAmount(bytes, "byte")}.`,
    task === "regression"
      ? "It predicts a quantity."
      : `It predicts one of: ${clip(classes.join(", "), LONGEST_TEXT)}.`,
  ];
  if (training) {
    const { rows, score } = training;
    const scored =
      score &&
      ` Its ${metricName(score.metric)} was ${formatScore(score.metric, score.value)} (${score.method}).`;
    blocks.push(`It was trained on ${formatAmount(rows, "row")}.${scored ?? ""}`);
  }
  if (metadata !== undefined)
    blocks.push(`Metadata: ${clip(JSON.stringify(metadata), LONGEST_TEXT)}`);
  return print(terminal, [...blocks, ...columnBlocks(named)]);
}
