import { filterIndices, positiveIndices, rankValues } from "./arrays.ts";
import { remember } from "./data/dataset.ts";
import { show, TreemootError } from "./errors.ts";
import type { Folds, GroupFoldsOptions, KFoldOptions, Split, TimeFoldsOptions } from "./folds.ts";
import type { Targets } from "./data/labels.ts";
import type { Sample } from "./learner.ts";
import { deriveSeed, Random, shuffleItems } from "./random.ts";

/** Row numbers in a `Dataset`, ascending. Neither list is empty, and they share no row. */
export interface Fold {
  /** Made on each read, so that many folds do not hold folds × rows numbers. */
  readonly train: Int32Array;
  readonly test: Int32Array;
}

const DEFAULT_COUNT = 5;

/**
 * Cuts the rows of positive weight into `folds`. A row may be tested several times (repeats) or
 * never (the first block in time), and a rare class may be absent from a training part.
 */
export function cutFolds(folds: Folds, targets: Targets, { weights, seed }: Sample): Fold[] {
  if (Array.isArray(folds)) return customFolds(folds, weights);
  const scheme = folds as Exclude<Folds, readonly Split[]>;
  const rows = positiveIndices(weights);
  if (rows.length < 2) {
    throw new TreemootError("folds need at least 2 rows with a weight above 0, but there is 1.");
  }
  if (typeof scheme === "number") return randomFolds({ count: scheme }, rows, targets, seed);
  if (scheme.kind === "kFold") return randomFolds(scheme, rows, targets, scheme.seed ?? seed);
  if (scheme.kind === "groupFolds") return groupedFolds(scheme, rows, weights.length);
  return orderedFolds(scheme, rows, weights.length);
}

/** The part of `sample` at `rows`: every other row gets weight 0. */
export function restrictSample(sample: Sample, rows: Int32Array, seed: number): Sample {
  const weights = new Float64Array(sample.weights.length);
  for (let index = 0; index < rows.length; index++) {
    weights[rows[index]] = sample.weights[rows[index]];
  }
  const repeats = sample.repeats?.map((count, row) => (weights[row] > 0 ? count : 0));
  return { weights, repeats, seed };
}

/** `rows`, parted by `keyOf`, in order of first appearance. */
export function groupRows(rows: Int32Array, keyOf: (row: number) => unknown): Int32Array[] {
  const groups = new Map<unknown, number[]>();
  const newGroup = (): number[] => [];
  for (const row of rows) remember(groups, keyOf(row), newGroup).push(row);
  return Array.from(groups.values(), (group) => Int32Array.from(group));
}

/** Fold `fold` tests the rows whose entry in `homes` is `fold`, and trains on the rest. */
function partition(rows: Int32Array, homes: Int32Array): Fold[] {
  return groupRows(rows, (row) => homes[row])
    .sort((a, b) => homes[a[0]] - homes[b[0]])
    .map((test, fold) => ({
      test,
      get train(): Int32Array {
        return filterIndices(rows, (row) => homes[row] !== fold);
      },
    }));
}

function randomFolds(
  { count = DEFAULT_COUNT, repeats = 1, stratify = true, shuffle = true }: KFoldOptions,
  rows: Int32Array,
  { task, values }: Targets,
  seed: number,
): Fold[] {
  const strata =
    stratify && task === "classification" ? groupRows(rows, (row) => values[row]) : [rows.slice()];
  return Array.from({ length: repeats }, (_, repeat) => {
    // Negative positions keep these streams apart from those of members and generated data.
    const random = new Random(deriveSeed(seed, -2 - repeat));
    const homes = new Int32Array(values.length);
    // Each class is dealt on from where the last one stopped, so rare classes leave no fold empty.
    let dealt = 0;
    for (const stratum of strata) {
      if (shuffle) shuffleItems(stratum, random);
      const hand = stratum.map((__, position) => (dealt + position) % count).sort();
      stratum.forEach((row, position) => (homes[row] = hand[position]));
      dealt += stratum.length;
    }
    return partition(rows, homes);
  }).flat();
}

function checkLength(name: string, { length }: ArrayLike<unknown>, rowCount: number): void {
  if (length === rowCount) return;
  throw new TreemootError(`folds: ${name} has ${length} values, but X has ${rowCount} rows.`);
}

function groupedFolds(
  { groups, count = DEFAULT_COUNT }: GroupFoldsOptions,
  rows: Int32Array,
  rowCount: number,
): Fold[] {
  checkLength("groups", groups, rowCount);
  const largestFirst = groupRows(rows, (row) => groups[row]).sort((a, b) => b.length - a.length);
  if (largestFirst.length < 2) {
    const only = show(groups[rows[0]]);
    throw new TreemootError(`folds: at least 2 groups are needed, but every row is in ${only}.`);
  }
  const sizes = new Int32Array(Math.min(count, largestFirst.length));
  const homes = new Int32Array(rowCount);
  for (const group of largestFirst) {
    const smallest = sizes.reduce((best, size, fold) => (size < sizes[best] ? fold : best), 0);
    for (const row of group) homes[row] = smallest;
    sizes[smallest] += group.length;
  }
  return partition(rows, homes);
}

function orderedFolds(
  { count = DEFAULT_COUNT, times, gap = 0 }: TimeFoldsOptions,
  rows: Int32Array,
  rowCount: number,
): Fold[] {
  if (times) checkLength("times", times, rowCount);
  const { distinct: steps, ranks: stepOfRow } = rankValues(
    new Float64Array(rows).map((row) => times?.[row] ?? row),
  );
  const between = (start: number, end: number): Int32Array =>
    filterIndices(rows, (_, position) => stepOfRow[position] >= start && stepOfRow[position] < end);
  const usable = steps.length - gap;
  if (usable < 2) {
    throw new TreemootError(
      `folds: with a gap of ${gap}, at least ${gap + 2} distinct times are needed; got ${steps.length}.`,
    );
  }
  const foldCount = Math.min(count, usable - 1);
  const blockSize = Math.floor(usable / (foldCount + 1));
  return Array.from({ length: foldCount }, (_, fold) => {
    const start = steps.length - (foldCount - fold) * blockSize;
    return {
      test: between(start, start + blockSize),
      get train(): Int32Array {
        return between(0, start - gap);
      },
    };
  });
}

function customFolds(splits: readonly Split[], weights: Float64Array): Fold[] {
  const folds = splits.map((split, fold) => {
    const seen = new Set<number>();
    const check = (side: keyof Split): Int32Array => {
      const place = `folds: ${side} of fold ${fold}`;
      if (split[side].length === 0) throw new TreemootError(`${place} is empty, but needs a row.`);
      for (const row of Array.from(split[side])) {
        if (!Number.isInteger(row) || row < 0 || row >= weights.length) {
          const allowed = `row numbers go from 0 to ${weights.length - 1}`;
          throw new TreemootError(`${place} has ${show(row)}, but ${allowed}.`);
        }
        if (seen.has(row)) {
          throw new TreemootError(`${place} has row ${row}, which the fold already lists.`);
        }
        seen.add(row);
      }
      return Int32Array.from(split[side])
        .filter((row) => weights[row] > 0)
        .sort();
    };
    return { train: check("train"), test: check("test") };
  });
  // Inside an outer fold or a bag, all of a split's rows may have been left out.
  const usable = folds.filter(({ train, test }) => train.length > 0 && test.length > 0);
  if (usable.length > 0) return usable;
  throw new TreemootError("folds: no fold has both train and test rows with a weight above 0.");
}
