import type { Scores } from "../../core/voting/answers.ts";
import type { Label } from "../../core/data/labels.ts";
import { Model } from "../../core/model.ts";
import type { Rows } from "../../core/data/rows.ts";
import { areIndices, areNumbers, checkPart, isPositive } from "../check-parts.ts";
import {
  categoricalSpans,
  checkScaling,
  type ScaledRows,
  scaleBlock,
  type ScaledParts,
} from "../scaling.ts";
import { toProbabilities } from "../softmax.ts";

/** Each class's normal density for each standardised number, as classes × inputs tables. */
export interface Gaussians {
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

export interface NaiveBayesParts<T extends Label> extends ScaledParts<T>, Gaussians, Frequencies {
  /** −∞ for a class that had no weight. */
  readonly logPriors: Float64Array;
}

/** A fitted naive Bayes classifier. */
export class NaiveBayesModel<T extends Label = Label> extends Model<T> {
  readonly kind = "naiveBayes";
  /** @internal */
  readonly parts: NaiveBayesParts<T>;
  /** The log of each density's peak, up to a constant. */
  readonly #peaks: Float64Array;

  /** @internal */
  constructor(parts: NaiveBayesParts<T>) {
    super(parts);
    this.parts = parts;
    this.#peaks = parts.sharpness.map((sharpness) => Math.log(sharpness) / 2);
  }

  /** @internal */
  score(block: Rows): Scores {
    const inputs = scaleBlock(this.parts, block, NaN);
    const values = new Float64Array(block.count * this.width);
    this.#scoreNumbers(inputs, values);
    this.#addCategories(inputs, values);
    return toProbabilities(values, this.width);
  }

  #scoreNumbers({ count, numbers, numberWidth }: ScaledRows, values: Float64Array): void {
    const { centers, sharpness, logPriors } = this.parts;
    const peaks = this.#peaks;
    for (let row = 0; row < count; row++) {
      for (let label = 0, cell = 0; label < logPriors.length; label++) {
        let score = logPriors[label];
        for (let input = 0; input < numberWidth; input++, cell++) {
          const gap = numbers[row * numberWidth + input] - centers[cell];
          if (!Number.isNaN(gap)) score += peaks[cell] - gap * gap * sharpness[cell];
        }
        values[row * logPriors.length + label] = score;
      }
    }
  }

  #addCategories({ count, slots, slotWidth }: ScaledRows, values: Float64Array): void {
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
  const densityCount = classCount * parts.numeric.length;
  checkPart("class means", areNumbers(parts.centers, densityCount));
  checkPart("class variances", areNumbers(parts.sharpness, densityCount, isPositive));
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
