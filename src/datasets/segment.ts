import type { NumericTable } from "./sample.ts";
import { segmentFiles } from "./segment-files.ts";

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
 * outdoor photographs, with 19 numeric inputs and 7 classes.
 *
 * @example
 * const { train, test } = loadSegment();
 * randomForestClassifier().fit(train.X, train.y).predict(test.X);
 */
export function loadSegment(): Segment {
  const [[header, ...train], [, ...test]] = segmentFiles().map(cellsOf);
  return { train: toSample(train), test: toSample(test), featureNames: header.slice(0, -1) };
}

/** These two files hold no quotes or gaps, so a page need not carry a CSV parser for them. */
function cellsOf(text: string): string[][] {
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
