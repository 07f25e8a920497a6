import { sum } from "../../core/arrays.ts";
import type { Dataset, EncodedTable } from "../../core/data/dataset.ts";
import { type Family, Learner, type Sample } from "../../core/learner.ts";
import type { Model } from "../../core/model.ts";
import { checkOptions, positiveNumber } from "../../core/options.ts";
import type { Training } from "../../core/training.ts";
import { measureColumns, type Moments, type WeightedRows } from "../../core/moments.ts";
import { type BaseLearnerOptions, baseLearnerRules } from "../options.ts";
import { categoricalSpans, learnScaling, type Scaling, usedRows } from "../scaling.ts";
import { type Gaussians, type Frequencies, NaiveBayesModel } from "./model.ts";

export interface NaiveBayesOptions extends BaseLearnerOptions {
  /** Added to the count of every category in every class. Default 1. */
  readonly alpha?: number;
  /** The fraction of a column's variance that is added to each class's. Default 1e-9. */
  readonly varSmoothing?: number;
}

/** Keeps the log densities finite, however little smoothing is asked for. */
const LEAST_VARIANCE = 1e-90;

/**
 * Naive Bayes: P(class | x) ∝ P(class) × Π P(xⱼ | class), with a normal density for each numeric
 * column and smoothed frequencies for each categorical one. A missing value drops its factor.
 *
 * @example
 * naiveBayesClassifier().fit([["red"], ["blue"]], ["a", "b"]).predictProba([["red"]]); // [[⅔, ⅓]]
 */
export function naiveBayesClassifier(
  options: NaiveBayesOptions = {},
): Learner<Family, NaiveBayesOptions> {
  const name = "naiveBayesClassifier";
  const checked = checkOptions(name, options, {
    alpha: positiveNumber(),
    varSmoothing: positiveNumber(),
    ...baseLearnerRules(),
  });
  return new Learner({
    name,
    task: "classification",
    options: checked,
    remake: (changed) => naiveBayesClassifier(changed).recipe,
    space: {
      alpha: { low: 0.01, high: 10, log: true },
      varSmoothing: { low: 1e-6, high: 3, log: true },
    },
    train: (data, sample) => trainNaiveBayes(data, sample, checked),
  });
}

function* trainNaiveBayes(
  data: Dataset,
  sample: Sample,
  { alpha = 1, varSmoothing = 1e-9, categorical }: NaiveBayesOptions,
): Training<Model> {
  const { classes, values: labels } = data.targets;
  const table = data.table(categorical);
  const used = usedRows(sample);
  const groups = groupByClass(used, labels, classes.length);
  const moments: Moments[] = [];
  for (const group of groups) {
    yield moments.length / groups.length;
    moments.push(measureColumns(table.values, table.schema.width, group));
  }
  const scaling = learnScaling(table, used);
  return new NaiveBayesModel({
    classes,
    ...scaling,
    logPriors: Float64Array.from(groups, ({ weights }) => Math.log(sum(weights) / used.draws)),
    ...fitGaussians(moments, scaling, varSmoothing),
    ...countCategories(table, groups, scaling, alpha),
  });
}

function groupByClass(used: WeightedRows, labels: Float64Array, count: number): WeightedRows[] {
  const starts = new Int32Array(count + 1);
  for (let at = 0; at < used.rows.length; at++) starts[labels[used.rows[at]] + 1]++;
  for (let label = 0; label < count; label++) starts[label + 1] += starts[label];
  const next = starts.slice();
  const rows = new Int32Array(used.rows.length);
  const weights = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const place = next[labels[used.rows[at]]]++;
    rows[place] = used.rows[at];
    weights[place] = used.weights[at];
  }
  return Array.from({ length: count }, (_, label) => ({
    rows: rows.subarray(starts[label], starts[label + 1]),
    weights: weights.subarray(starts[label], starts[label + 1]),
  }));
}

function fitGaussians(
  moments: Moments[],
  { numeric, means, factors }: Scaling,
  smoothing: number,
): Gaussians {
  const centers = new Float64Array(moments.length * numeric.length);
  const sharpness = new Float64Array(centers.length);
  moments.forEach((own, label) => {
    for (let input = 0, cell = label * numeric.length; input < numeric.length; input++, cell++) {
      const column = numeric[input];
      // A class without a value in this column takes the density of all classes together.
      const isKnown = own.totals[column] > 0;
      const variance = isKnown ? (own.deviations[column] * factors[input]) ** 2 : 1;
      centers[cell] = isKnown ? (own.means[column] - means[input]) * factors[input] : 0;
      sharpness[cell] = 0.5 / Math.max(variance + smoothing, LEAST_VARIANCE);
    }
  });
  return { centers, sharpness };
}

/** P(category | class) = (its weight + alpha) ÷ (the class's + alpha × the categories seen). */
function countCategories(
  { schema, values }: EncodedTable,
  groups: WeightedRows[],
  { slotOf, slotCount }: Scaling,
  alpha: number,
): Frequencies {
  const spans = categoricalSpans(schema);
  const floors = new Float64Array(spans.length * groups.length);
  const tallies = Array.from({ length: slotCount }, () => ({
    labels: [] as number[],
    weights: [] as number[],
  }));
  spans.forEach(({ column, start, end }, input) => {
    const seen = slotOf.subarray(start, end).filter((slot) => slot >= 0).length;
    groups.forEach(({ rows, weights }, label) => {
      let total = 0;
      for (let at = 0; at < rows.length; at++) {
        const code = values[rows[at] * schema.width + column];
        if (Number.isNaN(code)) continue;
        const tally = tallies[slotOf[start + code]];
        if (tally.labels.at(-1) !== label) {
          tally.labels.push(label);
          tally.weights.push(0);
        }
        tally.weights[tally.weights.length - 1] += weights[at];
        total += weights[at];
      }
      floors[input * groups.length + label] =
        Math.log(alpha) - Math.log(total + alpha * (seen || 1));
    });
  });
  const starts = new Int32Array(slotCount + 1);
  tallies.forEach(({ labels }, slot) => (starts[slot + 1] = starts[slot] + labels.length));
  const counts = new Float64Array(tallies.flatMap(({ weights }) => weights));
  return {
    floors,
    starts,
    labels: new Int32Array(tallies.flatMap(({ labels }) => labels)),
    lifts: counts.map((count) => Math.log(count + alpha) - Math.log(alpha)),
  };
}
