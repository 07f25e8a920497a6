import { learnerRule, toLearner } from "../core/adapter.ts";
import { TreemootError } from "../core/errors.ts";
import type { Label, Task } from "../core/data/labels.ts";
import { Learner, type LearnerLike } from "../core/learner.ts";
import { checkValue, isList } from "../core/options.ts";

/** Numbers are quantities if any has a fraction, and otherwise classes. */
export function guessTask(y: ArrayLike<Label>): Task {
  const isQuantity = (target: Label): boolean => typeof target === "number" && target % 1 !== 0;
  return isList(y) && Array.from(y).some(isQuantity) ? "regression" : "classification";
}

/**
 * `learners`, each with the place that names it in errors, as ours. They share the task that is
 * `stated`, or that of a built-in one, or failing those the one that `y` suggests.
 */
export function adoptLearners(
  learners: readonly (readonly [place: string, learner: LearnerLike])[],
  y: ArrayLike<Label>,
  stated: Task | undefined,
): Learner[] {
  for (const [place, learner] of learners) checkValue(place, learner, learnerRule());
  const builtIn = learners.map(([, learner]) => learner).find((one) => one instanceof Learner);
  const known = builtIn?.task ?? stated;
  const task = known ?? guessTask(y);
  const isDoubtful = !known && task === "classification" && typeof y?.[0] === "number";
  return learners.map(([place, learner]) =>
    toLearner(isDoubtful ? provingClassifier(learner, place) : learner, task, place),
  );
}

/** Whole numbers may be quantities too, and a regressor must never be scored by accuracy unasked. */
function provingClassifier(learner: LearnerLike, place: string): LearnerLike {
  return {
    fit(X, y, options) {
      const model = learner.fit(X, y, options);
      if (model?.classes?.length) return model;
      throw new TreemootError(
        `${place} made a model without classes from whole numbers. ` +
          'Set the task option to "regression" or "classification".',
      );
    },
  };
}
