// Large fits, each in a process of its own: on one thread, and on two workers.
import { ask, THROUGH_SHELL } from "../exchange.ts";
import { megabytes, result } from "../format.ts";
import { forestJob } from "../job.ts";
import { nodeProgram } from "../programs.ts";
import type { LargeFit } from "../programs/large-fit.ts";
import type { Section } from "../section.ts";
import { cellCount, describe, split, twoClasses } from "../workloads.ts";

export const scale: Section = {
  name: "scale",
  title: "Scale and workers",
  method:
    "One fit each, by the wall clock, starting the workers included. The input counts as 8 bytes a " +
    "cell. Working memory is the peak resident size of the process, less its size just before the " +
    "fit (the input included) and less the model.",
  async *run(bench) {
    for (const rows of [20_000, 100_000, 1_000_000]) {
      const workload = split("two classes", "classification", twoClasses(rows + 10_000, 20), rows);
      const job = forestJob(workload, bench.members(100));
      const timing = { ...bench.timing, clock: "wall", limit: 0 } as const;
      const fitOn = (threads: string): Promise<LargeFit> =>
        ask([...THROUGH_SHELL, ...nodeProgram("large-fit"), threads], workload, { job, timing });
      const one = await fitOn("1");
      const two = await fitOn("2");
      yield {
        Data: describe(workload),
        "One thread": result(workload.task, one.seconds, one),
        "Two workers": result(workload.task, two.seconds, two),
        Gain: one.seconds / two.seconds,
        Input: megabytes(8 * cellCount(workload)),
        Model: megabytes(one.modelBytes),
        "Working memory": megabytes(one.workingBytes),
        "With two workers": megabytes(two.workingBytes),
      };
    }
  },
};
