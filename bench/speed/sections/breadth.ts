import { disagreement } from "../breadth/disagreement.ts";
import { evaluation, metrics } from "../breadth/evaluation.ts";
import { calibrating, explaining } from "../breadth/explaining.ts";
import { commands, reading } from "../breadth/files.ts";
import { type Cases, nEstimators } from "../breadth/group.ts";
import { classifiers, fitted, regressors } from "../breadth/models.ts";
import { charts } from "../breadth/plots.ts";
import { inScratchFolder } from "../exchange.ts";
import { duration } from "../format.ts";
import type { Section } from "../section.ts";
import { bestTime, type Timing } from "../timing.ts";

const groups = [
  classifiers,
  regressors,
  fitted,
  metrics,
  evaluation,
  explaining,
  calibrating,
  disagreement,
  reading,
  charts,
  commands,
];

async function timeCases(cases: Cases, timing: Timing): Promise<Record<string, number>> {
  const seconds: Record<string, number> = {};
  for (const [name, work] of Object.entries(cases)) {
    // This process's own clock would not count a command's time.
    const clock = name.startsWith("treemoot ") ? "wall" : timing.clock;
    seconds[name] = (await bestTime({ ...timing, clock }, work)).seconds;
  }
  return seconds;
}

export const breadth: Section = {
  name: "breadth",
  title: "Functions and commands, on small and large inputs",
  method:
    `Ensembles have ${nEstimators} members, and most inputs are waveform's 21 columns. Growth is ` +
    "the large input's time over the small one's, for twenty times the rows. A command is " +
    "a whole process. To keep the section short, each time is the best of about three runs, or " +
    "of one that takes over 0.3 s.",
  async *run(bench) {
    const timing = { ...bench.timing, seconds: 0.03, limit: 0.3 };
    for (const { sizes, cases } of groups) {
      const timeAt = (size: number): Promise<Record<string, number>> =>
        inScratchFolder((folder) => timeCases(cases(size, folder), timing));
      // The large input goes first, as it warms the code up for the small one.
      const large = await timeAt(sizes[1]);
      const small = await timeAt(sizes[0]);
      for (const name of Object.keys(large)) {
        yield {
          Work: name,
          Rows: sizes.map((size) => size.toLocaleString("en")).join(" and "),
          Small: duration(small[name]),
          Large: duration(large[name]),
          Growth: large[name] / small[name],
        };
      }
    }
  },
};
