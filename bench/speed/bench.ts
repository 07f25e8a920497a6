import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { ask, type Command, run } from "./exchange.ts";
import type { Job, Measurement } from "./job.ts";
import { measureOurs } from "./ours.ts";
import { allPeers, type Peer } from "./peers.ts";
import { standardTiming, type Timing } from "./timing.ts";
import { type Workload, workloads } from "./workloads.ts";

/** The command line's options. */
export interface Settings {
  readonly workloads: string[];
  readonly data?: string;
  readonly peers: boolean;
  readonly trees?: number;
  readonly cpuTime?: boolean;
}

/** Why a peer gave no figure. */
export interface Absence {
  readonly absent: string;
}

/** What the sections share: the chosen workloads, and the means to measure any library. */
export class Bench {
  readonly settings: Settings;
  readonly timing: Timing;
  /** Sections that look at the same job share one measurement of it. */
  readonly #measured = new Map<string, Measurement | Absence>();

  constructor(settings: Settings) {
    this.settings = settings;
    this.timing = { ...standardTiming, clock: settings.cpuTime ? "cpu" : "wall" };
  }

  /** Those of `names` that this run covers, one at a time so that only one fills the heap. */
  *workloads(names = Object.keys(workloads)): Generator<Workload> {
    for (const name of names) {
      if (this.settings.workloads.includes(name)) yield workloads[name](this.settings.data);
    }
  }

  /** `count` members, or fewer in a quick run. */
  members(count: number): number {
    return Math.min(count, this.settings.trees ?? count);
  }

  async ours(workload: Workload<object>, job: Job): Promise<Measurement> {
    const key = JSON.stringify([workload.name, job]);
    const measured = this.#measured.get(key) ?? (await measureOurs(workload, job, this.timing));
    this.#measured.set(key, measured);
    return measured as Measurement;
  }

  async theirs(peer: Peer, workload: Workload, job: Job): Promise<Measurement | Absence> {
    // A peer always predicts from a matrix.
    const theirJob: Job = job.predict === "matrix" ? { ...job, predict: "batch" } : job;
    const key = JSON.stringify([workload.name, theirJob, peer.name]);
    const order = { job: theirJob, timing: this.timing, limitSeconds: peer.limitSeconds };
    const measured =
      this.#measured.get(key) ??
      (await this.withPeer(peer, (command) => ask<Measurement>(command, workload, order)));
    this.#measured.set(key, measured);
    return measured;
  }

  /** The hardware, the versions and the method. */
  async describe(): Promise<string[]> {
    const { clock, runs, seconds, limit } = this.timing;
    const versions = [`Node ${process.versions.node}`];
    for (const peer of allPeers) {
      const version = await this.withPeer(peer, (command) => run([...command, "version"]));
      versions.push(`${peer.name} ${typeof version === "string" ? version : version.absent}`);
    }
    const memory = Math.round(totalmem() / 2 ** 30);
    return [
      `${cpus()[0].model}, ${availableParallelism()} cores, ${memory} GiB, ${type()} ${machine()}.`,
      `${versions.join(", ")}.`,
      `Times are the best ${clock === "cpu" ? "processor" : "wall-clock"} time of at least ` +
        `${runs} runs and ${seconds} s, or of what starts within ${limit} s.`,
      "In brackets: the test error (root mean squared for regression) and the number of nodes.",
    ];
  }

  /** Runs `work` with the peer's command, or says why that gave nothing. */
  async withPeer<T>(peer: Peer, work: (command: Command) => T | Promise<T>): Promise<T | Absence> {
    if (!this.settings.peers) return { absent: "not run" };
    const command = peer.command();
    if (!command) return { absent: "not installed" };
    try {
      return await work(command);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === "ETIMEDOUT") return { absent: `stopped after ${peer.limitSeconds} s` };
      console.error(`${peer.name} failed: ${message}`);
      return { absent: "failed" };
    }
  }
}
