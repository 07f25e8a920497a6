// A model on disk, with what `train` knew of it.
import * as v from "valibot";
import type { Model } from "../core/model.ts";
import { withFile } from "../io/file.ts";
import type { Layout } from "../io/layout.ts";
import { toLayout } from "../io/model-layout.ts";
import { deserialize, readMetadata, serialize } from "../persistence/index.ts";
import { writeOutput } from "./output-file.ts";

export interface TrainingRecord {
  /** The model's name at the command line. */
  readonly model: string;
  readonly rows: number;
  readonly score: {
    readonly metric: string;
    readonly value: number;
    readonly method: string;
  } | null;
}

export function saveModel(path: string, model: Model, record: TrainingRecord): Promise<void> {
  // The layout is there for programs that read it from the metadata. The command asks the model.
  const commandLine = { ...record, layout: toLayout(model) };
  return writeOutput(path, serialize(model, { metadata: { commandLine } }));
}

/** A model that a program saved has no record, and may have metadata of its own. */
export function loadModel(path: string): {
  model: Model;
  layout: Layout;
  bytes: number;
  record?: TrainingRecord;
  metadata?: unknown;
} {
  const ours = v.object({
    commandLine: v.object({
      layout: v.looseObject({}),
      model: v.string(),
      rows: v.number(),
      score: v.nullable(v.object({ metric: v.string(), value: v.number(), method: v.string() })),
    }),
  });
  return withFile(path, (content) => {
    const model = deserialize(content);
    const loaded = { model, layout: toLayout(model), bytes: content.length };
    const metadata = readMetadata<unknown>(content);
    if (!v.is(ours, metadata)) return { ...loaded, metadata };
    const { layout, ...record } = metadata.commandLine;
    // In a file of format 1, only the layout knows the dates and units.
    const isFormat1 = model.columns[0].spelling === "strict";
    return {
      ...loaded,
      record,
      ...(isFormat1 && { layout: toLayout(layout as unknown as Layout) }),
    };
  });
}
