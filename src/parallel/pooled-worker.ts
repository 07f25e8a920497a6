import type { Fit } from "../core/batch.ts";
import type { Dataset } from "../core/data/dataset.ts";
import { type Blueprint, encodingsOf } from "./blueprint.ts";
import type { FitResult, PostedFit } from "./messages.ts";
import { postData } from "./posted-data.ts";
import type { Thread } from "./thread.ts";

/** A fit that a worker can do. */
export interface PortableFit extends Fit {
  readonly blueprint: Blueprint;
}

export type OnResults = (results: readonly (FitResult | null)[]) => void;

/** The calling thread's view of a worker that is ready: what it holds, and what it owes. */
export class PooledWorker {
  readonly #thread: Thread;
  readonly #owed: OnResults[] = [];
  #data: Dataset | undefined;
  #dataVersion = 0;
  #last: Fit | undefined;

  constructor(thread: Thread) {
    this.#thread = thread;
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

  /** Takes the answer to its oldest run. */
  receive(results: readonly (FitResult | null)[]): void {
    this.#owed.shift()?.(results);
  }
}
