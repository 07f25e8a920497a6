import * as moot from "treemoot";
import { ask } from "../exchange.ts";
import { type Measurement, testError } from "../job.ts";
import { learnersSklearn } from "../peers.ts";
import { compare } from "../race.ts";
import type { Section } from "../section.ts";
import { bestTime, type Timing } from "../timing.ts";
import { DENSE, describe, type Workload } from "../workloads.ts";

const LEARNERS = {
  classification: ["kNeighborsClassifier", "naiveBayesClassifier", "logisticRegression"],
  regression: ["kNeighborsRegressor", "ridgeRegression"],
} as const;

async function measure(
  learner: moot.Learner<moot.Family>,
  { task, train, test }: Workload,
  timing: Timing,
): Promise<Measurement> {
  const fit = await bestTime(timing, () => {
    const model = learner.fit(train.X, train.y);
    // The first prediction builds the neighbours' index, which scikit-learn does in its fit.
    model.predict(test.X.slice(0, 1));
    return model;
  });
  const { seconds, result } = await bestTime(timing, () => fit.result.predict(test.X));
  return { fit: fit.seconds, predict: seconds, error: testError(task, test.y, result) };
}

export const baseLearners: Section = {
  name: "learners",
  title: "Neighbours, naive Bayes and linear models",
  method:
    "Default options, on one thread. scikit-learn's learners stand behind a `StandardScaler`, and " +
    "get doubles, as ours do. On both sides a fit includes predicting one row, so that it counts " +
    "the neighbours' index.",
  async *run(bench) {
    const { timing } = bench;
    for (const workload of bench.workloads(DENSE)) {
      for (const learner of LEARNERS[workload.task]) {
        const ours = await measure(moot[learner](), workload, timing);
        const theirs = await bench.withPeer(learnersSklearn, (command) =>
          ask<Measurement>(command, workload, { job: { learner }, timing }),
        );
        for (const phase of ["fit", "predict"] as const) {
          const figures = compare(workload.task, phase, ours, { [learnersSklearn.name]: theirs });
          yield { Data: describe(workload), Work: `${learner}, ${phase}`, ...figures };
        }
      }
    }
  },
};
