import type { CalibratedModel } from "../calibration/calibrated-model.ts";
import type { ConformalModel } from "../calibration/conformal-model.ts";
import type { Label } from "../core/data/labels.ts";
import type { Model } from "../core/model.ts";
import type { BaggedModel } from "../ensembles/bagged-model.ts";
import type { BoostedModel } from "../ensembles/boosting/boosted-model.ts";
import type { Committee } from "../ensembles/committee.ts";
import type { Stack } from "../ensembles/stacking/stacked-model.ts";
import type { GradientBoostedModel } from "../gradient-boosting/model.ts";
import type { Tree } from "../trees/model/tree.ts";
import {
  readCalibrated,
  readConformal,
  writeCalibrated,
  writeConformal,
} from "./calibration-codecs.ts";
import type { Codec } from "./codec.ts";
import { readCommittee, writeCommittee } from "./committee-codec.ts";
import { readCustom, writeCustom } from "./custom-codec.ts";
import {
  readBagging,
  readBoosting,
  readStacking,
  writeBagging,
  writeBoosting,
  writeStacking,
} from "./ensemble-codecs.ts";
import { readGradientBoosting, writeGradientBoosting } from "./gradient-boosting-codec.ts";
import { linearCodec, naiveBayesCodec, neighborsCodec } from "./parts-codec.ts";
import { readTree, writeTree } from "./tree-codec.ts";

/** The type of each kind of model, for labels of type `T`. */
export interface ModelKinds<T extends Label = Label> {
  tree: Tree<T>;
  committee: Committee<T>;
  bagging: BaggedModel<T>;
  adaBoost: BoostedModel<T>;
  stacking: Stack<T>;
  kNeighbors: Model<T>;
  naiveBayes: Model<T>;
  logisticRegression: Model<T>;
  ridgeRegression: Model<T>;
  custom: Model<T>;
  gradientBoosting: GradientBoostedModel<T>;
  calibrated: CalibratedModel<T>;
  conformal: ConformalModel;
}

/** Every kind of model. Its position is its code in files, so new kinds go at the end. */
export function modelKinds(): readonly (Codec & { readonly name: keyof ModelKinds })[] {
  return [
    { name: "tree", write: writeTree, read: readTree },
    { name: "committee", write: writeCommittee, read: readCommittee },
    { name: "bagging", write: writeBagging, read: readBagging },
    { name: "adaBoost", write: writeBoosting, read: readBoosting },
    { name: "stacking", write: writeStacking, read: readStacking },
    { name: "kNeighbors", ...neighborsCodec() },
    { name: "naiveBayes", ...naiveBayesCodec() },
    { name: "logisticRegression", ...linearCodec() },
    { name: "ridgeRegression", ...linearCodec() },
    { name: "custom", write: writeCustom, read: readCustom },
    { name: "gradientBoosting", write: writeGradientBoosting, read: readGradientBoosting },
    { name: "calibrated", write: writeCalibrated, read: readCalibrated },
    { name: "conformal", write: writeConformal, read: readConformal },
  ];
}
