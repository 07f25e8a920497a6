import type { Batch } from "../core/batch.ts";
import type { Training } from "../core/training.ts";
import { BatchRun } from "./batch-run.ts";
import { nextTurn } from "./platform.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** The calling thread trains for about this long before it lets other work run. */
const SLICE_MILLISECONDS = 10;

/** Runs one job on the calling thread: it pauses, reports progress, notices an abort, and shares out batches. */
export class Pacer {
  readonly signal: AbortSignal | undefined;
  readonly #onProgress: ((fraction: number) => void) | undefined;
  readonly #pool: WorkerPool | undefined;
  #reported = 0;
  #sliceStart = performance.now();

  constructor(signal?: AbortSignal, onProgress?: (fraction: number) => void, pool?: WorkerPool) {
    this.#pool = pool;
    this.signal = signal;
    this.#onProgress = onProgress;
  }

  /** Progress only rises, and reaches 1 only in `finish`. */
  report(fraction: number): void {
    if (fraction > this.#reported && fraction < 1) this.#onProgress?.((this.#reported = fraction));
    this.signal?.throwIfAborted();
  }

  finish(): void {
    this.#onProgress?.(1);
  }

  /** Runs `training` to its end, and its first step at once. `onStep` gets its progress. */
  async run<Result>(
    training: Training<Result>,
    onStep: (fraction: number) => void = (fraction) => this.report(fraction),
  ): Promise<Result> {
    for (;;) {
      const { done, value } = training.next();
      await this.#pauseIfDue();
      if (done) return value;
      if (typeof value === "number") onStep(value);
      else if (this.#pool) {
        const report = (fraction: number): void => onStep(value.toProgress(fraction));
        await new BatchRun(value as Batch, this, this.#pool, report).run();
      }
    }
  }

  async #pauseIfDue(): Promise<void> {
    if (performance.now() - this.#sliceStart < SLICE_MILLISECONDS) return;
    await nextTurn();
    this.signal?.throwIfAborted();
    this.#sliceStart = performance.now();
  }
}
