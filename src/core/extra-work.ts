import { type Training, withProgress } from "./training.ts";

/** Runs `training` after the progress has reached 1: it still pauses, but never goes back. */
export function asExtraWork<Result>(training: Training<Result>): Training<Result> {
  return withProgress(training, () => 1);
}
