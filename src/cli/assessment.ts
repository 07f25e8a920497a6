// Scores a model on rows that it never trained on.
import { checkWeights, Dataset } from "../core/data/dataset.ts";
import { type Matrix, toSource } from "../core/data/features.ts";
import type { Label } from "../core/data/labels.ts";
import { TreemootError } from "../core/errors.ts";
import type { Model } from "../core/model.ts";
import { hasBags } from "../evaluation/abilities.ts";
import { joinOutcomes, type Outcomes } from "../evaluation/metrics/outcomes.ts";
import { fitRounds, type FoldRound, foldRounds } from "../evaluation/rounds.ts";
import { heldOutSet, scoreOn, toTestSet } from "../evaluation/test-set.ts";
import type { Table } from "../io/index.ts";
import { runAsync } from "../parallel/run-async.ts";
import { snapshot } from "../parallel/snapshot.ts";
import { DEFAULT_FOLDS, type RunFlags } from "./flags.ts";
import { inFlagTerms } from "./messages.ts";
import type { Procedure } from "./procedure.ts";
import { withProgress } from "./progress.ts";
import type { Terminal } from "./terminal.ts";

export interface LabelledMatrix {
  readonly X: Matrix;
  readonly y: Label[];
  readonly sampleWeight?: number[];
}

/** A model, and rows that it has not seen. */
export interface ScoredPart {
  readonly model: Model;
  readonly examples: LabelledMatrix;
}

export interface Assessment {
  readonly method: "test file" | "out of bag" | "cross-validation" | "held out";
  readonly parts: readonly ScoredPart[];
  /** The parts' predictions, pooled. A row that every bag held has weight 0. */
  readonly outcomes: Outcomes;
  /** The same before calibration, where there is any. */
  readonly uncalibrated?: Outcomes;
}

interface AssessmentFlags extends RunFlags {
  readonly folds?: number;
}

/** One fifth of more rows than this is test enough, and saves four fits. */
const MOST_CROSS_VALIDATED_ROWS = 20_000;
/** A search takes as long as dozens of fits, so fewer rows are worth five more. */
const MOST_NESTED_ROWS = 2000;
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

function onHeldOut(method: Assessment["method"], parts: readonly ScoredPart[]): Assessment {
  const pooled = (asked: (model: Model) => Model): Outcomes =>
    joinOutcomes(
      parts.map(({ model, examples }) =>
        scoreOn(heldOutSet(model.classes, examples), asked(model)),
      ),
    );
  const isCalibrated = parts[0].model.describe?.().calibration !== undefined;
  const uncalibrated = isCalibrated ? pooled((model) => model.baseModel as Model) : undefined;
  return { method, parts, outcomes: pooled((model) => model), uncalibrated };
}

function outOfBag(model: Model, table: Table): Assessment | undefined {
  const testSet = toTestSet("train", model, table, "outOfBag");
  const covered = table.y.filter((_, row) => testSet.view?.covers(row)).length;
  if (covered < LEAST_COVERAGE * table.y.length) return undefined;
  return {
    method: "out of bag",
    parts: [{ model, examples: table }],
    outcomes: scoreOn(testSet, model),
  };
}

/** `model` is what `procedure` made of all of `table`. Where no honest score can be had, it says why. */
export async function assess(
  terminal: Terminal,
  {
    procedure,
    model,
    table,
    test,
  }: { procedure: Procedure; model: Model; table: Table; test?: LabelledMatrix },
  flags: AssessmentFlags,
): Promise<Assessment | null> {
  if (test) return onHeldOut("test file", [{ model, examples: test }]);
  // A search has seen every row, in or out of a bag.
  const mayUseBags = procedure.learner && hasBags(model) && flags.folds === undefined;
  try {
    return (
      (mayUseBags && outOfBag(model, table)) ||
      (await crossValidate(terminal, procedure, table, flags))
    );
  } catch (error) {
    // The whole of the data could be fitted, so the model is still worth saving.
    if (!(error instanceof TreemootError)) throw error;
    terminal.tell(
      `note: There is no score, as a part of the rows could not be fitted. ${inFlagTerms(error)}`,
    );
    return null;
  }
}

/** The library's `crossValidate` does not keep the models, which importance needs. */
async function crossValidate(
  terminal: Terminal,
  { learner, run }: Procedure,
  table: Table,
  { folds, seed = 0, workers }: AssessmentFlags,
): Promise<Assessment | null> {
  const { X, y, task, sampleWeight } = table;
  const weights = checkWeights("The weights", sampleWeight, X.rows);
  if (weights.filter((weight) => weight > 0).length < 2) {
    terminal.tell("note: One row is too few for a score.");
    return null;
  }
  const data = Dataset.from(X, y, task);
  const all = foldRounds(folds ?? DEFAULT_FOLDS, data, { weights, seed });
  const isLarge = X.rows > (learner ? MOST_CROSS_VALIDATED_ROWS : MOST_NESTED_ROWS);
  const rounds = folds === undefined && isLarge ? all.slice(0, 1) : all;
  const parts: ScoredPart[] = [];
  const keep = (model: Model, { test }: FoldRound): void =>
    void parts.push({ model, examples: pickExamples(table, test) });
  if (learner) {
    await withProgress(terminal, "Scoring", (onProgress) =>
      runAsync(
        (pool) => fitRounds(learner, snapshot(data, [learner], pool !== undefined), rounds, keep),
        { workers, onProgress },
      ),
    );
  } else {
    for (const round of rounds) {
      const stage = ` to score, ${parts.length + 1}/${rounds.length}`;
      keep((await run(round.sample().weights, stage)).model, round);
    }
  }
  return onHeldOut(rounds.length > 1 ? "cross-validation" : "held out", parts);
}
