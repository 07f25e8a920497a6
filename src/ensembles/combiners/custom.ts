import { NO_INDICES, toScores } from "../../core/voting/answers.ts";
import { normalizeRows } from "../../core/arrays.ts";
import { ABSTAIN, type Ballots, type Combine } from "../../core/voting/ballots.ts";
import { show, showList, TreemootError } from "../../core/errors.ts";
import { type Label, positionsOf } from "../../core/data/labels.ts";
import { isList } from "../../core/options.ts";
import { electLargest } from "./ties.ts";

/** What else a user's combiner may read about one row. */
export interface CombinerContext<T extends Label = Label> {
  /** The committee's classes; empty for regression. */
  readonly classes: readonly T[];
  /** One for each prediction. */
  readonly weights: number[];
  /** For each prediction, that member's probabilities in the order of `classes`. */
  readonly probabilities: number[][];
}

/**
 * A user's own combiner, called once a row with the predictions of the members that have a voice on
 * it. It returns a label, or one score for each class (rescaled to sum to 1); for regression, a number.
 *
 * @example
 * forest.withCombiner((votes) => (votes.includes("spam") ? "spam" : "ham"));
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- options are given before y's type is known
export type CombinerFunction<T extends Label = any> = (
  predictions: T[],
  context: CombinerContext<T>,
) => T | ArrayLike<number>;

/** The members that have a voice on one row. Their probabilities are written out only on demand. */
class RowContext implements CombinerContext {
  readonly classes: readonly Label[];
  readonly weights: number[] = [];
  readonly predictions: Label[] = [];
  readonly #ballots: Ballots;
  readonly #row: number;
  #probabilities: number[][] | undefined;

  constructor(ballots: Ballots, row: number, classes: readonly Label[]) {
    this.classes = classes;
    this.#ballots = ballots;
    this.#row = row;
    const { rowCount, classCount, weights, keys, answers } = ballots;
    for (let member = 0; member < weights.length; member++) {
      const key = keys[member * rowCount + row];
      if (key === ABSTAIN || weights[member] === 0) continue;
      const { votes, values } = answers[member];
      this.weights.push(weights[member]);
      this.predictions.push(classCount > 0 ? classes[votes[key]] : values[key]);
    }
  }

  get probabilities(): number[][] {
    const { rowCount, classCount, weights, keys, answers } = this.#ballots;
    return (this.#probabilities ??= answers.flatMap((answer, member) => {
      const key = keys[member * rowCount + this.#row];
      if (key === ABSTAIN || weights[member] === 0 || classCount === 0) return [];
      return [Array.from(toScores(answer, Int32Array.of(key), classCount).values)];
    }));
  }
}

export function resolveFunction(
  merge: CombinerFunction<Label>,
  classes: readonly Label[],
): Combine {
  const positions = positionsOf<unknown>(classes);
  const width = classes.length || 1;
  const isScore = (score: unknown): boolean => Number.isFinite(score) && (score as number) >= 0;
  return (ballots) => {
    const values = new Float64Array(ballots.rowCount * width);
    for (let row = 0; row < ballots.rowCount; row++) {
      const context = new RowContext(ballots, row, classes);
      if (context.predictions.length === 0) continue;
      const output: unknown = merge(context.predictions, context);
      if (classes.length === 0) {
        if (!Number.isFinite(output)) refuse(output, context);
        values[row] = output as number;
      } else if (isList(output)) {
        const scores = Array.from(output) as number[];
        const isValid = scores.length === width && scores.every(isScore) && scores.some(Boolean);
        if (!isValid) refuse(output, context);
        values.set(scores, row * width);
      } else {
        values[row * width + (positions.get(output) ?? refuse(output, context))] = 1;
      }
    }
    if (classes.length === 0) return { values, votes: NO_INDICES };
    return electLargest(normalizeRows(values, width), ballots);
  };
}

function refuse(output: unknown, { classes, predictions }: RowContext): never {
  const found = isList(output) ? `[${showList(Array.from(output))}]` : show(output);
  const allowed =
    classes.length === 0
      ? "a finite number"
      : `one of ${showList(classes)}, or ${classes.length} finite scores, none negative and not all 0`;
  throw new TreemootError(
    `The combiner returned ${found} for the predictions ${showList(predictions)}, ` +
      `but it must return ${allowed}.`,
  );
}
