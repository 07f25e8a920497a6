import { remember } from "../core/data/dataset.ts";
import { TreemootError } from "../core/errors.ts";
import { Learner, type LearnerLike } from "../core/learner.ts";

/** The most ensembles that may lie one inside another. */
const MAX_NESTING = 32;

/** The options through which an ensemble holds other learners. */
interface Holder {
  readonly estimator?: LearnerLike;
  readonly estimators?: readonly LearnerLike[];
  readonly finalEstimator?: LearnerLike;
}

interface Contents {
  readonly depth: number;
  readonly hasUsersLearner: boolean;
}

/** One learner may be listed many times, at every level, so each is looked into once. */
const known = /* @__PURE__ */ new WeakMap<Learner, Contents>();

function contentsOfHolder({ estimator, estimators = [], finalEstimator }: Holder): Contents {
  const inner = [estimator ?? [], estimators, finalEstimator ?? []].flat().map(contentsOf);
  return {
    depth: inner.reduce((deepest, { depth }) => Math.max(deepest, depth + 1), 0),
    hasUsersLearner: inner.some(({ hasUsersLearner }) => hasUsersLearner),
  };
}

export function contentsOf(learner: LearnerLike): Contents {
  if (!(learner instanceof Learner)) return { depth: 0, hasUsersLearner: true };
  return remember(known, learner, () => contentsOfHolder(learner.options as Holder));
}

/** Returns `depth`, if it is within the limit. */
export function checkDepth(owner: string, depth: number): number {
  if (depth <= MAX_NESTING) return depth;
  throw new TreemootError(
    `${owner}: ensembles are nested ${depth} deep, and the limit is ${MAX_NESTING}.`,
  );
}

/** Refuses an ensemble's `options` if the learners in them are nested too deep. */
export function checkNesting(owner: string, options: Holder): void {
  checkDepth(owner, contentsOfHolder(options).depth);
}
