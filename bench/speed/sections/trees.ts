// Trees and their ensembles against the native libraries.
import type { Bench } from "../bench.ts";
import { forestJob, type Job } from "../job.ts";
import { onedal, onnxruntime, type Peer, ranger, sklearn } from "../peers.ts";
import { type Phase, race } from "../race.ts";
import type { Line, Section } from "../section.ts";
import { cellCount, type Workload } from "../workloads.ts";

async function* raceForests(
  bench: Bench,
  phase: Phase,
  predict: Job["predict"],
  against: Peer[],
): AsyncIterable<Line> {
  for (const workload of bench.workloads()) {
    const job = { ...forestJob(workload, bench.members(100)), predict };
    yield race(bench, { workload, job, phase, against });
  }
}

export const fit: Section = {
  name: "fit",
  title: "Forest fit",
  method:
    "Full-grown trees on bootstrap samples, on one thread. F is √columns for classes and a third " +
    "of the columns for regression. treemoot starts from ordinary arrays, and each peer from the " +
    "layout that it is fastest on. oneDAL cuts each input into 256 bins; the others split exactly.",
  run: (bench) => raceForests(bench, "fit", "batch", [onedal, sklearn, ranger]),
};

export const predict: Section = {
  name: "predict",
  title: "Forest batch prediction",
  method: "The forests of the fit benchmark predict all test rows in one call, on one thread.",
  run: (bench) => raceForests(bench, "predict", "batch", [onedal, sklearn, ranger]),
};

export const predictMatrix: Section = {
  name: "matrix",
  title: "Forest batch prediction from a matrix",
  method: "The same, but treemoot gets a flat matrix, as the peers always do.",
  run: (bench) => raceForests(bench, "predict", "matrix", [onedal, sklearn, ranger]),
};

export const oneRow: Section = {
  name: "one-row",
  title: "Forest prediction of one row",
  method:
    "The time of one call, over 500 different rows. onnxruntime runs a scikit-learn forest with " +
    "the same settings, converted by skl2onnx, and is called from Python.",
  run: (bench) => raceForests(bench, "predict", "oneRow", [onnxruntime]),
};

/** On large workloads, models get fewer members, so that scikit-learn takes only seconds. */
function otherJobs(workload: Workload): Record<string, Job> {
  const [many, few] = cellCount(workload) > 1_000_000 ? [20, 8] : [50, 25];
  const forest = forestJob(workload, many);
  return {
    "One tree": { learner: "tree", members: 1 },
    "AdaBoost of stumps": { learner: "adaBoost", members: many, maxDepth: 1 },
    "AdaBoost at depth 6": { learner: "adaBoost", members: few, maxDepth: 6 },
    Bagging: { learner: "bagging", members: few },
    "Extra trees": { ...forest, learner: "extraTrees" },
    "Forest with row weights": { ...forest, weighted: true },
    ...(workload.task === "classification" && {
      "Forest by entropy": { ...forest, criterion: "entropy" },
    }),
  };
}

export const otherTrees: Section = {
  name: "trees",
  title: "Other tree models' fit",
  method:
    "Forests try the usual F, and other trees every input. AdaBoost is SAMME by reweighting for " +
    "classes, and AdaBoost.R2 by resampling for regression. Row weights lie between ½ and 1½.",
  async *run(bench) {
    for (const workload of bench.workloads()) {
      for (const [work, full] of Object.entries(otherJobs(workload))) {
        const job = { ...full, members: bench.members(full.members) };
        yield race(bench, { workload, job, work, against: [sklearn] });
      }
    }
  },
};
