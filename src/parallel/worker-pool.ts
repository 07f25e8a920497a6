import { show, TreemootError } from "../core/errors.ts";
import { processorCount } from "./platform.ts";
import { type Employer, PooledWorker } from "./pooled-worker.ts";

/** A worker must load and warm up its code, which pays only if each thread gets this much work. */
const MILLISECONDS_PER_THREAD = 200;
/** An idle worker needs only to be sent the data. */
const MILLISECONDS_PER_WARM_THREAD = 15;
/** With this much work for each thread, one more warm-up is a small price for a free calling thread. */
const LONG_MILLISECONDS = 10_000;

/** Why an estimate of the work left may be far too high. */
interface Doubts {
  /** It was timed on code not yet compiled, which is no ground for starting a thread. */
  readonly isCold?: boolean;
  /** It was timed on the first fit, which is no ground for resting the calling thread. */
  readonly includesSetUp?: boolean;
}

/** The worker threads of one job. */
export class WorkerPool implements Employer {
  /** How many workers it has taken on. */
  size = 0;
  readonly #most: number;
  readonly #isRequired: boolean;
  readonly #workers: PooledWorker[] = [];
  readonly #began = performance.now();
  #failure: TreemootError | undefined;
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

  /** Those whose script has loaded. */
  get ready(): PooledWorker[] {
    return this.#workers.filter(({ isReady }) => isReady);
  }

  /** Takes on as many workers as pay off, for `fitCount` fits that take `milliseconds` in all. */
  hireFor(milliseconds: number, fitCount: number, doubts: Doubts = {}): void {
    const wanted = (work: number, workPerThread: number): number => {
      // A job of many small batches that has already taken long is likely to take as long again.
      const expected = Math.max(work, performance.now() - this.#began);
      const threads = Math.min(Math.floor(expected / workPerThread), this.#most);
      // In a shorter job the calling thread, whose code is already warm, takes one worker's place.
      const isLong = !doubts.includesSetUp && work >= LONG_MILLISECONDS * threads;
      return Math.min(isLong ? threads : threads - 1, fitCount);
    };
    while (this.size < wanted(milliseconds, MILLISECONDS_PER_WARM_THREAD)) {
      const worker = PooledWorker.rehire(this);
      if (!worker) break;
      this.#workers.push(worker);
      this.size++;
    }
    while (this.size < wanted(doubts.isCold ? 0 : milliseconds, MILLISECONDS_PER_THREAD))
      this.#start();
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

  /** Ends the job. Its workers stay a few seconds for the next one. */
  async release(): Promise<void> {
    await Promise.all(this.#workers.splice(0).map((worker) => worker.release()));
  }

  #start(): void {
    this.size++;
    try {
      this.#workers.push(new PooledWorker(this));
    } catch (cause) {
      this.onLoss("could not start", cause instanceof Error ? cause.message : show(cause), cause);
    }
  }

  onNews(): void {
    this.#wake();
  }

  onLoss(event: "died" | "could not start", detail: string, cause?: unknown): void {
    if (event === "could not start" && !this.#isRequired) return;
    const advice = "To train on the calling thread, pass workers: 0.";
    this.#failure ??= new TreemootError(
      `Training failed: a worker ${event} (${detail}). ${advice}`,
      { cause },
    );
    this.#wake();
  }
}
