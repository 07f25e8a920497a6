import { functionRule, type Rules, satisfying, wholeNumber } from "../core/options.ts";
import type { Training } from "../core/training.ts";
import { Pacer } from "./pacer.ts";
import { WorkerPool } from "./worker-pool.ts";

/** The options of every long job. */
export interface AsyncOptions {
  /** The most threads that train at once; by default, one for each processor. 0 starts no worker. */
  readonly workers?: number;
  /** Stops the job, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the fraction done. It rises with every call, and the last is 1. */
  readonly onProgress?: (fraction: number) => void;
}

const MOST_WORKERS = 256;

export function asyncRules(): Rules<AsyncOptions> {
  return {
    workers: wholeNumber(0, MOST_WORKERS),
    signal: satisfying("an AbortSignal", (value) => value instanceof AbortSignal),
    onProgress: functionRule(),
  };
}

/**
 * Runs a job with pauses, and with its batches on workers. `start` and the first step run at once,
 * so either can take a `snapshot` of the inputs. The options must be checked already.
 */
export async function runAsync<Result>(
  start: (pool: WorkerPool | undefined) => Training<Result>,
  { workers, signal, onProgress }: AsyncOptions,
): Promise<Result> {
  signal?.throwIfAborted();
  const pool = workers === 0 ? undefined : new WorkerPool(workers);
  const pacer = new Pacer(signal, onProgress, pool);
  try {
    const result = await pacer.run(start(pool));
    pacer.finish();
    return result;
  } finally {
    await pool?.release();
  }
}
