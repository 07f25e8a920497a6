import { toModel } from "../core/adapter.ts";
import type { LabelledRows } from "../core/data/labelled-rows.ts";
import type { Label, Targets } from "../core/data/labels.ts";
import { Rows } from "../core/data/rows.ts";
import { TreemootError } from "../core/errors.ts";
import { findTrainingRows } from "../core/fingerprint.ts";
import { type Model, type ModelLike, type Panel, scoreAll } from "../core/model.ts";
import type { Scores } from "../core/voting/answers.ts";
import { type Ballots, type Combine, tallyVotes } from "../core/voting/ballots.ts";
import { areCertain } from "../ensembles/combiners/rescale.ts";
import { hasBags, isVote } from "./abilities.ts";
import { findOutOfBagView, type OutOfBagView } from "./out-of-bag-view.ts";
import {
  alignTruth,
  blankScores,
  encodeList,
  type Outcomes,
  placeScores,
  type Truth,
  type WeightOptions,
} from "./metrics/outcomes.ts";

/** Rows with their targets, and perhaps weights. */
export interface Examples<T extends Label = Label> extends LabelledRows<T>, WeightOptions {}

/**
 * How rows stand to a model. `"outOfBag"`: they are its training data, and each member is asked
 * only about those that its bag left out. `"heldOut"`: every member is asked about every row.
 * `"crossValidation"`: each row was held out from a model that was fitted for its fold.
 */
export type RowSource = "outOfBag" | "heldOut" | "crossValidation";

/** Labelled rows on which to try a model. A row on which nobody may speak has weight 0. */
export interface TestSet<T extends Label = Label> extends Truth<T> {
  readonly source: RowSource;
  readonly rows: Rows;
  /** As the user gave them. A fold has none. */
  readonly targets?: Targets<T>;
  /** Present out of bag. */
  readonly view?: OutOfBagView;
}

/** Checks rows and targets against the classes (none for regression) of what will be tried. */
export function heldOutSet<T extends Label>(
  classes: readonly T[],
  { X, y, sampleWeight }: Examples<T>,
): TestSet<T> & { readonly targets: Targets<T> } {
  const rows = Rows.from(X);
  if (rows.count === 0) throw new TreemootError("X has no rows; at least one is needed.");
  const targets = encodeList("y", y, classes.length ? "classification" : "regression", rows.count);
  return { ...alignTruth(targets, classes, sampleWeight), source: "heldOut", rows, targets };
}

/** `subject` is a model, or a committee's panel. The rows may turn out to have no weight left. */
export function toTestSet<T extends Label>(
  owner: string,
  subject: Model<T> | Panel<T>,
  examples: Examples<T>,
  on: RowSource | undefined,
): TestSet<T> {
  const testSet = heldOutSet(subject.classes, examples);
  if (on === "heldOut") return testSet;
  const view = findOutOfBagView(subject, testSet);
  if (view) return outOfBagSet(testSet, view);
  const inOrder =
    hasBags(subject) &&
    `all ${subject.bags.rowCount} rows and targets that the model was trained on, in the same order`;
  if (on === undefined) {
    const orOutOfBag = inOrder ? ` To work out of bag, pass ${inOrder}.` : "";
    checkHeldOut(owner, subject, testSet, `${crossValidating(owner)}${orOutOfBag}`);
    return testSet;
  }
  throw new TreemootError(
    inOrder
      ? `${owner} needs ${inOrder}; these ${testSet.rows.count} differ from them.`
      : `${owner}: only bagging and forests, and votes among them, have rows out of bag. ${crossValidating(owner)}`,
  );
}

/** Refuses rows that `subject` was trained on. `advice` names the honest call. */
export function checkHeldOut(
  owner: string,
  subject: Model | Panel,
  { rows, targets, weights }: TestSet,
  advice: string,
): void {
  const models = "poll" in subject ? subject.members : [subject];
  const found = targets && findTrainingRows(models, { rows, targets, weights });
  if (!found) return;
  throw new TreemootError(
    `${owner}: these ${found === "all" ? "are the" : "include"} rows that the model was trained on, ` +
      `so the result would flatter it. ${advice}`,
  );
}

function crossValidating(owner: string): string {
  const calls: Record<string, string> = {
    outOfBag: "crossValidate(learner, X, y)",
    errorCurve: "errorCurve(learner, { train: { X, y } })",
  };
  const call = calls[owner] ?? `${owner}(learner, X, y)`;
  return `Pass the learner to cross-validate, as in ${call}, or use rows that the model never saw.`;
}

export function outOfBagSet<T extends Label>(testSet: TestSet<T>, view: OutOfBagView): TestSet<T> {
  const weights = testSet.weights.slice();
  for (let row = 0; row < weights.length; row++) weights[row] *= view.covers(row);
  return { ...testSet, source: "outOfBag", view, weights };
}

/** A fold's test set, for a model that may know fewer `classes` than the data that it was cut from. */
export function withClasses<T extends Label>(
  testSet: TestSet<T>,
  classes: readonly T[],
): TestSet<T> {
  const task = classes.length > 0 ? "classification" : "regression";
  const targets = { task, classes: testSet.classes, values: testSet.truth } as const;
  return { ...testSet, ...alignTruth(targets, classes, undefined), weights: testSet.weights };
}

export function hasRows({ weights }: Truth): boolean {
  return weights.some((weight) => weight > 0);
}

/** As `toTestSet`, for a job that cannot do without rows. */
export function requireTestSet<T extends Label>(
  owner: string,
  subject: Model<T> | Panel<T>,
  examples: Examples<T>,
  on: RowSource | undefined,
): TestSet<T> {
  const testSet = toTestSet(owner, subject, examples, on);
  if (hasRows(testSet)) return testSet;
  throw new TreemootError(
    `${owner}: no row was left out of any bag. Train with bootstrap: true or a sampleFraction ` +
      `below 1. ${crossValidating(owner)}`,
  );
}

export function adoptModel<T extends Label>(owner: string, model: ModelLike<T>): Model<T> {
  return toModel(model, `${owner}: the model`);
}

/** Polls `panel` on the test set's rows, a block at a time. */
export function pollOn(
  { rows, view }: TestSet,
  panel: Panel,
  visit: (ballots: Ballots, start: number, block: Rows) => void,
  blockSize: number = panel.blockSize,
): void {
  // Out of bag, blocks begin on whole words of bits.
  rows.forEachBlock(view ? Math.max(32, blockSize & ~31) : blockSize, (block, start) =>
    visit(view ? view.poll(block, start) : panel.poll(block), start, block),
  );
}

/** The outcomes under each of `combines`, from one poll. */
export function combineOn<T extends Label>(
  testSet: TestSet<T>,
  panel: Panel<T>,
  combines: readonly Combine[],
): Outcomes<T>[] {
  const scores: Scores[] = combines.map(() => blankScores(testSet));
  pollOn(testSet, panel, (polled, start) => {
    const sharesTally = combines.length > 1 && areCertain(polled);
    const ballots = sharesTally ? { ...polled, tally: tallyVotes(polled) } : polled;
    combines.forEach((combine, index) => placeScores(scores[index], combine(ballots), start));
  });
  return scores.map((one) => ({ ...testSet, ...one }));
}

/** The outcomes of `model` as it is. */
export function scoreOn<T extends Label>(testSet: TestSet<T>, model: Model<T>): Outcomes<T> {
  if (testSet.view && isVote(model)) {
    return combineOn(testSet, model.panel, [model.combine])[0];
  }
  return { ...testSet, ...scoreAll(model, testSet.rows) };
}
