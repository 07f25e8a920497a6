import { areNumbers, checkPart } from "../base-learners/check-parts.ts";
import { MAX_CELLS } from "../core/data/infer-schema.ts";
import type { Label } from "../core/data/labels.ts";
import type { ModelParts } from "../core/model.ts";
import { BaggedModel } from "../ensembles/bagged-model.ts";
import { BoostedModel } from "../ensembles/boosting/boosted-model.ts";
import { StackedModel } from "../ensembles/stacking/stacked-model.ts";
import { checkClasses, readShared, writeCommittee } from "./committee-codec.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";

export function writeBagging(model: BaggedModel, writer: ModelWriter): void {
  writeCommittee(model, writer);
  const { body } = writer;
  const { seed, sampleFraction, bootstrap, rowCount, eligible } = model.bags;
  body.double(seed);
  body.double(sampleFraction);
  body.flag(bootstrap);
  body.count(rowCount);
  body.flag(eligible !== null);
  if (eligible) body.rising(eligible);
  body.count(model.fingerprint);
}

export function readBagging(parts: ModelParts<Label>, reader: ModelReader): BaggedModel {
  const shared = readShared(parts, reader);
  const { body } = reader;
  const seed = body.double();
  const sampleFraction = body.double();
  const bootstrap = body.flag();
  const rowCount = body.below("bags", MAX_CELLS + 1);
  const eligible = body.flag() ? new Int32Array(body.rising("bags", rowCount)) : null;
  checkPart("bags", Number.isSafeInteger(seed) && rowCount > 0);
  checkPart("bags", sampleFraction > 0 && sampleFraction <= 1 && eligible?.length !== 0);
  const bags = { seed, sampleFraction, bootstrap, rowCount, eligible };
  return new BaggedModel(...shared, bags, body.count() | 0);
}

const STOP_REASONS = ["completed", "perfectMember", "noBetterThanChance"] as const;

export function writeBoosting(model: BoostedModel, writer: ModelWriter): void {
  writeCommittee(model, writer);
  const { body } = writer;
  body.doubles(model.errors);
  body.count(STOP_REASONS.indexOf(model.stopReason));
  body.rising(model.absentClasses);
}

export function readBoosting(parts: ModelParts<Label>, reader: ModelReader): BoostedModel {
  const [panel, combiner] = readShared(parts, reader);
  const { body } = reader;
  const errors = body.doubles();
  // Rounding can lift a sum of shares a little above 1.
  const isError = (error: number): boolean => error >= 0 && error < 1 + 1e-6;
  checkPart("errors", areNumbers(errors, panel.members.length, isError));
  const stopReason = body.choice("stop reason", STOP_REASONS);
  const { classes } = parts;
  const absentClasses = body.rising("absent classes", classes.length);
  checkPart("absent classes", absentClasses.length < (classes.length || 1));
  return new BoostedModel(panel, combiner, {
    errors: Array.from(errors),
    stopReason,
    absentClasses,
  });
}

export function writeStacking(model: StackedModel, writer: ModelWriter): void {
  writeCommittee(model, writer);
  writer.body.flag(model.passthrough);
  writer.model(model.finalModel);
}

export function readStacking(parts: ModelParts<Label>, reader: ModelReader): StackedModel {
  const [panel, combiner] = readShared(parts, reader);
  checkPart("combiners", combiner === "average");
  const passthrough = reader.body.flag();
  checkPart("columns", !passthrough || parts.schema !== undefined);
  const passed = passthrough ? parts.schema : undefined;
  const finalModel = reader.model();
  checkClasses([finalModel], parts.classes, reader);
  const offered = panel.members.length * (parts.classes.length || 1) + (passed?.width ?? 0);
  reader.visit(16 * offered);
  checkPart("final model", finalModel.columns.length <= offered);
  return new StackedModel(panel, finalModel, passed);
}
