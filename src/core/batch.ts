import { type Dataset, remember } from "./data/dataset.ts";
import type { Label } from "./data/labels.ts";
import { TreemootError } from "./errors.ts";
import type { Learner, MemberTrainer, Sample } from "./learner.ts";
import type { Model } from "./model.ts";
import { asPart, type Offer, type Training, withProgress } from "./training.ts";

/** One fit that depends on no other: a member of a bag or a vote, a fold, a trial. */
export interface Fit {
  readonly learner: Learner;
  readonly sample: Sample;
  /** Asks for this one member of the learner's ensemble, through `Recipe.memberTrainer`. */
  readonly member?: number;
}

/** Takes a fitted model, in the order of the fits. A generator function may pause, or fit more. */
export type UseModel = (model: Model, index: number, seconds: number) => Training<void> | void;

/** Takes the error of a fit that failed, in place of its model. The other fits go on. */
export type Recover = (error: TreemootError, index: number) => void;

/**
 * An offer of independent fits, which a `Training` yields. Whoever runs it may do them on other
 * threads, and set `isDone`. If the offer is ignored, the training does them itself.
 */
export interface Batch extends Offer {
  readonly dataAt: (index: number) => Dataset;
  readonly count: number;
  /** It may be called more than once for an index, and in any order. */
  readonly fitAt: (index: number) => Fit;
  readonly use: UseModel;
  readonly recover?: Recover;
  isDone: boolean;
}

/** Cuts `data` loose from the caller's arrays, for a job that will pause. See `snapshot`. */
export type Keep = <T extends Label>(data: Dataset<T>, learners: readonly Learner[]) => Dataset<T>;

/** Does `count` independent fits. Each model goes to `use`, and is not kept. */
export function* fitEach(
  data: Dataset | Batch["dataAt"],
  count: number,
  fitAt: (index: number) => Fit,
  use: UseModel,
  recover?: Recover,
): Training<void> {
  const dataAt = typeof data === "function" ? data : () => data;
  const batch: Batch = {
    dataAt,
    count,
    fitAt,
    use,
    recover,
    toProgress: (same) => same,
    isDone: false,
  };
  yield batch;
  for (let index = 0; index < count && !batch.isDone; index++) {
    const start = performance.now();
    let model: Model;
    try {
      model = yield* asPart(trainFit(dataAt(index), fitAt(index)), index, count);
    } catch (error) {
      if (!recover || !(error instanceof TreemootError)) throw error;
      recover(error, index);
      continue;
    }
    const using = use(model, index, (performance.now() - start) / 1000);
    if (using) yield* withProgress(using, () => (index + 1) / count);
  }
}

/** The models of `count` independent fits. */
export function* fitAll(
  data: Dataset,
  count: number,
  fitAt: (index: number) => Fit,
): Training<Model[]> {
  const models: Model[] = [];
  yield* fitEach(data, count, fitAt, (model) => void models.push(model));
  return models;
}

/** The members of one ensemble share its sample, and what is worked out from that. */
const trainers = /* @__PURE__ */ new WeakMap<Sample, MemberTrainer>();

export function trainFit(data: Dataset, { learner, sample, member }: Fit): Training<Model> {
  if (member === undefined) return learner.train(data, sample);
  const trainer = remember(trainers, sample, () => learner.recipe.memberTrainer?.(data, sample));
  return (trainer as MemberTrainer)(member);
}
