// The other libraries, where bench/peers/setup.sh puts them.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "./exchange.ts";
import { nodeProgram, root } from "./programs.ts";

export interface Peer {
  readonly name: string;
  /** `undefined` if it is not installed. Given the argument "version", it prints that. */
  command(): Command | undefined;
  /** It is stopped after this long. */
  readonly limitSeconds?: number;
}

const scripts = join(root, "bench/peers");
const installed = resolve(process.env.TREEMOOT_PEERS || join(scripts, "installed"));

export function native(name: string, program: string, script: string, ...rest: string[]): Peer {
  const path = join(installed, program);
  return {
    name,
    command: () => (existsSync(path) ? [path, join(scripts, script), ...rest] : undefined),
  };
}

function javaScript(name: string): Peer {
  const path = join(installed, "js/node_modules", name);
  return {
    name,
    command: () => (existsSync(path) ? [...nodeProgram(name), path] : undefined),
    limitSeconds: 20,
  };
}

export const sklearn = native("scikit-learn", "sklearn/bin/python", "run_sklearn.py");
export const freshSklearn = native("scikit-learn", "sklearn/bin/python", "fresh.py");
export const learnersSklearn = native("scikit-learn", "sklearn/bin/python", "run_learners.py");
export const onedal = native("oneDAL (binned)", "onedal/bin/python", "run_onedal.py");
export const ranger = native("ranger", "ranger/bin/Rscript", "run_ranger.R");
export const onnxruntime = native("onnxruntime", "sklearn/bin/python", "run_onnx.py");
const booster = (name: string, library: string): Peer =>
  native(name, "boosting/bin/python", "run_boosting.py", library);
export const lightgbm = booster("LightGBM", "lightgbm");
export const xgboost = booster("XGBoost", "xgboost");
export const histogramBoosting = booster("scikit-learn", "sklearn");
export const catboost = booster("CatBoost", "catboost");
export const ydf = javaScript("ydf-training");
export const mlRandomForest = javaScript("ml-random-forest");

export const allPeers = [
  onedal,
  sklearn,
  ranger,
  onnxruntime,
  lightgbm,
  xgboost,
  catboost,
  ydf,
  mlRandomForest,
];
