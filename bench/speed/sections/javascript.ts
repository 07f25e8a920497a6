import type { Job } from "../job.ts";
import { mlRandomForest, ydf } from "../peers.ts";
import { race } from "../race.ts";
import type { Section } from "../section.ts";
import { columnCount } from "../workloads.ts";

export const javaScript: Section = {
  name: "javascript",
  title: "JavaScript peers",
  method:
    "Fit time on the two small workloads. treemoot copies each peer's model. " +
    "ydf-training takes no options. By its models' own description, it grows 300 trees of depth " +
    "at most 15 with at least 5 rows in a leaf, and scores them out of bag. That it splits by " +
    "entropy among √columns inputs is assumed, and unverified. ml-random-forest cannot draw inputs " +
    "at each node, so both sides try all of them; it keeps its default rules for stopping early.",
  async *run(bench) {
    for (const workload of bench.workloads(["segment", "satellite"])) {
      const fixed = { maxDepth: 15, minSamplesLeaf: 5, criterion: "entropy" } as const;
      const maxFeatures = Math.ceil(Math.sqrt(columnCount(workload)));
      const likeYdf: Job = { learner: "forest", members: 300, maxFeatures, ...fixed };
      const bagging: Job = { learner: "bagging", members: bench.members(3) };
      yield race(bench, { workload, job: likeYdf, against: [ydf], work: ydf.name });
      yield race(bench, {
        workload,
        job: bagging,
        against: [mlRandomForest],
        work: mlRandomForest.name,
      });
    }
  },
};
