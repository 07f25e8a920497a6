import { type Command, run } from "../exchange.ts";
import type { Measurement } from "../job.ts";
import { freshSklearn } from "../peers.ts";
import { nodeProgram } from "../programs.ts";
import { compare } from "../race.ts";
import type { Section } from "../section.ts";
import { bestTime } from "../timing.ts";

export const freshProcess: Section = {
  name: "fresh",
  title: "A fresh process",
  method: "Start, read the segment data, fit a forest, predict and exit. Wall-clock time.",
  async *run(bench) {
    const trees = String(bench.members(100));
    const timing = { ...bench.timing, clock: "wall" } as const;
    const measure = async (command: Command): Promise<Measurement> => {
      const { seconds, result } = await bestTime(timing, () => run([...command, trees]));
      return { fit: seconds, error: Number(result) };
    };
    const ours = await measure(nodeProgram("fresh"));
    const theirs = await bench.withPeer(freshSklearn, measure);
    yield compare("classification", "fit", ours, { [freshSklearn.name]: theirs });
  },
};
