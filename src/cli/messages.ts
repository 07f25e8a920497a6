// The library's messages name its options. Someone at a shell needs to hear of flags.
import { TreemootError } from "../core/errors.ts";
import type { Wording } from "../io/wording.ts";

/** A mistake in the command itself, not in the data. */
export class UsageError extends TreemootError {}

/** `--max-depth` for `maxDepth`. */
export function flagOf(option: string): string {
  if (option === "nEstimators") return "--trees";
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Has the readers' errors and notes name flags. */
export const IN_FLAGS: Wording = {
  name: flagOf,
  switched: (option, isOn) => (isOn ? flagOf(option) : `--no-${option}`),
};

const OPTION_WORDS =
  /\b(?:nEstimators|maxDepth|minSamplesLeaf|maxFeatures|combinationSize|classWeight|learningRate|skipLines)\b/g;

/** Drops the choices that only a program has. */
export function withoutFunctions(message: string): string {
  return message.replace(/, or (?:a function|the result of majority[^;]*)(?=[;.])/, "");
}

function reword(text: string): string {
  return withoutFunctions(text)
    .replace(/^(?:read\w+|query|compareCombiners|kFold|fitAsync): (\w+)(?= must)/, (_, name) =>
      flagOf(name),
    )
    .replace(/^(?:query|compareCombiners): /, "")
    .replace(/^metric is/, "--metric is")
    .replace(/^adaBoost\w+:/, "AdaBoost:")
    .replace(/Give a stronger estimator.*/, "Raise --max-depth, or use another model.")
    .replace(/^folds need (at least 2 rows)/, "Cross-validation needs $1")
    .replace(OPTION_WORDS, flagOf)
    .replace(/\bX has\b/, "the data has")
    .replace("use a regressor", "pass --task regression");
}

/** Rewords a message, but not the user's own text, which it quotes. */
export function inFlagTerms(message: string): string {
  return message
    .split(/("(?:[^"\\]|\\.)*")/)
    .map((part, at) => (at % 2 === 0 ? reword(part) : part))
    .join("");
}

/** Runs a check of the library's on what was typed, and makes its complaint one about the command. */
export function asUsage<Result>(
  check: () => Result,
  translate: (message: string) => string = inFlagTerms,
): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof TreemootError) || error instanceof UsageError) throw error;
    throw new UsageError(translate(error.message));
  }
}
