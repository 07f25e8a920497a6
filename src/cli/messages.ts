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

/** The library's error, told with the flag that `flagFor` gives for the option at fault. */
export function inFlagTerms(
  { code, option, problem, message }: TreemootError,
  flagFor: (option: string) => string = flagOf,
): string {
  if (code === "tooWeak") return `AdaBoost: ${problem} Raise --max-depth, or use another model.`;
  return option && problem ? `${flagFor(option)} ${problem}` : message;
}

/** Runs a check of the library's on what was typed, and makes its complaint one about the command. */
export function asUsage<Result>(
  check: () => Result,
  describe: (error: TreemootError) => string = inFlagTerms,
): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof TreemootError) || error instanceof UsageError) throw error;
    throw new UsageError(describe(error));
  }
}
