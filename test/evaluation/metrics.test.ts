import { expect, test } from "vitest";
import { criticalT, twoSidedP } from "../../src/core/student.ts";
import * as tm from "../../src/index.ts";
import peer from "./fixtures/scikit-learn.json";

const weighted = { sampleWeight: peer.w };

const ofLabels = ["accuracy", "balancedAccuracy", "precision", "recall", "f1Score"];
const ofQuantities = ["meanAbsoluteError", "meanSquaredError", "rootMeanSquaredError", "r2Score"];

test.each(peer.cases)("weighted metrics match scikit-learn's (%#)", (known) => {
  for (const name of [...ofLabels, ...ofQuantities]) {
    expect(tm[name](known.y, known.guess, weighted), name).toBeCloseTo(known[name], 12);
  }
  for (const name of ["logLoss", "brierScore", "rocAuc", "averagePrecision"]) {
    expect(tm[name](known.y, known.p, weighted), name).toBeCloseTo(known[name], 12);
  }
  expect(tm.confusionMatrix(known.y, known.guess, weighted).counts).toEqual(known.counts);
  const { points } = tm.rocCurve(known.y, known.p, { ...weighted, positive: 1 });
  const near = (values) => values.map((value) => expect.closeTo(value, 12));
  expect(points.map((point) => point.falsePositiveRate)).toEqual(near(known.roc[0]));
  expect(points.map((point) => point.truePositiveRate)).toEqual(near(known.roc[1]));
});

test("each point of a threshold curve is what its threshold gives", () => {
  const { y, p } = peer.cases[0];
  const scores = p.map((row) => row[1]);
  for (const point of tm.thresholdCurve(y, scores).points) {
    const calls = scores.map((score) => +(score > point.threshold));
    expect(point.f1).toBeCloseTo(tm.f1Score(y, calls), 12);
    expect(point.balancedAccuracy).toBeCloseTo(tm.balancedAccuracy(y, calls), 12);
  }
});

test.each(peer.student)("Student's t matches SciPy's at %i degrees of freedom", (freedom, t) => {
  expect(criticalT(0.95, freedom)).toBeCloseTo(t, 8);
  expect(twoSidedP(t, freedom)).toBeCloseTo(0.05, 8);
});

test("bad input is refused by name", () => {
  expect(() => tm.accuracy([1, 2], [1])).toThrow(/predictions must be an array of 2/);
  expect(() => tm.accuracy<tm.Label>([1], ["1"])).toThrow(/same type/);
  expect(() => tm.meanSquaredError([1], [NaN])).toThrow(/predictions at row 0/);
  expect(() => tm.logLoss([0, 1], [0.5, 2])).toThrow(/row 1/);
  expect(() => tm.rocAuc([1, 1], [0.2, 0.4], { classes: [0, 1] })).toThrow(/rows of another/);
});

test("the Pareto front keeps ties, and each source has its own", () => {
  const points = [
    { depth: 3, accuracy: 90 },
    { depth: 3, accuracy: 89 },
    { depth: 5, accuracy: 90 },
    { depth: null, accuracy: 99 },
    { depth: 9, accuracy: 50, source: "other" },
  ];
  expect(tm.paretoFront(points)).toEqual([points[0], points[2], points[4]]);
});

test("the default positive class does not depend on the order of classes", () => {
  const truth = ["no", "yes", "yes"];
  const ofYes = [0.2, 0.9, 0.6];
  const options = { classes: ["yes", "no"] };
  expect(tm.rocAuc(truth, ofYes, options)).toBe(1);
  expect(tm.brierScore(truth, ofYes, options)).toBeCloseTo((0.04 + 0.01 + 0.16) / 3, 12);
  const table = ofYes.map((share) => [share, 1 - share]);
  expect(tm.thresholdCurve(truth, table, options).positive).toBe("yes");
});
