import { TreemootError } from "../core/errors.ts";
import type { NumericTable } from "./sample.ts";

/** The Image Segmentation data in Weka's split. */
export interface Segment {
  /** 1,500 rows. */
  train: NumericTable<string>;
  /** 810 rows. */
  test: NumericTable<string>;
  /** The names of the 19 inputs. */
  featureNames: string[];
}

/**
 * Loads the UCI Image Segmentation data (Vision Group, University of Massachusetts): patches of
 * outdoor photographs, with 19 numeric inputs and 7 classes. It reads the package's files, so it
 * needs Node.
 *
 * @example
 * const { train, test } = loadSegment();
 * randomForestClassifier().fit(train.X, train.y).predict(test.X);
 */
export function loadSegment(): Segment {
  const [header, ...train] = readCells("../../data/segment-train.csv");
  const [, ...test] = readCells("../../data/segment-test.csv");
  return { train: toSample(train), test: toSample(test), featureNames: header.slice(0, -1) };
}

/** These two files hold no quotes or gaps, so a page need not carry a CSV parser for them. */
function readCells(path: string): string[][] {
  // An import of node:fs would stop bundlers from putting the generators in a page.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
  if (!fs) throw new TreemootError("loadSegment reads files, so it needs Node 20.19 or later.");
  const text = fs.readFileSync(new URL(path, import.meta.url), "utf8");
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
}

function toSample(rows: string[][]): NumericTable<string> {
  return {
    X: rows.map((cells) => cells.slice(0, -1).map(Number)),
    y: rows.map((cells) => cells[cells.length - 1]),
  };
}
