/*
 * Long jobs that pause, report progress, can be aborted, and share their fits between threads.
 *
 * `runAsync` drives a `Training` with a `Pacer`. When the training yields a `Batch` of independent
 * fits, a `BatchRun` shares them between the calling thread and the `WorkerPool`. A worker is sent
 * each learner as a `Blueprint` (its factory's name and options), the encoded data and the samples,
 * and posts the models back. After the job it forgets them, and stays idle a few seconds for the next.
 */
export {
  biasVarianceAsync,
  diversityAsync,
  errorCurveAsync,
  permutationImportanceAsync,
  strengthAndCorrelationAsync,
  tuneThresholdsAsync,
} from "./diagnose-async.ts";
export { compareCombinersAsync, crossValidateAsync } from "./evaluate-async.ts";
export { fitAsync, type FitAsyncOptions } from "./fit-async.ts";
export type { AsyncOptions } from "./run-async.ts";
