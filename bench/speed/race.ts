// One job done by treemoot and by its peers, as a line of a table.
import type { Task } from "treemoot";
import type { Absence, Bench } from "./bench.ts";
import { result } from "./format.ts";
import type { Job, Measurement } from "./job.ts";
import type { Peer } from "./peers.ts";
import type { Line } from "./section.ts";
import { describe, type Workload } from "./workloads.ts";

export type Phase = "fit" | "predict";
type Outcome = Measurement | Absence;

interface Race {
  readonly workload: Workload;
  readonly job: Job;
  readonly against: readonly Peer[];
  /** Default "fit". */
  readonly phase?: Phase;
  /** Tells apart the jobs of a table that has several. */
  readonly work?: string;
}

export function secondsOf(outcome: Outcome, phase: Phase): number {
  return "absent" in outcome ? NaN : (outcome[phase] ?? NaN);
}

/** Each library's result, and our speed-up over the fastest peer: NaN if any is absent. */
export function compare(
  task: Task,
  phase: Phase,
  ours: Outcome,
  peers: Record<string, Outcome>,
): Line {
  const cells = Object.entries({ treemoot: ours, ...peers }).map(([name, outcome]) => [
    name,
    "absent" in outcome ? outcome.absent : result(task, secondsOf(outcome, phase), outcome),
  ]);
  const fastest = Math.min(...Object.values(peers).map((theirs) => secondsOf(theirs, phase)));
  return { "Speed-up": fastest / secondsOf(ours, phase), ...Object.fromEntries(cells) };
}

export async function race(
  bench: Bench,
  { workload, job, against, phase = "fit", work }: Race,
): Promise<Line> {
  const ours = await bench.ours(workload, job);
  const peers: Record<string, Outcome> = {};
  for (const peer of against) peers[peer.name] = await bench.theirs(peer, workload, job);
  return {
    Data: describe(workload),
    ...(work && { Work: work }),
    Trees: String(job.members),
    ...compare(workload.task, phase, ours, peers),
  };
}
