import { type Batch, trainFit } from "../core/batch.ts";
import { TreemootError } from "../core/errors.ts";
import type { Model } from "../core/model.ts";
import type { Training } from "../core/training.ts";
import { blueprintOf } from "./blueprint.ts";
import type { FitResult } from "./messages.ts";
import type { PooledWorker, PortableFit } from "./pooled-worker.ts";
import { receiveModel } from "./posted-model.ts";
import type { WorkerPool } from "./worker-pool.ts";

/** The first fits run on cold code, so their times say little until this much has passed. */
const TRIAL_MILLISECONDS = 50;
/** Quick fits go out in runs of about this length, which last until the calling thread pauses. */
const RUN_MILLISECONDS = 25;
/** Workers wait while this many models for each thread are ready to be used. */
const MOST_UNUSED = 4;

/** What a batch needs of the job that it is part of. */
export interface Runner {
  readonly signal: AbortSignal | undefined;
  run<Result>(training: Training<Result>, onStep: (fraction: number) => void): Promise<Result>;
}

/** From a worker, or the calling thread's own, which may have failed. */
type Finished = FitResult | { readonly own: Model | TreemootError; readonly seconds: number };

/**
 * One batch, shared between threads. The calling thread does fits, and times them, until workers have
 * taken every place. A model depends on its fit alone, not on which thread does it.
 */
export class BatchRun {
  readonly #batch: Batch;
  readonly #runner: Runner;
  readonly #pool: WorkerPool;
  readonly #report: (fraction: number) => void;
  /** Models that wait for their turn to be used. */
  readonly #results = new Map<number, Finished>();
  /** Fits that only the calling thread can do. */
  readonly #local: number[] = [];
  /** If the fits are members of one ensemble, the first of them. */
  #sibling: Model | undefined;
  #next: { readonly index: number; readonly fit: PortableFit | undefined } | undefined;
  #handedOut = 0;
  #used = 0;
  /** The time of the calling thread's fits, but for the first, which also prepares the tables. */
  #milliseconds = 0;
  #timed = -1;
  #trialEnd: number | undefined;
  /** The time that a fit last took on a worker. */
  #pace = Infinity;

  constructor(batch: Batch, runner: Runner, pool: WorkerPool, report: (fraction: number) => void) {
    this.#batch = batch;
    this.#runner = runner;
    this.#pool = pool;
    this.#report = report;
  }

  get #waiting(): number {
    return this.#batch.count - this.#handedOut;
  }

  async run(): Promise<void> {
    while (this.#used < this.#batch.count) {
      const isNeeded = this.#waiting > 0 && (!this.#pool.isFull || this.#handedOut === 0);
      if (this.#results.has(this.#used)) await this.#useNext();
      else if (this.#local.length > 0) await this.#fitHere(this.#local.shift() as number);
      else if (isNeeded) await this.#fitHere(this.#handedOut++);
      else await this.#pool.news(this.#runner.signal);
      this.#attend(0);
    }
    this.#batch.isDone = true;
  }

  async #useNext(): Promise<void> {
    const { dataAt, fitAt, use, recover } = this.#batch;
    const index = this.#used;
    const result = this.#results.get(index) as Finished;
    const model =
      "own" in result ? result.own : receiveModel(result.model, dataAt(index), this.#sibling);
    if (model instanceof TreemootError) {
      recover?.(model, index);
    } else {
      if (index === 0 && fitAt(0).member !== undefined) this.#sibling = model;
      const using = use(model, index, result.seconds);
      if (using) await this.#runner.run(using, () => this.#attend(0));
    }
    this.#results.delete(this.#used++);
  }

  async #fitHere(index: number): Promise<void> {
    const { dataAt, fitAt, recover } = this.#batch;
    const start = performance.now();
    const fitting = this.#runner.run(trainFit(dataAt(index), fitAt(index)), (fraction) => {
      if (fraction > 0) this.#considerHiring((performance.now() - start) / fraction);
      this.#attend(fraction);
    });
    const own = await fitting.catch((error: unknown) => {
      if (recover && error instanceof TreemootError && !this.#runner.signal?.aborted) return error;
      throw error;
    });
    const milliseconds = performance.now() - start;
    this.#results.set(index, { own, seconds: milliseconds / 1000 });
    this.#considerHiring(milliseconds);
    if (++this.#timed > 0) this.#milliseconds += milliseconds;
  }

  /** `expected` is the time that the fit in hand seems to take. */
  #considerHiring(expected: number): void {
    const now = performance.now();
    this.#trialEnd ??= now + TRIAL_MILLISECONDS;
    if (!this.#hasPortableNext()) return;
    const typical = (this.#milliseconds + expected) / (Math.max(this.#timed, 0) + 1);
    this.#pool.hireFor(this.#waiting * typical, this.#waiting, {
      isCold: now < this.#trialEnd,
      includesSetUp: this.#timed < 0,
    });
  }

  /** Sets aside the next fits that no worker can do. */
  #hasPortableNext(): boolean {
    while (this.#waiting > 0 && !this.#portable()) this.#local.push(this.#handedOut++);
    return this.#waiting > 0;
  }

  /** The next fit, if a worker can do it. */
  #portable(): PortableFit | undefined {
    if (this.#next?.index !== this.#handedOut) {
      const fit = this.#batch.fitAt(this.#handedOut);
      const blueprint = blueprintOf(fit);
      this.#next = { index: this.#handedOut, fit: blueprint && { ...fit, blueprint } };
    }
    return this.#next.fit;
  }

  /**
   * Keeps the workers busy. It runs only after a step of training, when the tables hold what learners
   * derive from them. `fraction` is how far the calling thread is with a fit.
   */
  #attend(fraction: number): void {
    this.#pool.check();
    const threadCount = this.#pool.size + 1;
    const isBehind =
      this.#results.has(this.#used) && this.#results.size > MOST_UNUSED * threadCount;
    // A worker holds its next run in reserve, except near the end, when another may be free first.
    const mostLoad = (): number => (this.#waiting > threadCount ? 2 : 1);
    for (const worker of isBehind ? [] : this.#pool.ready) {
      while (worker.load < mostLoad() && this.#hasPortableNext())
        this.#sendRun(worker, threadCount);
    }
    this.#report((this.#used + this.#results.size + fraction) / this.#batch.count);
  }

  #sendRun(worker: PooledWorker, threadCount: number): void {
    const first = this.#handedOut;
    const wanted = Math.min(RUN_MILLISECONDS / this.#pace, this.#waiting / (2 * threadCount));
    const { dataAt } = this.#batch;
    const run: PortableFit[] = [];
    do {
      run.push(this.#portable() as PortableFit);
      this.#handedOut++;
    } while (run.length < wanted && this.#portable() && dataAt(this.#handedOut) === dataAt(first));
    worker.send(dataAt(first), run, (results) => {
      for (const [offset, result] of results.entries()) {
        if (result) this.#results.set(first + offset, result);
        else this.#local.push(first + offset);
      }
      const seconds = results.reduce((total, result) => total + (result?.seconds ?? 0), 0);
      this.#pace = (1000 * seconds) / results.length;
    });
  }
}
