import { expect, test } from "vitest";
import { type Batch, trainFit } from "../../src/core/batch.ts";
import { Dataset } from "../../src/core/data/dataset.ts";
import { finish, type Training } from "../../src/core/training.ts";
import { comparing } from "../../src/evaluation/compare-combiners.ts";
import { crossValidating } from "../../src/evaluation/cross-validate.ts";
import * as tm from "../../src/index.ts";
import { makeData } from "../helpers.ts";

const { X, labels } = makeData();
const forest = tm.randomForestClassifier({ nEstimators: 5 });

/** Takes up the job's first offer as a pool would, and does its fits last to first. */
function runBackwards<Result>(job: Training<Result>) {
  const batch = job.next().value as Batch;
  const order = Array.from({ length: batch.count }, (_, index) => batch.count - 1 - index);
  const models = order
    .map((index) => finish(trainFit(batch.dataAt(index), batch.fitAt(index))))
    .reverse();
  models.forEach((model, index) => {
    const using = batch.use(model, index, 0);
    if (using) finish(using);
  });
  batch.isDone = true;
  return { count: batch.count, result: finish(job) };
}

test("a cross-validation offers all its folds at once, and any order gives the same result", () => {
  const data = Dataset.from(X, labels, "classification");
  const { count, result } = runBackwards(crossValidating(forest, data, { folds: 4 }));
  expect(count).toBe(4);
  expect(result).toEqual({ ...tm.crossValidate(forest, X, labels, { folds: 4 }), fitSeconds: 0 });
});

test("a comparison offers every learner's folds at once", () => {
  const learners = { forest, boosted: tm.adaBoostClassifier({ nEstimators: 3 }) };
  const options = { folds: 3, combiners: ["majority", "tuned"] } as const;
  const { count, result } = runBackwards(comparing(learners, X, labels, options));
  expect(count).toBe(6);
  expect(result.entries).toEqual(tm.compareCombiners(learners, X, labels, options).entries);
});
