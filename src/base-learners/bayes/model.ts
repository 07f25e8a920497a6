import type { Scores } from "../../core/voting/answers.ts";
import { sum } from "../../core/arrays.ts";
import type { Label } from "../../core/data/labels.ts";
import { Model } from "../../core/model.ts";
import type { Rows } from "../../core/data/rows.ts";
import { areIndices, areNumbers, checkPart, isPositive } from "../check-parts.ts";
import {
  categoricalSpans,
  checkScaling,
  type Inputs,
  scaleBlock,
  type ScaledParts,
} from "../scaling.ts";
import { toProbabilities } from "../softmax.ts";

/** Each class's normal density for each standardised number, as classes × inputs tables. */
export interface Bells {
  readonly centers: Float64Array;
  /** 1 ÷ (2 × the variance). */
  readonly sharpness: Float64Array;
}

/**
 * ln P(category | class), kept sparse. It is `floors[input × classes + class]`, plus `lifts[entry]`
 * if an entry from `starts[slot]` up to `starts[slot + 1]` has that class in `labels`.
 */
export interface Frequencies {
  readonly floors: Float64Array;
  readonly starts: Int32Array;
  readonly labels: Int32Array;
  readonly lifts: Float64Array;
}

export interface NaiveBayesParts<T extends Label> extends ScaledParts<T>, Bells, Frequencies {
  /** −∞ for a class that had no weight. */
  readonly logPriors: Float64Array;
}

/** A fitted naive Bayes classifier. */
export class NaiveBayesModel<T extends Label = Label> extends Model<T> {
  readonly kind = "naiveBayes";
  /** @internal */
  readonly parts: NaiveBayesParts<T>;
  /** The log of each bell's height, up to a constant. */
  readonly #peaks: Float64Array;
  /** Each class's log prior plus all its peaks. */
  readonly #tops: Float64Array;

  /** @internal */
  constructor(parts: NaiveBayesParts<T>) {
    super(parts);
    this.parts = parts;
    const width = parts.numeric.length;
    this.#peaks = parts.sharpness.map((sharpness) => Math.log(sharpness) / 2);
    this.#tops = parts.logPriors.map(
      (prior, label) => prior + sum(this.#peaks.subarray(label * width, (label + 1) * width)),
    );
  }

  /** @internal */
  score(block: Rows): Scores {
    const inputs = scaleBlock(this.parts, block, NaN);
    const values = new Float64Array(block.count * this.width);
    this.#scoreNumbers(inputs, values);
    this.#addCategories(inputs, values);
    return toProbabilities(values, this.width);
  }

  /** Two rows by two classes at a time. An odd one out is paired with itself. */
  #scoreNumbers({ count, numbers, numberWidth }: Inputs, values: Float64Array): void {
    const { centers, sharpness } = this.parts;
    const classCount = this.width;
    const tops = this.#tops;
    for (let rowA = 0; rowA < count; rowA += 2) {
      const rowB = Math.min(rowA + 1, count - 1);
      const toRowB = (rowB - rowA) * numberWidth;
      for (let label0 = 0; label0 < classCount; label0 += 2) {
        const label1 = Math.min(label0 + 1, classCount - 1);
        const toLabel1 = (label1 - label0) * numberWidth;
        let scoreA0 = tops[label0];
        let scoreA1 = tops[label1];
        let scoreB0 = scoreA0;
        let scoreB1 = scoreA1;
        let bell = label0 * numberWidth;
        for (let cell = rowA * numberWidth; cell < (rowA + 1) * numberWidth; cell++, bell++) {
          const a = numbers[cell];
          const b = numbers[(cell + toRowB) | 0];
          const center0 = centers[bell];
          const center1 = centers[(bell + toLabel1) | 0];
          const sharpness0 = sharpness[bell];
          const sharpness1 = sharpness[(bell + toLabel1) | 0];
          scoreA0 -= (a - center0) * (a - center0) * sharpness0;
          scoreA1 -= (a - center1) * (a - center1) * sharpness1;
          scoreB0 -= (b - center0) * (b - center0) * sharpness0;
          scoreB1 -= (b - center1) * (b - center1) * sharpness1;
        }
        values[rowA * classCount + label0] = scoreA0;
        values[rowA * classCount + label1] = scoreA1;
        values[rowB * classCount + label0] = scoreB0;
        values[rowB * classCount + label1] = scoreB1;
      }
    }
    for (let row = 0; row < count; row++) {
      if (Number.isNaN(values[row * classCount])) this.#scoreIncomplete(numbers, row, values);
    }
  }

  /** Scores a row again, without its missing numbers. */
  #scoreIncomplete(numbers: Float64Array, row: number, values: Float64Array): void {
    const { centers, sharpness, logPriors, numeric } = this.parts;
    for (let label = 0, bell = 0; label < logPriors.length; label++) {
      let score = logPriors[label];
      for (let input = 0; input < numeric.length; input++, bell++) {
        const gap = numbers[row * numeric.length + input] - centers[bell];
        if (gap === gap) score += this.#peaks[bell] - gap * gap * sharpness[bell];
      }
      values[row * logPriors.length + label] = score;
    }
  }

  #addCategories({ count, slots, slotWidth }: Inputs, values: Float64Array): void {
    const { floors, starts, labels, lifts } = this.parts;
    const classCount = this.width;
    for (let row = 0, start = 0; row < count; row++, start += classCount) {
      for (let input = 0; input < slotWidth; input++) {
        const slot = slots[row * slotWidth + input];
        if (slot < 0) continue;
        for (let label = 0; label < classCount; label++) {
          values[start + label] += floors[input * classCount + label];
        }
        for (let entry = starts[slot]; entry < starts[slot + 1]; entry++) {
          values[start + labels[entry]] += lifts[entry];
        }
      }
    }
  }
}

/** Throws unless `parts` make a naive Bayes classifier. */
export function checkNaiveBayesParts(parts: NaiveBayesParts<Label>): void {
  checkScaling(parts);
  const { logPriors, starts, labels } = parts;
  const classCount = parts.classes.length;
  checkPart(
    "priors",
    areNumbers(logPriors, classCount, (prior) => prior < Infinity),
  );
  checkPart("priors", logPriors.some(Number.isFinite));
  const bellCount = classCount * parts.numeric.length;
  checkPart("class means", areNumbers(parts.centers, bellCount));
  checkPart("class variances", areNumbers(parts.sharpness, bellCount, isPositive));
  const floorCount = classCount * categoricalSpans(parts.schema).length;
  checkPart("frequencies", areNumbers(parts.floors, floorCount));
  checkPart("frequencies", areIndices(labels, labels?.length, 0, classCount));
  checkPart("frequencies", areNumbers(parts.lifts, labels.length));
  checkPart("frequencies", areIndices(starts, parts.slotCount + 1, 0, labels.length + 1));
  checkPart(
    "frequencies",
    starts.every((start, slot) => slot === 0 || start >= starts[slot - 1]),
  );
}
