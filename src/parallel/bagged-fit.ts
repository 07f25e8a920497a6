import type { Dataset } from "../core/data/dataset.ts";
import type { Sample } from "../core/learner.ts";
import type { Model } from "../core/model.ts";
import type { BaggingPlan, BaggingRecipe } from "../ensembles/bagging.ts";
import type { Blueprint } from "./blueprint.ts";
import type { Crew } from "./crew.ts";
import { toJob } from "./job.ts";
import type { Pacer } from "./pacer.ts";
import { unwrap } from "./parcel.ts";
import type { Thread } from "./thread.ts";

/** The first members run on cold code, so their times say little until this much has passed. */
const TRIAL_MILLISECONDS = 50;
/** Quick members go out in runs of about this length, which last until the calling thread pauses. */
const RUN_MILLISECONDS = 25;

export interface BaggedFitParts {
  readonly recipe: BaggingRecipe;
  readonly blueprint: Blueprint;
  readonly data: Dataset;
  readonly sample: Sample;
  readonly pacer: Pacer;
  readonly crew: Crew;
}

/**
 * One bagged fit. The calling thread trains members, and times them, until workers have taken every
 * place. A member depends on its number alone, not on which thread trains it.
 */
export class BaggedFit {
  readonly #parts: BaggedFitParts;
  readonly #plan: BaggingPlan;
  readonly #members: Model[];
  /** For each worker that has the job, how many runs it has yet to finish. */
  readonly #loads = new Map<Thread, number>();
  #handedOut = 0;
  #finished = 0;
  /** The least time that a member has taken on the calling thread. */
  #quickest = Infinity;
  /** Counted from the first step's end, which also prepares the tables. */
  #trialEnd: number | undefined;

  constructor(parts: BaggedFitParts) {
    this.#parts = parts;
    this.#plan = parts.recipe.plan(parts.data, parts.sample);
    this.#members = new Array<Model>(parts.recipe.memberCount);
  }

  get #waiting(): number {
    return this.#members.length - this.#handedOut;
  }

  async run(): Promise<Model> {
    const { crew, pacer } = this.#parts;
    while (this.#finished < this.#members.length) {
      const isRelieved = crew.isFull && this.#loads.size > 0;
      if (this.#waiting > 0 && !isRelieved) await this.#trainHere(this.#handedOut++);
      else await crew.news(pacer.signal);
      this.#attend(0);
    }
    // The workers wind down while the model is put together.
    void crew.stop();
    return this.#plan.assemble(this.#members);
  }

  async #trainHere(member: number): Promise<void> {
    const { pacer } = this.#parts;
    await pacer.pauseIfDue();
    const start = performance.now();
    this.#members[member] = await pacer.run(this.#plan.trainMember(member), (fraction) => {
      if (fraction > 0) this.#considerHiring((performance.now() - start) / fraction);
      this.#attend(fraction);
    });
    this.#finished++;
    this.#quickest = Math.min(this.#quickest, performance.now() - start);
    this.#considerHiring(this.#quickest);
  }

  /** `expected` is the time that the member in hand seems to take. */
  #considerHiring(expected: number): void {
    const now = performance.now();
    this.#trialEnd ??= now + TRIAL_MILLISECONDS;
    if (now < this.#trialEnd) return;
    this.#parts.crew.hireFor(this.#waiting * Math.min(this.#quickest, expected), this.#waiting);
  }

  /**
   * Deals with the workers' reports. It runs only after a step of training, when the tables hold
   * what learners derive from them. `fraction` is how far the calling thread is with a member.
   */
  #attend(fraction: number): void {
    const { blueprint, crew, data, pacer, sample } = this.#parts;
    for (const report of crew.collect()) {
      const { thread } = report;
      if (report.kind === "ready") {
        if (this.#waiting === 0) continue;
        thread.post({ kind: "job", job: toJob(blueprint, data, sample) });
        this.#keepBusy(thread, 0, Infinity);
        continue;
      }
      const { first, parcels, milliseconds } = report;
      this.#keepBusy(
        thread,
        (this.#loads.get(thread) as number) - 1,
        milliseconds / parcels.length,
      );
      parcels.forEach((parcel, offset) => {
        this.#members[first + offset] = unwrap(parcel, data, this.#members[0]);
      });
      this.#finished += parcels.length;
    }
    pacer.report((this.#finished + fraction) / this.#members.length);
  }

  /**
   * A worker holds its next run in reserve, except near the end, when another thread may be free
   * first. `pace` is the time that it last took for a member.
   */
  #keepBusy(thread: Thread, load: number, pace: number): void {
    const threadCount = this.#parts.crew.size + 1;
    for (; this.#waiting > 0 && load < (this.#waiting > threadCount ? 2 : 1); load++) {
      const fairShare = this.#waiting / (2 * threadCount);
      const count = Math.max(1, Math.ceil(Math.min(RUN_MILLISECONDS / pace, fairShare)));
      thread.post({ kind: "train", first: this.#handedOut, count });
      this.#handedOut += count;
    }
    this.#loads.set(thread, load);
  }
}
