// treemoot's side of every comparison, through the public API alone.
import * as treemoot from "treemoot";
import type { Family, Features, Learner, Model, Task } from "treemoot";
import { asMatrix } from "./forms.ts";
import { fractionalWeights, type Job, type Measurement, SINGLE_ROWS, testError } from "./job.ts";
import { bestTime, type Timing } from "./timing.ts";
import type { Workload } from "./workloads.ts";

export function toLearner(task: Task, job: Job): Learner<Family> {
  const suffix = task === "regression" ? "Regressor" : "Classifier";
  const { members: nEstimators, maxFeatures, maxDepth, minSamplesLeaf, combinationSize } = job;
  // Only classification jobs name a criterion, which the compiler cannot know.
  const criterion = job.criterion as never;
  const growth = { criterion, maxFeatures, maxDepth, minSamplesLeaf, combinationSize };
  switch (job.learner) {
    case "forest":
      return treemoot[`randomForest${suffix}`]({ ...growth, nEstimators });
    case "extraTrees":
      return treemoot[`extraTrees${suffix}`]({ ...growth, nEstimators });
    case "tree":
      return treemoot[`decisionTree${suffix}`](growth);
  }
  const estimator = treemoot[`decisionTree${suffix}`](growth);
  if (job.learner === "bagging") return treemoot[`bagging${suffix}`]({ estimator, nEstimators });
  // As in scikit-learn.
  const sampling = task === "regression" ? "resample" : "reweight";
  return treemoot[`adaBoost${suffix}`]({ estimator, nEstimators, sampling });
}

export function countNodes(model: Model): number {
  const trees = ("members" in model ? model.members : [model]) as treemoot.Tree[];
  return trees.reduce((sum, tree) => sum + 2 * tree.leafCount - 1, 0);
}

export async function measureOurs(
  { task, train, test }: Workload<object>,
  job: Job,
  timing: Timing,
): Promise<Measurement> {
  const sampleWeight = job.weighted ? fractionalWeights(train.y.length) : undefined;
  const learner = toLearner(task, job);
  const fit = await bestTime(timing, () => learner.fit(train.X, train.y, { sampleWeight }));
  const model = fit.result;
  const error = testError(task, test.y, model.predict(test.X));
  const measurement = { fit: fit.seconds, error, nodes: countNodes(model) };
  if (!job.predict) return measurement;

  const calls: Features[] =
    job.predict === "oneRow"
      ? test.X.slice(0, SINGLE_ROWS).map((row) => [row])
      : [job.predict === "matrix" ? asMatrix(test.X as number[][]) : test.X];
  const { seconds } = await bestTime(timing, () => calls.forEach((X) => model.predict(X)));
  return { ...measurement, predict: seconds / calls.length };
}
