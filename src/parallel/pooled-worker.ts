import type { Fit } from "../core/batch.ts";
import type { Dataset } from "../core/data/dataset.ts";
import { show } from "../core/errors.ts";
import { type Blueprint, encodingsOf } from "./blueprint.ts";
import type { FitResult, PostedFit } from "./messages.ts";
import { postData } from "./posted-data.ts";
import { startThread, type Thread } from "./thread.ts";

/** A fit that a worker can do. */
export interface PortableFit extends Fit {
  readonly blueprint: Blueprint;
}

export type OnResults = (results: readonly (FitResult | null)[]) => void;

/** The job that a worker serves. */
export interface Employer {
  /** The worker has loaded its script, or answered a run. */
  onNews(): void;
  onLoss(event: "died" | "could not start", detail: string, cause?: unknown): void;
}

/** A worker waits this long for another job, with its code still compiled. */
const IDLE_MILLISECONDS = 3000;
/** An idle thread collects no garbage, so one that has seen a larger table is stopped to free it. */
const MOST_IDLE_CELLS = 2 ** 22;

/** The calling thread's view of a worker: whom it serves, what it holds, and what it owes. */
export class PooledWorker {
  static readonly #idle = new Set<PooledWorker>();

  #state: "starting" | "ready" | "gone" = "starting";
  #employer: Employer | undefined;
  #retirement: ReturnType<typeof setTimeout> | undefined;
  readonly #thread: Thread;
  readonly #owed: OnResults[] = [];
  #data: Dataset | undefined;
  #dataVersion = 0;
  #last: Fit | undefined;

  /** A worker that an earlier job left idle, if there is one. */
  static rehire(employer: Employer): PooledWorker | undefined {
    const [worker] = PooledWorker.#idle;
    if (!worker) return undefined;
    worker.#leaveIdle();
    worker.#employer = employer;
    worker.#thread.setNeeded?.(true);
    return worker;
  }

  static async stopIdle(): Promise<void> {
    await Promise.all([...PooledWorker.#idle].map((worker) => worker.#stop()));
  }

  /** Starts a thread, which may throw. */
  constructor(employer: Employer) {
    this.#employer = employer;
    this.#thread = startThread({
      onReport: (report) => {
        if (this.#state === "gone") return;
        this.#state = "ready";
        if (report.kind === "trained") this.#owed.shift()?.(report.results);
        this.#employer?.onNews();
      },
      onError: (cause) => this.#lose(cause instanceof Error ? cause.message : show(cause), cause),
      onExit: (code) => this.#lose(`exit code ${code}`),
    });
  }

  get isReady(): boolean {
    return this.#state === "ready";
  }

  /** How many runs it has yet to finish. */
  get load(): number {
    return this.#owed.length;
  }

  /** Sends a run of fits, with only what the worker lacks. */
  send(data: Dataset, run: readonly PortableFit[], onResults: OnResults): void {
    for (const blueprint of new Set(run.map((fit) => fit.blueprint))) {
      for (const categorical of encodingsOf(blueprint)) data.table(categorical);
    }
    // Tables, and what learners derive from them, are only ever added.
    const version = [...data.tables.values()].reduce(
      (all, { derived }) => all + 1 + derived.size,
      0,
    );
    const isStale = data !== this.#data || version !== this.#dataVersion;
    if (isStale) [this.#data, this.#dataVersion, this.#last] = [data, version, undefined];

    const fits = run.map((fit): PostedFit => {
      const { learner, blueprint, sample, member } = fit;
      const isKnown = learner === this.#last?.learner && sample === this.#last.sample;
      this.#last = fit;
      return isKnown ? { member } : { member, setup: { blueprint, sample } };
    });
    this.#thread.post(isStale ? { fits, data: postData(data) } : { fits });
    this.#owed.push(onResults);
  }

  /** Ends its job. It forgets the data and waits for another, unless it is still at work. */
  async release(): Promise<void> {
    const tables = [...(this.#data?.tables.values() ?? [])];
    const isLarge = tables.some(({ values }) => values.length > MOST_IDLE_CELLS);
    this.#employer = this.#data = this.#last = undefined;
    if (this.#state === "gone" || this.load > 0 || isLarge) return this.#stop();
    if (tables.length > 0) this.#thread.post("forget");
    this.#thread.setNeeded?.(false);
    PooledWorker.#idle.add(this);
    this.#retirement = setTimeout(() => this.#stop(), IDLE_MILLISECONDS);
    // In a browser, a timer is a number.
    this.#retirement.unref?.();
  }

  #leaveIdle(): void {
    PooledWorker.#idle.delete(this);
    clearTimeout(this.#retirement);
  }

  async #stop(): Promise<void> {
    this.#state = "gone";
    this.#leaveIdle();
    await this.#thread.stop();
  }

  #lose(detail: string, cause?: unknown): void {
    if (this.#state === "gone") return;
    this.#employer?.onLoss(this.isReady ? "died" : "could not start", detail, cause);
    void this.#stop();
  }
}
