import { range } from "../arrays.ts";

/** A model's output for some rows. */
export interface Scores {
  /** Rows × classes probabilities; for regression, one prediction a row. */
  readonly values: Float64Array;
  /** Each row's predicted class, by position; empty for regression. */
  readonly votes: Int32Array;
}

/**
 * The distinct answers that a model gives, each known by its key. A tree's answers are its leaves,
 * so asking it about a row costs one key however many classes there are.
 *
 * For classification, answer `key` votes for class `votes[key]` and gives probability
 * `values[entry]` to class `classes[entry]`, for each entry from `starts[key]` up to
 * `starts[key + 1]`. The classes it does not list get 0. For regression the answer is `values[key]`,
 * and the other arrays are empty.
 */
export interface Answers {
  readonly starts: Int32Array;
  readonly classes: Int32Array;
  readonly values: Float64Array;
  readonly votes: Int32Array;
  /** A shortcut, where it is known: every answer gives probability 1 to the class it votes for. */
  readonly isCertain?: boolean;
}

export const NO_INDICES: Int32Array = /* @__PURE__ */ new Int32Array(0);

export function regressionAnswers(values: Float64Array): Answers {
  return { starts: NO_INDICES, classes: NO_INDICES, values, votes: NO_INDICES };
}

/** One answer for each row of `scores`, keyed by row. `classCount` is 0 for regression. */
export function toAnswers({ values, votes }: Scores, classCount: number): Answers {
  if (classCount === 0) return regressionAnswers(values);
  const starts = new Int32Array(votes.length + 1);
  const classes = new Int32Array(values.length);
  const shares = new Float64Array(values.length);
  let entry = 0;
  for (let row = 0; row < votes.length; row++) {
    for (let label = 0; label < classCount; label++) {
      classes[entry] = label;
      shares[entry] = values[row * classCount + label];
      entry += +(shares[entry] > 0);
    }
    starts[row + 1] = entry;
  }
  return { starts, classes: classes.subarray(0, entry), values: shares.subarray(0, entry), votes };
}

/** The answers at `keys`, written out in full. `classCount` is 0 for regression. */
export function toScores(answers: Answers, keys: Int32Array, classCount: number): Scores {
  const { starts, classes } = answers;
  const values = new Float64Array(keys.length * (classCount || 1));
  const votes = classCount === 0 ? NO_INDICES : new Int32Array(keys.length);
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row];
    if (classCount === 0) {
      values[row] = answers.values[key];
      continue;
    }
    votes[row] = answers.votes[key];
    for (let entry = starts[key]; entry < starts[key + 1]; entry++) {
      values[row * classCount + classes[entry]] = answers.values[entry];
    }
  }
  return { values, votes };
}

/** The same answers with class `c` renumbered to `positions[c]`. */
export function renumberClasses(answers: Answers, positions: Int32Array): Answers {
  const renumber = (label: number): number => positions[label];
  return {
    starts: answers.starts,
    classes: answers.classes.map(renumber),
    values: answers.values,
    votes: answers.votes.map(renumber),
  };
}

/** Answer `c` is certain of class `c`: what a model that gives only labels can say. */
export function certainAnswers(classCount: number): Answers {
  return {
    starts: range(classCount + 1),
    classes: range(classCount),
    values: new Float64Array(classCount).fill(1),
    votes: range(classCount),
  };
}
