// Scores a model on rows that it never trained on.
import { cutFolds } from "../core/cut-folds.ts";
import { checkWeights } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { type Matrix, toSource } from "../core/data/features.ts";
import { encodeTargets, type Label } from "../core/data/labels.ts";
import type { Learner } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import { BaggedModel } from "../ensembles/bagged-model.ts";
import { outOfBag } from "../evaluation/index.ts";
import type { Table } from "../io/index.ts";
import { fitModel } from "./fit.ts";
import { DEFAULT_FOLDS, type RunFlags } from "./flags.ts";
import { inFlagTerms } from "./messages.ts";
import type { Terminal } from "./terminal.ts";

export interface LabelledMatrix {
  readonly X: Matrix;
  readonly y: Label[];
  readonly sampleWeight?: number[];
}

/** A model, and rows that it has not seen: `null` is a row that every bag held. */
export interface ScoredPart {
  readonly model: Model;
  readonly examples: LabelledMatrix;
  readonly predictions: readonly (Label | null)[];
}

export interface Assessment {
  readonly method: "test file" | "out of bag" | "cross-validation" | "held out";
  readonly parts: readonly ScoredPart[];
}

interface AssessmentFlags extends RunFlags {
  readonly folds?: number;
}

/** One fifth of more rows than this is test enough, and saves four fits. */
const MOST_CROSS_VALIDATED_ROWS = 20_000;
/** With less, the bags are so few that a row's score comes from a member or two. */
const LEAST_COVERAGE = 0.9;

export function pickExamples(
  { X, y, sampleWeight }: LabelledMatrix,
  rows: Int32Array,
): LabelledMatrix {
  return {
    X: toSource(X).pick(rows) as Matrix,
    y: Array.from(rows, (row) => y[row]),
    sampleWeight: sampleWeight && Array.from(rows, (row) => sampleWeight[row]),
  };
}

function scoredPart(model: Model, examples: LabelledMatrix): ScoredPart {
  return { model, examples, predictions: model.predict(examples.X) };
}

/** `model` is `learner` fitted to all of `table`. Where no honest score can be had, it says why. */
export async function assess(
  terminal: Terminal,
  {
    learner,
    model,
    table,
    test,
  }: { learner: Learner; model: Model; table: Table; test?: LabelledMatrix },
  flags: AssessmentFlags,
): Promise<Assessment | null> {
  if (test) return { method: "test file", parts: [scoredPart(model, test)] };
  if (model instanceof BaggedModel && flags.folds === undefined) {
    const { predictions, coverage } = outOfBag(model, table.X, table.y, {
      sampleWeight: table.sampleWeight,
    });
    if (coverage >= LEAST_COVERAGE)
      return { method: "out of bag", parts: [{ model, examples: table, predictions }] };
  }
  try {
    return await crossValidate(terminal, learner, table, flags);
  } catch (error) {
    // The whole of the data could be fitted, so the model is still worth saving.
    if (!(error instanceof TreemootError)) throw error;
    terminal.tell(
      `note: There is no score, as a part of the rows could not be fitted. ${inFlagTerms(error)}`,
    );
    return null;
  }
}

/** The library's `crossValidate` neither uses threads nor keeps the models that importance needs. */
async function crossValidate(
  terminal: Terminal,
  learner: Learner,
  table: Table,
  flags: AssessmentFlags,
): Promise<Assessment | null> {
  const { X, y, task, sampleWeight } = table;
  const weights = checkWeights("The weights", sampleWeight, X.rows);
  if (weights.filter((weight) => weight > 0).length < 2) {
    terminal.tell("note: One row is too few for a score.");
    return null;
  }
  const all = cutFolds(flags.folds ?? DEFAULT_FOLDS, encodeTargets(y, task, X.rows), {
    weights,
    seed: flags.seed ?? 0,
  });
  const folds =
    flags.folds === undefined && X.rows > MOST_CROSS_VALIDATED_ROWS ? all.slice(0, 1) : all;
  const parts: ScoredPart[] = [];
  for (const { train, test } of folds) {
    const label = `Scoring ${parts.length + 1}/${folds.length}`;
    // Weights of 0, not a copy of the rows, so that the fold knows every class that options name.
    const foldWeights = new Float64Array(X.rows);
    for (const row of train) foldWeights[row] = weights[row];
    const { model } = await fitModel(
      terminal,
      learner,
      { X, y, sampleWeight: foldWeights },
      flags,
      label,
    );
    parts.push(scoredPart(model, pickExamples(table, test)));
  }
  return { method: folds.length > 1 ? "cross-validation" : "held out", parts };
}
