import { areNumbers, checkPart, isPositive } from "../base-learners/check-parts.ts";
import { CalibratedModel, type Calibrator } from "../calibration/calibrated-model.ts";
import { ConformalModel } from "../calibration/conformal-model.ts";
import type { Label } from "../core/data/labels.ts";
import type { Model, ModelParts } from "../core/model.ts";
import { checkClasses } from "./committee-codec.ts";
import type { ModelReader } from "./model-reader.ts";
import type { ModelWriter } from "./model-writer.ts";

const METHODS = ["sigmoid", "isotonic"] as const;
/** No fit comes near this, and no sum of such numbers overflows. */
const LARGEST = 1e100;

export function writeCalibrated(
  { baseModel, present, calibrator }: CalibratedModel,
  writer: ModelWriter,
): void {
  const { body } = writer;
  writer.model(baseModel);
  body.rising(present);
  body.count(METHODS.indexOf(calibrator.method));
  if (calibrator.method === "sigmoid") {
    body.double(calibrator.floor);
    body.double(calibrator.slope);
    return body.doubles(calibrator.biases);
  }
  for (const { scores, shares } of calibrator.curves) {
    body.doubles(scores);
    body.doubles(shares);
  }
}

export function readCalibrated(
  { classes }: ModelParts<Label>,
  reader: ModelReader,
): CalibratedModel {
  const baseModel = reader.model();
  checkClasses([baseModel], classes, reader);
  const present = new Int32Array(reader.body.rising("calibrated classes", classes.length));
  checkPart("calibrated classes", present.length > 0);
  return new CalibratedModel(baseModel, classes, present, readCalibrator(present.length, reader));
}

function readCalibrator(width: number, { body }: ModelReader): Calibrator {
  const method = body.choice("calibration", METHODS);
  if (method === "sigmoid") {
    const [floor, slope, biases] = [body.double(), body.double(), body.doubles()];
    const isModerate = (value: number): boolean => Math.abs(value) < LARGEST;
    checkPart(
      "calibration",
      isPositive(floor) && isModerate(slope) && areNumbers(biases, width, isModerate),
    );
    return { method, floor, slope, biases };
  }
  const curves = Array.from({ length: width }, () => {
    const [scores, shares] = [body.doubles(), body.doubles()];
    checkPart("calibration", scores.length > 0 && areRising(scores));
    checkPart(
      "calibration",
      areNumbers(shares, scores.length, (share) => share > 0 && share <= 1),
    );
    return { scores, shares };
  });
  return { method, curves };
}

export function writeConformal(
  { baseModel, margins, spread }: ConformalModel,
  writer: ModelWriter,
): void {
  const { body } = writer;
  writer.model(baseModel);
  body.doubles(margins.margins);
  body.doubles(margins.coverages);
  body.flag(spread !== undefined);
  if (!spread) return;
  body.double(spread.trust);
  writer.model(spread.forest);
}

export function readConformal({ classes }: ModelParts<Label>, reader: ModelReader): ConformalModel {
  const { body } = reader;
  const baseModel = reader.model() as Model<number>;
  checkPart("tasks", classes.length === 0 && baseModel.task === "regression");
  const [margins, coverages] = [body.doubles(), body.doubles()];
  checkPart(
    "margins",
    margins.length === coverages.length && areRising(margins) && areRising(coverages),
  );
  const spread = body.flag() ? { trust: body.double(), forest: reader.model() } : undefined;
  if (spread) {
    const { trust, forest } = spread;
    checkPart("spread", trust > 0 && trust < 1 && forest.task === "regression");
    checkPart("spread", forest.columns.length === 1 + baseModel.columns.length);
  }
  return new ConformalModel(baseModel, { margins, coverages }, spread);
}

/** Whether they start at 0 or more, and never fall. */
function areRising(values: Float64Array): boolean {
  return values.every((value, at) => value >= (values[at - 1] ?? 0));
}
