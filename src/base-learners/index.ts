// Learners that are not trees, for votes, stacks, bags and boosting. All of them read *inputs*:
// standardised numbers, and one *slot* for each category in place of a one-hot table (scaling.ts).
//
// - bayes/: a normal density for each number and a frequency for each slot, in each class.
// - linear/: one coefficient for each *term* (a number, the intercept or a slot) and *output* (a
//   class, or the target), found by L-BFGS with a Cholesky factor of the Hessian as preconditioner.
// - neighbors/: a k-d tree over the *points*, which are the distinct training rows.
export { logisticRegression, type LogisticRegressionOptions } from "./linear/logistic.ts";
export { ridgeRegression, type RidgeRegressionOptions } from "./linear/ridge.ts";
export type { BaseLearnerOptions } from "./options.ts";
export { naiveBayesClassifier, type NaiveBayesOptions } from "./bayes/learner.ts";
export {
  kNeighborsClassifier,
  type KNeighborsOptions,
  kNeighborsRegressor,
} from "./neighbors/learners.ts";
