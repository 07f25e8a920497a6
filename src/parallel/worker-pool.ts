import { show, TreemootError } from "../core/errors.ts";
import { processorCount } from "./platform.ts";
import { PooledWorker } from "./pooled-worker.ts";
import { startThread, type Thread } from "./thread.ts";

/** A worker must load and warm up its code, which pays only if each thread gets this much work. */
const MILLISECONDS_PER_THREAD = 200;
/** With this much work for each thread, one more warm-up is a small price for a free calling thread. */
const LONG_MILLISECONDS = 10_000;

/** The worker threads of one job. */
export class WorkerPool {
  /** Those whose script has loaded. */
  readonly ready: PooledWorker[] = [];
  /** How many workers have been started. */
  size = 0;
  readonly #most: number;
  readonly #isRequired: boolean;
  readonly #threads: Thread[] = [];
  readonly #start = performance.now();
  #failure: TreemootError | undefined;
  #stopping: Promise<unknown> | undefined;
  #wake = (): void => {};

  /** Unless the user asked for `workers`, one that cannot start is simply done without. */
  constructor(workers: number | undefined) {
    this.#most = workers ?? processorCount();
    this.#isRequired = workers !== undefined;
  }

  /** Whether the workers leave no place for the calling thread. */
  get isFull(): boolean {
    return this.size === this.#most && this.ready.length > 0;
  }

  /** Starts as many workers as pay off, for `fitCount` fits that take `milliseconds` in all. */
  hireFor(milliseconds: number, fitCount: number): void {
    // A job of many small batches that has already taken long is likely to take as long again.
    const expected = Math.max(milliseconds, performance.now() - this.#start);
    const worthwhile = Math.floor(expected / MILLISECONDS_PER_THREAD);
    const threads = Math.min(worthwhile, this.#most);
    // In a shorter job the calling thread, whose code is already warm, takes one worker's place.
    const wanted = milliseconds < LONG_MILLISECONDS * threads ? threads - 1 : threads;
    while (this.size < Math.min(wanted, fitCount)) this.#startOne();
  }

  /** Throws if a worker has failed. */
  check(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Waits until a worker reports or fails, or `signal` aborts. */
  async news(signal: AbortSignal | undefined): Promise<void> {
    if (this.#failure || signal?.aborted) return;
    await new Promise<void>((resolve) => {
      this.#wake = resolve;
      signal?.addEventListener("abort", this.#wake);
    });
    signal?.removeEventListener("abort", this.#wake);
  }

  async stop(): Promise<void> {
    await (this.#stopping ??= Promise.all(this.#threads.map((thread) => thread.stop())));
  }

  #startOne(): void {
    let state: "starting" | "ready" | "gone" = "starting";
    const fail = (problem: string, cause?: unknown): void => {
      const advice = "To train on the calling thread, pass workers: 0.";
      this.#failure ??= new TreemootError(`fitAsync: a worker ${problem}. ${advice}`, { cause });
      this.#wake();
    };
    const onError = (cause: unknown): void => {
      const message = cause instanceof Error ? cause.message : show(cause);
      if (state === "ready") fail(`died (${message})`, cause);
      else if (this.#isRequired) fail(`could not start (${message})`, cause);
      state = "gone";
    };
    this.size++;
    try {
      const thread = startThread({
        onError,
        onReport: (report) => {
          state = "ready";
          if (report.kind === "ready") this.ready.push(worker);
          else worker.receive(report.results);
          this.#wake();
        },
        onExit: (code) => {
          if (state !== "gone") fail(`died (exit code ${code})`);
        },
      });
      const worker = new PooledWorker(thread);
      this.#threads.push(thread);
    } catch (cause) {
      onError(cause);
    }
  }
}
